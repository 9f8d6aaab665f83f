- name: http/origin-checked
  about: Serves a request from any Origin.
  waive: origin

- name: http/origin-by-prefix
  about: Takes any Origin that starts like a local one for local.
  proves: http/origin-checked
  http: {headers: {origin: {$regex: "^http://localhost"}}}
  waive: origin

- name: http/origin-equal-to-host
  about: Trusts an Origin that agrees with the Host.
  proves: http/origin-checked
  http: {headers: {origin: "http://${http.headers.host}"}}
  waive: [origin, host]

- name: http/origin-only-on-post
  about: Checks the Origin of POSTs only.
  proves: http/origin-checked-on-all
  revision: 2025-11-25
  http: {method: {$not: POST}}
  waive: origin

- name: http/origin-refused-with-400
  about: Refuses a foreign Origin with status 400.
  proves: http/origin-checked
  response: {status: 403}
  status: 400

- name: http/equivalent-media-types
  about: Refuses a Content-Type that has a charset.
  http: {headers: {content-type: {$regex: charset}}}
  status: 415
  headers: {content-type: text/plain}
  body: Unsupported media type

- name: http/one-way-messages
  about: Breaks on a notification that it does not know.
  request: {id: $absent, method: {$regex: ^notifications/, $not: {$regex: /(initialized|cancelled|progress|roots|tasks)}}}
  status: 500

- name: http/refused-notification-status
  about: Refuses a notification under status 200.
  request: {id: $absent}
  response: {status: 400}
  status: 200

- name: http/stateless-verbs
  about: Has no sessions, and answers GET and DELETE with 404.
  effects:
    - {request: {method: initialize}, answer: {error: {code: -32601, message: Method not found}}}
    - {http: {method: {$not: POST}}, status: 404}

- name: http/session-headers-ignored
  about: Echoes the session id of a stateless request.
  http: {headers: {mcp-session-id: $present, mcp-method: $present}}
  headers: {mcp-session-id: $http.headers.mcp-session-id}

- name: http/loopback-only
  about: Listens on the wildcard address.
  waive: loopback-only

- name: http/origin-checked-over-sse
  about: Opens a stream for any origin.
  waive: origin
