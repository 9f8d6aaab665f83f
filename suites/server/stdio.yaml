# How messages are divided on the wire, and the end of a stdio server.

- id: framing/split-writes
  about: A message is read whole, however it is divided among writes, also within a character.
  covers: [basic/transports/stdio#top/1, basic/transports/index#custom-transports/3]
  when: {transport: [stdio, tcp, unix]}
  run: spare
  steps:
    - raw: [{request: {id: "split-世界世界世界世界世界世界世界世界世界世界世界世界世界世界世界世界世界世界世界世界世界世界", method: $ping}, parts: 11}]
      about: a request written in 11 parts
      expect: {result: {}}

- id: framing/joined-writes
  about: Several messages in one write are each read.
  covers: [basic/transports/stdio#top/1]
  when: {transport: [stdio, tcp, unix]}
  run: spare
  steps:
    - {request: {method: $ping}, as: alone, given: {result: {}}}
    - {check: {$merge: [$alone.sent, {id: joined-1}]}, as: first}
    - {check: {$merge: [$alone.sent, {id: joined-2}]}, as: second}
    # Each chunk is a write of its own, so both requests are in one.
    - raw: [{text: "${first}\n${second}"}]
      about: two requests in one write
      expect: {responses: [{result: {}}, {result: {}}]}

- id: framing/white-space
  about: White space around a message, such as the carriage return of a Windows line, is not part of it.
  covers: [basic/index#messages/1]
  run: spare
  steps:
    - raw: [{text: " \t"}, {request: {method: $ping}}, {text: " \r"}]
      about: a request between white space
      expect: {result: {}}

- id: framing/blank-line
  about: An empty line does the server no harm.
  covers: [robustness#malformed-input]
  when: {transport: [stdio, tcp, unix]}
  run: spare
  steps:
    - raw: [{text: "\n"}]
      about: an empty line
      expect: {result: $absent}

- id: framing/unicode-separators
  about: Only a newline ends a message; U+2028, U+2029 and U+0085 are ordinary text.
  covers: [basic/transports/stdio#top/1, basic/transports/index#messages/1]
  run: spare
  steps:
    - request: {id: "a\u2028b\u2029c\u0085d", method: $ping}
      about: a request with Unicode line separators in its id
      expect: {result: {}}

- id: framing/long-message
  about: A message of 300 KB is answered, or refused as too large.
  covers: [robustness#unanswered]
  run: spare
  steps:
    - request: {method: $ping, params: {_meta: {com.example/padding: {$repeat: [x, 300000]}}}}
      about: a request of 300 KB
      optional: true
      should: {$any: [{silent: false}, {status: {$min: 400, $max: 499}}]}

- id: framing/custom-transport
  about: Another transport carries results and errors as the standard ones do.
  covers: [basic/transports/index#custom-transports/1]
  when: {transport: [tcp, unix, websocket]}
  run: spare
  steps:
    - {request: {method: $ping}, expect: {result: {}}}
    - {request: {method: mcproof/no-such-method}, expect: {error: {}}}

- id: framing/sse-message-events
  about: Over HTTP+SSE, results and errors come as `message` events.
  covers: ["2024-11-05:basic/transports#http-with-sse/message"]
  when: {until: 2025-11-25, transport: sse}
  run: spare
  steps:
    - {request: {method: $ping}, expect: {result: {}}}
    - {request: {method: mcproof/no-such-method}, expect: {error: {}}}

- id: stdio/exits-at-end-of-input
  about: A server exits soon after its input ends.
  covers: [basic/transports/stdio#shutdown/2]
  level: should
  grading: Before 2026-07-28 no clause demands it, but a server that stays is left running whenever its host is killed.
  when: {transport: stdio}
  run: last
  steps:
    - close: input
      within: 3s
      about: the process, 3 s after the end of its input
      expect: {ended: true}
