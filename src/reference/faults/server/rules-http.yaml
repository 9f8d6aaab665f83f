# A fault for each monitor rule on Streamable HTTP. Each is named after its rule.

- name: http/request-content-type
  about: Sends the list of prompts as plain text.
  case: lists/answered
  transport: http
  request: {method: prompts/list}
  headers: {content-type: text/plain}

- name: http/notification-status
  about: Accepts a notification with 204.
  case: lists/answered
  revision: 2025-11-25
  transport: http
  response: {status: 202}
  status: 204

- name: http/accepted-without-body
  about: Says "Accepted" in the body of a 202.
  case: lists/answered
  revision: 2025-11-25
  transport: http
  response: {status: 202}
  body: Accepted

- name: http/error-status
  about: Answers an unknown method with the status 200.
  case: ids/kept-in-errors
  revision: 2026-07-28
  transport: http
  message: {error: {code: -32601}}
  status: 200

- name: http/result-status
  about: Sends the list of prompts with the status 500.
  case: lists/answered
  transport: http
  request: {method: prompts/list}
  status: 500

- name: http/get-content-type
  about: Answers a GET with a web page.
  case: lists/answered
  revision: 2025-11-25
  transport: http
  http: {method: GET}
  response: {status: 200}
  headers: {content-type: text/html}
  body: <p>This is an MCP server.</p>

- name: http/stream-unbuffered
  about: Lets proxies buffer its event streams.
  case: tools/callable
  revision: 2026-07-28
  transport: http
  headers: {x-accel-buffering: $absent}

- name: http/events-not-held-back
  about: Sends the progress of a call together with its result, as a proxy that buffers would.
  revision: 2026-07-28
  transport: http
  headers: {x-accel-buffering: $absent}
  effects:
    - {message: {method: notifications/progress}, drop: true}
    - request: {method: tools/call, params: {_meta: {progressToken: $present}}}
      before:
        - {jsonrpc: "2.0", method: notifications/progress, params: {progressToken: $request.params._meta.progressToken, progress: 1}}
        - {jsonrpc: "2.0", method: notifications/progress, params: {progressToken: $request.params._meta.progressToken, progress: 2}}
        - {jsonrpc: "2.0", method: notifications/progress, params: {progressToken: $request.params._meta.progressToken, progress: 3}}

- name: http/no-session-minted
  about: Gives a session id with the list of prompts.
  case: lists/answered
  revision: 2026-07-28
  transport: http
  request: {method: prompts/list}
  headers: {mcp-session-id: kept-from-the-old-days}

- name: http/session-id-visible
  about: Has a space in its session ids.
  case: lists/answered
  revision: 2025-11-25
  transport: http
  effects:
    - request: {method: initialize}
      response: {headers: {mcp-session-id: $present}}
      headers: {mcp-session-id: "session ${response.headers.mcp-session-id}"}
    - waive: session-known

- name: http/session-id-unguessable
  about: Numbers its sessions.
  case: lists/answered
  revision: 2025-11-25
  transport: http
  effects:
    - {request: {method: initialize}, headers: {mcp-session-id: "session-${count}"}}
    - waive: session-known

- name: http/stream-ends-at-response
  about: Keeps a request's stream open after the response.
  case: tools/callable
  transport: http
  request: {method: tools/call}
  stream: open

- name: http/stream-primed
  about: Opens its streams without the priming event.
  case: tools/callable
  revision: 2025-11-25
  transport: http
  waive: priming

- name: http/retry-before-disconnect
  about: Closes a stream early without saying when to reconnect.
  case: tools/callable
  revision: 2025-11-25
  transport: http
  waive: retry-field

- name: http/event-ids-unique
  about: Gives the event of every tool result the same id.
  case: tools/callable
  revision: 2025-11-25
  transport: http
  request: {method: tools/call}
  sse: {id: result}

- name: http/replay-from-own-stream
  about: Replays the other streams too when one is resumed.
  case: tools/callable
  revision: 2025-11-25
  transport: http
  waive: replay-own-stream

- name: http/no-response-on-get
  about: Copies the list of prompts to the session's GET stream.
  case: lists/answered
  revision: 2025-11-25
  transport: http
  request: {method: prompts/list}
  aside: $message

- name: http/one-stream-per-message
  about: Sends each notification on every GET stream.
  case: changes/prompts-announced
  revision: 2025-11-25
  transport: http
  waive: single-stream
