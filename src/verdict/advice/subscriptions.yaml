subscriptions/acknowledged:
  layer: protocol
  impact: Hosts never hear of changes, or hang when they subscribe.
  fix: Answer `subscriptions/listen` with `notifications/subscriptions/acknowledged`, without blocking other requests.
subscriptions/acknowledged-first:
  layer: protocol
  impact: Clients drop the notifications that come before the acknowledgment.
  fix: Send the acknowledgment before adding the listener.
subscriptions/acknowledges-subset:
  layer: protocol
  impact: Clients are promised notifications that they did not ask for, and may reject the subscription.
  fix: Acknowledge only what is both requested and supported.
subscriptions/closed-gracefully:
  layer: protocol
  impact: Clients take an orderly end for a lost connection.
  fix: Answer the `subscriptions/listen` request before closing its stream.
subscriptions/declared-kinds-agreed:
  layer: protocol
  impact: Hosts never hear of changes that the server says it announces.
  fix: Acknowledge each requested kind that your capabilities declare.
subscriptions/id-matches:
  layer: protocol
  impact: Clients cannot place the notification, and drop it.
  fix: Put the listen request's id, in its own JSON type, in `_meta` as `io.modelcontextprotocol/subscriptionId`.
subscriptions/invalid-filter:
  layer: protocol
  impact: A client with a bug waits on a subscription that will never carry anything.
  fix: Answer -32602 when `notifications` is missing or malformed.
subscriptions/only-requested:
  layer: protocol
  impact: Clients get notifications that they did not ask for, and may not handle.
  fix: Test each notification against the subscription's filter before sending it.
subscriptions/silent-once-ended:
  layer: protocol
  impact: Clients get notifications for a subscription that they have closed.
  fix: Remove the listener before sending the final response.
subscriptions/torn-down-both-ways:
  layer: protocol
  impact: Clients that watch for only one of the two signals take the shutdown for a crash.
  fix: On shutdown, send both the result and `notifications/cancelled` for each subscription.
