- name: subscriptions/acknowledged
  about: Declares listChanged, but does not know subscriptions/listen.
  request: {method: subscriptions/listen}
  answer: {error: {code: -32601, message: Method not found}}

- name: subscriptions/never-acknowledged
  about: Opens a subscription without acknowledging it.
  proves: subscriptions/acknowledged
  message: {method: notifications/subscriptions/acknowledged}
  drop: true

- name: subscriptions/declared-kinds-agreed
  about: Never agrees to announce changes of its prompts.
  message: {method: notifications/subscriptions/acknowledged}
  remove: params.notifications.promptsListChanged

- name: subscriptions/invalid-filter
  about: Acknowledges a subscription that has no filter.
  request: {method: subscriptions/listen}
  waive: params

- name: subscriptions/torn-down-both-ways
  about: Ends a subscription without notifications/cancelled.
  message: {method: notifications/cancelled}
  drop: true

- name: subscriptions/torn-down-without-result
  about: Ends a subscription without its result.
  proves: subscriptions/torn-down-both-ways
  request: {method: subscriptions/listen}
  drop: true
