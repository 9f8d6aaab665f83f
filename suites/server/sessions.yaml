# Streamable HTTP before 2026-07-28: sessions, the version header, GET streams and resumption.

- id: sessions/ids-differ
  about: Each session has an id of its own.
  covers: [basic/transports#session-management/1]
  level: should
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  steps:
    - {do: open-session, as: session}
    - connect: {listen: false}
      about: a second session
      expect: {headers: {mcp-session-id: {$not: $session.headers.mcp-session-id}}}

- id: sessions/id-missing
  about: A server that requires its session id answers a request without one with status 400.
  covers: [basic/transports#session-management/5]
  level: should
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  steps:
    - do: open-session
    - request: {method: $ping}
      headers: {Mcp-Session-Id: $absent}
      about: a request without the session id
      given: {result: $absent}
      skip: the server does not require its session id
      expect: {status: 400}
    - http: GET
      headers: {Mcp-Session-Id: $absent}
      about: a GET without the session id
      expect: {status: {$any: [400, 405]}}

- id: sessions/ended
  about: A session id that the server no longer holds gets status 404, which tells a client to start again.
  covers: [basic/transports#session-management/6, basic/transports#sending-messages-to-the-server/6]
  grading: >-
    The status is prescribed for a session that has ended. An id that was never given out only warns, though a server
    that has been restarted cannot tell the two apart.
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  steps:
    - do: open-session
    - {http: DELETE, about: a DELETE of the session, as: deleted, should: {status: {$any: [{$max: 299}, 405]}}}
    - if: {deleted.status: {$any: [200, 204]}}
      steps:
        - {request: {method: $ping}, about: a request in a session that was deleted, expect: {status: 404}}
        - notify: {method: notifications/initialized}
          about: a notification in a session that was deleted
          expect: {status: 404}
        - {http: GET, about: a GET in a session that was deleted, expect: {status: {$any: [404, 405]}}}
    - request: {method: $ping}
      headers: {Mcp-Session-Id: 00000000-0000-4000-8000-000000000000}
      about: a request with a session id that the server does not hold
      should: {status: 404}

- id: sessions/version-header-invalid
  about: A request whose `MCP-Protocol-Version` is malformed or not supported gets status 400.
  covers: [basic/transports#protocol-version-header/4]
  when: {transport: http, since: 2025-06-18, until: 2025-11-25}
  steps:
    - connect: {listen: false}
    - request: {method: $ping}
      headers: {MCP-Protocol-Version: "1999-01-01"}
      about: a request with MCP-Protocol-Version 1999-01-01
      expect: {status: 400}
    - for: {version: ["2099-01-01", not-a-version, "${revision}-1"]}
      request: {method: $ping}
      headers: {MCP-Protocol-Version: $version}
      about: a request with MCP-Protocol-Version ${version}
      expect: {status: 400}
    - http: GET
      headers: {MCP-Protocol-Version: "1999-01-01"}
      about: a GET with MCP-Protocol-Version 1999-01-01
      expect: {status: {$any: [400, 404, 405, $absent]}}

- id: sessions/version-header-missing
  about: A request without `MCP-Protocol-Version` is served in the session's revision, or else in 2025-03-26.
  covers: [basic/transports#protocol-version-header/3]
  level: should
  grading: A server that also speaks 2026-07-28 may follow that revision, and refuse it with error -32020.
  when: {transport: http, since: 2025-06-18, until: 2025-11-25}
  steps:
    - {connect: {listen: false}, as: session}
    - if: {session.headers.mcp-session-id: $absent}
      request: {method: initialize, params: {protocolVersion: "2025-03-26"}}
      given: {result: {protocolVersion: "2025-03-26"}}
      skip: the server has no sessions, and does not speak 2025-03-26
    - request: {method: $ping}
      headers: {MCP-Protocol-Version: $absent}
      about: a request without the MCP-Protocol-Version header
      given: {error: {$not: {code: -32020}}}
      skip: the server requires the header, as 2026-07-28 allows
      expect: {result: {}}

- id: sessions/get-stream
  about: A GET opens a stream or gets status 405.
  covers: [basic/transports#listening-for-messages-from-the-server/2, basic/transports#streamable-http/1]
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  untested: the server sent no status for its GET stream; it will once it has a message to send
  steps:
    - connect: {listen: false}
    - http: GET
      about: a GET for the server's own messages
      as: stream
      given: {status: $present}
      expect: {status: {$any: [200, 405]}}
    # The monitors report it if this response comes on the GET stream.
    - alive: true

- id: sessions/get-stream-stays-open
  about: A GET stream does not end at once without a `retry` field, which makes clients reconnect without end.
  covers: [basic/transports#listening-for-messages-from-the-server/5]
  level: should
  grading: A server may end the stream at any time, so this warns only if two in a row end within a moment.
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  steps:
    - connect: {listen: false}
    - http: GET
      as: first
      given: {status: 200, headers: {content-type: {$regex: (?i)^text/event-stream}}}
      skip: the server opens no GET stream
    - {settle: true, from: first}
    - if: {first: &ended {status: 200, ended: true, millis: {$max: 1000}, events: {$not: {$some: {retry: $present}}}}}
      steps:
        - {http: GET, as: second}
        - settle: true
          from: second
          about: a second GET, whose stream ended at once and without `retry` as the first one had,
          wanted: a stream that stays open, a `retry` field, or HTTP 405
          expect: {$not: *ended}

- id: sessions/disconnect-is-no-cancel
  about: A request goes on when its connection drops, so that its resumed stream delivers the response.
  covers:
    - basic/transports#sending-messages-to-the-server/16
    - basic/transports#sending-messages-to-the-server/13
    - basic/transports#resumability-and-redelivery/2
  level: should
  grading: Resumption is optional, so this applies only once the server has replayed a stream that was not dropped.
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  untested: it needs a slow tool that reports progress and may be called; allow one with --call
  steps:
    - pick: $calls
      where: {method: tools/call, works: true, progress: true, requests: false, millis: {$min: 100, $max: 1500}}
      as: call
    - connect: {listen: false}
    - {request: $call.request, meta: {progressToken: kept}, background: true, as: kept}
    - {request: $call.request, meta: {progressToken: dropped}, background: true, as: dropped}
    - {receive: {method: notifications/progress}, from: dropped, given: {message: $present, silent: true}}
    - {close: dropped, given: {events: {$some: {id: $present}}}, skip: the server's streams cannot be resumed}
    - {await: kept, given: {result: {}}}
    - {http: GET, headers: {Last-Event-ID: $kept.events.0.id}, as: replayed}
    - receive: {id: $kept.id}
      from: replayed
      within: 500ms
      given: {result: {}}
      skip: the server's streams cannot be resumed
    - close: replayed
    - {http: GET, headers: {Last-Event-ID: $dropped.events.0.id}, as: resumed}
    - receive: {id: $dropped.sent.id}
      from: resumed
      about: resuming a call whose connection had dropped
      given: {$not: {silent: true, ended: true, events: {$some: {retry: $present}}}}
      expect: {result: {}}

- id: sessions/closed-stream-delivers
  about: A stream whose connection the server closes early delivers its response once it is resumed.
  covers: [basic/transports#sending-messages-to-the-server/13]
  level: should
  grading: Only the official fixture is tried, since another tool's response might be late rather than lost.
  when: {transport: http, since: 2025-11-25, until: 2025-11-25}
  untested: it needs the fixture test_reconnection
  steps:
    - {pick: $callable, where: {name: test_reconnection}, as: tool}
    - request: {method: tools/call, params: {name: $tool.name, arguments: {}}}
      optional: true
      about: a call of ${tool.name}, resumed from its last event,
      given: {events: {$some: {id: $present}}}
      skip: the server's streams cannot be resumed
      expect: {silent: false}

- id: sessions/foreign-event-id
  about: A `Last-Event-ID` that this session never sent replays no response.
  covers: [basic/transports#resumability-and-redelivery/4]
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  untested: it needs a tool that may be called; allow one with --call
  steps:
    - {pick: $calls, where: {method: tools/call, works: true}, as: call}
    - do: open-session
    - request: $call.request
      meta: {progressToken: first}
      as: first
      given: {events: {$some: {id: $present}}}
      skip: the server's streams cannot be resumed
    - {http: GET, headers: {Last-Event-ID: mcproof-no-such-event}, as: unknown}
    - connect: {listen: false}
    - {http: GET, headers: {Last-Event-ID: $first.events.0.id}, as: stolen}
    - settle: true
      from: stolen
      about: a GET with the Last-Event-ID of another session
      expect: {responses: {$not: {$some: {id: $first.id}}}}
    - {alive: true, from: unknown, about: a GET with a Last-Event-ID that was never sent, expect: {result: $absent}}

- id: sessions/survives-errors
  about: A request that gets an error does not end its session.
  covers: [robustness#crash]
  level: should
  grading: A server may end a session at any time, so this warns only if the same error ends two in a row.
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  steps:
    - for:
        bad:
          - {subject: an unknown method, request: {method: mcproof/no-such-method}}
          - {subject: an unknown resource, request: {method: resources/read, params: {uri: "mcproof://no-such-resource"}}}
          - {subject: wrong parameters, request: {method: tools/list, params: {cursor: 7}}}
      steps:
        - {do: ping-after, with: {request: $bad.request, wanted: {}}, as: first}
        - {if: {first.result: $absent}, do: ping-after, with: {request: $bad.request, wanted: {result: {}}}}
