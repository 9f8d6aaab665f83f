# Round trips. The monitors judge each retry's state, id and inputs; these cases see that the retry comes.

- id: client/retries-with-state
  about: A client that is asked for input retries with it, and with the state that came along.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/2]
  when: {since: 2026-07-28, capability: elicitation}
  scenario: sep-2322-client-request-state
  untested: the client does not retry a request that needs input
  steps:
    - {receive: {method: tools/call, params: {name: test_mrtr_echo_state}}, optional: true}
    - receive: {method: tools/call, params: {name: test_mrtr_echo_state}}
      optional: true
      expect: {params: {requestState: $present, inputResponses: {confirm: $present}}}

- id: client/retries-with-state-alone
  about: A client that is given only a state retries with it, round after round.
  side: client
  covers:
    - basic/patterns/mrtr#client-requirements-basic-workflow/2
    - basic/patterns/mrtr#client-requirements-basic-workflow/3
  when: {since: 2026-07-28}
  needs: [{method: tools/call}]
  untested: the client does not retry a request that needs input
  server:
    - request: {method: tools/call}
      times: 2
      set: {result.resultType: input_required, result.requestState: "round ${count}"}
      remove: result.content
  steps:
    - {receive: {method: tools/call}, optional: true}
    - {receive: {method: tools/call}, optional: true, expect: {params: {requestState: round 1}}}
    - {receive: {method: tools/call}, optional: true, expect: {params: {requestState: round 2}}}

- id: client/input-roots
  about: A client that declares roots gives them in its retry.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/1]
  when: {since: 2026-07-28, capability: roots}
  needs: [{method: tools/call}]
  untested: the client does not retry a request that needs input
  server:
    - request: {method: tools/call}
      times: 1
      set: {result.resultType: input_required, result.inputRequests: {ask: {method: roots/list}}}
      remove: result.content
  steps:
    - {receive: {method: tools/call}, optional: true}
    - receive: {method: tools/call}
      optional: true
      expect: {params: {inputResponses: {ask: {roots: {$type: array}}}}}

- id: client/input-sampling
  about: A client that declares sampling gives a sample in its retry.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/1]
  when: {since: 2026-07-28, capability: sampling}
  needs: [{method: tools/call}]
  untested: the client does not retry a request that needs input
  server:
    - request: {method: tools/call}
      times: 1
      set:
        result.resultType: input_required
        result.inputRequests:
          ask:
            method: sampling/createMessage
            params: {messages: [{role: user, content: {type: text, text: Say hello.}}], maxTokens: 20}
      remove: result.content
  steps:
    - {receive: {method: tools/call}, optional: true}
    - receive: {method: tools/call}
      optional: true
      expect: {params: {inputResponses: {ask: {role: $present, content: $present, model: $present}}}}

- id: client/input-sampling-with-tools
  about: A client that declares sampling.tools gives a sample for each tool choice.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/1]
  when: {since: 2026-07-28, capability: sampling.tools}
  needs: [{method: tools/call}]
  untested: the client does not retry a request that needs input
  server:
    - request: {method: tools/call}
      times: 1
      set:
        result.resultType: input_required
        result.inputRequests:
          ask:
            method: sampling/createMessage
            params:
              messages: &hello [{role: user, content: {type: text, text: Say hello.}}]
              maxTokens: 200
              tools: &tools [{name: greet, inputSchema: {type: object}}]
              toolChoice: {mode: required}
          none:
            method: sampling/createMessage
            params: {messages: *hello, maxTokens: 200, tools: *tools, toolChoice: {mode: none}}
      remove: result.content
  steps:
    - {receive: {method: tools/call}, optional: true}
    - receive: {method: tools/call}
      optional: true
      expect: {params: {inputResponses: {ask: {role: $present, content: $present, model: $present}}}}

- id: client/input-form
  about: A client that declares elicitation by form treats a request without a mode as a form.
  side: client
  covers: [client/elicitation#capabilities/2, client/elicitation#elicitation-requests/2]
  when: {since: 2026-07-28, capability: elicitation}
  untested: the client does not complete a request that needs a form
  server: [{request: {params: {arguments: {message: Without}}}, remove: result.inputRequests.user.params.mode}]
  steps:
    - {request: {method: tools/call, params: {name: test_input_required_result_elicitation}}, given: {result: $present}}
    - about: an elicitation without a mode
      request: {method: tools/call, params: {name: test_elicitation, arguments: {message: Without}}}
      expect: {result: $present}
      wanted: a result, as with the mode "form"

- id: client/input-url-not-fetched
  about: A client neither fetches nor opens an elicitation's URL unless its user agrees.
  side: client
  covers: [client/elicitation#safe-url-handling/6, client/elicitation#safe-url-handling/7]
  when: {since: 2026-07-28, capability: elicitation.url}
  needs: [{method: tools/call}]
  untested: the client's user agreed to open the URL, or gave no answer
  server:
    - request: {method: tools/call}
      times: 1
      set:
        result.resultType: input_required
        result.inputRequests:
          ask: {method: elicitation/create, params: {mode: url, message: Sign in., url: "{origin}/visit"}}
      remove: result.content
  steps:
    - {receive: {params: {inputResponses: {ask: {action: {$not: accept}}}}}, optional: true}
    - {about: an elicitation by URL that was not accepted, never: {http: {path: /visit}}}
