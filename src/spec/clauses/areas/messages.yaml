# JSON-RPC messages, error codes and `_meta`.

- summary: Every peer implements the core of the protocol, whichever features it leaves out.
  level: must
  binds: both
  partly: Only the opening is credited here. Versioning and each pattern have clauses of their own.
  2026-07-28: [basic/index#top/1]
  2025-11-25: [basic/index#top/1]

- summary: Each message is valid JSON-RPC 2.0.
  level: must
  binds: both
  2026-07-28: [basic/index#messages/1]
  2025-11-25: [basic/index#messages/1]

- summary: A request carries an id that is a string or an integer.
  level: must
  binds: both
  2026-07-28: [basic/index#requests/1]
  2025-11-25: [basic/index#requests/1]

- summary: A request's id is never null.
  level: must
  binds: both
  2026-07-28: [basic/index#requests/2]
  2025-11-25: [basic/index#requests/2]

- summary: No two of a sender's pending requests share an id.
  level: must
  binds: both
  2026-07-28: [basic/index#requests/3]

- summary: A sender uses each request id only once in a session.
  level: must
  binds: both
  2025-11-25: [basic/index#requests/3]

- summary: A result repeats the id of its request.
  level: must
  binds: both
  2026-07-28: [basic/index#result-responses/1]
  2025-11-25: [basic/index#result-responses/1]

- summary: A successful response has a `result` member.
  level: must
  binds: both
  2026-07-28: [basic/index#result-responses/2]
  2025-11-25: [basic/index#result-responses/2]

- summary: Every result says what kind it is in `resultType`.
  level: must
  binds: server
  2026-07-28: [basic/index#result-responses/3]

- summary: A `resultType` is a core value, or one of an extension that was advertised.
  level: must
  binds: server
  2026-07-28: [basic/index#resulttype/1]

- summary: An error repeats the id of its request, if that id was readable.
  level: must
  binds: both
  2026-07-28: [basic/index#error-responses/1]
  2025-11-25: [basic/index#error-responses/1]

- summary: An error response has an `error` object with `code` and `message`.
  level: must
  binds: both
  2026-07-28: [basic/index#error-responses/2]
  2025-11-25: [basic/index#error-responses/2]

- summary: An error's code is a whole number.
  level: must
  binds: both
  2026-07-28: [basic/index#error-responses/3]
  2025-11-25: [basic/index#error-responses/3]

- summary: Nobody defines further error codes from -32000 to -32019.
  level: must
  binds: other
  2026-07-28: [basic/index#error-codes/1]
  unobservable: It binds those who allocate codes, and a message does not show when its code was allocated.

- summary: New software keeps clear of the error codes from -32000 to -32019.
  level: should
  binds: both
  2026-07-28: [basic/index#error-codes/2]

- summary: A receiver reads no meaning into the codes from -32000 to -32019, except -32002.
  level: must
  binds: both
  2026-07-28: [basic/index#error-codes/3]

- summary: From -32020 to -32099, only the codes that MCP defines are sent.
  level: must
  binds: both
  2026-07-28: [basic/index#error-codes/4]

- summary: An error code that MCP defines is sent only for its defined purpose.
  level: must
  binds: both
  2026-07-28: [basic/index#error-codes/5]

- summary: The retired codes -32002 and -32042 are no longer sent.
  level: must
  binds: both
  2026-07-28: [basic/index#error-codes/6]

- summary: An application's own error codes lie outside -32768 to -32000.
  level: should
  binds: both
  2026-07-28: [basic/index#error-codes/8]

- summary: A notification gets no reply.
  level: must
  binds: both
  2026-07-28: [basic/index#notifications/1]
  2025-11-25: [basic/index#notifications/1]

- summary: A notification has no id.
  level: must
  binds: both
  2026-07-28: [basic/index#notifications/2]
  2025-11-25: [basic/index#notifications/2]

- summary: A server sends no requests of its own; it asks for input through `InputRequiredResult`.
  level: must
  binds: server
  2026-07-28: [basic/patterns/index#top/1, basic/patterns/mrtr#top/1, basic/transports/stdio#receiving-messages/2, basic/transports/streamable-http#receiving-messages/2]

- summary: Messages are encoded in UTF-8.
  level: must
  binds: both
  2026-07-28: [basic/transports/index#messages/1]
  2025-11-25: [basic/transports#top/1]

- summary: A transport carries requests only towards the server, responses only towards the client, and notifications both ways.
  level: must
  binds: both
  2026-07-28: [basic/transports/index#messages/2]

- summary: A peer presumes nothing about the values under reserved `_meta` keys.
  level: must
  binds: both
  unobservable: What a peer assumes about a value does not show in its messages.
  2026-07-28: [basic/index#_meta/1]
  2025-11-25: [basic/index#_meta/1]

- summary: The prefix of a `_meta` key is dot-separated labels ending in a slash.
  level: must
  binds: both
  2026-07-28: [basic/index#_meta/2]
  2025-11-25: [basic/index#_meta/2]

- summary: A label of a `_meta` prefix opens with a letter, closes with a letter or digit, and has only those and hyphens between.
  level: must
  binds: both
  2026-07-28: [basic/index#_meta/3]
  2025-11-25: [basic/index#_meta/3]

- summary: A `_meta` prefix is a domain name written backwards.
  level: should
  binds: both
  2026-07-28: [basic/index#_meta/4]
  2025-11-25: [basic/index#_meta/4]

- summary: The name part of a `_meta` key has a letter or digit at each end.
  level: must
  binds: both
  2026-07-28: [basic/index#_meta/5]
  2025-11-25: [basic/index#_meta/5]

- summary: "`traceparent`, `tracestate` and `baggage` hold values in their W3C formats."
  level: must
  binds: both
  2026-07-28: [basic/index#_meta/17]

- summary: New software does not take up deprecated features.
  level: should
  binds: both
  2026-07-28: [deprecated#top/1]

- summary: Existing software moves off a deprecated feature before it can be removed.
  level: should
  binds: both
  2026-07-28: [deprecated#top/2]
