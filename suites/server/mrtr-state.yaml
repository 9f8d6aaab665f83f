# A `requestState` that comes back changed, or on another request than the one that it was issued for.

- id: mrtr/state-tampered
  about: A `requestState` that was changed is refused, in every round.
  covers:
    - basic/patterns/mrtr#server-requirements-basic-workflow/3
    - basic/patterns/mrtr#server-requirements-basic-workflow/4
    - basic/patterns/mrtr#server-requirements-basic-workflow/5
  grading: >-
    A state needs no protection if changing it can only make the request fail. So a state that the server ignores is
    not judged, and one that it reads warns. The official fixture promises protection, and fails.
  when: &modern {since: 2026-07-28}
  untested: &no-state no request that was tried has a requestState that matters; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: &asks {rounds: &some {$length: {$min: 1}}, works: true}
      steps:
        - for: &each-round
            round:
              - {number: 1, answered: 0, asked: $call.rounds.0, next: $call.rounds.1.inputRequests}
              - {number: 2, answered: 1, asked: $call.rounds.1, next: $call.rounds.2.inputRequests}
              - {number: 3, answered: 2, asked: $call.rounds.2, next: $call.rounds.3.inputRequests}
          where: {asked: {requestState: {$type: string}}}
          steps:
            - &reach-round
              request: $call.request
              input: accept
              rounds: $round.answered
              as: asked
              given: {result: {resultType: input_required}}
            - if: {call.subject: {$not: &protected test_input_required_result_tampered_state}}
              steps:
                - {retry: asked, params: {requestState: mcproof-made-up}, as: invented}
                - {retry: asked, params: {requestState: $absent}, as: omitted}
                - check: [$invented, $omitted]
                  given:
                    $some: &refused
                      $any:
                        - error: {}
                        - result: {isError: true}
                        # Asking the same again, or starting over, takes nothing from the state.
                        - result:
                            resultType: input_required
                            inputRequests:
                              $any:
                                - $not: {$equals: $round.next}
                                - $equals: $asked.result.inputRequests
                                - $equals: $call.rounds.0.inputRequests
            - for:
                change:
                  - {why: changed near its start, state: {$altered: [$asked.result.requestState, 0.1]}}
                  - {why: changed in its middle, state: {$altered: [$asked.result.requestState, 0.5]}}
                  - {why: changed near its end, state: {$altered: [$asked.result.requestState, 0.95]}}
                  - {why: cut short, state: {$without: [$asked.result.requestState, '[^=]{4}=*$']}}
                  - {why: without its last part, state: {$without: [$asked.result.requestState, '\.[^.]*$']}}
                  - {why: with its last part emptied, state: {$without: [$asked.result.requestState, '\b[\w-]{16,}$']}}
                  # Decoders of Base64 stop at the padding, so text behind it would change nothing.
                  - {why: lengthened, state: "${asked.result.requestState}-TAMPERED", after: $asked.result.requestState}
              where: {state: *some, after: {$not: {$regex: =$}}}
              steps:
                - if: {call.subject: *protected}
                  retry: asked
                  params: {requestState: $change.state}
                  about: &tampered ${call.subject}, with the state of round ${round.number} ${change.why},
                  expect: *refused
                  wanted: &a-refusal a refusal, but the request went on
                - if: {call.subject: {$not: *protected}}
                  retry: asked
                  params: {requestState: $change.state}
                  about: *tampered
                  should: *refused
                  wanted: *a-refusal

- id: mrtr/state-other-request
  about: The `requestState` of one tool, prompt or resource is refused by another.
  covers: [basic/patterns/mrtr#server-requirements-basic-workflow/6]
  level: should
  grading: Only a request that refuses the same state once it is changed has shown that it verifies states.
  when: *modern
  untested: *no-state
  steps:
    - for: {call: $calls}
      where: *asks
      steps:
        - for: {source: $calls}
          where: {subject: {$not: $call.subject}, rounds: {$some: {requestState: {$length: {$min: 16}}}}}
          limit: 2
          steps:
            - request: $source.request
              as: issued
              given: {result: {requestState: {$length: {$min: 16}}}}
            - for: *each-round
              limit: 1
              steps:
                - *reach-round
                - retry: asked
                  params: {requestState: {$altered: [$issued.result.requestState, 0.95]}}
                  given: *refused
                - retry: asked
                  params: {requestState: $issued.result.requestState}
                  about: ${call.subject}, with the state that ${source.subject} had issued,
                  expect: *refused
                  wanted: *a-refusal

- id: mrtr/state-other-arguments
  about: A `requestState` is refused once the arguments of its request have changed.
  covers: [basic/patterns/mrtr#server-requirements-basic-workflow/6]
  level: should
  grading: Only declared arguments are changed, and only where the server verifies its states.
  when: *modern
  untested: no request that was tried has both a verified requestState and a text argument; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {works: true, rounds: {$some: {requestState: {$length: {$min: 16}}}}}
      steps:
        - for: {argument: {$merge: [$call.request.params.arguments, $call.item.full]}}
          where: {value: {$regex: "^[a-zA-Z0-9]"}}
          limit: 2
          steps:
            - request:
                method: $call.method
                params:
                  name: $call.subject
                  arguments:
                    $merge: [$call.request.params.arguments, {"${argument.key}": {$altered: [$argument.value, 0]}}]
              as: issued
              given: {result: {requestState: {$length: {$min: 16}}}}
            - for: *each-round
              limit: 1
              steps:
                - *reach-round
                - retry: asked
                  params: {requestState: {$altered: [$asked.result.requestState, 0.95]}}
                  given: *refused
                - retry: asked
                  params: {requestState: $issued.result.requestState}
                  about: ${call.subject}, with a state that was issued for another value of "${argument.key}",
                  expect: *refused
                  wanted: *a-refusal
