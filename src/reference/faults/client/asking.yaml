# Faults in answering a server, directly and in retries.

- name: client/requests-ignored
  about: Answers no request.
  proves:
    - client/ping-answered
    - client/early-ping-answered
    - client/idle-ping-answered
    - client/listening-stream
    - client/unknown-method-refused
  request: {id: $present, method: $present}
  ignore: true

- name: client/odd-ids-answered
  about: Takes a request with the id 0 for a notification.
  request: {id: 0, method: $present}
  ignore: true

- name: client/batch-answered
  about: Ignores a batch.
  request: {$type: array}
  ignore: true

- name: client/stray-notifications-ignored
  about: Crashes on the end of an unknown elicitation.
  request: {method: notifications/elicitation/complete}
  exit: 1

- name: client/roots-change-announced
  about: Keeps a change of its roots to itself.
  message: {method: notifications/roots/list_changed}
  drop: true

- name: client/features-missing
  about: Lacks the features that it declares.
  proves: [client/roots-answered, client/sampling-served, client/sampling-with-tools, client/form-served, client/form-choices-served]
  merge: {result: $absent, error: {code: -32601, message: Method not found}}

- name: client/sampling-tool-result-missing
  about: Samples from any messages.
  waive: tool-results

- name: client/undeclared-mode-refused
  about: Declares only forms, and declines a URL instead of refusing it.
  message: {method: initialize}
  remove: params.capabilities.elicitation.url

- name: client/sampling-undeclared
  about: Samples without declaring it.
  proves: [client/undeclared-not-served, client/input-undeclared]
  message: {method: $present}
  remove: [params.capabilities.sampling, params._meta.io.modelcontextprotocol/clientCapabilities.sampling]

- name: client/sampling-tools-refused
  about: Samples with tools without declaring that.
  message: {method: initialize}
  remove: params.capabilities.sampling.tools

- name: client/form-defaults
  about: Leaves out the fields that have a default.
  waive: form-defaults

- name: client/features-declared
  about: Gives roots without declaring them.
  revision: 2025-11-25
  case: client/roots-answered
  message: {method: initialize}
  remove: params.capabilities.roots

- name: client/roots-are-files
  about: Has a root that is a plain path.
  case: client/input-roots
  message: &retry {params: {inputResponses: $present}}
  set: {params.inputResponses.*.roots.0.uri: /mcproof-nowhere}

- name: client/roots-without-traversal
  about: Has a root that climbs out of its folder.
  revision: 2025-11-25
  case: client/roots-answered
  set: {result.roots.0.uri: "file:///mcproof-nowhere/%2E%2E/other"}

- name: client/form-content-fits
  about: Sends each field of a form as text.
  revision: 2025-11-25
  case: client/form-served
  set: {result.content.*: "2"}

- name: client/tool-required-ignored
  about: Uses no tool though one is required.
  proves: client/tool-choice
  revision: 2025-11-25
  case: client/sampling-with-tools
  set: {result.content: {type: text, text: Hello.}, result.stopReason: endTurn}

- name: client/tool-none-ignored
  about: Uses a tool though none may be used.
  proves: client/tool-choice
  case: client/input-sampling-with-tools
  message: *retry
  set: {params.inputResponses.*.content: [{type: tool_use, id: use, name: any, input: {}}], params.inputResponses.*.stopReason: toolUse}

- name: client/state-dropped
  about: Retries without the state.
  proves: [client/retries-with-state, client/retries-with-state-alone, client/input-rounds, client/input-for-prompts-and-resources]
  message: {method: $present}
  remove: params.requestState

- name: client/state-trimmed
  about: Trims the state.
  proves: client/retry-state
  case: client/retries-with-state
  message: *retry
  edit: {'"requestState":" ': '"requestState":"'}

- name: client/state-invented
  about: Sends an empty state where it was given none.
  proves: client/retry-state
  case: client/input-roots
  message: *retry
  set: {params.requestState: ""}

- name: client/retry-id
  about: Retries under the same id.
  case: client/input-roots
  waive: fresh-id

- name: client/retry-only
  about: Puts a state into another request.
  case: client/retries-with-state
  waive: own-state

- name: client/state-kept
  about: Sends the state of an earlier round when the latest had none.
  proves: client/retry-state
  case: client/input-rounds
  since: {result: {requestState: $present}}
  message: {params: {inputResponses: $present, requestState: $absent}}
  set: {params.requestState: $earlier.result.requestState}

- name: client/arguments-dropped
  about: Retries without the arguments, which makes it another request.
  proves: client/retry-only
  case: client/input-roots
  message: *retry
  remove: params.arguments

- name: client/inputs-dropped
  about: Retries without the inputs.
  proves: [client/input-roots, client/input-forms, client/input-choices, client/input-sampling, client/input-sampling-with-tools]
  message: *retry
  remove: params.inputResponses.*

- name: client/retry-inputs
  about: Retries with empty inputResponses.
  case: client/retries-with-state
  message: *retry
  set: {params.inputResponses: {}}

- name: client/input-form
  about: Cannot decode an elicitation without a mode.
  request: {result: {inputRequests: {$some: {method: elicitation/create, params: {mode: $absent}}}}}
  reject: true
