# Clients that lack a capability or a mode. The monitors judge what the server then asks for; these cases provoke it,
# and judge how it refuses.

- id: input/capability-missing
  about: A request that cannot do without a client capability gets error -32021.
  covers: [basic/index#_meta/11, client/roots#implementation-guidelines/5]
  grading: A server may fall back to a plain result. A tool error may be such a fallback too, and warns.
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {works: true, $any: [{asks: {$length: {$min: 1}}}, {subject: test_missing_capability}]}
      steps:
        - for:
            client:
              - {has: no capability, declares: {}}
              - {has: only plain sampling, declares: {sampling: {}}}
              - {has: only plain elicitation, declares: {elicitation: {}}}
              - {has: only roots, declares: {roots: {}}}
              - {has: no sampling, declares: {elicitation: {form: {}}, roots: {}}}
              - {has: no elicitation, declares: {sampling: {tools: {}}, roots: {}}}
              - {has: no roots, declares: {sampling: {context: {}}, elicitation: {form: {}, url: {}}}}
              - {has: no forms, declares: {sampling: {}, elicitation: {url: {}}, roots: {}}}
          steps:
            - request: $call.request
              meta: {clientCapabilities: $client.declares}
              input: accept
              as: reply
              about: ${call.subject}, from a client with ${client.has},
              expect: {$any: [{result: {}}, {error: {code: {$any: [-32021, {$not: {$min: -32768, $max: -32000}}]}}}]}
              should: {result: {$not: {isError: true}}}
              wanted: error -32021, or a result that does not need the capability
            - if: {call.subject: test_missing_capability, client.declares.sampling: $absent,
                reply.result.inputRequests: $absent}
              check: $reply.error.code
              about: the error code of test_missing_capability for a client without sampling
              expect: -32021

- id: input/capabilities-all-named
  about: A client that declares what error -32021 names is not refused again in the same round.
  covers: [basic/index#_meta/11]
  level: should
  grading: The error must list what is missing, but a server may find that it needs one only after using another.
  when: {since: 2026-07-28}
  untested: no request that was tried gets error -32021 from a client without capabilities; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {works: true, $any: [{asks: {$length: {$min: 1}}}, {subject: test_missing_capability}]}
      steps:
        - request: $call.request
          meta: {clientCapabilities: {}}
          as: refusal
          given: {error: {code: -32021, data: {requiredCapabilities: {$type: object, $length: {$min: 1}}}}}
        - request: $call.request
          meta: {clientCapabilities: $refusal.error.data.requiredCapabilities}
          about: ${call.subject}, from a client that declares all that error -32021 had named,
          expect: {error: {$not: {code: -32021}}}
          wanted: it to be served

- id: input/plain-elicitation-means-forms
  about: An `elicitation` capability that names no mode counts as one for forms.
  covers: [basic/index#_meta/11, schema#ClientCapabilities]
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {asks: {$some: elicitation/create}}
      limit: 4
      steps:
        - request: $call.request
          meta: {clientCapabilities: {elicitation: {form: {}}, sampling: {}, roots: {}}}
          given: {result: {inputRequests: {$some: {method: elicitation/create}}}}
        - request: $call.request
          meta: {clientCapabilities: {elicitation: {}, sampling: {}, roots: {}}}
          about: ${call.subject}, from a client whose elicitation capability names no mode,
          expect: {error: {$not: {code: -32021}}}
          wanted: the form that a client with form mode gets

- id: input/capabilities-per-request
  about: The capabilities of one request do not carry over to the next, not even to its own retry.
  covers: [basic/index#statelessness/1]
  when: {since: 2026-07-28}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {asks: {$length: {$min: 1}}, works: true}
      limit: 1
      steps:
        # On HTTP, only a new connection is sure to carry all three requests.
        - {when: {transport: http}, connect: {open: false}}
        - {request: $call.request, meta: {clientCapabilities: {}}}
        - request: $call.request
          about: ${call.subject}, from a capable client after a request that declared nothing,
          expect: {error: {$not: {code: -32021}}}
          wanted: it to be served
        - {request: $call.request, meta: {clientCapabilities: {}}}
    - for: {call: $calls}
      where: {rounds: {$length: {$min: 2}}}
      steps:
        - {request: $call.request, as: first, given: {result: {resultType: input_required}}}
        - {retry: first, meta: {clientCapabilities: {}}}

# Before 2026-07-28 a server sends requests of its own, and capabilities last for the session.

- id: input/session-lacks-capability
  about: A request that would ask the client is still answered in a session that lacks the capability or the mode.
  covers: [2025-11-25:basic/lifecycle#operation/2, 2025-11-25:client/roots#implementation-guidelines/5]
  level: should
  grading: Any answer will do. Silence warns, since a tool may take its time.
  when: {until: 2025-11-25}
  run: spare
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - {for: {call: $asking}, request: $call.request}
    - when: {since: 2025-11-25}
      if: {asking.0: $present}
      steps:
        - connect: {capabilities: {sampling: {}, elicitation: {url: {}}}}
        - for: {call: $asking}
          request: $call.request
          respond: {}
          optional: true
          about: ${call.subject}, from a client with neither forms nor roots,
          expect: {silent: false}

- id: input/plain-session
  about: A server still answers after the roots change, and reads an `elicitation` capability without a mode as forms.
  covers: [2025-11-25:client/roots#implementation-guidelines/6, schema#ClientCapabilities]
  level: should
  when: {until: 2025-11-25}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - {check: $asking, given: {$not: []}}
    - connect: {open: false, capabilities: {roots: {listChanged: true}, elicitation: {}}}
    - {request: {method: initialize}, given: {result: {}}}
    # The monitors report a server that asks before `initialized`. It may delay these calls, so none is waited for.
    - for: {call: $asking}
      steps:
        - {request: $call.request, background: true, as: early}
        - {receive: {id: $present}, from: early, within: 500ms, optional: true}
    - notify: {method: notifications/initialized}
    - notify: {method: notifications/roots/list_changed}
    - {request: {method: $ping}, about: "${ping} after notifications/roots/list_changed", expect: {result: {}}}
    - for: {call: $asking}
      steps:
        - {request: $call.request, as: reply}
        - if: {call.subject: test_elicitation, call.works: true}
          check: $reply.result
          about: the result of test_elicitation, for a client whose elicitation capability names no mode,
          expect: {isError: {$not: true}}

- id: input/answers-handled
  about: A server handles any answer to its requests, and does not accept a malformed one.
  covers: [2025-11-25:client/elicitation#form-mode-security/3, 2025-11-25:client/sampling#security-considerations/2,
    2025-11-25:client/roots#security-considerations/5, 2025-11-25:basic/utilities/tasks#capability-negotiation/1]
  level: should
  grading: An empty answer counts as accepted if the call ends as it does after a good one, and not as after a refusal.
  when: {until: 2025-11-25}
  untested: no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - {check: $asking, given: {$not: []}}
    - connect: {}
    - for: {call: $asking}
      steps:
        - {request: $call.request, respond: {}, as: usual, given: {result: {isError: {$not: true}}}}
        - {check: $usual.requests, given: {$some: {method: {$not: ping}}}}
        - check: $usual.requests.*.params.task
          about: the list of tasks that ${call.subject} asked for, from a client that declared none,
          should: []
        - {do: respond, with: {call: $usual, to: $usual.requests.0.method, error: {code: -1, message: No}}, as: refused}
        - {do: respond, with: {call: $usual, to: $usual.requests.0.method, result: {}}, as: empty}
        - if: {refused: &failure {$any: [{error: {}}, {result: {isError: true}}]}}
          check: {error: $empty.error, result: {isError: $empty.result.isError}}
          about: the outcome of ${call.subject}, whose ${usual.requests.0.method} got an empty result,
          should: *failure
          wanted: a failure, as after an error
        - {do: respond, with: {call: $usual, to: roots/list, result: {roots: []}}, as: rootless}
        - {check: $rootless.error.code, about: "the error of ${call.subject} without roots", expect: {$not: -32603}}
        - {do: respond, with: {call: $usual, to: elicitation/create, result: {action: cancel}}}
        - {do: respond, with: {call: $usual, to: elicitation/create, result: {action: decline}}, as: declined}
        - {do: respond, with: {call: $usual, to: elicitation/create, result: {action: accept, content: {}}}, as: blank}
        - check: $blank.result
          expect: &differs {$not: {$like: $usual.result}}
          if: {usual.requests.0.params.requestedSchema.required.0: $present, declined.result: *differs}
          about: the result of ${call.subject}, with its form accepted without a required field,
          wanted: another result than for a form that was filled in

- id: input/url-error-has-cause
  about: Error -32042 names at least one elicitation to complete.
  covers: [client/elicitation#url-elicitation-required-error/1, client/elicitation#url-elicitation-required-error/2]
  when: {since: 2025-11-25, until: 2025-11-25}
  steps:
    - for: {call: $calls}
      where: {error: {code: -32042, data: {elicitations: {$type: array}}}}
      skip: no request that was tried gets error -32042
      request: $call.request
      about: ${call.subject}, which got error -32042,
      given: {error: {code: -32042}}
      expect: {error: {data: {elicitations: {$length: {$min: 1}}}}}
