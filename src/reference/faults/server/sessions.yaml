- name: sessions/ids-differ
  about: Gives every session the same id.
  effects:
    - {request: {method: initialize}, headers: {mcp-session-id: 4f0c7a52-93d1-4be6-a7c8-51e2d09b6f3a}}
    - waive: session-known

- name: sessions/id-missing
  about: Answers a request that has no session id with status 404.
  http: {headers: {mcp-session-id: $absent}}
  response: {status: 400}
  status: 404

- name: sessions/ended
  about: Goes on serving a session that was deleted.
  waive: session-delete

- name: sessions/unknown-id-is-400
  about: Answers a session id that it does not hold with status 400.
  proves: sessions/ended
  response: {status: 404}
  status: 400

- name: sessions/version-header-invalid
  about: Accepts any version header in a session.
  waive: session-version

- name: sessions/version-header-missing
  about: Refuses a request of a session that has no version header.
  request: {method: ping}
  http: {headers: {mcp-protocol-version: $absent}}
  status: 400
  headers: {content-type: text/plain}
  body: The version header is missing

- name: sessions/get-stream
  about: Answers GET with status 404.
  http: {method: GET}
  status: 404
  body: Not found

- name: sessions/disconnect-is-no-cancel
  about: Never answers a call whose connection is dropped.
  waive: survive-disconnect

- name: sessions/closed-stream-delivers
  about: Ends a resumed stream without its response.
  http: {method: GET, headers: {last-event-id: $present}}
  body: ""

- name: sessions/foreign-event-id
  about: Replays a stream to a client of another session.
  http: {method: GET, headers: {last-event-id: $present}}
  since: {method: tools/call}
  body: "data: {\"jsonrpc\":\"2.0\",\"id\":${earlier.id},\"result\":{\"content\":[]}}\n\n"

- name: exit-on-delete
  about: Exits when a session is deleted.
  proves: sessions/ended
  http: {method: DELETE}
  exit: 1

- name: sessions/not-lost
  about: Does not know the session of every other request, like two replicas without affinity.
  case: sessions/get-stream,sessions/version-header-missing
  effects:
    - http: {method: POST, headers: {mcp-session-id: $present}}
      request: {id: $present, method: {$type: string, $not: tools/call}}
      every: 2
      answer: {error: {code: -32001, message: Session not found}}
    - {message: {error: {code: -32001}}, status: 404}

- name: sessions/survives-errors
  about: Ends the session in which a cursor is no text.
  request: {params: {cursor: {$type: number}}}
  waive: session-stays
