# What one client's requests do to other clients, and what they leave behind.

- id: isolation/own-result
  about: Two clients that use the same request id at the same time each get their own result.
  covers: [robustness#isolation]
  grading: A result counts as crossed if it is the one that the other request got before, when the ids differed.
  when: {transport: [http, sse, tcp, unix, websocket]}
  steps:
    - for: {sample: $samples}
      where: {target: $present}
      ordered: true
      subject: $sample.method
      do: send-with-one-id
      with: {id: "same-${sample.method}", one: $sample.request, other: {method: $ping}}
    - for: {list: $lists}
      where: {works: true}
      limit: 1
      do: send-with-one-id
      with: {id: 900000001, one: {method: $list.method}, other: {method: $ping}}
    - for: {call: $calls}
      where:
        method: tools/call
        works: true
        requests: false
        asks: []
        millis: {$max: 400}
        request: {params: {arguments: {$some: {$type: string}}}}
      limit: 3
      steps:
        - {pick: $call.request.params.arguments, where: {value: {$type: string}}, as: argument}
        - subject: $call.subject
          do: send-with-one-id
          with:
            id: same-${call.subject}
            one: $call.request
            other: {$merge: [$call.request, {params: {arguments: {"${argument.key}": "${argument.value}2"}}}]}

- id: isolation/own-progress
  about: The progress of one client's request reaches no other client, even one that uses the same token.
  covers: [robustness#isolation]
  when: {transport: [http, sse, tcp, unix, websocket]}
  untested: it needs a tool that may be called; allow one with --call
  steps:
    - for: {call: $calls}
      where: {method: tools/call, works: true, asks: [], millis: {$min: 200, $max: 1000}}
      limit: 1
      subject: $call.request.params.name
      do: expect-no-foreign-progress
      with: {request: $call.request}
    - for: {call: $samples}
      where: {method: tools/call}
      limit: 1
      subject: $call.request.params.name
      do: expect-no-foreign-progress
      with: {request: $call.request}
    - for: {call: $calls}
      where: {progress: true, works: true, requests: false, asks: [], millis: {$max: 1000}}
      limit: 1
      steps:
        - {request: $call.request, meta: {progressToken: both}, on: shared, background: true, as: early}
        - {request: $call.request, meta: {progressToken: both}, on: spare, as: late}
        - await: early
        - if: {early: {$not: &reported {notifications: {$some: {method: notifications/progress}}}}, late: *reported}
          steps:
            - {request: $call.request, meta: {progressToken: other}, on: spare, background: true}
            - {request: $call.request, meta: {progressToken: alone}, on: shared, given: *reported}
            - await: early
              about: a call of ${call.subject}, during which another client used the same progress token,
              wanted: its own progress, but the two clients are crossed
              expect: *reported

- id: isolation/own-logs
  about: The arguments of one client's call do not reach another client in a log message.
  covers: [robustness#isolation]
  grading: A server may send its own log to every client, so only a message that holds the other client's text counts.
  when: {transport: [http, sse, tcp, unix, websocket], capability: logging}
  untested: it needs a quick tool that takes text and may be called; allow one with --call
  steps:
    - for: {call: $calls}
      where:
        method: tools/call
        works: true
        requests: false
        asks: []
        millis: {$max: 400}
        request: {params: {arguments: {$some: {$type: string}}}}
      limit: 2
      subject: $call.subject
      steps:
        - {pick: $call.request.params.arguments, where: {value: {$type: string}}, as: argument}
        - connect: {}
        - when: {since: 2026-07-28}
          do: subscribe-elsewhere
          with: {notifications: {toolsListChanged: true}}
        - {when: {until: 2025-11-25}, request: {method: logging/setLevel, params: {level: debug}}}
        - request: {$merge: [$call.request, {params: {arguments: {"${argument.key}": mcproof-of-another-client}}}]}
          on: shared
        - never:
            method: notifications/message
            params: {data: {$any: [&text {$regex: mcproof-of-another-client}, {$some: {$any: [*text, {$some: *text}]}}]}}
          about: another client's call of ${call.subject}
          wanted: none, since a log that shows this client the other's arguments is crossed

- id: isolation/own-cancellation
  about: A client that cancels its request does not cancel another client's with the same id.
  covers: [robustness#isolation]
  when: {transport: [http, sse, tcp, unix, websocket]}
  run: late
  untested: it needs a tool that takes from 0.2 to 1 s and may be called; allow one with --call
  steps:
    - {pick: $slowest, where: {millis: {$max: 1000}}, as: call}
    - {request: {$merge: [$call.request, {id: 900000002}]}, on: spare, background: true, as: cancelled}
    - {alive: true, on: spare}
    - {request: {$merge: [$call.request, {id: 900000002}]}, on: shared, background: true, as: kept}
    - {alive: true, on: shared}
    - cancel: cancelled
    - await: kept
      about: a call of ${call.subject}, while another client cancelled its own with the same id,
      wanted: its result, since the clients are otherwise crossed
      expect: {error: {$not: {$any: [{code: -32800}, {message: {$regex: (?i)cancel}}]}}}

- id: isolation/own-subscription
  about: Two clients that subscribe with the same request id are each acknowledged and notified.
  covers: [robustness#isolation]
  when: {since: 2026-07-28, transport: [http, tcp, unix, websocket], capability: tools.listChanged}
  lock: changes
  steps:
    - connect: {}
    - {request: &listen {id: 3, method: subscriptions/listen, params: {notifications: {toolsListChanged: true}}}, background: true, as: older}
    - receive: &acknowledged {method: notifications/subscriptions/acknowledged}
      from: older
      given: {message: {params: {notifications: {toolsListChanged: true}}}}
    - connect: {}
    - {request: *listen, background: true, as: newer}
    - {receive: *acknowledged, from: newer, about: "a subscription with the same id as another client's"}
    - if: {changes: {$some: {what: tools}}}
      steps:
        - change: tools
        - {receive: &changed {method: notifications/tools/list_changed}, from: newer, optional: true, as: heard}
        # A server may end a subscription with a result at any time.
        - {alive: true, from: older}
        - if: {heard.message: $present, older.result: $absent}
          receive: *changed
          from: older
          about: a change of tools, on a subscription whose id another client has since used,

- id: isolation/tool-does-not-block
  about: A server answers other requests while a tool works.
  level: note
  covers: [robustness#hang]
  grading: A server may do one thing at a time, but its host can then neither ping it nor cancel the call.
  run: last
  untested: it needs a tool that takes from 0.2 to 3 s and may be called; allow one with --call
  steps:
    - {pick: $slowest, as: call}
    - {request: $call.request, background: true, as: slow}
    - wait: 20ms
    - {request: {method: $ping}, as: behind}
    - if: {behind.millis: {$min: 150}}
      steps:
        # A busy machine delays pings too, so an idle one must be prompt, and the delay must recur.
        - {await: slow, given: {millis: {$min: 150}}, untested: the slow tool was quick this time}
        - {request: {method: $ping}, given: {millis: {$max: 50}}, untested: every answer is slow}
        - {request: $call.request, background: true, as: slow}
        - wait: 20ms
        - {request: {method: $ping}, as: behind}
        - check: $behind.millis
          about: the time in ms that ${ping} waited while ${call.subject} worked
          wanted: a prompt answer, but the tool blocks the server
          expect: {$max: 149}
    - {alive: true, from: slow, given: {result: $absent}, untested: the slow tool was quick this time}
    - cancel: slow

- id: isolation/no-leak
  about: A launched server keeps no process or open file for each finished request or ended session.
  covers: [robustness#leak]
  level: should
  grading: >-
    Growth that stops within 64 repetitions, or within 256 files, is a pool or waits for a garbage collector. What is
    released within two seconds is no leak either. Memory takes longer to tell, which `mcproof fuzz` does.
  run: last
  untested: it needs a server that mcproof launches, on Linux
  steps:
    - for: {leak: $leaks}
      check: $leak.kept
      about: the number of ${leak.resource} that the server has leaked after ${leak.after}
      expect: 0
