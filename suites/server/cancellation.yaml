# Cancellation and its races. `cancellation/silence-follows` judges messages that come too long after one.

- id: cancellation/unknown-request
  about: A cancellation of a request that was never made is ignored.
  covers: [basic/patterns/cancellation#error-handling/1]
  level: should
  run: spare
  steps:
    - {when: {since: 2026-07-28}, check: $transport, given: {$not: http}, skip: HTTP cancels by closing the stream}
    - for: {id: [977, mcproof-never-sent]}
      notify: {method: notifications/cancelled, params: {requestId: $id, reason: No longer needed}}
      about: the cancellation of an unknown request
      wanted: it to be ignored
      expect: {$any: [{silent: true, status: {$not: {$min: 500}}}, {status: {$min: 400, $max: 499}}]}
    - {alive: true, about: the cancellation of an unknown request}

- id: cancellation/malformed
  about: A malformed cancellation is ignored.
  covers: [basic/patterns/cancellation#error-handling/1]
  level: should
  run: spare
  steps:
    - {when: {since: 2026-07-28}, check: $transport, given: {$not: http}, skip: HTTP cancels by closing the stream}
    - for:
        flaw:
          - {subject: no params}
          - {subject: no requestId, params: {}}
          - {subject: a requestId that is null, params: {requestId: null}}
          - {subject: a requestId that is an object, params: {requestId: {id: 977}}}
          - {subject: a reason that is a number, params: {requestId: 977, reason: 5}}
      notify: {method: notifications/cancelled, params: $flaw.params}
      about: a cancellation with ${flaw.subject}
      wanted: it to be ignored
      expect: {$any: [{silent: true, status: {$not: {$min: 500}}}, {status: {$min: 400, $max: 499}}]}
    - {alive: true, about: a malformed cancellation}

- id: cancellation/finished-request
  about: A cancellation that comes after the response, even twice, is ignored.
  covers: [basic/patterns/cancellation#timing-considerations/1, basic/patterns/cancellation#error-handling/1]
  level: should
  run: spare
  steps:
    - {when: {since: 2026-07-28}, check: $transport, given: {$not: http}, skip: HTTP cancels by closing the stream}
    - for: {sample: {$concat: [[{method: $ping, request: {method: $ping}}], $samples]}}
      where: {method: {$any: [$ping, tools/call]}}
      steps:
        - {request: $sample.request, as: finished, given: {silent: false}}
        - cancel: finished
        - notify: {method: notifications/cancelled, params: {requestId: $finished.id}}
          about: the cancellation of a finished request
          wanted: it to be ignored
          expect: {$any: [{silent: true, status: {$not: {$min: 500}}}, {status: {$min: 400, $max: 499}}]}
        - {alive: true, from: finished, about: the cancellation of a finished request}
        - when: {since: 2026-07-28}
          request: {id: $finished.id, method: $ping}
          about: a new request with the id of one that was cancelled after its response
          expect: {result: {}}

- id: cancellation/at-once
  about: A server goes on serving when a cancellation comes right after its request.
  covers: [basic/patterns/cancellation#timing-considerations/1]
  run: spare
  steps:
    - {request: {method: $ping}, background: true, as: raced}
    - cancel: raced
    - request: {method: $ping}
      about: a request that follows an immediate cancellation
      expect: {result: {}}

- id: cancellation/odd-ids
  about: A call that can be cancelled under an ordinary id can be cancelled under any.
  covers: [basic/patterns/cancellation#behavior-requirements/5]
  level: should
  run: late
  untested: it needs a tool that takes from 0.2 to 3 s, may be called, and can be interrupted; allow one with --call
  steps:
    - {when: {since: 2026-07-28}, check: $transport, given: {$not: http}, skip: HTTP cancels by closing the stream}
    - {do: pick-slow-call, as: call}
    - {when: {transport: http}, connect: {listen: false}}
    - {request: $call.request, background: true, as: ordinary}
    - {request: {$merge: [$call.request, {id: 0}]}, background: true, as: zero}
    - {request: {$merge: [$call.request, {id: ""}]}, background: true, as: empty}
    - {request: {$merge: [$call.request, {id: "905"}]}, background: true, as: digits}
    - {settle: true, from: digits, within: 20ms, given: {silent: true}}
    - {cancel: zero, given: {silent: true}}
    - {cancel: empty, given: {silent: true}}
    - {cancel: digits, given: {silent: true}}
    - cancel: ordinary
    - {alive: true, about: 'cancelling calls with the ids 0, "" and "905"'}
    - {do: outlast, with: {call: $call}}
    # From 2026-07-28 on, `cancellation/silence-follows` reports any answer.
    - when: {until: 2025-11-25}
      steps:
        - {alive: true, from: ordinary, given: {result: $absent}}
        - {alive: true, from: zero, about: "a cancelled call with the id 0", wanted: no reply, expect: {result: $absent}}
        - {alive: true, from: empty, about: 'a cancelled call with the id ""', wanted: no reply, expect: {result: $absent}}
        - {alive: true, from: digits, about: 'a cancelled call with the id "905"', wanted: no reply, expect: {result: $absent}}

- id: cancellation/in-flight
  about: Cancelling a running call causes no error for it, and another call still finishes.
  covers: [basic/patterns/cancellation#behavior-requirements/5, basic/patterns/cancellation#timing-considerations/1]
  level: should
  grading: A server that reads nothing until its tool has finished cannot cancel it, and need not.
  # Among other cases, either side can be so busy that the call ends before its cancellation is sent.
  run: late
  untested: it needs a tool that takes from 0.2 to 3 s, may be called, and can be interrupted; allow one with --call
  steps:
    - for: {call: $slowest}
      steps:
        - {request: $call.request, meta: {progressToken: "cancelled-${call.subject}"}, background: true, as: cancelled}
        - {request: $call.request, background: true, as: kept}
        - {settle: true, from: cancelled, within: 20ms, given: {silent: true}}
        - cancel: cancelled
        - {alive: true, about: "cancelling a running call of ${call.subject}"}
        # The other call takes as long as the cancelled one would have.
        - await: kept
          about: a call of ${call.subject}, while another was cancelled,
          optional: true
          expect: {silent: false}
        - {settle: true, from: cancelled, within: 50ms, about: "a cancelled call of ${call.subject}"}
        # The monitors count the silence only when a later message shows that the server is still there.
        - alive: true
        # The monitors report an error that names the cancellation.
        - if: {kept.result: $present, cancelled.error: {code: {$not: -32800}, message: {$not: {$regex: (?i)cancel}}}}
          check: $cancelled.error.code
          about: the error in response to a cancelled call of ${call.subject}
          expect: $absent
        - if: {kept.result: {isError: {$not: true}}, cancelled.result.isError: true}
          await: cancelled
          about: a cancelled call of ${call.subject}
          expect: {silent: true}
