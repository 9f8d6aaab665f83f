# What clients owe when they use a server's tools, lists and cache hints.

- summary: A person is asked before a tool does something sensitive, and can refuse.
  level: should
  binds: client
  2026-07-28: [server/tools#user-interaction-model/1, server/tools#user-interaction-model/4, server/tools#security-considerations/5]
  2025-11-25: [server/tools#user-interaction-model/1, server/tools#user-interaction-model/4, server/tools#security-considerations/5]
  unobservable: It concerns the user interface.

- summary: The user sees which tools the model has, and when one is called.
  level: should
  binds: client
  2026-07-28: [server/tools#user-interaction-model/2, server/tools#user-interaction-model/3]
  2025-11-25: [server/tools#user-interaction-model/2, server/tools#user-interaction-model/3]
  unobservable: It concerns the user interface.

- summary: The user sees a tool's arguments before they are sent.
  level: should
  binds: client
  2026-07-28: [server/tools#security-considerations/6]
  2025-11-25: [server/tools#security-considerations/6]
  unobservable: It concerns the user interface.

- summary: Tool annotations are believed only from a trusted server.
  level: must
  binds: client
  2026-07-28: [server/tools#tool/2]
  2025-11-25: [server/tools#tool/2]
  unobservable: Which servers are trusted, and what follows from that, is internal to the host.

- summary: Tools of the same name from different servers are kept apart.
  level: should
  binds: client
  2026-07-28: [server/tools#tool-names/6]
  unobservable: The merged list is shown to the model, not to any server.

- summary: A server's reported name is not what keeps such tools apart.
  level: should
  binds: client
  2026-07-28: [server/tools#tool-names/7]
  unobservable: The merged list is shown to the model, not to any server.

- summary: A client checks structured content against the tool's `outputSchema`.
  level: should
  binds: client
  2026-07-28: [server/tools#output-schema/2]
  2025-11-25: [server/tools#output-schema/2]

- summary: A tool's failure is passed to the model.
  level: should
  binds: client
  2026-07-28: [server/tools#error-handling/1]
  2025-11-25: [server/tools#error-handling/1]
  unobservable: It happens between the host and its model.

- summary: A client checks a tool's result before it passes it on.
  level: should
  binds: client
  2026-07-28: [server/tools#security-considerations/7]
  2025-11-25: [server/tools#security-considerations/7]

- summary: A client keeps the rules on `$ref` when it validates against a tool's schemas.
  level: should
  binds: client
  2026-07-28: [server/tools#security-considerations/8]

- summary: A tool call has a time limit.
  level: should
  binds: client
  2026-07-28: [server/tools#security-considerations/9]
  2025-11-25: [server/tools#security-considerations/8]

- summary: Tool calls are logged for audit.
  level: should
  binds: client
  2026-07-28: [server/tools#security-considerations/10]
  2025-11-25: [server/tools#security-considerations/9]
  unobservable: The log is private to the client.

- summary: A cached result serves only the same method with the same parameters.
  level: must
  binds: client
  2026-07-28: [server/utilities/caching#cache-key/1]

- summary: The result of a retry with inputs or state is not cached.
  level: must
  binds: client
  2026-07-28: [server/utilities/caching#cache-key/2]

- summary: A result with a `ttlMs` of 0 is stale at once.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#time-to-live-ttl-field/1]

- summary: A result counts as fresh for its `ttlMs`.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#time-to-live-ttl-field/2]

- summary: A missing `ttlMs` counts as 0.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#time-to-live-ttl-field/3]

- summary: A negative `ttlMs` counts as 0.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#time-to-live-ttl-field/4]

- summary: A stale result is fetched again when it is next needed.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#freshness-calculation/1]

- summary: A client does not poll at the pace of `ttlMs`.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#freshness-calculation/2]

- summary: A client that polls varies and lengthens its intervals.
  level: must
  binds: client
  2026-07-28: [server/utilities/caching#freshness-calculation/3]
  unobservable: No amount is given for either, so no bounded watch proves that there is none. Polling at all is checked.

- summary: A private result is not reused under other credentials.
  level: must
  binds: client
  2026-07-28: [server/utilities/caching#cache-scope-field/1]

- summary: A stale page is fetched again by its cursor.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#interaction-with-pagination/1]

- summary: A client that needs a consistent list starts again from the first page.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#interaction-with-pagination/2]
  unobservable: No message says whether a client needs a consistent list.

- summary: When a cursor stops working, a client drops its pages and starts again.
  level: should
  binds: client
  2026-07-28: [server/utilities/caching#interaction-with-pagination/3]

- summary: A client holds back completion requests while the user types fast.
  level: should
  binds: client
  2026-07-28: [server/utilities/completion#implementation-considerations/5]
  2025-11-25: [server/utilities/completion#implementation-considerations/5]
  unobservable: It depends on keystrokes in the user interface.

- summary: A client caches completions where that helps.
  level: should
  binds: client
  2026-07-28: [server/utilities/completion#implementation-considerations/6]
  2025-11-25: [server/utilities/completion#implementation-considerations/6]
  unobservable: Where caching helps is left to the client.

- summary: A client copes with completions that are missing or partial.
  level: should
  binds: client
  2026-07-28: [server/utilities/completion#implementation-considerations/7]
  2025-11-25: [server/utilities/completion#implementation-considerations/7]

- summary: A client works with pages of any size.
  level: must
  binds: client
  2026-07-28: [server/utilities/pagination#pagination-model/1]
  2025-11-25: [server/utilities/pagination#pagination-model/1]

- summary: A page without `nextCursor` ends the list.
  level: should
  binds: client
  2026-07-28: [server/utilities/pagination#implementation-guidelines/3]
  2025-11-25: [server/utilities/pagination#implementation-guidelines/3]

- summary: A client reads lists both with and without pages.
  level: should
  binds: client
  2026-07-28: [server/utilities/pagination#implementation-guidelines/4, server/prompts#implementation-considerations/2]
  2025-11-25: [server/utilities/pagination#implementation-guidelines/4, server/prompts#implementation-considerations/2]

- summary: A client treats a cursor as opaque.
  level: must
  binds: client
  2026-07-28: [server/utilities/pagination#implementation-guidelines/5]
  2025-11-25: [server/utilities/pagination#implementation-guidelines/5]

- summary: An empty cursor does not end the list.
  level: must
  binds: client
  2026-07-28: [server/utilities/pagination#implementation-guidelines/6]
