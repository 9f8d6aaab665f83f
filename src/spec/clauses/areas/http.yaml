# Streamable HTTP, on the server's side.

- summary: "One URL serves the whole protocol: POST, and before 2026-07-28 also GET."
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#top/1]
  2025-11-25: [basic/transports#streamable-http/1]

- summary: The `Origin` of every request is checked.
  level: must
  binds: server
  partly: Only a local server is judged, since the origins that a remote one allows are unknown.
  2026-07-28: [basic/transports/streamable-http#security-endpoint/1]
  2025-11-25: [basic/transports#security-warning/1]

- summary: A request from a disallowed `Origin` gets status 403.
  level: must
  binds: server
  partly: Only a local server is judged, since the origins that a remote one allows are unknown.
  2026-07-28: [basic/transports/streamable-http#security-endpoint/2]
  2025-11-25: [basic/transports#security-warning/2]

- summary: A local server listens on loopback only.
  level: should
  binds: server
  2026-07-28: [basic/transports/streamable-http#security-endpoint/3]
  2025-11-25: [basic/transports#security-warning/3]

- summary: A server authenticates its callers.
  level: should
  binds: server
  2026-07-28: [basic/transports/streamable-http#security-endpoint/4]
  2025-11-25: [basic/transports#security-warning/4]

- summary: An accepted message that needs no answer gets status 202 and an empty body.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#sending-messages/7]
  2025-11-25: [basic/transports#sending-messages-to-the-server/5]

- summary: A refused message that needs no answer gets an HTTP error status.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#sending-messages/8]
  2025-11-25: [basic/transports#sending-messages-to-the-server/6]

- summary: A request is answered as `application/json` or as `text/event-stream`.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#sending-messages/9]
  2025-11-25: [basic/transports#sending-messages-to-the-server/7]

- summary: Notifications on a response stream belong to that stream's request.
  level: must
  binds: server
  partly: Only progress is judged, since a log message does not name its request.
  2026-07-28: [basic/transports/streamable-http#receiving-messages/1]

- summary: What precedes the response on a POST's stream belongs to that request.
  level: should
  binds: server
  2025-11-25: [basic/transports#sending-messages-to-the-server/14]

- summary: A response stream ends after the response.
  level: should
  binds: server
  2026-07-28: [basic/transports/streamable-http#receiving-messages/3]
  2025-11-25: [basic/transports#sending-messages-to-the-server/15]

- summary: "An event stream is sent with `X-Accel-Buffering: no`."
  level: should
  binds: server
  2026-07-28: [basic/transports/streamable-http#receiving-messages/4]

- summary: A version header that differs from the body gets status 400 and -32020.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#protocol-version-header/3]

- summary: An unsupported version gets status 400 and -32022 with the supported versions.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#protocol-version-header/4]

- summary: An unknown method gets status 404 and -32601.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#protocol-version-header/5]

- summary: A server that has no revision before 2025-06-18 refuses a request without the version header.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#protocol-version-header/6]

- summary: A header value in Base64 form is decoded before it is compared with the body.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#value-encoding/5, basic/transports/streamable-http#value-encoding/6, basic/transports/streamable-http#server-validation/5]

- summary: A known `Mcp-Param-*` header with illegal characters is refused.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/2]

- summary: Each `Mcp-Param-*` header is compared with the argument that it mirrors.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/3, basic/transports/streamable-http#server-behavior-for-custom-headers/6]

- summary: A bad `Mcp-Param-*` header gets status 400 and -32020.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/4]

- summary: A null argument needs no `Mcp-Param-*` header.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/8]

- summary: An absent argument needs no `Mcp-Param-*` header.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/10]

- summary: A call that has a mirrored argument but not its header is refused.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/11]

- summary: The letter case of a header's name makes no difference.
  level: must
  binds: both
  2026-07-28: [basic/transports/streamable-http#case-sensitivity/1]

- summary: A request whose headers contradict its body is refused.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-validation/1]

- summary: An integer in a header is compared with the body as a number.
  level: should
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-validation/2]

- summary: A request that fails header validation gets status 400.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-validation/3]

- summary: A request that fails header validation gets the error -32020.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#server-validation/4]

- summary: An intermediary passes on `Mcp-Param-*` headers that it does not know.
  level: must
  binds: other
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/1]
  excluded: It binds intermediaries, which are neither the client nor the server under test.

- summary: An intermediary that finds bad headers answers with an HTTP error status.
  level: must
  binds: other
  2026-07-28: [basic/transports/streamable-http#server-validation/6]
  excluded: It binds intermediaries, which are neither the client nor the server under test.

- summary: An intermediary that acts on mirrored headers checks that the revision validates them.
  level: should
  binds: other
  2026-07-28: [basic/transports/streamable-http#server-validation/7]
  excluded: It binds intermediaries, which are neither the client nor the server under test.

- summary: Such an intermediary refuses requests of an older or unstated revision.
  level: should
  binds: other
  2026-07-28: [basic/transports/streamable-http#server-validation/8]
  excluded: It binds intermediaries, which are neither the client nor the server under test.

- summary: A server with no older revision answers GET and DELETE with 405, and ignores session and event ids.
  level: should
  binds: server
  2026-07-28: [basic/transports/streamable-http#earlier-streamable-http-revisions/1]

- summary: New software does not take up HTTP+SSE.
  level: should
  binds: both
  2026-07-28: [basic/transports/streamable-http#http-sse-transport-2024-11-05/1]

- summary: Software on HTTP+SSE moves to Streamable HTTP.
  level: should
  binds: both
  2026-07-28: [basic/transports/streamable-http#http-sse-transport-2024-11-05/2]

- summary: A POST's stream opens with an event that has an id and no data.
  level: should
  binds: server
  2025-11-25: [basic/transports#sending-messages-to-the-server/9]

- summary: A server sends `retry` before it drops the connection of an unfinished POST stream.
  level: should
  binds: server
  2025-11-25: [basic/transports#sending-messages-to-the-server/11]

- summary: A POST's stream delivers the response in the end.
  level: should
  binds: server
  2025-11-25: [basic/transports#sending-messages-to-the-server/13]

- summary: A dropped connection does not cancel its request.
  level: should
  binds: server
  2025-11-25: [basic/transports#sending-messages-to-the-server/16]

- summary: A GET is answered with an event stream or with status 405.
  level: must
  binds: server
  2025-11-25: [basic/transports#listening-for-messages-from-the-server/2]

- summary: Messages on the GET stream do not belong to a pending request.
  level: should
  binds: server
  2025-11-25: [basic/transports#listening-for-messages-from-the-server/3]

- summary: The GET stream carries no responses, unless it resumes a POST's stream.
  level: must
  binds: server
  2025-11-25: [basic/transports#listening-for-messages-from-the-server/4]

- summary: A server sends `retry` before it drops the connection of a GET stream.
  level: should
  binds: server
  2025-11-25: [basic/transports#listening-for-messages-from-the-server/5]

- summary: Each message is sent on one stream only.
  level: must
  binds: server
  2025-11-25: [basic/transports#multiple-connections/1, basic/transports#multiple-connections/2]

- summary: Event ids do not repeat across the streams of a session.
  level: must
  binds: server
  2025-11-25: [basic/transports#resumability-and-redelivery/1]

- summary: An event id is enough to find the stream that it came from.
  level: should
  binds: server
  2025-11-25: [basic/transports#resumability-and-redelivery/2]

- summary: A resumed stream replays none of another stream's messages.
  level: must
  binds: server
  2025-11-25: [basic/transports#resumability-and-redelivery/4]

- summary: Session ids are unique and cannot be guessed.
  level: should
  binds: server
  2025-11-25: [basic/transports#session-management/1]

- summary: A session id has only characters from 0x21 to 0x7E.
  level: must
  binds: server
  2025-11-25: [basic/transports#session-management/2]

- summary: A server that needs a session id answers a request without one with status 400.
  level: should
  binds: server
  2025-11-25: [basic/transports#session-management/5]

- summary: A request in a session that has ended gets status 404.
  level: must
  binds: server
  2025-11-25: [basic/transports#session-management/6]

- summary: With no version header and no other clue, a server assumes 2025-03-26.
  level: should
  binds: server
  2025-11-25: [basic/transports#protocol-version-header/3]

- summary: A malformed or unsupported version header gets status 400.
  level: must
  binds: server
  2025-11-25: [basic/transports#protocol-version-header/4]
