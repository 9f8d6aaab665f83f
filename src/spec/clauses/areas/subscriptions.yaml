# `subscriptions/listen`, on the server's side.

- summary: Each notification of a subscription carries `io.modelcontextprotocol/subscriptionId`.
  level: must
  binds: server
  2026-07-28: [basic/index#_meta/16]

- summary: A subscription delivers only the kinds of notification that its filter asked for.
  level: must
  binds: server
  2026-07-28: [basic/patterns/subscriptions#opening-a-stream/1]

- summary: A subscription opens with an acknowledgment that carries its id.
  level: must
  binds: server
  2026-07-28: [basic/patterns/subscriptions#acknowledgment/1]

- summary: No notification of a subscription comes before its acknowledgment.
  level: must
  binds: server
  2026-07-28: [basic/patterns/subscriptions#acknowledgment/2]

- summary: A server that ends a subscription answers the listen request with a result first.
  level: should
  binds: server
  2026-07-28: [basic/patterns/subscriptions#cancellation/1, basic/patterns/subscriptions#graceful-closure/1]
