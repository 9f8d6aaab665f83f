# What the base protocol asks of clients alone.

- summary: A result with an unknown `resultType` is treated as invalid.
  level: must
  binds: client
  2026-07-28: [basic/index#resulttype/2]

- summary: A result without `resultType` is taken as complete.
  level: must
  binds: client
  2026-07-28: [basic/index#resulttype/3]

- summary: The error -32002 is still understood as a missing resource.
  level: should
  binds: client
  2026-07-28: [basic/index#error-codes/7, server/resources#error-handling/3]

- summary: A stdio server is not restarted for each conversation.
  level: should
  binds: client
  2026-07-28: [basic/index#statelessness/4]
  unobservable: No message says where a conversation begins or ends.

- summary: Each request carries the protocol version and the client's capabilities in `_meta`.
  level: must
  binds: client
  2026-07-28: [basic/index#_meta/6, basic/patterns/mrtr#top/2, server/prompts#top/1, server/resources#top/1, server/tools#top/1, server/utilities/completion#top/1, server/utilities/pagination#top/1]

- summary: Each request names the client under `io.modelcontextprotocol/clientInfo`.
  level: should
  binds: client
  2026-07-28: [basic/index#_meta/9]

- summary: A client that shows icons can show PNG and JPEG.
  level: must
  binds: client
  2026-07-28: [basic/index#icons/1]
  2025-11-25: [basic/index#icons/1]
  unobservable: Rendering happens on the client's screen.

- summary: A client that shows icons can also show SVG and WebP.
  level: should
  binds: client
  2026-07-28: [basic/index#icons/2]
  2025-11-25: [basic/index#icons/2]
  unobservable: Rendering happens on the client's screen.

- summary: Icons are handled as untrusted, and fetched without credentials or foreign redirects.
  level: must
  binds: client
  partly: Only cookies and redirects are judged, not limits on size or the handling of SVG.
  2026-07-28: [basic/index#icons/3]
  2025-11-25: [basic/index#icons/3]

- summary: An icon with an unsafe scheme or redirect is not loaded.
  level: must
  binds: client
  partly: Only a redirect is offered, and no icon with an unsafe scheme.
  2026-07-28: [basic/index#icons/4]
  2025-11-25: [basic/index#icons/4]

- summary: A client that gives up on a request cancels it.
  level: should
  binds: client
  2026-07-28: [basic/patterns/cancellation#top/1]

- summary: On stdio, a client cancels with `notifications/cancelled` and the request's id.
  level: must
  binds: client
  2026-07-28: [basic/patterns/cancellation#transport-specific-cancellation/2, basic/transports/stdio#cancellation/1]

- summary: The user is shown that a cancellation was asked for.
  level: should
  binds: client
  2026-07-28: [basic/patterns/cancellation#implementation-notes/2]
  2025-11-25: [basic/utilities/cancellation#implementation-notes/2]
  unobservable: It concerns the user interface.

- summary: "`initialize` is never cancelled."
  level: must
  binds: client
  2025-11-25: [basic/utilities/cancellation#behavior-requirements/2]

- summary: A client treats `requestState` as opaque.
  level: must
  binds: client
  partly: A client that reads the state and leaves it unchanged does not show.
  2026-07-28: [basic/patterns/mrtr#inputrequiredresult/1, basic/patterns/mrtr#client-requirements-basic-workflow/3]

- summary: A client gathers the requested inputs before it retries.
  level: must
  binds: client
  2026-07-28: [basic/patterns/mrtr#client-requirements-basic-workflow/1]

- summary: A retry returns `requestState` exactly as it came.
  level: must
  binds: client
  2026-07-28: [basic/patterns/mrtr#client-requirements-basic-workflow/2]

- summary: A retry has no `requestState` if the server gave none.
  level: must
  binds: client
  2026-07-28: [basic/patterns/mrtr#client-requirements-basic-workflow/4]

- summary: A retry has a new request id.
  level: must
  binds: client
  2026-07-28: [basic/patterns/mrtr#client-requirements-basic-workflow/5, server/tools#input-required-tool-results/1]

- summary: Inputs and state of one request never appear in another.
  level: must
  binds: client
  2026-07-28: [basic/patterns/mrtr#client-requirements-basic-workflow/6]

- summary: A client copes with an acknowledgment that grants less than it asked for.
  level: should
  binds: client
  2026-07-28: [basic/patterns/subscriptions#acknowledgment/3]

- summary: On stdio, a client assigns notifications to subscriptions by their subscription id.
  level: must
  binds: client
  2026-07-28: [basic/patterns/subscriptions#receiving-notifications/1, basic/transports/stdio#receiving-messages/1]

- summary: After reconnecting on stdio, a client subscribes again.
  level: must
  binds: client
  2026-07-28: [basic/patterns/subscriptions#graceful-closure/2]

- summary: After -32022, a client retries with a version that both have, or reports that there is none.
  level: should
  binds: client
  2026-07-28: [basic/versioning#protocol-version-negotiation/2]

- summary: A client remembers a server's era for as long as the process or origin lasts.
  level: should
  binds: client
  2026-07-28: [basic/versioning#backward-compatibility-with-initialization-based-versions/1]

- summary: A client opens with `initialize`, giving its version, capabilities and identity.
  level: must
  binds: client
  2025-11-25: [basic/lifecycle#initialization/2]

- summary: A client follows a successful handshake with `notifications/initialized`.
  level: must
  binds: client
  2025-11-25: [basic/lifecycle#initialization/4]

- summary: Until `initialize` is answered, a client sends only pings.
  level: should
  binds: client
  2025-11-25: [basic/lifecycle#initialization/5]

- summary: A client asks for a version that it has.
  level: must
  binds: client
  2025-11-25: [basic/lifecycle#version-negotiation/1]

- summary: A client asks for its newest version.
  level: should
  binds: client
  2025-11-25: [basic/lifecycle#version-negotiation/2]

- summary: A client disconnects if it lacks the version that the server offers.
  level: should
  binds: client
  2025-11-25: [basic/lifecycle#version-negotiation/6]
