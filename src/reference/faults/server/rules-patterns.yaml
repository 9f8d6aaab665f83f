# A fault for each monitor rule on progress, cancellation, subscriptions and input. Each is named after its rule.

- name: progress/token-known
  about: Reports progress under a token of its own.
  case: tools/callable
  message: &progress {method: notifications/progress}
  set: {params.progressToken: made-up}

- name: progress/increases
  about: Reports the same progress each time.
  case: tools/callable
  message: *progress
  set: {params.progress: 1}

- name: progress/stops-at-response
  about: Reports progress after the response.
  case: tools/callable
  transport: stdio
  request: {params: {_meta: {progressToken: $present}}}
  after:
    jsonrpc: "2.0"
    method: notifications/progress
    params: {progressToken: $request.params._meta.progressToken, progress: 1000}

- name: progress/on-own-stream
  about: Reports progress on the session's GET stream.
  level: should
  case: tools/callable
  revision: 2025-11-25
  transport: http
  message: *progress
  aside: $message

- name: progress/on-next-stream
  about: Reports a request's progress on the stream of the next one.
  proves: progress/on-own-stream
  case: tools/callable
  since: {params: {_meta: {progressToken: $present}}}
  request: {method: tools/call}
  before:
    jsonrpc: "2.0"
    method: notifications/progress
    params: {progressToken: $earlier.params._meta.progressToken, progress: 1}

- name: cancellation/silence-follows
  about: Goes on with a request that was cancelled.
  case: cancellation/in-flight
  transport: stdio
  waive: cancellation

- name: cancellation/only-subscriptions
  about: Cancels the client's prompts/list.
  case: lists/answered
  revision: 2026-07-28
  request: {method: prompts/list}
  before: &cancel {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: $request.id}}

- name: cancellation/only-own-requests
  about: Cancels a request that the client made.
  case: lists/answered
  revision: 2025-11-25
  request: {method: prompts/list}
  before: *cancel

- name: subscriptions/id-matches
  about: Leaves the subscription's id out of its changes.
  case: changes/tools-announced
  revision: 2026-07-28
  message: {method: {$regex: list_changed}}
  remove: params._meta

- name: subscriptions/acknowledged-first
  about: Announces a change before it acknowledges the subscription.
  case: subscriptions/acknowledged
  revision: 2026-07-28
  message: &acknowledgment {method: notifications/subscriptions/acknowledged}
  before: &tools-changed
    jsonrpc: "2.0"
    method: notifications/tools/list_changed
    params: {_meta: {io.modelcontextprotocol/subscriptionId: $request.id}}

- name: subscriptions/acknowledges-subset
  about: Agrees to watch a resource that nobody named.
  case: subscriptions/acknowledged
  revision: 2026-07-28
  message: *acknowledgment
  set: {params.notifications.resourceSubscriptions: ["other://unasked"]}

- name: subscriptions/only-requested
  about: Sends every list change to every subscription.
  case: changes/prompts-announced
  revision: 2026-07-28
  waive: subscription-filter

- name: subscriptions/silent-once-ended
  about: Ends a subscription at once, and then announces a change on it.
  case: changes/prompts-announced
  revision: 2026-07-28
  transport: stdio
  message: *acknowledgment
  after:
    - jsonrpc: "2.0"
      id: $request.id
      result: {resultType: complete, _meta: {io.modelcontextprotocol/subscriptionId: $request.id}}
    - *tools-changed

- name: subscriptions/closed-gracefully
  about: Closes a subscription's stream without a result.
  case: changes/tools-announced
  revision: 2026-07-28
  transport: http
  message: *acknowledgment
  stream: end

- name: resources/updates-subscribed
  about: Announces an update of a resource that nobody watches.
  case: lists/answered
  revision: 2025-11-25
  request: {method: prompts/list}
  before: {jsonrpc: "2.0", method: notifications/resources/updated, params: {uri: "other://unasked"}}

- name: mrtr/only-supported-methods
  about: Asks for input before it lists templates.
  case: lists/answered
  revision: 2026-07-28
  request: {method: resources/templates/list}
  set: {result.resultType: input_required, result.requestState: later}

- name: mrtr/requests-or-state
  about: Asks for input without saying which.
  case: tools/callable
  revision: 2026-07-28
  message: &interim {result: {resultType: input_required}}
  remove: [result.inputRequests, result.requestState]

- name: mrtr/request-kinds
  about: Has a ping among its input requests.
  case: tools/callable
  revision: 2026-07-28
  message: *interim
  set: {result.inputRequests.alive: {method: ping}}

- name: mrtr/keys-unique
  about: Has two input requests under one key.
  case: tools/callable
  revision: 2026-07-28
  message: *interim
  edit: {'"inputRequests":\{': '"inputRequests":{"twin":{"method":"roots/list"},"twin":{"method":"roots/list"},'}

