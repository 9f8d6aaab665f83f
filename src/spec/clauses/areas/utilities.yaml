# Caching, completion, logging and pagination, on the server's side.

- summary: Complete results of discovery, of lists and of `resources/read` carry `ttlMs` and `cacheScope`.
  level: must
  binds: server
  2026-07-28: [server/utilities/caching#cacheable-results/1]

- summary: "`ttlMs` is not negative."
  level: must
  binds: server
  2026-07-28: [server/utilities/caching#time-to-live-ttl-field/5]

- summary: All pages of one list have the same `cacheScope`.
  level: must
  binds: server
  2026-07-28: [server/utilities/caching#interaction-with-pagination/4, server/utilities/caching#interaction-with-pagination/5]

- summary: A result marked `public` is fit to be shared among callers.
  level: must
  binds: server
  partly: Lists are compared between principals, but not the contents of resources.
  2026-07-28: [server/utilities/caching#security-considerations/1]

- summary: Access to an item is enforced by the server, and not left to `cacheScope`.
  level: must
  binds: server
  2026-07-28: [server/utilities/caching#security-considerations/2, server/utilities/caching#security-considerations/3]
  unobservable: Who may see which item is the server's own policy, which nothing on the wire states.

- summary: A server with completions declares `completions`.
  level: must
  binds: server
  2026-07-28: [server/utilities/completion#capabilities/1]
  2025-11-25: [server/utilities/completion#capabilities/1]

- summary: Completion fails with -32601 if unsupported, -32602 for a bad prompt or argument, and -32603 internally.
  level: should
  binds: server
  2026-07-28: [server/utilities/completion#error-handling/1]
  2025-11-25: [server/utilities/completion#error-handling/1]

- summary: The most relevant suggestions come first.
  level: should
  binds: server
  2026-07-28: [server/utilities/completion#implementation-considerations/1]
  2025-11-25: [server/utilities/completion#implementation-considerations/1]
  unobservable: Relevance is the server's own measure.

- summary: Suggestions match loosely where that helps.
  level: should
  binds: server
  2026-07-28: [server/utilities/completion#implementation-considerations/2]
  2025-11-25: [server/utilities/completion#implementation-considerations/2]
  unobservable: Where loose matching helps is left to the server.

- summary: A server limits the rate of completion requests.
  level: should
  binds: server
  2026-07-28: [server/utilities/completion#implementation-considerations/3]
  2025-11-25: [server/utilities/completion#implementation-considerations/3]
  unobservable: No rate is given, so no bounded burst proves that there is no limit.

- summary: A server checks the parameters of a completion request.
  level: should
  binds: server
  2026-07-28: [server/utilities/completion#implementation-considerations/4]
  2025-11-25: [server/utilities/completion#implementation-considerations/4]

- summary: No input to a completion is used unchecked.
  level: must
  binds: server
  partly: Only malformed requests are tried.
  2026-07-28: [server/utilities/completion#security/1]
  2025-11-25: [server/utilities/completion#security/1]

- summary: Completion is subject to a suitable rate limit.
  level: must
  binds: both
  2026-07-28: [server/utilities/completion#security/2]
  2025-11-25: [server/utilities/completion#security/2]
  unobservable: No rate is given, so no bounded burst proves that there is no limit.

- summary: Sensitive suggestions go only to those who may see them.
  level: must
  binds: server
  2026-07-28: [server/utilities/completion#security/3]
  2025-11-25: [server/utilities/completion#security/3]
  unobservable: Which suggestions are sensitive, and to whom, is the server's own policy.

- summary: Completion does not give away protected information.
  level: must
  binds: server
  2026-07-28: [server/utilities/completion#security/4]
  2025-11-25: [server/utilities/completion#security/4]
  unobservable: Only the server knows which of its values are protected.

- summary: New software does not take up protocol logging.
  level: should
  binds: both
  2026-07-28: [server/utilities/logging#top/1]

- summary: Existing software moves from protocol logging to stderr or OpenTelemetry.
  level: should
  binds: both
  2026-07-28: [server/utilities/logging#top/2]

- summary: A server that sends log messages declares `logging`.
  level: must
  binds: server
  2026-07-28: [server/utilities/logging#capabilities/1]
  2025-11-25: [server/utilities/logging#capabilities/1]

- summary: A request without a log level gets no log messages.
  level: must
  binds: server
  2026-07-28: [server/utilities/logging#per-request-log-level/1]

- summary: A log message travels only on the response stream of the request that asked for it.
  level: must
  binds: server
  2026-07-28: [server/utilities/logging#per-request-log-level/2]

- summary: An unknown log level gets -32602.
  level: should
  binds: server
  2026-07-28: [server/utilities/logging#error-handling/1]
  2025-11-25: [server/utilities/logging#error-handling/1]

- summary: Log messages do not come in a flood.
  level: should
  binds: server
  2026-07-28: [server/utilities/logging#implementation-considerations/1, server/utilities/logging#security/2]
  2025-11-25: [server/utilities/logging#implementation-considerations/1, server/utilities/logging#security/2]

- summary: A log message's `data` gives useful context.
  level: should
  binds: server
  2026-07-28: [server/utilities/logging#implementation-considerations/2]
  2025-11-25: [server/utilities/logging#implementation-considerations/2]
  unobservable: Whether context is useful is a human judgement.

- summary: Logger names are used consistently.
  level: should
  binds: server
  2026-07-28: [server/utilities/logging#implementation-considerations/3]
  2025-11-25: [server/utilities/logging#implementation-considerations/3]
  unobservable: No naming scheme is given to compare them with.

- summary: A server strips sensitive data from what it logs.
  level: should
  binds: server
  2026-07-28: [server/utilities/logging#implementation-considerations/4]
  2025-11-25: [server/utilities/logging#implementation-considerations/4]

- summary: A log message holds no secret, personal data or detail useful to an attacker.
  level: must
  binds: server
  partly: Only the client's own credentials are looked for, not personal data or internal details.
  2026-07-28: [server/utilities/logging#security/1]
  2025-11-25: [server/utilities/logging#security/1]

- summary: The fields of a log message are checked.
  level: should
  binds: both
  2026-07-28: [server/utilities/logging#security/3]
  2025-11-25: [server/utilities/logging#security/3]
  unobservable: A log message's `data` may be any JSON, so none shows that it went unchecked.

- summary: Access to logs is restricted.
  level: should
  binds: both
  2026-07-28: [server/utilities/logging#security/4]
  2025-11-25: [server/utilities/logging#security/4]
  unobservable: Who may read stored logs is settled outside the protocol.

- summary: Logs are watched for sensitive content.
  level: should
  binds: both
  2026-07-28: [server/utilities/logging#security/5]
  2025-11-25: [server/utilities/logging#security/5]
  unobservable: It is an operating practice that sends no message.

- summary: A cursor gives the same page when it is used again.
  level: should
  binds: server
  2026-07-28: [server/utilities/pagination#implementation-guidelines/1]
  2025-11-25: [server/utilities/pagination#implementation-guidelines/1]

- summary: A bad cursor does the server no harm.
  level: should
  binds: server
  2026-07-28: [server/utilities/pagination#implementation-guidelines/2]
  2025-11-25: [server/utilities/pagination#implementation-guidelines/2]

- summary: A bad cursor gets -32602.
  level: should
  binds: server
  2026-07-28: [server/utilities/pagination#error-handling/1]
  2025-11-25: [server/utilities/pagination#error-handling/1]
