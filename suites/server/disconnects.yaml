# A client that drops its connection, which it may do at any time.

- id: disconnects/at-any-point
  about: A server goes on serving when a client disconnects within a request, right after one, or from a stream.
  covers: [robustness#crash]
  when: {transport: http}
  run: spare
  steps:
    - connect: {}
    - {request: {method: $ping}, headers: {Content-Length: "100000"}, background: true, as: unfinished}
    - wait: 10ms
    - {close: unfinished, about: a client that disconnected within the body of a request}
    - for: {sample: $samples}
      steps:
        - {request: $sample.request, background: true, as: abandoned}
        - wait: 1ms
        - close: abandoned
    - when: {since: 2026-07-28}
      steps:
        - {do: subscribe, with: {notifications: {toolsListChanged: true}}, as: listening}
        - close: listening
    # A server may end the session of a client that is gone, so another one asks.
    - {subject: disconnects, alive: true, on: spare, about: a client that disconnected before it had its answers}

- id: disconnects/during-call
  about: A server goes on serving when a client disconnects, or ends its session, while a tool is running.
  covers: [robustness#crash]
  grading: The server is watched until the abandoned work would have ended.
  when: {transport: [http, sse, tcp, unix, websocket]}
  run: late
  untested: it needs a tool that takes from 0.2 to 3 s, may be called, and can be interrupted; allow one with --call
  steps:
    - {do: pick-slow-call, as: call}
    - when: {transport: http, until: 2025-11-25}
      steps:
        - connect: {}
        - {request: $call.request, background: true, as: orphan}
        - {settle: true, from: orphan, within: 20ms}
        - {http: DELETE, optional: true}
    - connect: {}
    - {request: $call.request, meta: {progressToken: abandoned}, background: true, as: abandoned}
    - {settle: true, from: abandoned, within: 20ms}
    - {when: {transport: http}, close: abandoned}
    - {if: {transport: {$not: http}}, close: input, within: 0ms}
    - {request: $call.request, on: spare, background: true, as: later}
    - {await: later, optional: true, about: &cause "a client that disconnected during a call of ${call.subject}"}
    - {settle: true, on: spare, within: 100ms, about: *cause}
    - {alive: true, on: spare, about: *cause}

- id: disconnects/stream-reopens
  about: A client whose GET stream has dropped can open another.
  covers: [basic/transports#listening-for-messages-from-the-server/2]
  level: should
  grading: A server may take a while to notice that the first is gone, so it gets a second, and a refusal only warns.
  when: {transport: http, since: 2025-03-26, until: 2025-11-25}
  steps:
    - connect: {listen: false}
    - {http: GET, as: dropped, given: {status: 200, ended: false}, skip: the server opens no GET stream}
    - close: dropped
    - wait: 20ms
    - {http: GET, as: again}
    # A 404 says that the session has ended with its stream, and a client then starts another.
    - if: {again.status: {$min: 400, $not: 404}}
      steps:
        - wait: 1s
        - http: GET
          about: a GET, a second after the client had disconnected from its only stream,
          wanted: a new stream
          expect: {status: {$any: [200, 404, $absent]}}
