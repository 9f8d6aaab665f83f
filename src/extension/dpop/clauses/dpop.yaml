# MCP's profile of DPoP. The ids under `standards-compliance` stand for what it takes over from RFC 9449, by section.

- summary: A client that wants a bound token sends a valid proof with its token request.
  level: must
  binds: client
  2026-07-28: [ext/dpop#standards-compliance/rfc5]
  2025-11-25: [ext/dpop#standards-compliance/rfc5]

- summary: A DPoP challenge names the algorithms that the server takes.
  level: should
  binds: server
  2026-07-28: [ext/dpop#standards-compliance/rfc7]
  2025-11-25: [ext/dpop#standards-compliance/rfc7]

- summary: A server refuses a bound token that comes as a bearer token.
  level: must
  binds: server
  2026-07-28: [ext/dpop#standards-compliance/bearer]
  2025-11-25: [ext/dpop#standards-compliance/bearer]

- summary: A client puts the authorization server's nonce into its next proofs.
  level: must
  binds: client
  2026-07-28: [ext/dpop#standards-compliance/rfc8]
  2025-11-25: [ext/dpop#standards-compliance/rfc8]

- summary: A client puts the server's nonce into its next proofs.
  level: must
  binds: client
  2026-07-28: [ext/dpop#standards-compliance/rfc9]
  2025-11-25: [ext/dpop#standards-compliance/rfc9]

- summary: A bound token is sent under the scheme `DPoP`.
  level: must
  binds: client
  2026-07-28: [ext/dpop#access-token-presentation/scheme]
  2025-11-25: [ext/dpop#access-token-presentation/scheme]

- summary: Each request with a bound token has a fresh proof.
  level: must
  binds: client
  2026-07-28: [ext/dpop#access-token-presentation/proof]
  2025-11-25: [ext/dpop#access-token-presentation/proof]

- summary: A server makes each check of a proof that RFC 9449 lists.
  level: must
  binds: server
  2026-07-28: [ext/dpop#mcp-server-validation/1]
  2025-11-25: [ext/dpop#mcp-server-validation/1]

- summary: A server takes a proof only within five minutes of its `iat`.
  level: must
  binds: server
  2026-07-28: [ext/dpop#mcp-server-validation/2]
  2025-11-25: [ext/dpop#mcp-server-validation/2]

- summary: A request with an invalid proof gets status 401, and an error in the challenge.
  level: must
  binds: server
  2026-07-28: [ext/dpop#mcp-server-validation/3]
  2025-11-25: [ext/dpop#mcp-server-validation/3]

- summary: An authorization server with DPoP has `dpop_signing_alg_values_supported` in its metadata.
  level: must
  binds: authorization-server
  2026-07-28: [ext/dpop#authorization-server-metadata/1]
  2025-11-25: [ext/dpop#authorization-server-metadata/1]

- summary: That member lists only asymmetric algorithms.
  level: must
  binds: authorization-server
  2026-07-28: [ext/dpop#authorization-server-metadata/2, ext/dpop#authorization-server-metadata/3]
  2025-11-25: [ext/dpop#authorization-server-metadata/2, ext/dpop#authorization-server-metadata/3]

- summary: A client protects its private key.
  level: must
  binds: client
  2026-07-28: [ext/dpop#key-storage/1]
  2025-11-25: [ext/dpop#key-storage/1]
  unobservable: It happens inside the client.

- summary: A proof is signed with an asymmetric algorithm.
  level: must
  binds: both
  2026-07-28: [ext/dpop#algorithm-security/1, ext/dpop#algorithm-security/2]
  2025-11-25: [ext/dpop#algorithm-security/1, ext/dpop#algorithm-security/2]
