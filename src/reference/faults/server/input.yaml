# Faults in serving clients that lack a capability, and in the server's own requests, for suites/server/input.yaml.

- name: input/capability-missing
  about: Reports a missing client capability as invalid parameters.
  message: {error: {code: -32021}}
  set: {error.code: -32602}

- name: input/capabilities-all-named
  about: Leaves roots out of the capabilities that it names, if others are missing too.
  message: {error: {data: {requiredCapabilities: {sampling: {}, roots: {}}}}}
  remove: error.data.requiredCapabilities.roots

- name: input/plain-elicitation-means-forms
  about: Sends no form to a client whose elicitation capability names no mode.
  request: {params: {_meta: {io.modelcontextprotocol/clientCapabilities: {elicitation: {$length: 0}}}}}
  answer: {error: {code: -32021, message: Forms are needed, data: {requiredCapabilities: {elicitation: {form: {}}}}}}

- name: input/capabilities-per-request
  about: Takes the client for incapable once a request has declared nothing.
  since: {method: tools/call, params: {_meta: {io.modelcontextprotocol/clientCapabilities: {$length: 0}}}}
  request: {method: tools/call}
  message: {result: {resultType: input_required}}
  merge: {result: $absent, error: {code: -32021, message: Not declared, data: {requiredCapabilities: {elicitation: {}}}}}

- name: input/session-lacks-capability
  about: Never answers a call that fails in a session that has declared elicitation by URL alone.
  since: {method: initialize, params: {capabilities: {elicitation: {form: $absent, url: {}}}}}
  message: {result: {isError: true}}
  drop: true

- name: input/plain-session
  about: Refuses pings once the roots have changed.
  since: {method: notifications/roots/list_changed}
  request: {method: ping}
  answer: {error: {code: -32603, message: The roots are being read}}

- name: input/answers-handled
  about: Takes any result as the answer to its request.
  waive: [input-responses, elicited-content]

- name: input/empty-form-accepted
  about: Takes a form that lacks a required field as an answer.
  proves: input/answers-handled
  waive: elicited-content

- name: input/no-roots-in-session
  about: Fails with an internal error once a session has no roots.
  proves: input/answers-handled
  since: {result: {roots: []}}
  request: {method: tools/call}
  remove: [result]
  set: {error: {code: -32603, message: There is no first root}}

- name: input/url-error-has-cause
  about: Sends error -32042 with an empty list of elicitations.
  message: {error: {code: -32042}}
  set: {error.data.elicitations: []}

- name: input/url-error-without-id
  about: Lists an elicitation without its id in error -32042.
  proves: schema/error-shape
  case: input/url-error-has-cause
  revision: 2025-11-25
  message: {error: {code: -32042}}
  remove: error.data.elicitations.*.elicitationId

- name: input/form-without-message
  about: Asks for a form that has no message.
  proves: elicitation/message-present
  case: mrtr/retry-completes
  remove: result.inputRequests.*.params.message

- name: input/sampling-as-system
  about: Gives a sampling message the role system.
  proves: sampling/messages-complete
  case: mrtr/retry-completes
  set: {result.inputRequests.*.params.messages.0.role: system}
