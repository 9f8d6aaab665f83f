# Faults for the rules that apply to both sides.

- name: client/stray-output
  about: Writes a log line to the server's input.
  proves: framing/only-messages
  message: &list {method: tools/list}
  before: Listing tools

- {name: client/blank-line, about: Writes an empty line., proves: framing/no-blank-lines, message: *list, before: ""}

- name: client/latin-1
  about: Writes its name in Latin-1.
  proves: framing/utf-8
  message: *list
  edit: {'clientInfo":\{"name":"': 'clientInfo":{"name":"caf%E9 '}

- name: client/byte-order-mark
  about: Starts a message with a byte order mark.
  proves: framing/no-byte-order-mark
  message: *list
  edit: {'^': "\uFEFF"}

- name: client/duplicate-member
  about: Repeats the jsonrpc member.
  proves: framing/unique-members
  message: *list
  edit: {'^\{': '{"jsonrpc":"2.0",'}

- name: client/batch-posted
  about: Posts a batch.
  proves: framing/no-batches
  transport: http
  message: *list
  before: [[$message]]

- {name: client/jsonrpc-1, about: Claims JSON-RPC 1.0., proves: envelope/version, message: *list, set: {jsonrpc: "1.0"}}

- name: client/null-error
  about: Adds a null error to its results.
  proves: envelope/result-or-error
  revision: 2025-11-25
  case: client/ping-answered
  set: {error: null}

- name: client/error-without-message
  about: Sends errors without a message.
  proves: envelope/error-object
  revision: 2025-11-25
  case: client/unknown-method-refused
  remove: error.message

- name: client/notification-with-id
  about: Gives its notifications a null id.
  proves: envelope/request-id
  revision: 2025-11-25
  message: {method: $present, id: $absent}
  set: {id: null}

- name: client/request-twice
  about: Sends a request twice under one id.
  proves: envelope/id-unused
  revision: 2025-11-25
  message: *list
  repeat: 2

- name: client/response-id
  about: Answers under an id of its own.
  proves: envelope/id-matches
  revision: 2025-11-25
  case: client/ping-answered
  before: {jsonrpc: "2.0", id: "answer-${count}", result: {}}

- name: client/response-twice
  about: Answers each request twice.
  proves: envelope/answered-once
  revision: 2025-11-25
  case: client/ping-answered
  repeat: 2

- name: client/notification-answered
  about: Answers a notification with an error.
  proves: envelope/notification-unanswered
  revision: 2025-11-25
  case: client/stray-notifications-ignored
  since: {method: $present, id: $absent}
  before: {jsonrpc: "2.0", error: {code: -32601, message: Method not found}}

- name: client/reserved-code
  about: Refuses with a code that JSON-RPC reserves.
  proves: errors/own-codes-unreserved
  revision: 2025-11-25
  case: client/unknown-method-refused
  set: {error.code: -32604}

- name: client/misshapen-call
  about: Sends arguments that are no object.
  proves: schema/message-shape
  message: {method: tools/call}
  set: {params.arguments: [2, 3]}

- name: client/misshapen-sample
  about: Leaves the model out of a sample.
  proves: schema/result-shape
  revision: 2025-11-25
  case: client/sampling-served
  remove: result.model

- name: client/misshapen-error
  about: Refuses with error -32042, and lists no elicitation.
  proves: schema/error-shape
  revision: 2025-11-25
  case: client/unknown-method-refused
  set: {error.code: -32042}

- name: client/meta-keys
  about: Has _meta keys with a space, under a reserved prefix, and with a domain name that runs forwards.
  proves: [meta/key-format, meta/reserved-prefix, meta/prefix-reversed]
  effects:
    - {message: {method: server/discover}, merge: {params: {_meta: {not a key: 1}}}}
    - {message: *list, merge: {params: {_meta: {dev.mcp/shard: 1}}}}
    - {message: {method: tools/call}, merge: {params: {_meta: {example.com/shard: 1}}}}

- name: client/own-trace-format
  about: Has a traceparent in a format of its own.
  proves: meta/trace-context
  message: *list
  set: {params._meta.traceparent: trace-1}

- name: client/progress-unasked
  about: Reports progress under a token of its own.
  proves: progress/token-known
  revision: 2025-11-25
  case: client/ping-answered
  before: {jsonrpc: "2.0", method: notifications/progress, params: {progressToken: made-up, progress: 1}}

- name: client/progress-repeated
  about: Reports the same progress twice.
  proves: progress/increases
  revision: 2025-11-25
  case: client/sampling-served
  since: &with-token {params: {_meta: {progressToken: $present}}}
  before:
    - &progress
      jsonrpc: "2.0"
      method: notifications/progress
      params: {progressToken: $earlier.params._meta.progressToken, progress: 1}
    - *progress

- name: client/progress-late
  about: Reports progress after its response.
  proves: progress/stops-at-response
  revision: 2025-11-25
  case: client/sampling-served
  since: *with-token
  after: *progress

- name: client/cancels-other-request
  about: Cancels a request that the server made.
  proves: cancellation/only-own-requests
  revision: 2025-11-25
  case: client/ping-answered
  before: {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: $message.id}}

- name: client/ping-status
  about: Answers a ping with a status.
  proves: ping/empty-result
  case: client/ping-answered
  set: {result.status: ok}

# This breaks no rule. It exercises rules about things that the reference client otherwise never does.
- name: legal/rare-habits
  about: Traces its lists and reports progress, which breaks no rule.
  effects:
    - {message: *list, merge: {params: {_meta: {traceparent: 00-0123456789abcdef0123456789abcdef-0123456789abcdef-00}}}}
    - since: *with-token
      message: {id: $earlier.id, method: $absent}
      before:
        - *progress
        - {<<: *progress, params: {progressToken: $earlier.params._meta.progressToken, progress: 2}}
