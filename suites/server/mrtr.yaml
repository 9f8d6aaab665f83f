# Round trips: what a server does with each kind of retry, in every round of every request that asks for input.

- id: mrtr/retry-completes
  about: A request that asks for input completes once all its questions are answered.
  covers: [schema#InputResponseRequestParams, basic/index#statelessness/5]
  level: should
  grading: Any server may dislike an answer, so only the official fixtures, which take all, are held to this.
  when: &modern {since: 2026-07-28}
  untested: &nothing-asks no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {$any: [{rounds: &some {$length: {$min: 1}}}, {subject: &fixture {$regex: ^test_input_required_result_}}]}
      steps:
        - if: {call.subject: {$not: *fixture}}
          check: $call.works
          given: true
        - if: {call.subject: *fixture}
          request: $call.request
          input: accept
          about: ${call.subject}, with every question answered,
          expect: {result: {resultType: {$not: input_required}, isError: {$not: true}}}
          wanted: it to complete

- id: mrtr/starts-afresh
  about: A new request starts from its first round, whether earlier ones were finished or abandoned.
  covers: [basic/patterns/mrtr#server-requirements-basic-workflow/11, basic/index#statelessness/1]
  level: should
  grading: A server may have stored what it was told, so only the official fixtures are held to asking again.
  when: *modern
  untested: *nothing-asks
  steps:
    - for: {call: $calls}
      where: &asks {rounds: *some, works: true}
      steps:
        - request: $call.request
          input: accept
          rounds: 1
        - request: $call.request
        - request: $call.request
          as: fresh
          about: ${call.subject}, after a request that was never retried,
          expect: {result: {}}
        - if: {call.subject: *fixture}
          check: $fresh.result.resultType
          about: the resultType of ${call.subject}, after other requests had answered its questions,
          expect: input_required

- id: mrtr/retry-elsewhere
  about: A retry works on another connection. Another process may refuse a state, but needs no earlier round.
  covers: [basic/index#statelessness/1, basic/index#statelessness/3]
  grading: >-
    A state may be signed with a key of the process, and only over HTTP are two connections known to share one.
    Elsewhere, only retries without a state have to work.
  when: *modern
  run: spare
  untested: *nothing-asks
  steps:
    - for: {call: $calls}
      where: *asks
      steps:
        - request: $call.request
          on: shared
          as: first
          given: &asked {result: {resultType: input_required}}
        - retry: first
          as: second
        - if: {first.result.requestState: $absent, transport: {$not: http}}
          check: $second.error
          about: the error for a retry of ${call.subject}, with no state, on another connection
          expect: $absent
        - if: {transport: http}
          check: $second.error
          about: the error for a retry of ${call.subject} on another connection
          expect: $absent

- id: mrtr/declined
  about: A server copes with a user who declines or cancels, in any round.
  covers: [client/elicitation#error-handling/1, client/elicitation#error-handling/2]
  grading: >-
    Any result will do, and so will an error of the server's own. One that calls the retry invalid, or is internal,
    suggests that the answer was not foreseen, and warns. Prompts and resources have no other way to fail.
  when: *modern
  untested: *nothing-asks
  steps:
    - for: {call: $calls}
      where: *asks
      steps:
        - for: &each-round
            round:
              - {number: 1, answered: 0, asked: $call.rounds.0, next: $call.rounds.1.inputRequests}
              - {number: 2, answered: 1, asked: $call.rounds.1, next: $call.rounds.2.inputRequests}
              - {number: 3, answered: 2, asked: $call.rounds.2, next: $call.rounds.3.inputRequests}
          where: {asked: {inputRequests: {$some: {method: elicitation/create}}}}
          steps:
            - &reach-round
              request: $call.request
              input: accept
              rounds: $round.answered
              as: asked
              given: *asked
            - retry: asked
              input: decline
              rounds: 0
              about: ${call.subject}, declined in round ${round.number},
              should: &coped
                $any:
                  - result: {}
                  - error: {code: {$not: {$any: [-32600, -32602, -32603]}}}
                  - sent: {method: {$not: tools/call}, params: {name: {$not: *fixture}}}
              wanted: &a-result a result
            - *reach-round
            - retry: asked
              input: cancel
              rounds: 0
              about: ${call.subject}, cancelled in round ${round.number},
              should: *coped
              wanted: *a-result

- id: mrtr/answers-missing
  about: A retry that lacks an answer is asked for it again.
  covers: [basic/patterns/mrtr#error-handling/4]
  level: should
  grading: A server may do without the answer, except for the official fixtures that exist to use it.
  when: *modern
  untested: *nothing-asks
  steps:
    - for: {call: $calls}
      where: *asks
      steps:
        - for: *each-round
          where: &has-questions {asked: {inputRequests: *some}}
          steps:
            - for:
                lack:
                  - {why: no answers, answers: {}}
                  - {why: only an answer under another key, answers: {mcproof-unasked: {action: accept, content: {}}}}
              steps:
                - *reach-round
                - retry: asked
                  params: {inputResponses: $lack.answers}
                  as: again
                  about: ${call.subject}, retried in round ${round.number} with ${lack.why},
                  expect: &no-failure {result: {isError: {$not: true}}}
                  wanted: to be asked again
                - &needs-it
                  if:
                    call.subject:
                      $regex: ^test_input_required_result_(elicitation|sampling|list_roots|multiple_inputs|prompt)$
                  check: $again.result.resultType
                  about: the resultType of ${call.subject}, retried without an answer that it needs,
                  expect: input_required
            - for: {question: $round.asked.inputRequests}
              if: {round.asked.inputRequests: {$length: {$min: 2}}}
              limit: 4
              steps:
                - *reach-round
                - check: $asked.answers
                  given: {"${question.key}": $present}
                - retry: asked
                  params: {inputResponses: {$merge: [$asked.answers, {"${question.key}": $absent}]}}
                  as: again
                  about: ${call.subject}, retried with all answers but "${question.key}",
                  expect: *no-failure
                  wanted: to be asked again
                - *needs-it
                - if: {again.result.resultType: input_required}
                  check: $again.result.inputRequests.*.method
                  about: what ${call.subject} asks for after a retry without "${question.key}"
                  expect: {$some: $question.value.method}

- id: mrtr/answers-extra
  about: Answers and members that the server did not ask for are ignored.
  covers: [basic/patterns/mrtr#error-handling/3]
  level: should
  when: *modern
  untested: *nothing-asks
  steps:
    - for: {call: $calls}
      where: *asks
      steps:
        - for: *each-round
          where: *has-questions
          steps:
            - for: {question: $round.asked.inputRequests}
              limit: 1
              steps:
                - *reach-round
                - check: $asked.answers
                  given: {"${question.key}": $present}
                - retry: asked
                  params:
                    inputResponses:
                      $merge:
                        - $asked.answers
                        - {"${question.key}": {mcproofUnknown: true}}
                        - {mcproof-declined: {action: decline}, mcproof-roots: {roots: []}}
                  about: ${call.subject}, retried in round ${round.number} with further answers,
                  expect:
                    result:
                      isError: {$not: true}
                      inputRequests: {$any: [{$not: {$equals: $asked.result.inputRequests}}, {$equals: $round.next}]}
                  wanted: it to go on as it does without them

- id: mrtr/answers-not-a-map
  about: A retry whose `inputResponses` is no object, or whose `requestState` is no string, gets an error.
  covers: [basic/patterns/mrtr#error-handling/1, basic/patterns/mrtr#error-handling/2]
  level: should
  when: *modern
  untested: *nothing-asks
  steps:
    - for: {method: [tools/call, prompts/get, resources/read]}
      steps:
        - for: {call: $calls}
          where: {method: $method, rounds: *some, works: true}
          limit: 1
          steps:
            - request: $call.request
              as: asked
              given: *asked
            - for:
                flaw:
                  - {why: a string for inputResponses, params: {inputResponses: accept}}
                  - {why: a list for inputResponses, params: {inputResponses: [{action: accept}]}}
                  - {why: a number for requestState, params: {requestState: 12345}}
              retry: asked
              params: $flaw.params
              about: ${call.subject}, retried with ${flaw.why},
              expect: {error: {code: {$not: -32603}}}
              wanted: an error that blames the request, such as -32602

- id: mrtr/answers-malformed
  about: An answer that is no result of its request is refused, or asked for again.
  covers: [basic/patterns/mrtr#error-handling/1, client/sampling#security-considerations/2]
  level: should
  when: *modern
  untested: *nothing-asks
  steps:
    - for: {call: $calls}
      where: *asks
      steps:
        - for: *each-round
          where: *has-questions
          steps:
            - *reach-round
            - for: {question: $asked.result.inputRequests}
              limit: 4
              steps:
                - for:
                    flaw:
                      - {of: $question.value.method, why: a number, answer: 12345}
                      - {of: $question.value.method, why: an empty object, answer: {}}
                      - {of: elicitation/create, why: an unknown action, answer: {action: perhaps}}
                      - of: sampling/createMessage
                        why: a number as content
                        answer: {role: assistant, model: mcproof, content: 12345}
                      - {of: roots/list, why: a root without a uri, answer: {roots: [{name: nowhere}]}}
                  where: {of: $question.value.method}
                  retry: asked
                  params:
                    inputResponses:
                      $merge: [$asked.answers, {"${question.key}": $absent}, {"${question.key}": $flaw.answer}]
                  about: ${call.subject}, with ${flaw.why} in answer to ${flaw.of},
                  expect:
                    $any:
                      - error: {code: {$not: -32603}}
                      - result: {isError: true}
                      - &asked-again
                        result:
                          resultType: input_required
                          inputRequests:
                            $any:
                              - $not: {$equals: $round.next}
                              - $equals: $asked.result.inputRequests
                              - $equals: $call.rounds.0.inputRequests
                  wanted: a refusal that blames the request, or to be asked again

- id: mrtr/form-content-checked
  about: Content that does not fit the form is not taken as an answer.
  covers: [client/elicitation#form-mode-security/3]
  level: should
  grading: It may be refused, asked for again, or treated as a form that was declined or cancelled.
  when: *modern
  untested: *nothing-asks
  steps:
    - for: {call: $calls}
      where: *asks
      steps:
        - for: *each-round
          where: *has-questions
          steps:
            - for: {question: $round.asked.inputRequests}
              where: {value: {params: {requestedSchema: {required: *some}}}}
              limit: 1
              steps:
                - *reach-round
                - {retry: asked, input: decline, rounds: 0, as: declined}
                - *reach-round
                - {retry: asked, input: cancel, rounds: 0, as: cancelled}
                - *reach-round
                - check: $asked.answers
                  given: {"${question.key}": {action: accept}}
                - for:
                    flaw:
                      - {why: without a required field, value: $absent}
                      - {why: with a list for a plain field, value: [mcproof-misfit]}
                  retry: asked
                  params:
                    inputResponses:
                      $merge:
                        - $asked.answers
                        - "${question.key}":
                            content: {"${question.value.params.requestedSchema.required.0}": $flaw.value}
                  if: {question.value.params.requestedSchema.properties: {$each: {type: {$not: array}}}}
                  about: ${call.subject}, with its form accepted ${flaw.why},
                  expect:
                    $any:
                      - error: {}
                      - result: {isError: true}
                      - *asked-again
                      - result: {$any: [{$equals: $declined.result}, {$equals: $cancelled.result}]}
                  wanted: a refusal, or to be asked again

- id: mrtr/roots-gone
  about: A server copes with a client that has no roots left.
  covers: [client/roots#security-considerations/5]
  level: should
  when: *modern
  untested: no tool, prompt or resource that was tried asks for roots; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {asks: {$some: roots/list}}
      steps:
        - for: *each-round
          where: {asked: {inputRequests: {$some: {method: roots/list}}}}
          steps:
            - *reach-round
            - for: {question: $asked.result.inputRequests}
              where: {value: {method: roots/list}}
              limit: 1
              retry: asked
              params: {inputResponses: {$merge: [$asked.answers, {"${question.key}": {roots: []}}]}}
              about: ${call.subject}, given an empty list of roots,
              expect: {error: {$not: {code: -32603}}}
              wanted: anything but an internal error
