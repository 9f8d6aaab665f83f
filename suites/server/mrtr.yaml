# Round trips: what a server does with each kind of retry, in every round of every request that asks for input.

- id: mrtr/retry-completes
  about: A request that asks for input completes once all its questions are answered.
  covers: [schema#InputResponseRequestParams]
  level: should
  grading: A server may refuse mcproof's answers, so only the official fixtures, which accept any, have to complete.
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {$any: [{rounds: {$length: {$min: 1}}}, {subject: &fixture {$regex: ^test_input_required_result_}}]}
      steps:
        - {if: {call.subject: {$not: *fixture}}, check: $call.works, given: true}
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
  grading: A server may have stored the earlier answers, so only the official fixtures have to ask again.
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {works: true, rounds: {$length: {$min: 1}}}
      steps:
        - {request: $call.request, input: accept, rounds: 1}
        - request: $call.request
        - request: $call.request
          as: fresh
          about: ${call.subject}, after a request that was never retried,
          expect: {result: {}}
        - if: {call.subject: {$regex: ^test_input_required_result_}}
          check: $fresh.result.resultType
          about: the resultType of ${call.subject}, after other requests had answered its questions,
          expect: input_required

- id: mrtr/retry-elsewhere
  about: A retry works on another connection than the request that it repeats.
  covers: [basic/index#statelessness/1, basic/index#statelessness/3]
  grading: >-
    A state may be signed with a key of the process, and only over HTTP are two connections known to share one.
    Elsewhere, only retries without a state have to work.
  when: {since: 2026-07-28}
  run: spare
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {works: true, rounds: {$length: {$min: 1}}}
      steps:
        - {request: $call.request, on: shared, as: first, given: {result: {resultType: input_required}}}
        - {retry: first, as: second}
        - if: {first.result.requestState: $absent, transport: {$not: http}}
          check: $second.error
          about: the error for a retry of ${call.subject}, with no state, on another connection
          expect: $absent
        - when: {transport: http}
          check: $second.error
          about: the error for a retry of ${call.subject} on another connection
          expect: $absent

- id: mrtr/declined
  about: A server handles a user who declines or cancels, in any round.
  covers: [client/elicitation#error-handling/1, client/elicitation#error-handling/2]
  grading: >-
    Any result will do, and so will an error with the server's own code. From a tool, -32600, -32602 and -32603 suggest
    that it did not expect the answer, and warn. Prompts and resources can only fail with an error, so they may.
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true, result: {inputRequests: {$some: {method: elicitation/create}}}}
      steps:
        - {do: reach-round, with: {round: $round}, as: asked}
        - retry: asked
          input: decline
          rounds: 0
          about: ${round.subject}, declined in round ${round.number},
          should: &handled
            $any:
              - result: {}
              - error: {code: {$not: {$any: [-32600, -32602, -32603]}}}
              - sent: {method: {$not: tools/call}, params: {name: {$not: {$regex: ^test_input_required_result_}}}}
          wanted: a result
        - {do: reach-round, with: {round: $round}, as: asked}
        - retry: asked
          input: cancel
          rounds: 0
          about: ${round.subject}, cancelled in round ${round.number},
          should: *handled
          wanted: a result

- id: mrtr/answers-missing
  about: A retry that answers none of the questions is asked them again.
  covers: [basic/patterns/mrtr#error-handling/4]
  level: should
  grading: A server may do without the answer, except for the official fixtures that exist to use it.
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true, result: {inputRequests: {$length: {$min: 1}}}}
      steps:
        - for:
            flaw:
              - {why: no answers, answers: {}}
              - {why: only an answer under another key, answers: {mcproof-unasked: {action: accept, content: {}}}}
          steps:
            - {do: reach-round, with: {round: $round}, as: asked}
            - retry: asked
              params: {inputResponses: $flaw.answers}
              as: again
              about: ${round.subject}, retried in round ${round.number} with ${flaw.why},
              expect: {result: {isError: {$not: true}}}
              wanted: to be asked again
            - if:
                round.subject:
                  $regex: ^test_input_required_result_(elicitation|sampling|list_roots|multiple_inputs|prompt)$
              check: $again.result.resultType
              about: the resultType of ${round.subject}, retried without an answer that it needs,
              expect: input_required

- id: mrtr/answers-partial
  about: A retry that leaves out one of several answers is asked for that one again.
  covers: [basic/patterns/mrtr#error-handling/4]
  level: should
  grading: A server may do without the answer, except for the official fixture that exists to use it.
  when: {since: 2026-07-28}
  untested: no request that was tried asks several questions at once; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true, result: {inputRequests: {$length: {$min: 2}}}}
      steps:
        - for: {question: $round.result.inputRequests}
          limit: 4
          steps:
            - {do: reach-round, with: {round: $round}, as: asked}
            - {check: $asked.answers, given: {"${question.key}": $present}}
            - retry: asked
              params: {inputResponses: {$merge: [$asked.answers, {"${question.key}": $absent}]}}
              as: again
              about: ${round.subject}, retried with all answers but "${question.key}",
              expect: {result: {isError: {$not: true}}}
              wanted: to be asked again
            - if: {round.subject: test_input_required_result_multiple_inputs}
              check: $again.result.resultType
              about: the resultType of ${round.subject}, retried without an answer that it needs,
              expect: input_required
            - if: {again.result.resultType: input_required}
              check: $again.result.inputRequests.*.method
              about: what ${round.subject} asks for after a retry without "${question.key}"
              expect: {$some: $question.value.method}

- id: mrtr/answers-extra
  about: Answers and members that the server did not ask for are ignored.
  covers: [basic/patterns/mrtr#error-handling/3]
  level: should
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true}
      steps:
        - {pick: $round.result.inputRequests, as: question}
        - {do: reach-round, with: {round: $round}, as: asked}
        - {check: $asked.answers, given: {"${question.key}": $present}}
        - retry: asked
          params:
            inputResponses:
              $merge:
                - $asked.answers
                - {"${question.key}": {mcproofUnknown: true}}
                - {mcproof-declined: {action: decline}, mcproof-roots: {roots: []}}
          about: ${round.subject}, retried in round ${round.number} with further answers,
          expect:
            result:
              isError: {$not: true}
              inputRequests: {$any: [{$not: {$like: $asked.result.inputRequests}}, {$like: $round.next}]}
          wanted: it to go on as it does without them

- id: mrtr/answers-not-a-map
  about: A retry whose `inputResponses` is no object, or whose `requestState` is no string, gets an error.
  covers: [basic/patterns/mrtr#error-handling/1, basic/patterns/mrtr#error-handling/2]
  level: should
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {method: [tools/call, prompts/get, resources/read]}
      steps:
        - {pick: $rounds, where: {method: $method, works: true}, as: round}
        - {do: reach-round, with: {round: $round}, as: asked}
        - for:
            flaw:
              - {why: a string for inputResponses, params: {inputResponses: accept}}
              - {why: a list for inputResponses, params: {inputResponses: [{action: accept}]}}
              - {why: a number for requestState, params: {requestState: 12345}}
          retry: asked
          params: $flaw.params
          about: ${round.subject}, retried with ${flaw.why},
          expect: {error: {code: {$not: -32603}}}
          wanted: an error that blames the request, such as -32602

- id: mrtr/answers-malformed
  about: An answer that does not have the shape that its question needs is refused, or asked for again.
  covers: [basic/patterns/mrtr#error-handling/1, client/sampling#security-considerations/2]
  level: should
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true, result: {inputRequests: {$length: {$min: 1}}}}
      steps:
        - {do: reach-round, with: {round: $round}, as: asked}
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
              about: ${round.subject}, with ${flaw.why} in answer to ${flaw.of},
              expect:
                $any:
                  - error: {code: {$not: -32603}}
                  - result: {isError: true}
                  - result: {resultType: input_required, inputRequests: {$not: {$like: $asked.further}}}
              wanted: a refusal that blames the request, or to be asked again

- id: mrtr/form-content-checked
  about: Content that does not fit the form is not taken as an answer.
  covers: [client/elicitation#form-mode-security/3]
  level: should
  grading: It may be refused, asked for again, or treated as a form that was declined or cancelled.
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true}
      steps:
        - pick: $round.result.inputRequests
          where: {value: {params: {requestedSchema: {required: {$length: {$min: 1}}}}}}
          as: question
        - {check: $question.value.params.requestedSchema, as: form, given: {properties: {$each: {type: {$not: array}}}}}
        - {do: reach-round, with: {round: $round}, as: asked}
        - {retry: asked, input: decline, rounds: 0, as: declined}
        - {do: reach-round, with: {round: $round}, as: asked}
        - {retry: asked, input: cancel, rounds: 0, as: cancelled}
        - {do: reach-round, with: {round: $round}, as: asked}
        - {check: $asked.answers, given: {"${question.key}": {action: accept}}}
        - for: {flaw: [{why: without a required field}, {why: with a list for a plain field, value: [mcproof-misfit]}]}
          retry: asked
          params:
            inputResponses:
              $merge: [$asked.answers, {"${question.key}": {content: {"${form.required.0}": $flaw.value}}}]
          about: ${round.subject}, with its form accepted ${flaw.why},
          expect:
            $any:
              - error: {}
              - result: {$any: [{isError: true}, {$like: $declined.result}, {$like: $cancelled.result}]}
              - result: {resultType: input_required, inputRequests: {$not: {$like: $asked.further}}}
          wanted: a refusal, or to be asked again

- id: mrtr/roots-gone
  about: A server handles a client that has no roots left.
  covers: [client/roots#security-considerations/5]
  level: should
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for roots; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {result: {inputRequests: {$some: {method: roots/list}}}}
      steps:
        - {do: reach-round, with: {round: $round}, as: asked}
        - {pick: $asked.result.inputRequests, where: {value: {method: roots/list}}, as: question}
        - retry: asked
          params: {inputResponses: {$merge: [$asked.answers, {"${question.key}": {roots: []}}]}}
          about: ${round.subject}, given an empty list of roots,
          expect: {error: {$not: {code: -32603}}}
          wanted: anything but an internal error
