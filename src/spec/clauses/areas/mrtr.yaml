# Multi round-trip requests, on the server's side.

- summary: Only `tools/call`, `prompts/get` and `resources/read` may be answered with `InputRequiredResult`.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#supported-requests/1]

- summary: The keys of `inputRequests` do not repeat within a request.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/1]

- summary: An input request is an elicitation, a sampling request or a request for roots.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/2]

- summary: A server does not trust the `requestState` that comes back.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/3, basic/patterns/mrtr#security-considerations/1]

- summary: A `requestState` that affects access or logic is protected against change.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/4]

- summary: A `requestState` that fails its integrity check is refused.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/5]

- summary: A `requestState` is tied to its principal, its request and a short lifetime.
  level: should
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/6]

- summary: A `requestState` meant for one use cannot be used twice.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/7]
  unobservable: Only the server knows which states are meant for one use; for all others a replay is legal.

- summary: An `InputRequiredResult` holds `inputRequests`, `requestState` or both.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/8]

- summary: A server asks only for kinds of input that the client declared.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/9]

- summary: A client that did not declare elicitation is sent no `elicitation/create`.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/10]

- summary: A server carries on if the client never answers or retries.
  level: must
  binds: server
  2026-07-28: [basic/patterns/mrtr#server-requirements-basic-workflow/11]

- summary: A server checks that `inputResponses` is well formed.
  level: should
  binds: server
  2026-07-28: [basic/patterns/mrtr#error-handling/1]

- summary: A retry that breaks the protocol gets a JSON-RPC error.
  level: should
  binds: server
  2026-07-28: [basic/patterns/mrtr#error-handling/2]

- summary: Entries of `inputResponses` that the server did not ask for are ignored.
  level: should
  binds: server
  2026-07-28: [basic/patterns/mrtr#error-handling/3]

- summary: If a needed answer is missing, the server asks again instead of failing.
  level: should
  binds: server
  2026-07-28: [basic/patterns/mrtr#error-handling/4]
