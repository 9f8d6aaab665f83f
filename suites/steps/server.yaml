# The named steps of cases for servers, which `do` takes.

subscribe:
  about: Opens a subscription of 2026-07-28 to these `notifications`, and waits for its acknowledgment, if one comes.
  with: [notifications]
  steps:
    - {request: {method: subscriptions/listen, params: {notifications: $notifications}}, background: true, as: it}
    - {receive: {method: notifications/subscriptions/acknowledged}, from: it, optional: true, as: it}
