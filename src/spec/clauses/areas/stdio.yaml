# stdio and custom transports.

- summary: A message takes exactly one line.
  level: must
  binds: both
  2026-07-28: [basic/transports/stdio#top/1]
  2025-11-25: [basic/transports#stdio/1]

- summary: A server's stdout carries MCP messages and nothing else.
  level: must
  binds: server
  2026-07-28: [basic/transports/stdio#top/3]
  2025-11-25: [basic/transports#stdio/3]

- summary: A server exits soon after its input ends.
  level: should
  binds: server
  2026-07-28: [basic/transports/stdio#shutdown/2]
  2025-11-25: [robustness#exit]

- summary: A custom transport keeps JSON-RPC and the protocol's rules of exchange.
  level: must
  binds: both
  2026-07-28: [basic/transports/index#custom-transports/1]
  2025-11-25: [basic/transports#custom-transports/1]

- summary: A custom transport describes how it connects and exchanges messages.
  level: should
  binds: other
  2026-07-28: [basic/transports/index#custom-transports/2]
  2025-11-25: [basic/transports#custom-transports/2]
  unobservable: It concerns documentation.

- summary: A transport over a byte stream frames messages as stdio does.
  level: should
  binds: both
  2026-07-28: [basic/transports/index#custom-transports/3, basic/transports/stdio#top/5]
