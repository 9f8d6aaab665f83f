# What happens to a running call when another message names its id, or one that looks like it.
# Each case starts a further call last. Once that has been answered, the earlier ones have had their time.

- id: ids/look-alike-in-flight
  about: A number and a string of the same digits are two ids, also while both requests are in flight.
  covers: [basic/index#result-responses/1, json-rpc#response_object]
  run: late
  untested: it needs a tool that takes from 0.2 to 3 s, may be called, and can be interrupted; allow one with --call
  steps:
    - {do: pick-slow-call, as: call}
    - {request: {$merge: [$call.request, {id: 901}]}, background: true, as: number}
    - {request: {$merge: [$call.request, {id: "902"}]}, background: true, as: text}
    - {settle: true, from: text, within: 20ms, given: {silent: true}}
    - {request: {id: "901", method: $ping}, about: 'a request with the id "901" beside one with 901', expect: {result: {}}}
    - {request: {id: 902, method: $ping}, about: 'a request with the id 902 beside one with "902"', expect: {result: {}}}
    - {do: outlast, with: {call: $call}}
    - await: number
      about: a running call with the id 901, after a request with the look-alike id "901",
      optional: true
      expect: {silent: false}
    - await: text
      about: a running call with the id "902", after a request with the look-alike id 902,
      optional: true
      expect: {silent: false}

- id: ids/duplicate-in-flight
  about: A running call is not left waiting when another request comes with the same id.
  covers: [json-rpc#response_object]
  level: should
  grading: The client is at fault, so any answer will do, and so will the end of the stream. Only endless waiting warns.
  run: late
  untested: it needs a tool that takes from 0.2 to 3 s, may be called, and can be interrupted; allow one with --call
  steps:
    - {do: pick-slow-call, as: call}
    - {when: {transport: http}, connect: {listen: false}}
    - {request: $call.request, background: true, as: first}
    - {settle: true, from: first, within: 20ms, given: {silent: true}}
    - {request: {id: $first.sent.id, method: $ping}, background: true, as: twin}
    - {do: outlast, with: {call: $call}}
    - when: {transport: http}
      await: first
      about: a running call, whose id another request had reused,
      optional: true
      wanted: an answer
      expect: {$any: [{silent: false}, {ended: true}]}
    # On one channel, every response under that id counts as the later request's.
    - if: {transport: {$not: http}}
      steps:
        - {alive: true, from: twin}
        - if: {twin: {$not: &both {responses: {$any: [{$length: 2}, {$some: {result: {content: $present}}}]}}}}
          settle: true
          from: twin
          within: 3s
          about: a running call, whose id another request had reused,
          wanted: an answer to each
          expect: *both

- id: cancellation/look-alike-id
  about: A cancellation of an id that only looks like that of a running call is ignored.
  covers: [basic/patterns/cancellation#error-handling/1]
  level: should
  run: late
  untested: it needs a tool that takes from 0.2 to 3 s, may be called, and can be interrupted; allow one with --call
  steps:
    - {when: {since: 2026-07-28}, check: $transport, given: {$not: http}, skip: HTTP cancels by closing the stream}
    - {do: pick-slow-call, as: call}
    - {request: {$merge: [$call.request, {id: 903}]}, background: true, as: number}
    - {request: {$merge: [$call.request, {id: "904"}]}, background: true, as: text}
    - {settle: true, from: text, within: 20ms, given: {silent: true}}
    - for: {id: ["903", "0903", "903.0", " 903", -903, 4294968199, 904, "0904"]}
      notify: {method: notifications/cancelled, params: {requestId: $id}}
    - {do: outlast, with: {call: $call}}
    - await: number
      about: a call with the id 903, after the cancellation of other ids such as "903" and "0903",
      optional: true
      wanted: it to go on
      expect: &goes-on {silent: false, error: {$not: {$any: [{code: -32800}, {message: {$regex: (?i)cancel}}]}}}
    - await: text
      about: a call with the id "904", after the cancellation of the ids 904 and "0904",
      optional: true
      wanted: it to go on
      expect: *goes-on
