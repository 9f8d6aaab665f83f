# Cancellation, timeouts and progress.

- summary: A server that ends a subscription sends `notifications/cancelled` with the id of its listen request.
  level: must
  binds: server
  2026-07-28: [basic/patterns/cancellation#top/2]

- summary: A server sends `notifications/cancelled` only to end a subscription.
  level: must
  binds: server
  2026-07-28: [basic/patterns/cancellation#top/3, basic/patterns/cancellation#behavior-requirements/2]

- summary: Over HTTP, a client closing the response stream cancels the request.
  level: must
  binds: server
  2026-07-28: [basic/patterns/cancellation#transport-specific-cancellation/1, basic/transports/streamable-http#cancellation/1]
  excluded: It takes a tool whose effects can be read after its stream has closed.

- summary: Each request that is sent has a time limit.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#timeouts/1]
  2025-11-25: [basic/lifecycle#timeouts/1]
  unobservable: No length is given, so no bounded wait proves that there is no limit.

- summary: A request that times out is cancelled and no longer awaited.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#timeouts/2]
  2025-11-25: [basic/lifecycle#timeouts/2]

- summary: A library lets its caller set the time limit of each request.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#timeouts/3]
  2025-11-25: [basic/lifecycle#timeouts/3]
  unobservable: It concerns a library's interface, which no message reveals.

- summary: Progress does not put off a request's timeout for ever.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#timeouts/4]
  2025-11-25: [basic/lifecycle#timeouts/4]
  unobservable: No length is given, so no bounded wait proves that there is no limit.

- summary: A cancellation names a request that its sender made and takes to be pending.
  level: must
  binds: both
  partly: Whether the sender believed a request to be in progress shows only if it had used the result.
  2026-07-28: [basic/patterns/cancellation#behavior-requirements/1]
  2025-11-25: [basic/utilities/cancellation#behavior-requirements/1]

- summary: Work on a cancelled request stops.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#behavior-requirements/3, basic/transports/stdio#cancellation/2, basic/transports/streamable-http#cancellation/2]
  2025-11-25: [basic/utilities/cancellation#behavior-requirements/4]

- summary: What a cancelled request held is released.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#behavior-requirements/4]
  2025-11-25: [basic/utilities/cancellation#behavior-requirements/5]
  unobservable: Memory and handles are internal to the peer.

- summary: A cancelled request gets no response.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#behavior-requirements/5]
  2025-11-25: [basic/utilities/cancellation#behavior-requirements/6]

- summary: On stdio, nothing more is sent for a request once it is cancelled.
  level: must
  binds: server
  2026-07-28: [basic/transports/stdio#cancellation/3]

- summary: Over HTTP, nothing more is sent for a request once its stream is closed.
  level: must
  binds: server
  2026-07-28: [basic/transports/streamable-http#cancellation/3]
  unobservable: What a server writes to a closed stream reaches nobody.

- summary: A response that arrives after its request was cancelled is dropped.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#behavior-requirements/6]
  2025-11-25: [basic/utilities/cancellation#behavior-requirements/7]

- summary: A cancellation that crosses the response does no harm.
  level: must
  binds: both
  2026-07-28: [basic/patterns/cancellation#timing-considerations/1]
  2025-11-25: [basic/utilities/cancellation#timing-considerations/1]

- summary: The reason for a cancellation is logged.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#implementation-notes/1]
  2025-11-25: [basic/utilities/cancellation#implementation-notes/1]
  unobservable: The log is private to the peer.

- summary: A cancellation that is malformed, or names an unknown or finished request, is ignored.
  level: should
  binds: both
  2026-07-28: [basic/patterns/cancellation#error-handling/1]
  2025-11-25: [basic/utilities/cancellation#error-handling/1]

- summary: A progress token is a string or an integer.
  level: must
  binds: both
  2026-07-28: [basic/patterns/progress#progress-flow/1]
  2025-11-25: [basic/utilities/progress#progress-flow/1]

- summary: No two pending requests share a progress token.
  level: must
  binds: both
  2026-07-28: [basic/patterns/progress#progress-flow/2]
  2025-11-25: [basic/utilities/progress#progress-flow/2]

- summary: Each progress value is greater than the one before.
  level: must
  binds: both
  2026-07-28: [basic/patterns/progress#progress-flow/3]
  2025-11-25: [basic/utilities/progress#progress-flow/3]

- summary: A progress message tells a person something useful.
  level: should
  binds: both
  2026-07-28: [basic/patterns/progress#progress-flow/4]
  2025-11-25: [basic/utilities/progress#progress-flow/4]
  unobservable: Whether a text is useful is a human judgement.

- summary: Progress is reported only for the token of a request that is still running.
  level: must
  binds: both
  2026-07-28: [basic/patterns/progress#behavior-requirements/1]
  2025-11-25: [basic/utilities/progress#behavior-requirements/1]

- summary: A peer keeps track of which progress tokens are live.
  level: should
  binds: both
  2026-07-28: [basic/patterns/progress#implementation-notes/1]
  2025-11-25: [basic/utilities/progress#implementation-notes/1]

- summary: Progress notifications do not come in a flood.
  level: should
  binds: both
  2026-07-28: [basic/patterns/progress#implementation-notes/2]
  2025-11-25: [basic/utilities/progress#implementation-notes/2]

- summary: No progress follows the end of the request.
  level: must
  binds: both
  2026-07-28: [basic/patterns/progress#implementation-notes/3]
  2025-11-25: [basic/utilities/progress#implementation-notes/3]
