sessions/closed-stream-delivers:
  layer: protocol
  impact: The result of a long call is lost.
  fix: Store a stream's events, and replay those after `Last-Event-ID` on a GET.
sessions/disconnect-is-no-cancel:
  layer: protocol
  impact: A brief loss of the network aborts the call.
  fix: Keep the handler running when its connection drops, and store its response for the resumed stream.
sessions/ended:
  layer: deployment
  impact: After a restart or an expiry, hosts keep failing instead of starting a new session.
  fix: Answer 404, not 400, where you look up a session id and do not find it.
sessions/foreign-event-id:
  layer: protocol
  impact: A client can read responses that were meant for another session.
  fix: Replay events only from the session's own streams.
sessions/get-stream:
  layer: deployment
  impact: Hosts report a failed connection after the handshake.
  fix: Route GET on the MCP endpoint to the SDK's transport, or answer it with 405.
sessions/id-missing:
  layer: protocol
  impact: A client that forgot its session id gets no error that says so.
  fix: Answer 400 to a request other than `initialize` that has no `Mcp-Session-Id`.
sessions/ids-differ:
  layer: deployment
  impact: Users share one session, and may get each other's messages.
  fix: Make a new random session id for each `initialize`.
sessions/version-header-invalid:
  layer: protocol
  impact: A request runs under another revision than its client meant.
  fix: Answer 400 when `MCP-Protocol-Version` is not a version that you support.
sessions/version-header-missing:
  layer: protocol
  impact: Clients of 2025-03-26, which send no such header, are refused.
  fix: Without the header, use the session's version, or else 2025-03-26.
sessions/get-stream-stays-open:
  layer: protocol
  impact: Clients reconnect in a loop, which floods the server and its logs.
  fix: Keep the stream open, or answer GET with 405 if there is nothing to send.
sessions/not-lost:
  layer: deployment
  impact: Requests fail at random, and hosts keep starting new sessions.
  fix: Route by `Mcp-Session-Id`, keep sessions in a store that all replicas share, or serve without sessions.
sessions/survives-errors:
  layer: deployment
  impact: One mistaken request costs a host its session, with its subscriptions and the calls in flight.
  fix: Do not close the transport in the handler for errors.
