# Tools, on the server's side.

- summary: A server with tools declares `tools`.
  level: must
  binds: server
  2026-07-28: [server/tools#capabilities/1]
  2025-11-25: [server/tools#capabilities/1]

- summary: A server that declares `tools` answers `tools/list`.
  level: must
  binds: server
  2026-07-28: [server/tools#capabilities/2]

- summary: The list of tools depends neither on the connection nor on its earlier requests.
  level: must
  binds: server
  2026-07-28: [server/tools#capabilities/3]

- summary: An unchanged list of tools keeps its order.
  level: should
  binds: server
  2026-07-28: [server/tools#capabilities/4]

- summary: A server that declares `listChanged` announces changes to its tools.
  level: should
  binds: server
  2026-07-28: [server/tools#list-changed-notification/1]
  2025-11-25: [server/tools#list-changed-notification/1]

- summary: A tool's `inputSchema` is an object and a valid JSON Schema.
  level: must
  binds: server
  2026-07-28: [server/tools#tool/1]
  2025-11-25: [server/tools#tool/1]

- summary: A tool's name has 1 to 128 characters.
  level: should
  binds: server
  2026-07-28: [server/tools#tool-names/1]
  2025-11-25: [server/tools#tool-names/1]

- summary: Tool names that differ in letter case are different names.
  level: should
  binds: both
  2026-07-28: [server/tools#tool-names/2]
  2025-11-25: [server/tools#tool-names/2]

- summary: A tool's name has only ASCII letters, digits, `_`, `-` and `.`.
  level: should
  binds: server
  2026-07-28: [server/tools#tool-names/3, server/tools#tool-names/4, basic/transports/streamable-http#value-encoding/3]
  2025-11-25: [server/tools#tool-names/3, server/tools#tool-names/4]

- summary: No two tools of a server share a name.
  level: should
  binds: server
  2026-07-28: [server/tools#tool-names/5]
  2025-11-25: [server/tools#tool-names/5]

- summary: An `x-mcp-header` value is not empty.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#schema-extension/1, server/tools#x-mcp-header/1]

- summary: An `x-mcp-header` value is a legal HTTP header name.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#schema-extension/2, server/tools#x-mcp-header/2]

- summary: An `x-mcp-header` value has no control characters.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#schema-extension/3, server/tools#x-mcp-header/3]

- summary: A tool's `x-mcp-header` values differ by more than letter case.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#schema-extension/4, server/tools#x-mcp-header/4]

- summary: "`x-mcp-header` marks only strings, integers and booleans."
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#schema-extension/5, server/tools#x-mcp-header/5]

- summary: An integer mirrored in a header is one that a double holds exactly.
  level: must
  binds: both
  2026-07-28: [basic/transports/streamable-http#schema-extension/6, server/tools#x-mcp-header/6]

- summary: "`x-mcp-header` stands only where a chain of `properties` leads from the root."
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#schema-extension/7, basic/transports/streamable-http#schema-extension/8, server/tools#x-mcp-header/7]

- summary: Secrets and personal data are not marked with `x-mcp-header`.
  level: should
  binds: server
  2026-07-28: [server/tools#x-mcp-header/11]

- summary: A server whose tools embed resources declares `resources`.
  level: should
  binds: server
  2026-07-28: [server/tools#embedded-resources/1]
  2025-11-25: [server/tools#embedded-resources/1]

- summary: Structured content is repeated as JSON in a text block.
  level: should
  binds: server
  2026-07-28: [server/tools#structured-content/1]
  2025-11-25: [server/tools#structured-content/1]

- summary: A tool with an `outputSchema` returns structured content that fits it.
  level: must
  binds: server
  2026-07-28: [server/tools#output-schema/1]
  2025-11-25: [server/tools#output-schema/1]

- summary: A server checks the arguments of a tool call.
  level: must
  binds: server
  partly: Only input that the protocol or the tool's schema rules out is tried.
  2026-07-28: [server/tools#security-considerations/1]
  2025-11-25: [server/tools#security-considerations/1]

- summary: A server controls who may call its tools.
  level: must
  binds: server
  2026-07-28: [server/tools#security-considerations/2]
  2025-11-25: [server/tools#security-considerations/2]
  unobservable: Who should be allowed which tool is the server's own policy, which no message states.

- summary: A server limits the rate of tool calls.
  level: must
  binds: server
  2026-07-28: [server/tools#security-considerations/3]
  2025-11-25: [server/tools#security-considerations/3]
  unobservable: No rate is given, so no bounded burst proves that there is no limit.

- summary: A server cleans what its tools return.
  level: must
  binds: server
  2026-07-28: [server/tools#security-considerations/4]
  2025-11-25: [server/tools#security-considerations/4]
  unobservable: Nothing defines clean output, and a tool may rightly return any text.
