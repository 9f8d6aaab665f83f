# Versions, capabilities, statelessness, the handshake and ping.

- summary: A server takes version, capabilities and identity from each request, never from earlier ones.
  level: must
  binds: server
  2026-07-28: [basic/index#statelessness/1]

- summary: A server copes with requests of unrelated conversations on one connection.
  level: should
  binds: server
  2026-07-28: [basic/index#statelessness/2]

- summary: Related requests work across different connections or processes.
  level: should
  binds: server
  2026-07-28: [basic/index#statelessness/3]

- summary: State that outlives a request is named by an identifier that the client sends each time.
  level: must
  binds: server
  unobservable: No message says which calls of a tool are meant to share state.
  2026-07-28: [basic/index#statelessness/5]

- summary: A request that lacks a required `_meta` field is refused with -32602.
  level: must
  binds: server
  2026-07-28: [basic/index#_meta/7]

- summary: Over HTTP, a request that lacks a required `_meta` field gets status 400.
  level: must
  binds: server
  2026-07-28: [basic/index#_meta/8]

- summary: A server uses only the client capabilities that the request declares.
  level: must
  binds: server
  2026-07-28: [basic/index#_meta/10]

- summary: A request that needs an undeclared capability gets -32021, naming it in `data.requiredCapabilities`.
  level: must
  binds: server
  2026-07-28: [basic/index#_meta/11]

- summary: Over HTTP, the error for a missing client capability has status 400.
  level: must
  binds: server
  2026-07-28: [basic/index#_meta/12]

- summary: Each result names the server under `io.modelcontextprotocol/serverInfo`.
  level: should
  binds: server
  2026-07-28: [basic/index#_meta/13, server/discover#discoverresult/1]

- summary: A peer behaves the same whatever name and version the other reports.
  level: should
  binds: both
  2026-07-28: [basic/index#_meta/14, server/discover#discoverresult/2]

- summary: The name and version that a peer reports play no part in security decisions.
  level: should
  binds: both
  2026-07-28: [basic/index#_meta/15, server/discover#discoverresult/3]

- summary: A version that the server lacks gets -32022 with a list of those that it has.
  level: must
  binds: server
  2026-07-28: [basic/versioning#protocol-version-negotiation/1]

- summary: A server answers `server/discover`.
  level: must
  binds: server
  2026-07-28: [basic/versioning#protocol-version-negotiation/3, server/discover#top/1]

- summary: An extension's identifier is a well-formed `_meta` key that has a prefix.
  level: must
  binds: both
  2026-07-28: [basic/versioning#extension-negotiation/1]

- summary: When the other side lacks an extension, a peer does without it or returns an error.
  level: must
  binds: both
  2026-07-28: [basic/versioning#extension-negotiation/2]

- summary: An extension describes what happens when one side lacks it.
  level: should
  binds: other
  2026-07-28: [basic/versioning#extension-negotiation/3]
  unobservable: It concerns the text of an extension's specification.

- summary: A server without the handshake names its versions when it refuses `initialize`.
  level: should
  binds: server
  2026-07-28: [basic/versioning#backward-compatibility-with-initialization-based-versions/2]

- summary: Nothing comes before the handshake.
  level: must
  binds: both
  2025-11-25: [basic/lifecycle#initialization/1]

- summary: The answer to `initialize` gives the server's capabilities and identity.
  level: must
  binds: server
  2025-11-25: [basic/lifecycle#initialization/3]

- summary: Until `notifications/initialized`, a server sends only pings and log messages.
  level: should
  binds: server
  2025-11-25: [basic/lifecycle#initialization/6]

- summary: A server that has the version asked for in `initialize` answers with that version.
  level: must
  binds: server
  partly: Only the server knows which versions it supports, so any version that exists is accepted.
  2025-11-25: [basic/lifecycle#version-negotiation/3]

- summary: A server that lacks the version asked for offers one that it has.
  level: must
  binds: server
  2025-11-25: [basic/lifecycle#version-negotiation/4]

- summary: The version that a server offers instead is its newest.
  level: should
  binds: server
  2025-11-25: [basic/lifecycle#version-negotiation/5]

- summary: Both sides keep to the version that they agreed on.
  level: must
  binds: both
  2025-11-25: [basic/lifecycle#operation/1]

- summary: Neither side uses a capability that was not agreed on.
  level: must
  binds: both
  2025-11-25: [basic/lifecycle#operation/2]

- summary: A peer survives a version mismatch, a missing capability and a timeout.
  level: should
  binds: both
  2025-11-25: [basic/lifecycle#error-handling/1]

- summary: A ping gets an empty result without delay.
  level: must
  binds: both
  2025-11-25: [basic/utilities/ping#behavior-requirements/1]

- summary: A peer pings now and then to learn whether the connection is alive.
  level: should
  binds: both
  2025-11-25: [basic/utilities/ping#implementation-considerations/1]
  unobservable: No interval is given, so no period of silence is a breach.

- summary: The interval between pings can be set.
  level: should
  binds: both
  2025-11-25: [basic/utilities/ping#implementation-considerations/2]
  unobservable: It concerns a setting, which no message reveals.

- summary: Ping timeouts suit the network.
  level: should
  binds: both
  2025-11-25: [basic/utilities/ping#implementation-considerations/3]
  unobservable: No value is given, and the network that the peer is meant for is unknown.

- summary: A peer does not flood the other with pings.
  level: should
  binds: both
  2025-11-25: [basic/utilities/ping#implementation-considerations/4]
  unobservable: No rate is prescribed, so none can be shown to be too high.

- summary: A ping that times out counts as a broken connection.
  level: should
  binds: both
  2025-11-25: [basic/utilities/ping#error-handling/1]
  unobservable: Nothing is prescribed for a broken connection, so a peer that goes on using it shows no breach.

- summary: Failed pings are logged.
  level: should
  binds: both
  2025-11-25: [basic/utilities/ping#error-handling/2]
  unobservable: The log is private to the peer.
