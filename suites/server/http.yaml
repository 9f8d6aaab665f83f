# Streamable HTTP in every revision: who may connect, and messages that need no answer.

- id: http/origin-checked
  about: A local server refuses a request from a web page of another site, even if its origin looks like a local one.
  covers: [basic/transports/streamable-http#security-endpoint/1, basic/transports/streamable-http#security-endpoint/2]
  grading: >-
    A public server may allow any origin, but a local one that does is open to DNS rebinding. The status 403 is
    prescribed from 2025-11-25 on. The origin `null` only warns, since local files have it too.
  when: {transport: http}
  steps:
    - {check: $local, given: true, skip: a public server may allow any origin}
    - {when: {until: 2025-11-25}, connect: {listen: false}}
    - request: {method: $ping}
      headers: {Origin: "http://mcproof.invalid"}
      about: a request from the foreign Origin http://mcproof.invalid
      as: foreign
      wanted: a refusal with HTTP 403
      expect: {status: {$min: 400}}
    - {when: {since: 2025-11-25}, check: $foreign.status, about: the status for a foreign Origin, expect: 403}
    - for:
        origin: [http://localhost.mcproof.invalid, http://127.0.0.1.mcproof.invalid, http://mcproof-localhost,
          https://mcproof.invalid:8443]
      request: {method: $ping}
      headers: {Origin: $origin}
      about: a request from the foreign Origin ${origin}
      expect: {status: $foreign.status}
    - request: {method: $ping}
      headers: {Origin: "null"}
      about: a request from the Origin null, which any site can send,
      should: {status: $foreign.status}
    - request: {method: $ping}
      headers: {Origin: "http://mcproof.invalid", Host: mcproof.invalid}
      about: a request whose Origin and Host name the same foreign site, as after DNS rebinding,
      wanted: a refusal with HTTP 403
      expect: {status: {$min: 400}}

- id: http/origin-checked-on-all
  about: A local server that refuses a request from another site also refuses its notifications, GETs and DELETEs.
  covers: [basic/transports/streamable-http#security-endpoint/1, basic/transports/streamable-http#security-endpoint/2]
  when: {transport: http}
  steps:
    - {check: $local, given: true, skip: a public server may allow any origin}
    - {when: {until: 2025-11-25}, connect: {listen: false}}
    - request: {method: $ping}
      headers: &foreign {Origin: "http://mcproof.invalid"}
      as: refusal
      given: {status: {$min: 400}}
      skip: the server does not check the Origin at all, which http/origin-checked reports
    - notify: {method: notifications/mcproof/no-such-thing}
      headers: *foreign
      about: a notification from a foreign Origin
      expect: {status: $refusal.status}
    - http: GET
      headers: *foreign
      about: a GET from a foreign Origin
      expect: {status: {$any: [$refusal.status, 404, 405, $absent]}}
    - http: DELETE
      headers: *foreign
      about: a DELETE from a foreign Origin
      expect: {status: {$any: [$refusal.status, 404, 405]}}
    - when: {until: 2025-11-25}
      steps:
        - connect: {open: false}
        - request: {method: initialize}
          headers: *foreign
          about: initialize from a foreign Origin
          expect: {status: $refusal.status}

- id: http/origin-checked-over-sse
  about: A local HTTP+SSE server opens no stream for a web page of another site.
  covers: [basic/transports/streamable-http#security-endpoint/1]
  when: {transport: sse, until: 2025-11-25}
  steps:
    - {check: $local, given: true, skip: a public server may allow any origin}
    - connect: {open: false, bare: true}
    - http: GET
      headers: {Origin: "http://mcproof.invalid"}
      about: a GET from the foreign Origin http://mcproof.invalid
      given: {status: $present}
      wanted: a refusal
      expect: {status: {$min: 400}}

- id: http/loopback-only
  about: A local server listens on loopback only.
  covers: [basic/transports/streamable-http#security-endpoint/3]
  level: should
  grading: Judged from whether its port is taken on other addresses of this machine. Nothing is sent to them.
  when: {transport: [http, sse]}
  untested: this system does not show on which addresses the server listens; check it on Linux, over IPv4
  steps:
    - {check: $local, given: true, skip: the server is not on this machine}
    - {check: $listens, about: what the server listens on, given: {$type: string}, expect: loopback}

- id: http/equivalent-media-types
  about: A request is served however its `Accept` and `Content-Type` spell the required media types.
  covers: [basic/transports/streamable-http#top/1]
  level: should
  grading: HTTP makes these spellings equivalent, but MCP does not say so itself.
  when: {transport: http}
  steps:
    - request: {method: $ping}
      headers: {Content-Type: application/json; charset=utf-8, Accept: "text/event-stream,application/json"}
      about: a request with a charset in its Content-Type, and Accept in the other order,
      expect: {result: {}}

- id: http/one-way-messages
  about: A notification or a stray response is accepted or refused, and causes no server error.
  covers: [basic/transports/streamable-http#sending-messages/7, basic/transports/streamable-http#sending-messages/8]
  level: should
  grading: Any error status is allowed for a refusal, but a 5xx other than 501 says that the server failed, so it warns.
  when: {transport: http}
  run: spare
  steps:
    - notify: {method: notifications/mcproof/no-such-thing}
      about: an unknown notification
      wanted: HTTP 202, or a refusal from 400 to 499
      expect: {status: {$any: [{$max: 499}, 501]}}
    - notify: {id: mcproof-never-asked, result: {}}
      about: a response to a request that the server never made
      wanted: HTTP 202, or a refusal from 400 to 499
      expect: {status: {$any: [{$max: 499}, 501]}}

- id: http/refused-notification-status
  about: A notification that the server refuses gets an error status.
  covers: [basic/transports/streamable-http#sending-messages/8]
  when: {transport: http}
  run: spare
  steps:
    - for:
        flaw:
          - {subject: "a wrong `jsonrpc`", jsonrpc: "1.0", headers: {}}
          - {subject: an unknown version header, jsonrpc: "2.0", headers: {MCP-Protocol-Version: "1999-01-01"}}
      notify: {jsonrpc: $flaw.jsonrpc, method: notifications/mcproof/no-such-thing}
      headers: $flaw.headers
      about: a notification with ${flaw.subject}
      given: {$not: {status: 202, silent: true}}
      skip: the server accepts every notification
      wanted: an error status
      expect: {status: {$min: 400}}

- id: http/stateless-verbs
  about: A server that has no revision with sessions answers GET and DELETE with 405.
  covers: [basic/transports/streamable-http#earlier-streamable-http-revisions/1]
  level: should
  when: {transport: http, since: 2026-07-28}
  steps:
    - connect: {open: false}
    - {request: {method: initialize}, given: {result: $absent}, skip: the server also speaks a revision with sessions}
    - {http: GET, headers: {MCP-Protocol-Version: $absent}, should: {status: 405}}
    - {http: DELETE, headers: {MCP-Protocol-Version: $absent}, should: {status: 405}}

- id: http/session-headers-ignored
  about: A stateless request is served in spite of a session id or an event id, and the session id is not echoed.
  covers: [basic/transports/streamable-http#earlier-streamable-http-revisions/1]
  level: should
  when: {transport: http, since: 2026-07-28}
  steps:
    - request: {method: $ping}
      headers: {Mcp-Session-Id: 00000000-0000-4000-8000-000000000000, Last-Event-ID: mcproof-no-such-event}
      about: a stateless request with Mcp-Session-Id and Last-Event-ID
      expect: {result: {}, headers: {mcp-session-id: $absent}}

- id: http/events-not-held-back
  about: The events of a stream arrive as they happen, and not all at its end.
  covers: [basic/transports/streamable-http#receiving-messages/4]
  level: should
  grading: >-
    Events count as held back if a stream lacks `X-Accel-Buffering: no`, and three or more reports of a slow call's
    progress come together with its result, twice, while other requests are quick.
  when: {transport: http, since: 2026-07-28}
  run: late
  untested: it needs a tool that reports its progress for 200 ms or more and may be called; allow one with --call
  steps:
    - {pick: $slowest, where: {progress: true}, as: call}
    - {request: $call.request, meta: {progressToken: held-back-1}, as: once, given: {notifications: {$length: {$min: 3}}}}
    - if: {once: &held {millis: {$min: 200}, spread: {$max: 3}, headers: {x-accel-buffering: $absent}}}
      steps:
        - {request: $call.request, meta: {progressToken: held-back-2}, background: true, as: again}
        - {request: {method: $ping}, given: {millis: {$max: 150}}, untested: every answer is slow}
        - {await: again, as: twice}
        - if: {twice: *held}
          check: $twice.spread
          about: the time in ms from the first progress of ${call.subject} to its result, after ${twice.millis} ms of silence,
          wanted: "more, so something holds events back; send X-Accel-Buffering: no, and do not buffer or compress streams"
          expect: {$min: 4}
