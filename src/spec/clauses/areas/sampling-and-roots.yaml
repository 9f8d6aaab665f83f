# Sampling and roots, on the server's side.

- summary: New software does not take up sampling.
  level: should
  binds: both
  2026-07-28: [client/sampling#top/1]

- summary: Existing software moves from sampling to a model provider's own interface.
  level: should
  binds: both
  2026-07-28: [client/sampling#top/2]

- summary: Sampling with tools is asked only of a client that declared `sampling.tools`.
  level: must
  binds: server
  2026-07-28: [client/sampling#tools-in-sampling/2]
  2025-11-25: [client/sampling#tools-in-sampling/2]

- summary: A server avoids the `includeContext` values `thisServer` and `allServers`.
  level: should
  binds: server
  2026-07-28: [client/sampling#capabilities/2]
  2025-11-25: [client/sampling#capabilities/2]

- summary: Context is asked for only from a client that declared `sampling.context`.
  level: should
  binds: server
  2026-07-28: [client/sampling#capabilities/3]
  2025-11-25: [client/sampling#capabilities/3]

- summary: A message with tool results holds nothing else.
  level: must
  binds: server
  2026-07-28: [client/sampling#tool-result-messages/1]
  2025-11-25: [client/sampling#tool-result-messages/1]

- summary: Each tool use is answered in the very next message, by a result with its id.
  level: must
  binds: server
  2026-07-28: [client/sampling#tool-use-and-result-balance/1, client/sampling#security-considerations/6]
  2025-11-25: [client/sampling#tool-use-and-result-balance/1, client/sampling#security-considerations/6]

- summary: A sampling message has content, and the role `user` or `assistant`.
  level: must
  binds: both
  2026-07-28: [client/sampling#messages/1]

- summary: The content of sampling messages is checked.
  level: should
  binds: both
  2026-07-28: [client/sampling#security-considerations/2]
  2025-11-25: [client/sampling#security-considerations/2]

- summary: Sensitive data in sampling is treated with care.
  level: must
  binds: both
  2026-07-28: [client/sampling#security-considerations/5]
  2025-11-25: [client/sampling#security-considerations/5]
  unobservable: It names no behaviour, and what a peer does with data is internal.

- summary: A loop of tool uses has a limit.
  level: should
  binds: both
  2026-07-28: [client/sampling#security-considerations/7]
  2025-11-25: [client/sampling#security-considerations/7]
  unobservable: No number is given, so no bounded run proves that there is no limit.

- summary: New software does not take up roots.
  level: should
  binds: both
  2026-07-28: [client/roots#top/1]

- summary: Existing software moves from roots to arguments, resource URIs or settings.
  level: should
  binds: both
  2026-07-28: [client/roots#top/2]

- summary: A server copes with a root that is gone.
  level: should
  binds: server
  2026-07-28: [client/roots#security-considerations/5]
  2025-11-25: [client/roots#security-considerations/5]

- summary: A server works only inside the roots.
  level: should
  binds: server
  2026-07-28: [client/roots#security-considerations/6, client/roots#implementation-guidelines/6]
  2025-11-25: [client/roots#security-considerations/6, client/roots#implementation-guidelines/7]
  unobservable: It concerns file access, and no message says which files were touched.

- summary: A server checks paths against the roots.
  level: should
  binds: server
  2026-07-28: [client/roots#security-considerations/7]
  2025-11-25: [client/roots#security-considerations/7]
  unobservable: Nothing marks which arguments are paths that the roots should confine.

- summary: A server asks for roots only if the client declared `roots`.
  level: should
  binds: server
  2026-07-28: [client/roots#implementation-guidelines/5]
  2025-11-25: [client/roots#implementation-guidelines/5]

- summary: A server copes with a change of roots.
  level: should
  binds: server
  2025-11-25: [client/roots#implementation-guidelines/6]

- summary: A server keeps roots for a suitable time.
  level: should
  binds: server
  2026-07-28: [client/roots#implementation-guidelines/7]
  2025-11-25: [client/roots#implementation-guidelines/8]
  unobservable: Asking every time and asking once can both be suitable.
