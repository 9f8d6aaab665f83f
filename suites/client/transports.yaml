# Framing, starting and stopping a stdio server, streams and sessions. Most need only a client that lists tools.

- id: client/whole-lines
  about: A message ends at a newline only, however it arrives and whatever line separators it holds.
  side: client
  covers: [basic/transports/stdio#top/1]
  when: {transport: stdio}
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  server:
    - message: {result: {capabilities: {}}}
      set: {result.instructions: "one\u2028two\u2029three\u0085four"}
      edit: {'^\{"jsonrpc":"2.0",': ""}
      before: {$raw: '{"jsonrpc":"2.0",'}
      delay: 30
  steps:
    - {receive: {method: tools/list}, wanted: it to go on to tools/list as it does otherwise}
    - do: expect-usual-finish

- id: client/stderr-is-no-failure
  about: What a server writes to stderr is not treated as a failure.
  side: client
  level: should
  covers: [basic/transports/stdio#top/2]
  when: {transport: stdio}
  needs: [{method: tools/list}]
  stderr: "ERROR: this is only a log line"
  steps:
    - {receive: {method: tools/list}, wanted: it to go on to tools/list as it does otherwise}
    - do: expect-usual-finish

- id: client/closes-input
  about: A client stops a stdio server by closing its input, and gives it time to exit.
  side: client
  level: should
  covers: [basic/transports/stdio#shutdown/1]
  when: {transport: stdio}
  needs: [{method: tools/list}, {event: done, ok: true}]
  steps:
    - {receive: {method: tools/list}, as: listing}
    - receive: {event: shutdown, connection: $listing.connection}
      wanted: the server's input to be closed, and 20 ms for it to exit
      expect: {orderly: true}

- id: client/server-exit-noticed
  about: A client does not go on waiting for a stdio server that has exited.
  side: client
  level: should
  covers: [basic/transports/stdio#unexpected-termination/1, robustness#hang]
  grading: A client may be waiting for a long time limit of its own, so this warns.
  when: {transport: stdio}
  needs: [{method: tools/list}, {event: done, ok: true}]
  server: [{request: {method: tools/list}, times: 1, drop: true, stream: end}]
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {about: the server exited, receive: {event: {$any: [launch, done]}}, wanted: a restart or a failure}

- id: client/server-restarted
  about: A client starts a stdio server again after it has died.
  side: client
  level: should
  covers: [basic/transports/stdio#unexpected-termination/1]
  grading: An SDK may leave this to the application, which then has to do it.
  when: {since: 2026-07-28, transport: stdio}
  server: [{request: {method: tools/call}, times: 1, drop: true, stream: end}]
  steps:
    - {request: {method: tools/call, params: {name: test_simple_text}}, within: 500ms, optional: true}
    - {about: the server exited, request: {method: prompts/list}, expect: {result: $present}, wanted: a restart}

- id: client/event-streams
  about: A client reads an answer that comes as an event stream, with comments, several data lines and line separators.
  side: client
  covers: [basic/transports/streamable-http#sending-messages/10]
  when: {transport: http}
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  server:
    - {message: {result: {capabilities: {}}}, set: {result.instructions: "one\u2028two\u2029three\u0085four"}}
    - {message: {result: $present}, edit: {'^\{': "{\n"}, before: {$raw: ": keep-alive\n\n"}}
  steps:
    - {receive: {method: tools/list}, wanted: it to go on to tools/list as it does otherwise}
    - do: expect-usual-finish

- id: client/event-stream-syntax
  about: A client reads events that have no name, no space after a colon, and CRLF for line ends.
  side: client
  covers: [basic/transports/streamable-http#sending-messages/10]
  when: {transport: http}
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  server: [{message: {result: {capabilities: {}}}, drop: true, before: {$raw: ":\r\n\r\ndata:${message}\r\n\r\n"}}]
  steps:
    - {receive: {method: tools/list}, wanted: it to go on to tools/list as it does otherwise}
    - do: expect-usual-finish

- id: client/stream-end-noticed
  about: A client does not go on waiting on a stream that has ended and cannot be resumed.
  side: client
  level: should
  covers: [robustness#hang]
  grading: A client may be waiting for a long time limit of its own, so this warns.
  when: {transport: http}
  needs: [{method: tools/list}, {event: done, ok: true}]
  server:
    - {request: {method: tools/list}, times: 1, waive: priming, drop: true, before: {$raw: ": nothing follows\n\n"}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: the stream for tools/list ended without a response
      receive: {$any: [{event: done}, {method: {$type: string, $not: ping}}]}
      wanted: a retry or a failure

- id: client/http-error-noticed
  about: A client does not go on waiting for a request that got an HTTP error.
  side: client
  level: should
  covers: [robustness#hang]
  grading: A client may be waiting for a long time limit of its own, so this warns.
  when: {transport: [http, sse]}
  needs: [{method: tools/list}, {event: done, ok: true}]
  server:
    - request: {method: tools/list}
      times: 1
      drop: true
      status: 502
      headers: {content-type: text/html}
      body: <h1>Bad Gateway</h1>
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: HTTP 502 for tools/list
      receive: {$any: [{event: done}, {method: {$type: string, $not: ping}}]}
      wanted: a retry or a failure

- id: client/stream-resumed
  about: A client resumes a stream whose connection was closed, with a GET that has Last-Event-ID.
  side: client
  level: should
  covers: [basic/transports#sending-messages-to-the-server/10, basic/transports#resumability-and-redelivery/3]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  needs: [{method: tools/list}]
  server:
    - request: {method: tools/list}
      times: 1
      waive: priming
      drop: true
      before: {$raw: "id: resume-here\nretry: 400\ndata: \n\n"}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: a stream was closed after an event with an id
      receive: {http: {method: GET, headers: {last-event-id: resume-here}}}
      wanted: a GET with that id in Last-Event-ID

- id: client/retry-field
  about: A client waits as long as the retry field says before it reconnects.
  side: client
  covers: [basic/transports#sending-messages-to-the-server/12]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  needs: [{method: tools/list}]
  untested: the client does not resume streams
  server:
    - request: {method: tools/list}
      times: 1
      waive: priming
      drop: true
      before: {$raw: "id: resume-here\nretry: 400\ndata: \n\n"}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: "a stream was closed with `retry: 400`"
      receive: {http: {method: GET, headers: {last-event-id: resume-here}}}
      optional: true
      expect: {millis: {$min: 380}}

- id: client/resumed-answer
  about: A client takes a response from the stream that it has resumed.
  side: client
  level: should
  covers: [basic/transports#resumability-and-redelivery/3]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  scenario: sse-retry
  needs: [{event: done}]
  untested: the client does not resume streams
  steps:
    - {receive: {http: {headers: {last-event-id: $present}}}, optional: true}
    - {about: resuming a stream, receive: {event: done}, expect: {ok: true}, wanted: it to finish}

- id: client/session-renewed
  about: After HTTP 404 in a session, a client starts a new one.
  side: client
  covers: [basic/transports#session-management/7]
  grading: A client that ends instead may need no further session, so that warns. Using the old one again fails.
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [{method: tools/list}]
  server:
    - request: {method: tools/list}
      times: 1
      status: 404
      body: {jsonrpc: "2.0", id: null, error: {code: -32001, message: Session not found}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: HTTP 404 in a session
      receive: {$any: [{event: done}, {method: {$any: [initialize, tools/list]}}]}
      optional: true
      expect: {$any: [{event: done}, {method: initialize, http: {headers: {mcp-session-id: $absent}}}]}
      should: {method: initialize}
      wanted: initialize without a session id

- id: client/session-not-reused
  about: A client's next request after HTTP 404 is made in a new session.
  side: client
  covers: [basic/transports#session-management/7]
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  untested: the client sends nothing more after HTTP 404
  server:
    - request: {method: tools/list}
      times: 1
      status: 404
      body: {jsonrpc: "2.0", id: null, error: {code: -32001, message: Session not found}}
  steps:
    - {request: {method: tools/list}, within: 500ms, optional: true}
    - {receive: {method: tools/list}, optional: true, as: refused}
    - {about: HTTP 404 in a session, request: {method: prompts/list}, within: 500ms, optional: true}
    - receive: {method: {$any: [initialize, prompts/list]}}
      from: refused
      within: 100ms
      optional: true
      expect: {method: initialize, http: {headers: {mcp-session-id: $absent}}}
      wanted: initialize without a session id

- id: client/session-deleted
  about: A client ends its session with DELETE when it is done.
  side: client
  level: should
  covers: [basic/transports#session-management/8]
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [{method: initialize}, {event: done, ok: true}]
  steps:
    - {receive: {method: initialize}}
    - {receive: {http: {method: DELETE}}, wanted: a DELETE for its session}

- id: client/sse-endpoint
  about: Over HTTP+SSE, a client posts to the endpoint that it was told.
  side: client
  covers: [basic/transports#http-with-sse/3]
  when: {until: 2025-11-25, transport: sse}
  steps:
    - receive: {http: {method: GET}}
    - receive: {method: $present}
      expect: {http: {method: POST, path: {$regex: '^/messages\?sessionId=.'}}}
