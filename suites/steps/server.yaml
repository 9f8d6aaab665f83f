# The named steps of cases for servers, which `do` takes.

require-change-notifications:
  about: Skips the case unless the server declares `listChanged` or `subscribe` for some feature.
  steps:
    - check: $capabilities
      given: {$some: {$any: [{listChanged: true}, {subscribe: true}]}}
      skip: the server declares neither listChanged nor subscribe

require-mirrored-parameter:
  about: Skips the case unless some tool has a parameter with `x-mcp-header`.
  steps:
    - check: {$text: $tools.*.inputSchema}
      given: {$regex: '"x-mcp-header":'}
      skip: no tool has a parameter with x-mcp-header

require-no-handshake:
  about: Sends `initialize` on a new connection, and skips the case unless the server refuses it.
  steps:
    # On stdio, this saves a process.
    - check: $spoken
      given: {$not: {$some: {$any: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]}}}
      skip: &both the server also speaks the legacy revisions
    - connect: {open: false}
    - {request: {method: initialize}, as: it, given: {result: $absent}, skip: *both}

require-same-list:
  about: Reads the list of a `method`. Unless it still has these `names`, it changes by itself, and there is nothing to test.
  with: [method, names]
  steps:
    - {request: {method: $method}, pages: true, given: {names: {$same: $names}}, untested: the list changes by itself}

require-unknown-scheme:
  about: Skips the case if a resource template stands for URIs of any scheme.
  steps:
    - check: $templates.*.uriTemplate
      given: {$not: {$some: {$regex: '^\{'}}}
      skip: a template of the server fits any URI

open-session:
  about: Opens an HTTP session without a GET stream. Skips the case if the server gives it no id.
  steps:
    - connect: {listen: false}
      as: it
      given: {headers: {mcp-session-id: $present}}
      skip: the server gives out no session ids

open-two-streams:
  about: Opens a legacy HTTP session with two GET streams, of which only one may carry each notification.
  steps:
    - when: {transport: http, until: 2025-11-25}
      steps:
        - connect: {}
        - {http: GET, as: it}

subscribe:
  about: Opens a subscription of 2026-07-28 to these `notifications`, and waits for its acknowledgment, if one comes.
  with: [notifications]
  steps:
    - {request: {method: subscriptions/listen, params: {notifications: $notifications}}, background: true, as: it}
    - {receive: {method: notifications/subscriptions/acknowledged}, from: it, optional: true, as: it}

subscribe-to-list:
  about: Subscribes to the changes of a `list`, such as `tools`. Unless the server agrees, there is nothing to test.
  with: [list]
  steps:
    - {do: subscribe, with: {notifications: {"${list}ListChanged": true}}, as: it}
    - {check: $it.message.params.notifications, given: {"${list}ListChanged": true}}

subscribe-to-resource:
  about: Subscribes to the resource with this `uri`, in either era.
  with: [uri]
  steps:
    - when: {until: 2025-11-25}
      request: {method: resources/subscribe, params: {uri: $uri}}
      given: {result: {}}
    - when: {since: 2026-07-28}
      steps:
        - request:
            method: subscriptions/listen
            params: {notifications: {resourceSubscriptions: [$resources.0.uri, $uri]}}
          background: true
          as: it
        - receive: {method: notifications/subscriptions/acknowledged}
          from: it
          untested: the server does not agree to a subscription to that resource
          given: {message: {params: {notifications: {resourceSubscriptions: {$some: $uri}}}}}

subscribe-elsewhere:
  about: Subscribes to `notifications` that the case will not cause. The monitors report anything else that comes.
  with: [notifications]
  steps:
    - {request: {method: subscriptions/listen, params: {notifications: $notifications}}, background: true, as: it}
    - {receive: {method: notifications/subscriptions/acknowledged}, from: it, within: 500ms, optional: true}

change-list:
  about: Makes a `list` change. If its items then differ, a notification must come, which the reply has as `message`.
  with: [list]
  steps:
    - {request: {method: "${list}/list"}, pages: true, as: before}
    - change: $list
    - {receive: {method: "notifications/${list}/list_changed"}, optional: true, as: it}
    - if: {it.message: $absent}
      steps:
        - {request: {method: "${list}/list"}, pages: true, as: after}
        - if: {after.items: {$not: {$same: $before.items}}}
          receive: {method: "notifications/${list}/list_changed"}
          within: 500ms
          about: a change of ${list}
          as: it