- name: capabilities/client-declared
  about: Asks for what the client did not declare.
  case: input/capabilities-all-named
  waive: client-capabilities

- name: elicitation/mode-declared
  about: Elicits in a mode that the client did not declare.
  case: input/capability-missing
  waive: elicitation-mode

- name: elicitation/form-is-flat
  about: Has an object in its forms.
  case: tools/callable
  revision: 2026-07-28
  set: {result.inputRequests.*.params.requestedSchema.properties.address: {type: object}}

- name: elicitation/form-asks-no-secret
  about: Asks for a password in its forms.
  case: tools/callable
  revision: 2026-07-28
  set: {result.inputRequests.*.params.requestedSchema.properties.password: {type: string}}

- name: elicitation/form-has-no-links
  about: Sends the user to a web page from a form.
  case: tools/callable
  revision: 2026-07-28
  set: {result.inputRequests.*.params.message: "Find the answer at https://accounts.invalid/help"}

- name: elicitation/url-valid
  about: Sends the user to a path, with no host.
  case: tools/callable
  message: &any {jsonrpc: "2.0"}
  edit: {'https://accounts.invalid/connect': /connect}

- name: elicitation/url-uses-https
  about: Sends the user to a page without TLS.
  case: tools/callable
  message: *any
  edit: {'https://accounts.invalid': "http://accounts.invalid"}

- name: elicitation/url-holds-no-secret
  about: Puts an access token in the URL that it sends the user to.
  case: tools/callable
  message: *any
  edit: {'accounts.invalid/connect': "accounts.invalid/connect?access_token=none"}

- name: elicitation/completion-known
  about: Reports an elicitation complete that it never asked for.
  case: lists/answered
  revision: 2025-11-25
  request: {method: prompts/list}
  before: {jsonrpc: "2.0", method: notifications/elicitation/complete, params: {elicitationId: unasked}}

- name: sampling/tools-declared
  about: Offers tools to any client's model.
  case: input/capabilities-all-named
  waive: sampling-tools

- name: sampling/context-declared
  about: Asks any client to include context.
  case: input/capabilities-all-named
  waive: sampling-context

- name: sampling/tool-results-alone
  about: Puts text beside a tool's result.
  case: tools/callable
  revision: 2026-07-28
  set:
    result.inputRequests.*.params.messages.+:
      role: user
      content: [{type: text, text: "Here it is:"}, {type: tool_result, toolUseId: use, content: []}]

- name: sampling/tool-uses-answered
  about: Ends a conversation on a tool use that has no result.
  case: tools/callable
  revision: 2026-07-28
  set:
    result.inputRequests.*.params.messages.+: {role: assistant, content: {type: tool_use, id: use, name: weather, input: {}}}

- name: deprecated/sampling
  about: Samples for the list of prompts.
  case: lists/answered
  revision: 2025-11-25
  request: {method: prompts/list}
  times: 1
  before: {jsonrpc: "2.0", id: sample, method: sampling/createMessage, params: {messages: [], maxTokens: 1}}

- name: deprecated/include-context
  about: Samples with the context of all servers for the list of prompts.
  case: lists/answered
  revision: 2025-11-25
  request: {method: prompts/list}
  times: 1
  before:
    jsonrpc: "2.0"
    id: sample
    method: sampling/createMessage
    params: {messages: [], maxTokens: 1, includeContext: allServers}

- name: deprecated/roots
  about: Asks for the roots for the list of prompts.
  case: lists/answered
  revision: 2025-11-25
  request: {method: prompts/list}
  times: 1
  before: {jsonrpc: "2.0", id: roots, method: roots/list}

- name: deprecated/logging
  about: Declares logging and nothing else.
  case: discovery/answered
  set: {result.capabilities: {logging: {}}}

- name: deprecated/http-sse
  about: Names itself after the transport that it is served on.
  case: lists/answered
  revision: 2024-11-05
  transport: sse
  set: {result.serverInfo.name: over-http-sse}

# These two break no rule. They exercise rules about things that the reference server otherwise never does.
- name: legal/rare-habits
  about: Traces its lists and cancels a ping, which breaks no rule.
  effects:
    - request: {method: prompts/list}
      set: {result._meta.traceparent: 00-0123456789abcdef0123456789abcdef-0123456789abcdef-00}
    - request: {method: tools/call, params: {name: echo}}
      http: {headers: {mcp-session-id: $present}}
      times: 1
      before:
        - {jsonrpc: "2.0", id: withdrawn, method: ping}
        - {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: withdrawn}}

- name: legal/short-subscriptions
  about: Ends each subscription with its result at once, which breaks no rule.
  message: *acknowledgment
  after:
    jsonrpc: "2.0"
    id: $request.id
    result:
      resultType: complete
      _meta:
        io.modelcontextprotocol/subscriptionId: $request.id
        io.modelcontextprotocol/serverInfo: {name: mcproof-reference, version: "0"}
  stream: end
