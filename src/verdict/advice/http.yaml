http/accepted-without-body:
  layer: protocol
  impact: Some clients try to parse the body as a message, and fail.
  fix: Send 202 with an empty body.
http/equivalent-media-types:
  layer: protocol
  impact: Clients and proxies that add a charset or reorder `Accept` are refused.
  fix: Parse `Accept` and `Content-Type` as media types rather than comparing strings.
http/error-status:
  layer: protocol
  impact: Clients and gateways misjudge the error, and may fall back to the wrong era.
  fix: Send -32601 with status 404, and -32020, -32021 and -32022 with 400.
http/event-ids-unique:
  layer: protocol
  impact: A resumed stream skips or repeats messages.
  fix: Make each event id from the stream's id and a counter.
http/get-content-type:
  layer: deployment
  impact: Clients take a page or JSON for a stream, and keep reconnecting.
  fix: Answer a GET on the MCP endpoint with `text/event-stream`, or with 405.
http/header-names-any-case:
  layer: protocol
  impact: Requests fail behind proxies that change the case of header names.
  fix: Look headers up without regard to case.
http/loopback-only:
  layer: deployment
  impact: Anyone on the same network can call the tools.
  fix: Bind to 127.0.0.1 unless the user asks for another address.
http/method-header-mismatch:
  layer: protocol
  impact: A request can pass a gateway's rules as one method and run as another.
  fix: Compare `Mcp-Method` with the body's method, and answer 400 with -32020 if they differ.
http/method-header-missing:
  layer: protocol
  impact: A request can avoid a gateway's rules by leaving the header out.
  fix: Answer 400 with -32020 when `Mcp-Method` is missing.
http/name-header-encoded:
  layer: protocol
  impact: Tools and resources whose names are not plain ASCII cannot be used.
  fix: Decode `=?base64?...?=` in `Mcp-Name` before comparing it.
http/name-header-malformed:
  layer: protocol
  impact: A gateway and the server can read different names from one header.
  fix: Decode `Mcp-Name` strictly, and refuse bad padding or characters.
http/name-header-mismatch:
  layer: protocol
  impact: A request can pass a gateway's rules as one tool and run another.
  fix: Compare `Mcp-Name` with the body's name or URI, and answer 400 with -32020 if they differ.
http/name-header-missing:
  layer: protocol
  impact: A call can avoid a gateway's rules for its tool by leaving the header out.
  fix: Answer 400 with -32020 when a call, a prompt or a read has no `Mcp-Name`.
http/no-response-on-get:
  layer: protocol
  impact: Clients wait on the request's own stream, and miss the response.
  fix: Send each response on the stream of the POST that brought its request.
http/no-session-minted:
  layer: protocol
  impact: Clients and load balancers may keep state for a session that means nothing.
  fix: Send `Mcp-Session-Id` only in answer to `initialize`.
http/notification-status:
  layer: protocol
  impact: Clients fail right after the handshake, when they send their first notification.
  fix: Answer an accepted notification or response with 202 and no body.
http/one-stream-per-message:
  layer: protocol
  impact: Clients act on the same message twice.
  fix: Choose one open stream for each message.
http/one-way-messages:
  layer: protocol
  impact: Clients see a server error for a harmless message, and may disconnect.
  fix: Answer a notification or a response with 202, or with a 4xx status.
http/origin-checked:
  layer: deployment
  impact: A web page that the user visits can call the tools, through DNS rebinding.
  fix: Compare `Origin` with a list of whole allowed origins, and answer 403 otherwise; most SDKs have a setting for it.
http/origin-checked-on-all:
  layer: deployment
  impact: A web page that the user visits can listen to a session or end it.
  fix: Check `Origin` before routing, for every HTTP method and kind of message.
http/origin-checked-over-sse:
  layer: deployment
  impact: A web page that the user visits can open a session and call the tools.
  fix: Check `Origin` on the SSE endpoint too, and answer 403 for other sites.
http/param-header-accepted:
  layer: protocol
  impact: Correct calls of a tool with `x-mcp-header` are refused.
  fix: Decode `=?base64?...?=` in `Mcp-Param-*`, and compare it with the argument as text.
