# Examples of each kind of effect. docs/reference-server.md describes the format.

- name: unknown-method-served
  about: Answers an unknown method with an empty result.
  proves: messages/unknown-method
  waive: known-method

- name: unknown-method-code
  about: Takes an unknown method for an internal error.
  proves: messages/unknown-method
  message: {error: {code: -32601}}
  set: {error.code: -32603}

- name: result-type-missing
  about: Leaves resultType out of the later pages of a list.
  proves: result-type/present
  case: lists/answered
  request: {params: {cursor: $present}}
  remove: result.resultType

- name: ttl-negative
  about: Gives the tool list a negative ttlMs.
  proves: caching/ttl-valid
  case: lists/answered
  request: {method: tools/list}
  set: {result.ttlMs: -1}

- name: scope-changes
  about: Gives later pages another cacheScope than the first.
  proves: caching/scope-same-on-all-pages
  case: lists/answered
  request: {params: {cursor: $present}}
  merge: {result: {cacheScope: private}}

- name: id-as-string
  about: Turns a negative id into a string.
  proves: envelope/id-matches
  case: ids/negative
  request: {id: {$max: -1}}
  set: {id: "${request.id}"}

- name: id-remembered
  about: Drops a request that has the same string id as the one before.
  proves: ids/free-after-answer
  transport: http
  since: {id: {$type: string}}
  request: {id: $earlier.id}
  drop: true

- name: tool-listed-twice
  about: Repeats the first tool of each page at its end.
  proves: tools/names-unique
  case: lists/answered
  set: {result.tools.+: $message.result.tools.0}

- name: progress-unasked
  about: Reports progress under a token that nobody gave.
  proves: progress/token-known
  case: lists/answered
  request: {method: prompts/list}
  before: {jsonrpc: "2.0", method: notifications/progress, params: {progressToken: made-up, progress: 1}}

- name: response-twice
  about: Answers prompts/list twice.
  proves: envelope/answered-once
  case: lists/answered
  request: {method: prompts/list}
  repeat: 2

- name: stdout-noise
  about: Writes a line of text to stdout before its first response.
  proves: framing/only-messages
  case: ids/zero
  times: 1
  before: Server is ready

- name: duplicate-member
  about: Repeats the jsonrpc member.
  proves: framing/unique-members
  case: lists/answered
  request: {method: resources/list}
  edit: {'^\{': '{"jsonrpc":"2.0",'}

- name: notification-status
  about: Accepts a notification with 200 instead of 202.
  proves: http/notification-status
  revision: 2025-11-25
  case: ids/zero
  response: {status: 202}
  status: 200

- name: session-id-constant
  about: Gives every session the same short id.
  proves: http/session-id-unguessable
  case: ids/zero
  effects:
    - {request: {method: initialize}, headers: {mcp-session-id: "1"}}
    - waive: session-known

- name: crash-on-unknown-notification
  about: Exits on a notification that it does not know.
  proves: messages/unknown-notification
  transport: stdio
  request: {id: $absent, method: {$regex: ^notifications/, $not: {$regex: /(initialized|cancelled|progress|roots|tasks)}}}
  exit: 1
