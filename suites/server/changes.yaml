# Changes of lists and of resources. A notification is demanded only once the change has been seen to happen.

- id: changes/tools-announced
  about: A server that declares `tools.listChanged` announces each change of its tools to everyone who listens.
  covers: [server/tools#list-changed-notification/1]
  level: should
  when: {capability: tools.listChanged}
  lock: changes
  untested: &no-change it needs a way to change the server's lists or resources; name one with --change
  steps:
    - for: {change: $changes}
      where: {what: tools}
      steps: &announced
        - &own-streams
          when: {transport: http, until: 2025-11-25}
          steps:
            - connect: {}
            # With two streams, each notification must still come once.
            - {http: GET, as: another}
        - when: {since: 2026-07-28}
          steps:
            - request: &listen
                method: subscriptions/listen
                params: {notifications: {"${change.what}ListChanged": true}}
              background: true
              as: first
            - {request: *listen, background: true, as: second}
            # This one asks for everything else, and must not hear of the change.
            - request:
                method: subscriptions/listen
                params:
                  notifications:
                    $merge:
                      - {toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true}
                      - {"${change.what}ListChanged": false}
              background: true
              as: bystander
            - receive: &acknowledgment {method: notifications/subscriptions/acknowledged}
              from: first
              given: &agreed {message: {params: {notifications: {"${change.what}ListChanged": true}}}}
            - {receive: *acknowledgment, from: second, about: a second subscriptions/listen}
            - {receive: *acknowledgment, from: bystander, within: 500ms, optional: true}
        - steps: &one-change
            - {request: {method: "${change.what}/list"}, pages: true, as: before}
            - change: $change.what
            - receive: &list-changed {method: "notifications/${change.what}/list_changed"}
              optional: true
              as: heard
            - if: {heard.message: $absent}
              steps:
                - {request: {method: "${change.what}/list"}, pages: true, as: after}
                - if: {after.items: {$not: {$same: $before.items}}}
                  receive: *list-changed
                  within: 500ms
                  about: a change of ${change.what}
                  as: heard
        - check: $heard.message
          given: $present
        - when: {since: 2026-07-28}
          steps:
            - {receive: *list-changed, from: first, about: "a change of ${change.what}, on the older of two subscriptions,"}
            - {receive: *list-changed, from: second, about: "a change of ${change.what}, on the newer of two subscriptions,"}
        - steps: *one-change

- id: changes/prompts-announced
  about: A server that declares `prompts.listChanged` announces each change of its prompts to everyone who listens.
  covers: [server/prompts#list-changed-notification/1]
  level: should
  when: {capability: prompts.listChanged}
  lock: changes
  untested: *no-change
  steps:
    - {for: {change: $changes}, where: {what: prompts}, steps: *announced}

- id: changes/resources-announced
  about: A server that declares `resources.listChanged` announces each change of that list to everyone who listens.
  covers: [server/resources#list-changed-notification/1]
  level: should
  when: {capability: resources.listChanged}
  lock: changes
  untested: *no-change
  steps:
    - {for: {change: $changes}, where: {what: resources}, steps: *announced}

- id: changes/list-still-served
  about: A list can be read after it has changed, whether or not it announces that.
  covers: [json-rpc#response_object]
  lock: changes
  untested: *no-change
  steps:
    # A notification that was not declared, or not subscribed to, is the monitors' finding.
    - for: {change: $changes}
      where: {list: true, what: {$any: $lists.*.key}}
      steps:
        - change: $change.what
        - request: {method: "${change.what}/list"}
          about: ${change.what}/list after a change
          expect: {result: {}}

- id: changes/cancel-spares-others
  about: Cancelling one subscription leaves another in force.
  covers: [basic/patterns/cancellation#behavior-requirements/3]
  level: should
  when: {since: 2026-07-28}
  lock: changes
  untested: *no-change
  steps:
    - for: {change: $changes}
      where: {list: true}
      limit: 1
      steps:
        - {request: *listen, background: true, as: kept}
        - {request: *listen, background: true, as: cancelled}
        - {receive: *acknowledgment, from: kept, given: *agreed}
        - {receive: *acknowledgment, from: cancelled, given: *agreed}
        - cancel: cancelled
        - {settle: true, about: cancelling a subscription}
        - {request: *listen, background: true, as: witness}
        - {receive: *acknowledgment, from: witness, given: *agreed}
        - change: $change.what
        - {receive: *list-changed, from: witness, given: {message: $present}}
        - {receive: *list-changed, from: kept, about: "a change, after another subscription was cancelled,"}

- id: changes/resource-updated
  about: A server that declares `resources.subscribe` tells a subscriber when the resource changes.
  covers: [schema#ResourceUpdatedNotification]
  level: should
  grading: The pages describe the notification, but attach no keyword to sending it.
  when: {capability: resources.subscribe}
  lock: changes
  untested: *no-change
  steps:
    - for: {change: $changes}
      where: {list: false}
      limit: 1
      steps:
        - *own-streams
        - when: {until: 2025-11-25}
          request: {method: resources/subscribe, params: {uri: $change.what}}
          given: {result: {}}
        - when: {since: 2026-07-28}
          steps:
            # These two ask for something else, and must not hear of the update.
            - request:
                method: subscriptions/listen
                params: {notifications: {resourceSubscriptions: ["mcproof://nowhere.invalid"]}}
              background: true
              as: elsewhere
            - request: {method: subscriptions/listen, params: {notifications: {resourcesListChanged: true}}}
              background: true
              as: bystander
            - request:
                method: subscriptions/listen
                params: {notifications: {resourceSubscriptions: [$resources.0.uri, $change.what]}}
              background: true
              as: subscriber
            - {receive: *acknowledgment, from: elsewhere, within: 500ms, optional: true}
            - {receive: *acknowledgment, from: bystander, within: 500ms, optional: true}
            - receive: *acknowledgment
              from: subscriber
              about: the acknowledgment of a subscription to a resource, for which subscribe is declared
              given: {message: $present}
              expect: {message: {params: {notifications: {resourceSubscriptions: {$some: $change.what}}}}}
        - {request: {method: resources/read, params: {uri: $change.what}}, as: before}
        - change: $change.what
        - receive: &updated {method: notifications/resources/updated, params: {uri: $change.what}}
          optional: true
          as: heard
        - if: {heard.message: $absent}
          steps:
            - request: {method: resources/read, params: {uri: $change.what}}
              given: {result: {contents: {$not: {$equals: $before.result.contents}}}}
            # The update may name a part of the resource.
            - receive: {method: notifications/resources/updated, params: {uri: {$not: {$any: $resources.*.uri}}}}
              within: 500ms
              about: a change of a subscribed resource
        - when: {since: 2026-07-28}
          receive: {method: notifications/resources/updated}
          from: subscriber
          about: a change of a subscribed resource, on its subscription,
        - when: {until: 2025-11-25}
          request: {method: resources/unsubscribe, params: {uri: $change.what}}

- id: changes/unsubscribe-ends-updates
  about: No update of a resource follows `resources/unsubscribe`.
  covers: [schema#UnsubscribeRequest]
  level: should
  grading: The schema says what the request is for, but no page attaches a keyword to it.
  when: {until: 2025-11-25, capability: resources.subscribe}
  lock: changes
  untested: *no-change
  steps:
    - for: {change: $changes}
      where: {list: false}
      limit: 1
      steps:
        - {when: {transport: http}, connect: {}}
        - {request: {method: resources/subscribe, params: {uri: $change.what}}, given: {result: {}}}
        - change: $change.what
        - {receive: *updated, given: {message: $present}}
        - {request: {method: resources/unsubscribe, params: {uri: $change.what}}, given: {result: {}}}
        # A subscription to another resource does not entitle the client to this one's updates.
        - if: {resources.0.uri: {$all: [$present, {$not: $change.what}]}}
          request: {method: resources/subscribe, params: {uri: $resources.0.uri}}
        - settle: true
        # Each `receive` takes a message that no earlier one took, so this one drains a repeat of the first update.
        - {receive: *updated, within: 0ms, optional: true}
        - {receive: *updated, within: 0ms, given: {message: $absent}}
        - change: $change.what
        - receive: *updated
          within: 200ms
          about: a change of a resource after resources/unsubscribe
          wanted: no notifications/resources/updated
          expect: {message: $absent}

- id: changes/subscribe-served
  about: A server that declares `resources.subscribe` serves `resources/subscribe` and `resources/unsubscribe`.
  covers: [schema#SubscribeRequest, schema#UnsubscribeRequest]
  when: {until: 2025-11-25, capability: resources.subscribe}
  lock: changes
  untested: it needs a listed resource that can be subscribed to
  steps:
    - for: {resource: $resources}
      limit: 1
      steps:
        - request: {method: resources/subscribe, params: {uri: $resource.uri}}
          about: resources/subscribe, which the server declares,
          given: {$any: [{result: {}}, {error: {code: -32601}}]}
          expect: {result: {}}
        - request: {method: resources/unsubscribe, params: {uri: $resource.uri}}
          about: resources/unsubscribe for a subscribed resource
          expect: {result: {}}
