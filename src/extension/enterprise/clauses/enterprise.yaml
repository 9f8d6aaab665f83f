# Enterprise-managed authorization. An id that ends in a word stands for what the section takes over from the ID-JAG draft.

- summary: A client asks its identity provider for an ID-JAG by a token exchange of its ID token.
  level: must
  binds: client
  2026-07-28: [ext/enterprise#4-token-exchange/request]
  2025-11-25: [ext/enterprise#4-token-exchange/request]

- summary: The `audience` of the exchange is the issuer of the server's authorization server.
  level: must
  binds: client
  2026-07-28: [ext/enterprise#4-token-exchange/1]
  2025-11-25: [ext/enterprise#4-token-exchange/1]

- summary: The `resource` of the exchange, if it has one, is the server's identifier.
  level: must
  binds: client
  2026-07-28: [ext/enterprise#4-token-exchange/2]
  2025-11-25: [ext/enterprise#4-token-exchange/2]

- summary: A client presents the ID-JAG in a JWT bearer grant, and authenticates as it is registered.
  level: must
  binds: client
  2026-07-28: [ext/enterprise#5-access-token-request/request]
  2025-11-25: [ext/enterprise#5-access-token-request/request]

- summary: The access token is restricted to the `resource` of the ID-JAG.
  level: must
  binds: authorization-server
  2026-07-28: [ext/enterprise#51-processing-rules/1]
  2025-11-25: [ext/enterprise#51-processing-rules/1]
  excluded: It takes an account at an identity provider that the authorization server trusts.
