- name: disconnects/at-any-point
  about: Exits when a client disconnects from a subscription.
  request: {method: subscriptions/listen}
  waive: outlive-client

- name: disconnects/during-call
  about: Exits when a client disconnects during a call.
  proves: [disconnects/during-call, fuzz/crash]
  request: {method: tools/call}
  waive: [outlive-client, survive-disconnect]

- name: disconnects/stream-reopens
  about: Opens one GET stream, and refuses every later one.
  http: {method: GET}
  from: 3
  status: 409
  body: There is a stream already
