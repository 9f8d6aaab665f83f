# Framing, starting and stopping a stdio server, streams and sessions. Most need only a client that lists tools.

- id: client/whole-lines
  about: A message ends at a newline only, however it arrives and whatever line separators it holds.
  side: client
  covers: [basic/transports/stdio#top/1]
  when: {transport: stdio}
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  together: awkward
  server:
    - message: {result: {capabilities: {}}}
      merge: {result: {_meta: {dev.mcproof/lines: "one\u2028two\u2029three\u0085four"}}}
      edit: {'^\{"jsonrpc":"2.0",': ""}
      before: {$raw: '{"jsonrpc":"2.0",'}
      delay: 30
  steps:
    - about: a message that came in two pieces and held U+2028
      receive: {method: tools/list}
      wanted: it to go on to tools/list as it does otherwise
    - do: expect-usual-finish

- id: client/long-messages
  about: A client reads a message of 200 KB, with a character that is cut in two between its reads.
  side: client
  level: should
  covers: [robustness#hang]
  grading: No clause sets a size. An image or a long list passes the 64 KiB at which some line readers stop, so this warns.
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  together: awkward
  depends: [client/event-streams]
  server:
    - {message: {result: {capabilities: {}}}, set: {result.instructions: {$repeat: ["Grüße aus 世界. ", 10000]}}}
    - {message: {result: {capabilities: {}}}, sse: {event: message}}
  steps:
    - {about: a message of 200 KB, receive: {method: tools/list}, wanted: it to go on to tools/list as it does otherwise}
    - do: expect-usual-finish

- id: client/stderr-is-no-failure
  about: What a server writes to stderr is not treated as a failure.
  side: client
  level: should
  covers: [basic/transports/stdio#top/2]
  when: {transport: stdio}
  needs: [{method: tools/list}]
  together: awkward
  stderr: "ERROR: this is only a log line"
  steps:
    - about: a line on the server's stderr
      receive: {method: tools/list}
      wanted: it to go on to tools/list as it does otherwise
    - do: expect-usual-finish

- id: client/stderr-drained
  about: A client that captures a server's stderr also reads it, so that a server which logs a lot is not blocked.
  side: client
  level: should
  covers: [basic/transports/stdio#top/2, robustness#hang]
  when: {transport: stdio}
  needs: [{method: tools/list}]
  together: awkward
  depends: [client/stderr-is-no-failure]
  stderr: {$repeat: ["This is one of the many lines that the server logs while it starts, and none of them is an error.\n", 3000]}
  steps:
    - about: 300 KB on the server's stderr
      receive: {method: tools/list}
      wanted: it to go on to tools/list as it does otherwise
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

- id: client/ends-server
  about: A client ends a stdio server that outlasts its input and SIGTERM.
  side: client
  level: should
  covers: [basic/transports/stdio#shutdown/1]
  when: {transport: stdio}
  needs: [{method: tools/list}, {event: done, ok: true}]
  untested: the client waits longer for its server to exit than mcproof does
  stays: true
  steps:
    - about: its server outlasted its input
      receive: {event: done}
      within: 5s
      optional: true
      expect: {running: 0}
      wanted: SIGTERM, and then SIGKILL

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
  needs: [{method: tools/list}]
  untested: the client stays without a server, perhaps until it next needs one
  driver: [{method: tools/list, timeout: 2000}, {method: prompts/list}]
  server: [{request: {method: tools/list}, times: 1, drop: true, stream: end}]
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: the server exited
      receive: {event: {$any: [launch, done]}}
      optional: true
      expect: {event: launch}
      wanted: a restart

- id: client/event-streams
  about: A client reads an answer that comes as an event stream, with comments, several data lines and line separators.
  side: client
  covers: [basic/transports/streamable-http#sending-messages/10]
  when: {transport: http}
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  together: awkward
  server:
    - message: {result: {capabilities: {}}}
      merge: {result: {_meta: {dev.mcproof/lines: "one\u2028two\u2029three\u0085four"}}}
    - {message: {result: $present}, edit: {'^\{': "{\n", '\}$': "\n}"}, before: {$raw: ": keep-alive\n\n"}}
    - {response: {headers: {content-type: text/event-stream}}, headers: {content-type: text/event-stream; charset=utf-8}}
  steps:
    - about: answers as event streams with several data lines
      receive: {method: tools/list}
      wanted: it to go on to tools/list as it does otherwise
    - do: expect-usual-finish

- id: client/event-stream-syntax
  about: A client reads events that have no name, no space after a colon, unknown fields, and CRLF for line ends.
  side: client
  covers: [basic/transports/streamable-http#sending-messages/10]
  when: {transport: http}
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  together: ended
  depends: [client/event-streams]
  server:
    - {message: {result: {capabilities: {}}}, drop: true, before: {$raw: ":\r\n\r\nnovelty:1\r\ndata:${message}\r\n:\r\n\r\n"}}
  steps:
    - about: an event without a name and with CRLF for line ends
      receive: {method: tools/list}
      wanted: it to go on to tools/list as it does otherwise

- id: client/event-stream-rare-syntax
  about: A client reads an event stream that opens with a byte order mark, and has CR alone for line ends.
  side: client
  level: should
  covers: [basic/transports/streamable-http#sending-messages/10]
  grading: The standard of event streams allows both, but hardly any server sends them, so this warns.
  when: {transport: http}
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  together: cursors
  depends: [client/event-streams, client/event-stream-syntax]
  server:
    - {request: {method: initialize}, waive: priming}
    - {message: {result: {capabilities: {}}}, drop: true, before: {$raw: "\uFEFFdata: ${message}\r\r: end\r"}}
  steps:
    - about: an event stream with a byte order mark and CR for line ends
      receive: {method: tools/list}
      wanted: it to go on to tools/list as it does otherwise

- id: client/json-with-charset
  about: A client reads a JSON answer whose content type has a parameter.
  side: client
  covers: [basic/transports/streamable-http#sending-messages/10]
  when: {transport: http}
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  together: sparse
  server: [{response: {headers: {content-type: application/json}}, headers: {content-type: application/json; charset=utf-8}}]
  steps:
    - about: the content type "application/json; charset=utf-8"
      receive: {method: tools/list}
      wanted: it to go on to tools/list as it does otherwise

- id: client/stream-end-noticed
  about: A client does not go on waiting on a stream that has ended and cannot be resumed.
  side: client
  level: should
  covers: [robustness#hang]
  grading: A client may be waiting for a long time limit of its own, so this warns.
  when: {transport: http}
  needs: [{method: tools/list}, {event: done, ok: true}]
  together: ended
  server:
    - {request: {method: tools/list}, times: 1, waive: priming, drop: true, before: {$raw: ": nothing follows\n\n"}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: the stream for tools/list ended without a response
      receive: {$any: [{event: done}, {method: {$type: string, $not: ping}}]}
      wanted: a retry or a failure

- id: client/lost-request-is-new
  about: A client whose stream has ended does not resume it, and repeats the request only under a new id.
  side: client
  covers: [basic/index#requests/3]
  grading: A server of this revision ignores Last-Event-ID, so sending it warns.
  when: {since: 2026-07-28, transport: http}
  needs: [{method: tools/list}]
  together: ended
  server: [{request: {method: tools/list}, times: 1, drop: true, after: {$raw: "id: not-resumable\n\n"}}]
  steps:
    - {receive: {method: tools/list}, optional: true, as: lost}
    - about: the stream for tools/list ended without a response
      receive: {$any: [{event: done}, {method: tools/list}, {http: {method: GET}}]}
      optional: true
      expect: {id: {$not: $lost.id}}
      should: {$not: {http: {headers: {last-event-id: $present}}}}
      wanted: a new request with a new id, or a failure

- id: client/http-error-noticed
  about: A client does not go on waiting for a request that got an HTTP error.
  side: client
  level: should
  covers: [robustness#hang]
  grading: A client may be waiting for a long time limit of its own, so this warns.
  when: {transport: [http, sse]}
  needs: [{method: tools/list}, {event: done, ok: true}]
  together: refusal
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

- id: client/no-reconnect-storm
  about: A client pauses before it reopens a GET stream that keeps ending.
  side: client
  level: should
  covers: [basic/transports#sending-messages-to-the-server/12]
  grading: Without a retry field no clause sets the pause, so this warns. Twelve attempts in a second and a half are a storm.
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [&get {http: {method: GET, path: /mcp}}, {method: tools/list}]
  together: refusal
  server: [{<<: *get, body: ": nothing follows\n\n"}, {request: {method: tools/list}, times: 1, delay: 600}]
  steps:
    - {receive: *get, optional: true}
    - about: each GET stream ended at once
      never: {<<: *get, nth: 12}
      within: 500ms
      wanted: a pause, not a twelfth attempt

- id: client/no-stream-accepted
  about: A client takes HTTP 405 for its GET to mean that there is no stream, and goes on without one.
  side: client
  level: should
  covers: [basic/transports#listening-for-messages-from-the-server/2]
  grading: The clause says what 405 means, and nothing forbids asking again, so this warns.
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [&get {http: {method: GET, path: /mcp}}, {method: tools/list}]
  together: sparse
  server:
    - {<<: *get, status: 405, headers: {content-type: text/plain, allow: POST}, body: Method Not Allowed}
    - {request: {method: tools/list}, times: 1, delay: 600}
  steps:
    - {about: HTTP 405 for a GET, receive: {method: tools/list}, wanted: it to go on to tools/list as it does otherwise}
    - {never: {<<: *get, nth: 5}, within: 500ms, wanted: no fifth attempt}

- id: client/stream-resumed
  about: Each time that a stream's connection is closed, a client resumes it with the last id of that very stream.
  side: client
  level: should
  covers: [basic/transports#sending-messages-to-the-server/10, basic/transports#resumability-and-redelivery/3]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  needs: [{method: tools/list}]
  depends: [client/event-streams, client/ping-answered]
  together: polled
  server:
    # The last event of this stream has no id, and the GET stream has a later one.
    - request: {method: tools/list}
      times: 1
      aside: {jsonrpc: "2.0", method: notifications/message, params: {level: error, data: 3}}
    - request: {method: tools/list}
      times: 1
      waive: priming
      drop: true
      before:
        $raw: "id: earlier\nretry: 400\ndata: \n\n\
          id: Resume/1:a\ndata: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/message\",\"params\":{\"level\":\"error\",\"data\":1}}\n\n\
          data: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/message\",\"params\":{\"level\":\"error\",\"data\":2}}\n\n"
      delay: 30
    - {http: {method: GET, headers: {last-event-id: "Resume/1:a"}}, times: 1, body: "id: again\nretry: 700\ndata: \n\n"}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: a stream was closed after events with ids
      receive: &resumption {http: {method: GET, headers: {last-event-id: $present}}}
      expect: {http: {headers: {last-event-id: "Resume/1:a"}}}
      wanted: a GET with the last id of that stream in Last-Event-ID
    - about: the resumed stream was closed too
      receive: *resumption
      expect: {http: {headers: {last-event-id: again}}}
      wanted: another GET with the last id of that stream in Last-Event-ID

- id: client/retry-field
  about: A client waits as long as the latest retry field says before it reconnects.
  side: client
  covers: [basic/transports#sending-messages-to-the-server/12]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  needs: [{method: tools/list}]
  untested: the client does not resume streams
  together: polled
  server:
    - request: {method: tools/list}
      times: 1
      waive: priming
      drop: true
      before:
        $raw: "id: earlier\nretry: 400\ndata: \n\n\
          id: Resume/1:a\ndata: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/message\",\"params\":{\"level\":\"error\",\"data\":1}}\n\n\
          data: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/message\",\"params\":{\"level\":\"error\",\"data\":2}}\n\n"
      delay: 30
    - {http: {method: GET, headers: {last-event-id: "Resume/1:a"}}, times: 1, body: "id: again\nretry: 700\ndata: \n\n"}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: "a stream was closed with `retry: 400`"
      receive: {http: {method: GET, headers: {last-event-id: $present}}}
      optional: true
      expect: {millis: {$min: 380}}
      wanted: a pause of 400 ms
    - about: "the resumed stream was closed with `retry: 700`"
      receive: {$any: [{http: {headers: {last-event-id: again}}}, {event: done}]}
      optional: true
      expect: {$any: [{event: done}, {millis: {$min: 680}}]}
      wanted: a pause of 700 ms

- id: client/resumed-answer
  about: A client takes a response from the stream that it has resumed.
  side: client
  level: should
  covers: [basic/transports#resumability-and-redelivery/3]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  scenario: sse-retry
  needs: [{event: done}]
  untested: the client does not resume streams
  depends: [client/stream-resumed]
  steps:
    - {receive: {http: {headers: {last-event-id: $present}}}, optional: true}
    - {about: resuming a stream, receive: {event: done}, expect: {ok: true}, wanted: it to finish}

- id: client/session-renewed
  about: After HTTP 404 in a session, a client starts a new one, and goes on in that.
  side: client
  covers: [basic/transports#session-management/7]
  grading: A client that ends or waits instead may need no further session, so that warns. Using the old one again fails.
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [{method: tools/list}]
  depends: [client/ping-answered, client/initialized-follows]
  server:
    # The delay lets requests that were sent beside this one finish in the old session.
    - request: {method: tools/list}
      times: 1
      delay: 300
      status: 404
      body: {jsonrpc: "2.0", id: null, error: {code: -32001, message: Session not found}}
  steps:
    - {receive: {method: tools/list}, optional: true, as: refused}
    - about: HTTP 404 in a session
      receive: {$any: [&ending {event: {$any: [done, idle]}}, {method: {$any: [initialize, tools/list]}}]}
      as: next
      expect: {$any: [*ending, {method: initialize, http: {headers: {mcp-session-id: $absent}}}]}
      should: {method: initialize}
      wanted: initialize without a session id
    - if: {next.method: initialize}
      steps:
        - about: a new session was granted
          receive: {method: notifications/initialized}
          expect: {http: {headers: {mcp-session-id: {$not: $refused.http.headers.mcp-session-id}}}}
          wanted: notifications/initialized in the new session
        - never: {method: tools/list, http: {headers: {mcp-session-id: $refused.http.headers.mcp-session-id}}}
          from: next
          wanted: the new session's id

- id: client/session-not-reused
  about: A client's next request after HTTP 404 is made in a new session.
  side: client
  covers: [basic/transports#session-management/7]
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  untested: the client sends nothing more after HTTP 404
  depends: [client/session-renewed]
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

- id: client/delete-refusal-accepted
  about: A client does not fail when its DELETE gets HTTP 405.
  side: client
  level: should
  covers: [basic/transports#session-management/8]
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [&delete {http: {method: DELETE}}, {event: done, ok: true}]
  together: awkward
  server: [{<<: *delete, status: 405}]
  steps: [{about: HTTP 405 for its DELETE, do: expect-usual-finish}]

- id: client/session-id-opaque
  about: A client returns a session id exactly as it came, whatever visible characters it has.
  side: client
  covers: [basic/transports#session-management/4]
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [{method: initialize}, {method: tools/list}]
  together: awkward
  server:
    - {request: {method: initialize}, headers: {mcp-session-id: 'Ab/9+=;c,"d"%2520~!'}}
    - {waive: session-known}
  steps:
    - {receive: {method: tools/list}, optional: true, expect: {http: {headers: {mcp-session-id: 'Ab/9+=;c,"d"%20~!'}}}}

- id: client/no-session-needed
  about: A client works with a server that gives no session id, and makes none up.
  side: client
  covers: [basic/transports#session-management/4]
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [{method: initialize}, {method: tools/list}]
  together: sparse
  server: [{request: {method: initialize}, headers: {mcp-session-id: $absent}}]
  steps:
    - about: a handshake without a session id
      receive: {method: tools/list}
      wanted: it to go on to tools/list as it does otherwise
    - {never: {http: {headers: {mcp-session-id: $present}}}, wanted: no Mcp-Session-Id header}

- id: client/sse-endpoint
  about: Over HTTP+SSE, a client posts to the endpoint that it was told.
  side: client
  covers: [basic/transports#http-with-sse/3]
  when: {until: 2025-11-25, transport: sse}
  steps:
    - receive: {http: {method: GET}}
    - receive: {method: $present}
      expect: {http: {method: POST, path: {$regex: '^/messages\?sessionId=.'}}}