http/param-header-malformed:
  layer: protocol
  impact: A gateway and the server can read different values from one header.
  fix: Decode `Mcp-Param-*` strictly, and refuse bad padding or characters.
http/param-header-mismatch:
  layer: protocol
  impact: A call can be routed or authorized for one value and run with another.
  fix: Compare each `Mcp-Param-*` with its argument, and answer 400 with -32020 if they differ.
http/param-header-missing:
  layer: protocol
  impact: A call can avoid a gateway's rules for an argument by leaving the header out.
  fix: Answer 400 with -32020 when a marked argument comes without its header.
http/param-header-not-expected:
  layer: protocol
  impact: Calls that leave out an optional argument are refused.
  fix: Require `Mcp-Param-*` only for an argument that is present and not null.
http/param-header-numeric:
  layer: protocol
  impact: Calls are refused when the client writes 42 as 42.0.
  fix: Parse the header as a number before comparing it with an integer argument.
http/param-header-unsafe-values:
  layer: protocol
  impact: Calls whose argument has spaces at its ends or non-ASCII text are refused, or compared loosely.
  fix: Compare the decoded header with the argument exactly, without trimming either.
http/param-header-without-argument:
  layer: protocol
  impact: A gateway routes the call by a value that the tool never gets.
  fix: Answer 400 with -32020 when an `Mcp-Param-*` header has no argument.
http/refused-notification-status:
  layer: protocol
  impact: The client believes that its notification was accepted.
  fix: Send a 4xx status when you refuse a notification.
http/replay-from-own-stream:
  layer: protocol
  impact: A client gets messages twice, or gets those of another request.
  fix: Store events by stream, and replay only the stream that `Last-Event-ID` names.
http/request-content-type:
  layer: protocol
  impact: Clients refuse to read the response.
  fix: Set `Content-Type` to `application/json` or `text/event-stream`.
http/result-status:
  layer: protocol
  impact: Clients discard the result as a failure, and may repeat the call.
  fix: Send a result with status 200.
http/retry-before-disconnect:
  layer: protocol
  impact: Clients reconnect too soon or too late for the response.
  fix: Send an SSE `retry` field before closing a stream early.
http/session-headers-ignored:
  layer: protocol
  impact: Requests fail when a client or a proxy adds headers of the older revisions.
  fix: Ignore `Mcp-Session-Id` and `Last-Event-ID` on a stateless request.
http/session-id-unguessable:
  layer: deployment
  impact: An attacker can guess another user's session id.
  fix: Make session ids from a secure random source, such as a UUID of version 4.
http/session-id-visible:
  layer: deployment
  impact: HTTP libraries refuse or change the id, so the session is lost.
  fix: Use only the characters from 0x21 to 0x7E in a session id.
http/stateless-verbs:
  layer: protocol
  impact: Older clients keep waiting for a stream, or take the server for broken.
  fix: Answer GET and DELETE on the MCP endpoint with 405.
http/stream-ends-at-response:
  layer: protocol
  impact: Connections stay open after each call, until none is left.
  fix: Close a request's stream after its response.
http/stream-primed:
  layer: protocol
  impact: If the connection drops before the first message, the client cannot resume and loses the result.
  fix: Start each stream with an event that has an id and empty data; SDKs do so when given an event store.
http/stream-unbuffered:
  layer: protocol
  impact: Behind nginx, progress and questions are held back until the call ends.
  fix: 'Add `X-Accel-Buffering: no` to each event stream.'
http/version-header-mismatch:
  layer: protocol
  impact: A gateway and the server apply different revisions to one request.
  fix: Compare `MCP-Protocol-Version` with the version in `_meta`, and answer 400 with -32020 if they differ.
http/version-header-missing:
  layer: protocol
  impact: A request can avoid a gateway's rules for its revision by leaving the header out.
  fix: Refuse a stateless request that has no `MCP-Protocol-Version` with 400.
http/events-not-held-back:
  layer: deployment
  impact: Users see no progress, and hosts time out on calls that would have reset their clock.
  fix: 'Send `X-Accel-Buffering: no`, and turn off buffering and compression for `text/event-stream`.'
