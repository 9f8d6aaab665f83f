# Examples of each kind of effect. docs/reference-server.md describes the format.

- name: origin-unchecked
  about: Serves a request from any Origin.
  transport: http
  waive: origin

- name: version-checked-once
  about: Stops checking the protocol version after one good request.
  since: {params: {_meta: {io.modelcontextprotocol/protocolVersion: "2026-07-28"}}}
  waive: version-check

- name: state-unsigned
  about: Accepts a requestState that was changed.
  waive: state-signature

- name: cancellation-ignored
  about: Goes on with a request that was cancelled.
  waive: cancellation

- name: result-type-missing
  about: Leaves resultType out of the later pages of a list.
  request: {params: {cursor: $present}}
  remove: result.resultType

- name: ttl-negative
  about: Gives the tool list a negative ttlMs.
  request: {method: tools/list}
  message: {result: {ttlMs: $present}}
  set: {result.ttlMs: -1}

- name: id-as-string
  about: Turns an integer id into a string.
  request: {id: {$type: integer}}
  set: {id: "${request.id}"}

- name: tool-order-unstable
  about: Lists its tools in another order each time.
  request: {method: tools/list}
  rotate: result.tools

- name: progress-falls
  about: Reports less progress than before.
  message: {method: notifications/progress, params: {progress: 100}}
  set: {params.progress: 1}

- name: progress-after-result
  about: Reports progress after the response.
  request: {params: {_meta: {progressToken: $present}}}
  after:
    jsonrpc: "2.0"
    method: notifications/progress
    params: {progressToken: $request.params._meta.progressToken, progress: 1000}

- name: response-twice
  about: Answers prompts/list twice.
  request: {method: prompts/list}
  repeat: 2

- name: stdout-noise
  about: Writes a line of text to stdout before its first response.
  transport: stdio
  times: 1
  before: Server is ready

- name: duplicate-member
  about: Repeats the jsonrpc member.
  request: {method: resources/list}
  edit: {'^\{': '{"jsonrpc":"2.0",'}

- name: unknown-tool-code
  about: Takes an unknown tool for an internal error.
  message: {error: {message: Unknown tool}}
  set: {error.code: -32603}

- name: notification-status
  about: Accepts a notification with 200 instead of 202.
  transport: http
  response: {status: 202}
  status: 200

- name: crash-on-bad-json
  about: Exits when a line is not JSON.
  transport: stdio
  request: $absent
  line: {$regex: .}
  exit: 1
