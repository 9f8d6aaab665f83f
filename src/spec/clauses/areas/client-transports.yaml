# What the transports ask of clients alone.

- summary: A client can use stdio if its platform allows.
  level: should
  binds: client
  2025-11-25: [basic/transports#top/2]
  unobservable: A command that launches no server does not show that the client has no way to.

- summary: Output on a server's stderr is not taken for a failure.
  level: should
  binds: client
  2026-07-28: [basic/transports/stdio#top/2]
  2025-11-25: [basic/transports#stdio/2]

- summary: A client writes MCP messages and nothing else to a server's stdin.
  level: must
  binds: client
  2026-07-28: [basic/transports/stdio#top/4]
  2025-11-25: [basic/transports#stdio/4]

- summary: A client sends no JSON-RPC responses.
  level: must
  binds: client
  2026-07-28: [basic/transports/stdio#sending-messages/1, basic/transports/streamable-http#sending-messages/6]

- summary: A client stops a server by closing its input, waiting, and only then using force.
  level: should
  binds: client
  2026-07-28: [basic/transports/stdio#shutdown/1]
  2025-11-25: [basic/lifecycle#stdio/1]

- summary: A client starts a server again after it has died.
  level: should
  binds: client
  2026-07-28: [basic/transports/stdio#unexpected-termination/1]

- summary: On stdio, a client of both eras opens with `server/discover`.
  level: should
  binds: client
  2026-07-28: [basic/transports/stdio#backward-compatibility/1, server/discover#when-to-call/1]

- summary: Falling back to the handshake does not hinge on one error code.
  level: must
  binds: client
  2026-07-28: [basic/transports/stdio#backward-compatibility/2]

- summary: On stdio, a client without the handshake also opens with `server/discover`.
  level: should
  binds: client
  2026-07-28: [basic/transports/stdio#backward-compatibility/3, basic/versioning#compatibility-matrix/1]

- summary: Each message goes out in a POST of its own.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#sending-messages/1, basic/transports/streamable-http#sending-messages/2]
  2025-11-25: [basic/transports#sending-messages-to-the-server/1, basic/transports#sending-messages-to-the-server/2]

- summary: A POST accepts both `application/json` and `text/event-stream`.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#sending-messages/3]
  2025-11-25: [basic/transports#sending-messages-to-the-server/3]

- summary: Each POST has the request metadata headers.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#sending-messages/4]

- summary: The body of a POST is exactly one message.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#sending-messages/5]
  2025-11-25: [basic/transports#sending-messages-to-the-server/4]

- summary: A client reads answers both as JSON and as an event stream.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#sending-messages/10]
  2025-11-25: [basic/transports#sending-messages-to-the-server/8]

- summary: "Requests carry `MCP-Protocol-Version`: all of them, or all after the handshake."
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#protocol-version-header/1]
  2025-11-25: [basic/lifecycle#version-negotiation/7, basic/transports#protocol-version-header/1]

- summary: The version header equals the version in the body.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#protocol-version-header/2]

- summary: The version header names the version that was agreed on.
  level: should
  binds: client
  2025-11-25: [basic/transports#protocol-version-header/2]

- summary: A request carries `Mcp-Method`, and `Mcp-Name` where it applies, taken from its body.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#standard-request-headers/1, basic/transports/streamable-http#client-behavior/1, basic/transports/streamable-http#client-behavior/2]

- summary: An `Mcp-Name` that is not plain ASCII is sent in Base64 form.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#standard-request-headers/2]

- summary: An argument marked with `x-mcp-header` is mirrored in an `Mcp-Param-*` header.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#custom-headers-from-tool-parameters/1, basic/transports/streamable-http#custom-headers-from-tool-parameters/2, basic/transports/streamable-http#client-behavior/5, basic/transports/streamable-http#server-behavior-for-custom-headers/5]

- summary: A mirrored value is taken from the exact path of the marked property.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#client-behavior/3]

- summary: Over HTTP, a tool with an invalid `x-mcp-header` is dropped from the list.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#schema-extension/9, basic/transports/streamable-http#schema-extension/10, server/tools#x-mcp-header/8, server/tools#x-mcp-header/9]

- summary: A client logs which tool it dropped, and why.
  level: should
  binds: client
  2026-07-28: [basic/transports/streamable-http#schema-extension/11, server/tools#x-mcp-header/10]
  unobservable: The log is private to the client.

- summary: An argument is converted to its header form before it is mirrored.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#value-encoding/1, basic/transports/streamable-http#client-behavior/4]

- summary: A value that is not safe in a header is sent as Base64 of its UTF-8.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#value-encoding/2]

- summary: The markers of the Base64 form are exact and in lower case.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#value-encoding/4]

- summary: A plain value that looks like the Base64 form is itself encoded.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#value-encoding/7]

- summary: After -32020 over its `Mcp-Param-*` headers, a client lists the tools again and retries.
  level: should
  binds: client
  2026-07-28: [basic/transports/streamable-http#client-behavior/6]

- summary: A null argument is not mirrored.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/7]

- summary: An absent argument is not mirrored.
  level: must
  binds: client
  2026-07-28: [basic/transports/streamable-http#server-behavior-for-custom-headers/9]

- summary: A client reads the body of a 400 before it falls back to the handshake.
  level: should
  binds: client
  2026-07-28: [basic/transports/streamable-http#backward-compatibility/1]

- summary: A client reconnects to a stream whose connection was closed early.
  level: should
  binds: client
  2025-11-25: [basic/transports#sending-messages-to-the-server/10]

- summary: A client waits as long as `retry` says before it reconnects.
  level: must
  binds: client
  2025-11-25: [basic/transports#sending-messages-to-the-server/12]

- summary: Over HTTP, a client cancels with a notification, not by disconnecting.
  level: should
  binds: client
  2025-11-25: [basic/transports#sending-messages-to-the-server/17]

- summary: A GET accepts `text/event-stream`.
  level: must
  binds: client
  2025-11-25: [basic/transports#listening-for-messages-from-the-server/1]

- summary: A client resumes with a GET that carries `Last-Event-ID`.
  level: should
  binds: client
  2025-11-25: [basic/transports#resumability-and-redelivery/3]

- summary: A client keeps its session id from others.
  level: must
  binds: client
  2025-11-25: [basic/transports#session-management/3]
  unobservable: It concerns how the client stores and logs the id.

- summary: A session id that the server gave is sent with every later request.
  level: must
  binds: client
  2025-11-25: [basic/transports#session-management/4]

- summary: After a 404 in a session, a client initializes again without the session id.
  level: must
  binds: client
  2025-11-25: [basic/transports#session-management/7]

- summary: A client ends a session that it no longer needs with DELETE.
  level: should
  binds: client
  2025-11-25: [basic/transports#session-management/8]
