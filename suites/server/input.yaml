# Clients that lack a capability or a mode. The monitors judge what the server then asks for; these cases provoke it,
# and judge how it refuses.

- id: input/capability-missing
  about: A request that cannot do without a client capability gets error -32021.
  covers: [basic/index#_meta/11, client/roots#implementation-guidelines/5]
  grading: A server may fall back to a plain result. A tool error may be such a fallback too, and warns.
  when: &modern {since: 2026-07-28}
  untested: &nothing-asks no tool, prompt or resource that was tried asks for input; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: &needy {works: true, $any: [{asks: &some {$length: {$min: 1}}}, {subject: test_missing_capability}]}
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
              wanted: error -32021, or a result that does without
            - if: {call.subject: test_missing_capability, client.declares.sampling: $absent, reply.result.inputRequests: $absent}
              check: $reply.error.code
              about: the error code of test_missing_capability for a client without sampling
              expect: -32021

- id: input/capabilities-all-named
  about: A client that declares what error -32021 names is not refused again in the same round.
  covers: [basic/index#_meta/11]
  level: should
  grading: The error must list what is missing, but a server may learn of a need only when it has met another.
  when: *modern
  untested: no request that was tried gets error -32021 from a client without capabilities; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: *needy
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
  when: *modern
  untested: *nothing-asks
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
  when: *modern
  untested: *nothing-asks
  steps:
    # Only a connection of its own is sure to carry both requests. On stdio there is no other.
    - for: {call: $calls}
      where: {asks: *some, works: true}
      limit: 1
      steps:
        - {if: {transport: http}, connect: {open: false}}
        - request: $call.request
          meta: {clientCapabilities: {}}
        - request: $call.request
          about: ${call.subject}, from a capable client after a request that declared nothing,
          expect: {error: {$not: {code: -32021}}}
          wanted: it to be served
        - request: $call.request
          meta: {clientCapabilities: {}}
    - for: {call: $calls}
      where: {rounds: {$length: {$min: 2}}}
      steps:
        - request: $call.request
          as: first
          given: {result: {resultType: input_required}}
        - retry: first
          meta: {clientCapabilities: {}}

# Before 2026-07-28 a server sends requests of its own, and capabilities last for the session.

- id: input/session-lacks-capability
  about: A request that would ask the client is still answered in a session that lacks the capability or the mode.
  covers: [2025-11-25:basic/lifecycle#operation/2, 2025-11-25:client/roots#implementation-guidelines/5]
  level: should
  grading: Any answer will do. Silence warns, since a tool may take its time.
  when: &legacy {until: 2025-11-25}
  run: spare
  untested: *nothing-asks
  steps:
    # Outside HTTP, `requests` is also true of slow calls that merely ran beside one that asked.
    - for: {call: $calls}
      where: &may-ask
        $any:
          - {requests: true, progress: false}
          - subject: {$regex: ^test_(sampling|elicitation|input_required_result_|missing_capability)}
      request: $call.request
    - for: {one: $calls}
      where: *may-ask
      limit: 1
      when: {since: 2025-11-25}
      steps:
        - connect: {capabilities: {sampling: {}, elicitation: {url: {}}}}
        - for: {call: $calls}
          where: *may-ask
          request: $call.request
          respond: {}
          optional: true
          about: ${call.subject}, from a client with neither forms nor roots,
          expect: {silent: false}

- id: input/plain-session
  about: A server carries on when the roots change, and takes an `elicitation` that names no mode for forms.
  covers: [2025-11-25:client/roots#implementation-guidelines/6, schema#ClientCapabilities]
  level: should
  when: *legacy
  untested: *nothing-asks
  steps:
    - for: {one: $calls}
      where: *may-ask
      limit: 1
      steps:
        - connect: {open: false, capabilities: {roots: {listChanged: true}, elicitation: {}}}
        - request: {method: initialize}
          given: {result: {}}
        # These tempt the server to ask too early. It may hold them back instead, so they are not waited for.
        - for: {call: $calls}
          where: *may-ask
          steps:
            - {request: $call.request, background: true, as: early}
            - {receive: {id: $present}, from: early, within: 500ms, optional: true}
        - notify: {method: notifications/initialized}
        - notify: {method: notifications/roots/list_changed}
        - request: {method: ping}
          about: ping after notifications/roots/list_changed
          expect: {result: {}}
        - for: {call: $calls}
          where: *may-ask
          steps:
            - {request: $call.request, as: reply}
            - if: {call.subject: test_elicitation, call.works: true}
              check: $reply.result
              about: the result of test_elicitation, for a client whose elicitation capability names no mode,
              expect: {isError: {$not: true}}

- id: input/answers-handled
  about: A server copes with any answer to its requests, and does not take a malformed one for good.
  covers:
    - 2025-11-25:client/elicitation#form-mode-security/3
    - 2025-11-25:client/sampling#security-considerations/2
    - 2025-11-25:client/roots#security-considerations/5
    - 2025-11-25:basic/utilities/tasks#capability-negotiation/1
  level: should
  grading: >-
    An empty result counts as taken if the request succeeds with it but fails after an error. An empty form counts as
    taken if the request ends as with a full one, and otherwise than after a decline. Silence only warns.
  when: *legacy
  untested: *nothing-asks
  steps:
    - for: {one: $calls}
      where: *may-ask
      limit: 1
      steps:
        - connect: {}
        - for: {call: $calls}
          where: *may-ask
          steps:
            - request: $call.request
              respond: {}
              as: usual
              given: {requests: {$some: {method: {$not: ping}}}, result: {isError: {$not: true}}}
              should: {requests: {$each: {params: {$not: {task: $present}}}}}
              wanted: no task from a client that declared none
            - request: $call.request
              respond: {"${usual.requests.0.method}": {error: {code: -1, message: Rejected}}}
              optional: true
              as: rejected
              about: ${call.subject}, whose ${usual.requests.0.method} got an error,
              expect: {silent: false}
            - request: $call.request
              respond: {"${usual.requests.0.method}": {result: {}}}
              optional: true
              about: ${call.subject}, whose ${usual.requests.0.method} got an empty result,
              as: emptied
              expect: {silent: false}
            - if: {rejected: &failure {$any: [{error: {}}, {result: {isError: true}}]}}
              check: {error: $emptied.error, result: {isError: $emptied.result.isError}}
              about: the outcome of ${call.subject}, whose ${usual.requests.0.method} got an empty result,
              should: *failure
              wanted: a failure, as after an error
            - if: {usual.requests: {$some: {method: roots/list}}}
              request: $call.request
              respond: {roots/list: {result: {roots: []}}}
              optional: true
              about: ${call.subject}, given an empty list of roots,
              expect: {silent: false, error: {$not: {code: -32603}}}
              wanted: anything but an internal error
            - if: {usual.requests: {$some: {method: elicitation/create}}}
              steps:
                - request: $call.request
                  respond: {elicitation/create: {result: {action: cancel}}}
                  optional: true
                  about: ${call.subject}, whose elicitation was cancelled,
                  expect: {silent: false}
                - request: $call.request
                  respond: {elicitation/create: {result: {action: decline}}}
                  optional: true
                  as: declined
                  about: ${call.subject}, whose elicitation was declined,
                  expect: {silent: false}
                - if:
                    usual.requests.0.params.requestedSchema.required: *some
                    declined.result: {$not: {$equals: $usual.result}}
                  request: $call.request
                  respond: {elicitation/create: {result: {action: accept, content: {}}}}
                  optional: true
                  about: ${call.subject}, with its form accepted without a required field,
                  expect: {silent: false, result: {$not: {$equals: $usual.result}}}
                  wanted: another outcome than for a form that was filled in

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
      expect: {error: {data: {elicitations: *some}}}
