# `subscriptions/listen` itself. What a subscription delivers is in changes.yaml.

- id: subscriptions/acknowledged
  about: A server that declares change notifications acknowledges a subscription to them, and goes on serving.
  covers: [basic/patterns/subscriptions#acknowledgment/1]
  when: {since: 2026-07-28}
  steps:
    - do: require-change-notifications
    - request:
        method: subscriptions/listen
        params:
          notifications:
            toolsListChanged: true
            promptsListChanged: true
            resourcesListChanged: true
            resourceSubscriptions: [$resources.0.uri]
      background: true
      as: listening
    - {receive: {method: notifications/subscriptions/acknowledged}, from: listening}
    - {alive: true, about: subscriptions/listen}

- id: subscriptions/declared-kinds-agreed
  about: A subscription to one kind of notification that the server declares is agreed to, whatever the type of its id.
  covers: [schema#SubscriptionsAcknowledgedNotification]
  level: should
  grading: A server may agree to less than was asked for, but then it never announces what it declares.
  when: {since: 2026-07-28}
  untested: the server acknowledged no subscription
  steps:
    - do: require-change-notifications
    - for:
        kind:
          - {subject: tools, declared: $capabilities.tools.listChanged, id: listen-tools}
          - {subject: prompts, declared: $capabilities.prompts.listChanged, id: "41"}
          - {subject: resources, declared: $capabilities.resources.listChanged, id: -41}
      where: {declared: true}
      steps:
        - request:
            id: $kind.id
            method: subscriptions/listen
            params:
              notifications:
                $merge:
                  - {toolsListChanged: false, promptsListChanged: false, resourcesListChanged: false}
                  - {"${kind.subject}ListChanged": true}
          background: true
          as: listening
        - receive: {method: notifications/subscriptions/acknowledged}
          from: listening
          about: the acknowledgment of a subscription to ${kind.subject}, for which listChanged is declared
          given: {message: $present}
          expect: {message: {params: {notifications: {"${kind.subject}ListChanged": true}}}}

- id: subscriptions/invalid-filter
  about: A subscription whose filter is missing or malformed is refused.
  covers: [schema#SubscriptionsListenRequest]
  level: should
  grading: The schema requires the filter, but no page says what a server does without one.
  when: {since: 2026-07-28}
  run: spare
  steps:
    - do: require-change-notifications
    - for:
        filter:
          - {subject: no filter}
          - {subject: a string for its URIs, value: {resourceSubscriptions: "mcproof://nowhere.invalid"}}
      steps:
        - request: {method: subscriptions/listen, params: {notifications: $filter.value}}
          background: true
          as: listening
        - receive: {}
          from: listening
          about: subscriptions/listen with ${filter.subject}
          given: {error: {$not: {code: -32601}}}
          expect: {error: {code: {$any: [-32602, -32600]}}}

- id: subscriptions/torn-down-both-ways
  about: A server that ends a subscription as it shuts down sends both its result and `notifications/cancelled`.
  covers: [basic/patterns/cancellation#top/2, basic/patterns/subscriptions#graceful-closure/1]
  level: should
  grading: The pages disagree on which to send, so a missing one warns. Sending neither is legal once input has ended.
  when: {since: 2026-07-28, transport: stdio}
  run: last
  untested: the server acknowledged no subscription
  steps:
    - do: require-change-notifications
    # `stdio/exits-at-end-of-input` has closed the spare connection.
    - request:
        method: subscriptions/listen
        params:
          notifications: {toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true,
            resourceSubscriptions: [$resources.0.uri]}
      on: shared
      background: true
      as: listening
    - {receive: {method: notifications/subscriptions/acknowledged}, from: listening, given: {message: $present}}
    - {close: input, on: shared, within: 150ms, as: closing}
    - {receive: {id: $listening.sent.id}, from: listening, within: 0ms, optional: true, as: answer}
    - check: {$concat: [$answer.responses, $closing.notifications]}
      given: {$some: {$any: [{id: $listening.sent.id, result: {}}, {params: {requestId: $listening.sent.id}}]}}
      skip: the server drops its subscriptions with the transport
    - receive: {id: $listening.sent.id}
      from: listening
      within: 1s
      about: a subscription that the server ended as it shut down
      expect: {result: {}}
    - receive: {method: notifications/cancelled, params: {requestId: $listening.sent.id}}
      on: shared
      within: 1s
      about: the end of a subscription as the server shuts down
