# Workload identity federation.

- summary: A workload presents its JWT in a JWT bearer grant, with the server as its `resource`.
  level: must
  binds: client
  2026-07-28: [ext/workload#flow-steps/request]
  2025-11-25: [ext/workload#flow-steps/request]

- summary: That JWT is signed, in force, and meant for the authorization server.
  level: must
  binds: client
  2026-07-28: [ext/workload#jwt-format/1]
  2025-11-25: [ext/workload#jwt-format/1]

- summary: An authorization server validates the JWT, its issuer and the workload.
  level: must
  binds: authorization-server
  2026-07-28: [ext/workload#jwt-validation/1]
  2025-11-25: [ext/workload#jwt-validation/1]
  excluded: It takes a workload identity that the authorization server trusts.
