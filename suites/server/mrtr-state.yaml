# A `requestState` that comes back changed, or on another request than the one that it was issued for.

- id: mrtr/state-tampered
  about: A `requestState` that was changed is refused, in every round.
  covers:
    - basic/patterns/mrtr#server-requirements-basic-workflow/3
    - basic/patterns/mrtr#server-requirements-basic-workflow/4
    - basic/patterns/mrtr#server-requirements-basic-workflow/5
  grading: >-
    A state needs no protection if changing it can only make the request fail. So a state that the server ignores is
    not judged, and one that it reads only warns, except in the official fixture that promises protection.
  when: {since: 2026-07-28}
  untested: no request that was tried has a requestState that matters; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true, result: {requestState: {$type: string}}}
      steps:
        - {do: reach-round, with: {round: $round}, as: asked}
        - if: {round.subject: &unprotected {$not: test_input_required_result_tampered_state}}
          steps:
            - {retry: asked, params: {requestState: mcproof-made-up}, as: invented}
            - {retry: asked, params: {requestState: $absent}, as: omitted}
            - check: [$invented, $omitted]
              given:
                $some: &refused
                  $any:
                    - error: {}
                    - result: {isError: true}
                    - result: {resultType: input_required, inputRequests: {$not: {$like: $asked.further}}}
        - for: {state: {$tampered: $asked.result.requestState}}
          retry: asked
          params: {requestState: $state.text}
          about: ${round.subject}, with the state of round ${round.number} ${state.why},
          expect: {$any: [*refused, {sent: {params: {name: *unprotected}}}]}
          should: *refused
          wanted: a refusal, but the request went on

- id: mrtr/state-damaged
  about: A `requestState` that decodes, but holds a wrong value, causes no internal error.
  covers: [basic/patterns/mrtr#server-requirements-basic-workflow/3]
  level: should
  when: {since: 2026-07-28}
  untested: no request that was tried has a requestState that can be read; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true, result: {requestState: {$type: string}}}
      limit: 2
      steps:
        - {do: reach-round, with: {round: $round}, as: asked}
        - {retry: asked, params: {requestState: mcproof-made-up}, given: &handled {error: {$not: {code: -32603}}}}
        - for: {state: {$damaged: $asked.result.requestState}}
          limit: 14
          retry: asked
          params: {requestState: $state.text}
          about: ${round.subject}, with a requestState that decodes, but holds ${state.why},
          wanted: a refusal that blames the request, such as -32602
          expect: *handled

- id: mrtr/state-other-request
  about: The `requestState` of one tool, prompt or resource is refused by another.
  covers: [basic/patterns/mrtr#server-requirements-basic-workflow/6]
  level: should
  grading: A request is judged only if it refuses an altered state, which shows that it verifies them.
  when: {since: 2026-07-28}
  untested: no request that was tried has a requestState that matters; allow more tools with --call
  steps:
    - for: {round: $rounds}
      where: {works: true, number: 1}
      steps:
        - for: {source: $calls}
          where: {subject: {$not: $round.subject}, rounds: {$some: {requestState: {$length: {$min: 16}}}}}
          limit: 2
          steps:
            - {request: $source.request, as: issued, given: {result: {requestState: {$length: {$min: 16}}}}}
            - {do: reach-round, with: {round: $round}, as: asked}
            - retry: asked
              params: {requestState: {$altered: [$issued.result.requestState, 0.95]}}
              given: &refused
                $any:
                  - error: {}
                  - result: {isError: true}
                  - result: {resultType: input_required, inputRequests: {$not: {$like: $asked.further}}}
            - retry: asked
              params: {requestState: $issued.result.requestState}
              about: ${round.subject}, with the state that ${source.subject} had issued,
              expect: *refused
              wanted: a refusal, but the request went on

- id: mrtr/state-other-arguments
  about: A `requestState` is refused once the arguments of its request have changed.
  covers: [basic/patterns/mrtr#server-requirements-basic-workflow/6]
  level: should
  grading: Only declared arguments are changed, and only where the server verifies its states.
  when: {since: 2026-07-28}
  untested: no request that was tried has both a verified requestState and a text argument; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {works: true, rounds: {$some: {requestState: {$length: {$min: 16}}}}}
      steps:
        - {pick: $rounds, where: {subject: $call.subject, method: $call.method}, as: round}
        - for: {argument: {$merge: [$call.request.params.arguments, $call.item.full]}}
          where: {value: {$regex: "^[a-zA-Z0-9]"}}
          limit: 2
          steps:
            - {check: {"${argument.key}": {$altered: [$argument.value, 0]}}, as: changed}
            - request: {$merge: [$call.request, {params: {arguments: $changed}}]}
              as: issued
              given: {result: {requestState: {$length: {$min: 16}}}}
            - {do: reach-round, with: {round: $round}, as: asked}
            - retry: asked
              params: {requestState: {$altered: [$asked.result.requestState, 0.95]}}
              given: &refused
                $any:
                  - error: {}
                  - result: {isError: true}
                  - result: {resultType: input_required, inputRequests: {$not: {$like: $asked.further}}}
            - retry: asked
              params: {requestState: $issued.result.requestState}
              about: ${call.subject}, with a state that was issued for another value of "${argument.key}",
              expect: *refused
              wanted: a refusal, but the request went on