expect-list-changed:
  about: Changes a `list` twice. Each change must be announced, and the first to both of two subscriptions.
  with: [list]
  steps:
    - do: open-two-streams
    - when: {since: 2026-07-28}
      steps:
        - {do: subscribe-to-list, with: {list: $list}, as: older}
        - request: {method: subscriptions/listen, params: {notifications: {"${list}ListChanged": true}}}
          background: true
          as: newer
        - receive: {method: notifications/subscriptions/acknowledged}
          from: newer
          about: a second subscriptions/listen
        - do: subscribe-elsewhere
          with:
            notifications:
              $merge:
                - {toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true}
                - {"${list}ListChanged": false}
    - {do: change-list, with: {list: $list}, as: changed}
    - {check: $changed.message, given: $present}
    - when: {since: 2026-07-28}
      steps:
        - receive: {method: "notifications/${list}/list_changed"}
          from: older
          about: a change of ${list}, on the older of two subscriptions,
        - receive: {method: "notifications/${list}/list_changed"}
          from: newer
          about: a change of ${list}, on the newer of two subscriptions,
    - {do: change-list, with: {list: $list}}

reach-round:
  about: >-
    Sends the request of a `round` of `$rounds`, and answers the rounds before it. The reply is that round's, for
    `retry`. It has the next round's questions as `further`, unless this round or the first asks the same.
  with: [round]
  steps:
    - request: $round.request
      input: accept
      rounds: $round.answered
      as: it
      given: {result: {resultType: input_required}}
    - if: {round.next: {$not: {$any: [{$like: $it.result.inputRequests}, {$like: $round.first}]}}}
      check: {$merge: [$it, {further: $round.next}]}
      as: it

respond:
  about: >-
    Repeats a `call` during which a legacy server sent the request `to`, and responds to that with this `result` or
    `error`. The call must still be answered. Does nothing if the server sent no such request.
  with: [call, to, result, error]
  steps:
    - if: {call.requests: {$some: {method: $to}}}
      request: {method: $call.sent.method, params: $call.sent.params}
      respond: {"${to}": {result: $result, error: $error}}
      optional: true
      as: it
      about: ${call.sent.params.name}${call.sent.params.uri}, whose ${to} got ${result}${error},
      expect: {silent: false}

pick-slow-call:
  about: Gives a call of `$slowest` during which the server answers other requests. Without one, there is nothing to test.
  steps:
    - {pick: $slowest, where: {overtaken: true}, as: it}

outlast:
  about: Repeats a slow `call`, so that those which began earlier have had their time. Goes on only if it is answered.
  with: [call]
  steps:
    - {request: $call.request, background: true, as: it}
    - {await: it, optional: true, given: {result: {}}}

expect-no-foreign-progress:
  about: Sends a tool's `request` with a progress token that another client has used. None of its progress may reach that one.
  with: [request]
  steps:
    - connect: {}
    - when: {since: 2026-07-28}
      do: subscribe-elsewhere
      with: {notifications: {toolsListChanged: true}}
    - {request: {method: $ping}, meta: {progressToken: same}}
    - {request: $request, meta: {progressToken: same}, on: shared}
    # Progress is sent before the result, and `never` itself waits for one more round trip.
    - never: {method: notifications/progress, params: {progressToken: same}}
      within: 20ms
      about: another client's call of ${request.params.name}
      wanted: none, since progress that reaches this client is crossed

send-with-one-id:
  about: >-
    Sends `one` request on the shared connection and the `other` on the spare one at the same time: first with ids of
    their own, and then with the same `id`. Neither may then get the other's result, or be refused.
  with: [id, one, other]
  steps:
    - {request: $one, on: shared, background: true, as: first}
    - {request: $other, on: spare, as: second, given: {result: {}}}
    - {await: first, given: {result: {$not: {$like: $second.result}}, error: $absent}}
    - {request: {$merge: [$one, {id: $id}]}, on: shared, background: true, as: early}
    - {request: {$merge: [$other, {id: $id}]}, on: spare, background: true, as: late}
    - await: late
      about: &late ${other.method}, sent while another client had a request with the same id,
      wanted: &own its own result, but the two clients are crossed
      expect: &served {error: {$not: {code: {$any: [-32600, -32603]}}}}
    # A clock or a random choice can give the other's result by chance.
    - if: {late.result: {$like: $first.result}}
      steps:
        - &stable
          steps:
            - &one {request: $one, on: shared, given: {result: {$like: $first.result}}}
            - &other {request: $other, on: spare, given: {result: {$like: $second.result}}}
            - *one
            - *one
            - *other
            - *other
            - *one
            - *other
        - {await: late, about: *late, wanted: *own, expect: {result: {$not: {$like: $first.result}}}}
    - await: early
      about: &early ${one.method}, during which another client sent a request with the same id,
      wanted: *own
      expect: *served
    - if: {early.result: {$like: $second.result}}
      steps:
        - *stable
        - {await: early, about: *early, wanted: *own, expect: {result: {$not: {$like: $second.result}}}}

ping-after:
  about: Sends a `request` in a new session that works, and then a plain one, whose reply this is and must be `wanted`.
  with: [request, wanted]
  steps:
    - {do: open-session, as: session}
    - request: {method: $ping}
      headers: &own {Mcp-Session-Id: $session.headers.mcp-session-id}
      given: {result: {}}
    - {request: $request, headers: *own, optional: true}
    - {request: {method: $ping}, headers: *own, about: the request after one that got an error, as: it, expect: $wanted}
