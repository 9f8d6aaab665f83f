# Changes of lists and of resources. A notification is expected only if the list or the resource really differs.

- id: changes/tools-announced
  about: A server that declares `tools.listChanged` announces each change of its tools to everyone who listens.
  covers: [server/tools#list-changed-notification/1]
  level: should
  when: {capability: tools.listChanged}
  lock: changes
  untested: it needs a way to change the server's lists or resources; name one with --change
  steps:
    - {pick: $changes, where: {what: tools}}
    - {do: expect-list-changed, with: {list: tools}}

- id: changes/prompts-announced
  about: A server that declares `prompts.listChanged` announces each change of its prompts to everyone who listens.
  covers: [server/prompts#list-changed-notification/1]
  level: should
  when: {capability: prompts.listChanged}
  lock: changes
  untested: it needs a way to change the server's lists or resources; name one with --change
  steps:
    - {pick: $changes, where: {what: prompts}}
    - {do: expect-list-changed, with: {list: prompts}}

- id: changes/resources-announced
  about: A server that declares `resources.listChanged` announces each change of that list to everyone who listens.
  covers: [server/resources#list-changed-notification/1]
  level: should
  when: {capability: resources.listChanged}
  lock: changes
  untested: it needs a way to change the server's lists or resources; name one with --change
  steps:
    - {pick: $changes, where: {what: resources}}
    - {do: expect-list-changed, with: {list: resources}}

- id: changes/list-still-served
  about: A list can be read after it has changed, whether or not it announces that.
  covers: [json-rpc#response_object]
  lock: changes
  untested: it needs a way to change the server's lists or resources; name one with --change
  steps:
    # The monitors report a notification that was not declared, or not subscribed to.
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
  untested: it needs a way to change the server's lists or resources; name one with --change
  steps:
    - {pick: $changes, where: {list: true}, as: change}
    - {do: subscribe-to-list, with: {list: $change.what}, as: kept}
    - {do: subscribe-to-list, with: {list: $change.what}, as: cancelled}
    - cancel: cancelled
    - {settle: true, about: cancelling a subscription}
    # A new subscription shows that the change is announced at all.
    - {do: subscribe-to-list, with: {list: $change.what}, as: new}
    - change: $change.what
    - {receive: &changed {method: "notifications/${change.what}/list_changed"}, from: new, given: {message: $present}}
    - {receive: *changed, from: kept, about: "a change, after another subscription was cancelled,"}

- id: changes/resource-updated
  about: A server that declares `resources.subscribe` tells a subscriber when the resource changes.
  covers: [schema#ResourceUpdatedNotification]
  level: should
  grading: The pages describe the notification, but attach no keyword to sending it.
  when: {capability: resources.subscribe}
  lock: changes
  untested: it needs a way to change the server's lists or resources; name one with --change
  steps:
    - {pick: $changes, where: {list: false}, as: change}
    - do: open-two-streams
    - when: {since: 2026-07-28}
      steps:
        - do: subscribe-elsewhere
          with: {notifications: {resourceSubscriptions: ["mcproof://nowhere.invalid"]}}
          as: to-another
        - {do: subscribe-elsewhere, with: {notifications: {resourcesListChanged: true}}, as: to-the-list}
    - {do: subscribe-to-resource, with: {uri: $change.what}, as: subscriber}
    - {request: {method: resources/read, params: {uri: $change.what}}, as: before}
    - change: $change.what
    - {receive: {method: notifications/resources/updated, params: {uri: $change.what}}, optional: true, as: update}
    - if: {update.message: $absent}
      steps:
        - request: {method: resources/read, params: {uri: $change.what}}
          given: {result: {contents: {$not: {$like: $before.result.contents}}}}
        # The update may name a part of the resource.
        - receive: {method: notifications/resources/updated, params: {uri: {$not: {$any: $resources.*.uri}}}}
          within: 500ms
          about: a change of a subscribed resource
    - when: {since: 2026-07-28}
      receive: {method: notifications/resources/updated}
      from: subscriber
      about: a change of a subscribed resource, on its subscription,
    - {when: {until: 2025-11-25}, request: {method: resources/unsubscribe, params: {uri: $change.what}}}

- id: changes/unsubscribe-ends-updates
  about: No update of a resource follows `resources/unsubscribe`.
  covers: [schema#UnsubscribeRequest]
  level: should
  grading: The schema says what the request is for, but no page attaches a keyword to it.
  when: {until: 2025-11-25, capability: resources.subscribe}
  lock: changes
  untested: it needs a way to change the server's lists or resources; name one with --change
  steps:
    - {pick: $changes, where: {list: false}, as: change}
    - {when: {transport: http}, connect: {}}
    - {do: subscribe-to-resource, with: {uri: $change.what}}
    - change: $change.what
    - receive: &updated {method: notifications/resources/updated, params: {uri: $change.what}}
      given: {message: $present}
    - {request: {method: resources/unsubscribe, params: {uri: $change.what}}, given: {result: {}}}
    # A subscription to another resource must not bring this one's updates.
    - if: {resources.0.uri: {$all: [$present, {$not: $change.what}]}}
      request: {method: resources/subscribe, params: {uri: $resources.0.uri}}
    - settle: true
    # The first update may have come twice. If it came more often, a further one proves nothing.
    - {receive: *updated, within: 0ms, optional: true}
    - {receive: *updated, within: 0ms, given: {message: $absent}}
    - change: $change.what
    - {never: *updated, within: 200ms, about: a change of a resource after resources/unsubscribe}

- id: changes/subscribe-served
  about: A server that declares `resources.subscribe` serves `resources/subscribe` and `resources/unsubscribe`.
  covers: [schema#SubscribeRequest, schema#UnsubscribeRequest]
  when: {until: 2025-11-25, capability: resources.subscribe}
  lock: changes
  untested: it needs a listed resource that can be subscribed to
  steps:
    - {pick: $resources, as: resource}
    # `capabilities/declared-are-served` reports a method that does not exist.
    - {request: {method: resources/subscribe, params: {uri: $resource.uri}}, given: {result: {}}}
    - request: {method: resources/unsubscribe, params: {uri: $resource.uri}}
      about: resources/unsubscribe for a subscribed resource
      given: {error: {$not: {code: -32601}}}
      expect: {result: {}}
