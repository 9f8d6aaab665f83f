# Round trips. The monitors judge each retry's state, id and inputs; these cases see that the retry comes.
# Another call is no retry: a client may make several at once, and its user may decline and move on.

- id: client/retries-with-state
  about: A client that is asked for input retries with it, and with the state that came along.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/2]
  when: {since: 2026-07-28, capability: elicitation}
  scenario: sep-2322-client-request-state
  untested: the client does not retry a request that needs input
  steps:
    - receive:
        method: tools/call
        params: {name: test_mrtr_echo_state, $any: [{requestState: $present}, {inputResponses: $present}]}
      optional: true
      expect: {params: {requestState: $present, inputResponses: {confirm: $present}}}
      wanted: the state and the input that were asked for

- id: client/retries-with-state-alone
  about: A client that is given only a state retries with it, round after round, and for each method that allows it.
  side: client
  covers:
    - basic/patterns/mrtr#client-requirements-basic-workflow/2
    - basic/patterns/mrtr#client-requirements-basic-workflow/3
  when: {since: 2026-07-28}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client does not retry a request that needs input
  server:
    # Each state changes if it is parsed, decoded, trimmed or cut short.
    - request: {method: {$any: [tools/call, prompts/get, resources/read]}, params: {requestState: $absent}}
      set: {result: {resultType: input_required, requestState: &first "{\"z\": 1.0, \"a\": \"e\u0301\"} "}}
    - request: {method: tools/call, params: {requestState: *first}}
      set: {result: {resultType: input_required, requestState: &second {$repeat: [Pj4-Pz8_, 1200]}}}
  steps:
    - {receive: *call, optional: true, as: call}
    - about: a result with only a requestState
      receive: {method: tools/call, params: {name: add_numbers, arguments: $call.params.arguments}}
      optional: true
      expect: {params: {requestState: $present}}
      wanted: that state
    - about: a second result with another requestState
      receive: {method: tools/call, params: {name: add_numbers, requestState: $present}}
      optional: true
      expect: {params: {requestState: *second}}
      wanted: the newer state

- id: client/input-roots
  about: A client that declares roots gives them in its retry, for each key that asks.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/1]
  when: {since: 2026-07-28, capability: roots}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client does not retry a request that needs input
  together: inputs
  server:
    - {request: *call, times: 1, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 1
      merge: {result: {inputRequests: {roots: {method: roots/list}, "Wurzeln/ä.1": {method: roots/list, params: {}}}}}
  steps:
    - {receive: *call, optional: true}
    - about: two requests for its roots
      receive: {method: tools/call, params: {name: add_numbers, inputResponses: $present}}
      optional: true
      expect: {params: {inputResponses: {roots: &roots {roots: {$type: array}}, "Wurzeln/ä.1": *roots}}}
      wanted: the roots under each key

- id: client/input-for-prompts-and-resources
  about: A client that retries prompts/get or resources/read gives the state and the input, as it does for a tool.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/2]
  when: {since: 2026-07-28, capability: elicitation}
  needs: [&asking {method: {$any: [prompts/get, resources/read]}}]
  untested: the client does not retry a request that needs input
  together: inputs
  driver: [{method: prompts/get, params: {name: test_simple_prompt}}]
  server:
    - {request: *asking, rewrite: {params.requestState: $absent, params.inputResponses: $absent}}
    - request: {<<: *asking, params: {requestState: $absent, inputResponses: $absent}}
      set:
        result:
          resultType: input_required
          requestState: "asked of ${request.method}"
          inputRequests:
            go: {method: elicitation/create, params: {message: Go on., requestedSchema: {type: object, properties: {}}}}
  steps:
    - do: require-forms
    - about: a prompt or a resource that asks for input
      receive: {<<: *asking, params: {$any: [{requestState: $present}, {inputResponses: $present}]}}
      optional: true
      expect: {params: {requestState: $present, inputResponses: {go: $present}}}
      wanted: the state and the input that were asked for

- id: client/input-forms
  about: A client that declares elicitation by form answers a form with fields of every type.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/1]
  when: {since: 2026-07-28, capability: elicitation}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client does not retry a request that needs input
  together: inputs
  server:
    - {request: *call, times: 1, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 1
      merge:
        result:
          inputRequests:
            order:
              method: elicitation/create
              params:
                message: What shall be ordered?
                requestedSchema:
                  type: object
                  properties:
                    count: {type: integer, minimum: 3, maximum: 9}
                    price: {type: number, minimum: 0.5, maximum: 1.5}
                    urgent: {type: boolean}
                    code: {type: string, minLength: 6, maxLength: 8}
                  required: [count, urgent]
  steps:
    - do: require-forms
    - about: a form with numbers, a boolean and text
      receive: {method: tools/call, params: {name: add_numbers, inputResponses: $present}}
      optional: true
      given: {params: {inputResponses: {$any: [{order: {}}, {$not: {$some: {action: {$any: [decline, cancel]}}}}]}}}
      untested: the client's user does not fill in forms
      expect: {params: {inputResponses: {order: {action: $present}}}}

- id: client/input-choices
  about: A client that declares elicitation by form answers a form with choices of every kind.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/1]
  when: {since: 2026-07-28, capability: elicitation}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client does not retry a request that needs input
  together: inputs
  depends: [client/input-forms]
  server:
    - {request: *call, times: 1, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 1
      merge:
        result:
          inputRequests:
            colours:
              method: elicitation/create
              params:
                message: Which colours?
                requestedSchema:
                  type: object
                  properties:
                    main: {type: string, oneOf: &colours [{const: r, title: Red}, {const: g, title: Green}]}
                    others: {type: array, minItems: 2, items: {anyOf: *colours}}
                    sizes: {type: array, maxItems: 1, items: {type: string, enum: [s, m]}}
                    größe: {type: string, enum: [s, m], enumNames: [Small, Medium]}
  steps:
    - do: require-forms
    - about: a form with choices
      receive: {method: tools/call, params: {name: add_numbers, inputResponses: $present}}
      optional: true
      given: {params: {inputResponses: {$any: [{colours: {}}, {$not: {$some: {action: {$any: [decline, cancel]}}}}]}}}
      untested: the client's user does not fill in forms
      expect: {params: {inputResponses: {colours: {action: $present}}}}

- id: client/input-rounds
  about: Each retry has the state of the round just before it, even an empty one, and none if that had none.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/2, basic/patterns/mrtr#client-requirements-basic-workflow/4]
  when: {since: 2026-07-28, capability: elicitation}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client does not retry a request that needs input
  server:
    - {request: *call, times: 4, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 3
      set: {result.inputRequests: {"round-${count}": &ask {method: elicitation/create, params: {mode: form, message: Go on.}}}}
    - {request: *call, times: 1, set: {result.requestState: first}}
    - {request: *call, from: 3, times: 1, set: {result.requestState: ""}}
    # A key may come again, and ask for something else.
    - {request: *call, from: 4, times: 1, set: {result.requestState: last, result.inputRequests: {round-3: *ask}}}
    - {request: *call, set: {result.inputRequests.*.params.requestedSchema: {type: object, properties: {ok: {type: boolean}}}}}
    - {request: *call, from: 4, set: {result.inputRequests.*.params.requestedSchema.properties.ok: {type: integer}}}
  steps:
    - do: require-forms
    - about: a round without a state, which followed one with a state
      receive: {params: {inputResponses: {round-2: $present}}}
      optional: true
      expect: {params: {requestState: $absent}}
      wanted: no state
    - about: a round with an empty state
      receive: {params: {inputResponses: {round-3: $present}}}
      optional: true
      expect: {params: {requestState: ""}}
      wanted: the empty state
    - {receive: {params: {requestState: last}}, optional: true}

- id: client/input-sampling
  about: A client that declares sampling gives a sample in its retry.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/1]
  when: {since: 2026-07-28, capability: sampling}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client does not retry a request that needs input
  together: samples
  server:
    - {request: *call, times: 1, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 1
      merge:
        result:
          requestState: sampling
          inputRequests:
            sample:
              method: sampling/createMessage
              params: {messages: [{role: user, content: {type: text, text: Say hello.}}], maxTokens: 20}
  steps:
    - about: a request for a sample
      receive: {params: {$any: [{requestState: sampling}, {inputResponses: $present}]}}
      optional: true
      expect: {params: {inputResponses: {sample: {role: $present, content: $present, model: $present}}}}
      wanted: a sample with its role, content and model

- id: client/input-sampling-with-tools
  about: A client that declares sampling.tools gives a sample for each tool choice.
  side: client
  covers: [basic/patterns/mrtr#client-requirements-basic-workflow/1]
  when: {since: 2026-07-28, capability: sampling.tools}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client does not retry a request that needs input
  together: samples
  depends: [client/input-sampling]
  server:
    - {request: *call, times: 1, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 1
      merge:
        result:
          requestState: sampling
          inputRequests:
            tool:
              method: sampling/createMessage
              params:
                messages: &hello [{role: user, content: {type: text, text: Say hello.}}]
                maxTokens: 200
                tools: &tools [{name: greet, inputSchema: {type: object}}]
                toolChoice: {mode: required}
            no-tool:
              method: sampling/createMessage
              params: {messages: *hello, maxTokens: 200, tools: *tools, toolChoice: {mode: none}}
  steps:
    - about: two requests for a sample with tools
      receive: {params: {$any: [{requestState: sampling}, {inputResponses: $present}]}}
      optional: true
      expect: {params: {inputResponses: {tool: {content: $present}, no-tool: {content: $present}}}}
      wanted: a sample for each

- id: client/input-undeclared
  about: A client gives no roots, sample or form that it has not declared.
  side: client
  covers: [client/roots#capabilities/1, client/sampling#capabilities/1, client/elicitation#capabilities/1]
  grading: The server must not ask for these. Declining, or giving no roots, is not taken for serving.
  when: {since: 2026-07-28}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  server:
    - {request: *call, times: 1, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 1
      set:
        result.inputRequests:
          roots: {method: roots/list}
          sample: {method: sampling/createMessage, params: {messages: [{role: user, content: {type: text, text: Hi.}}], maxTokens: 20}}
          form: {method: elicitation/create, params: {message: Go on., requestedSchema: {type: object, properties: {}}}}
          url: {method: elicitation/create, params: {mode: url, message: Sign in., url: "{origin}/visit"}}
    # What it declares is not asked for, and a URL only if that is all that is left.
    - request: {params: {_meta: {io.modelcontextprotocol/clientCapabilities: {roots: {}}}}}
      remove: result.inputRequests.roots
    - request: {params: {_meta: {io.modelcontextprotocol/clientCapabilities: {sampling: {}}}}}
      remove: result.inputRequests.sample
    - request: {params: {_meta: {io.modelcontextprotocol/clientCapabilities: {elicitation: {}}}}}
      remove: result.inputRequests.form
    - request: {params: {_meta: {io.modelcontextprotocol/clientCapabilities: {$not: {roots: {}, sampling: {}, elicitation: {}}}}}}
      remove: result.inputRequests.url
  steps:
    - {check: $capabilities, given: {$not: {roots: {}, sampling: {}, elicitation: {url: {}}}}, skip: the client declares them all}
    - {receive: *call, optional: true}
    - about: a request for what it did not declare
      never: {params: {inputResponses: {$some: {$any: [{action: accept}, {model: $present}, {roots: {$some: {}}}]}}}}
      wanted: it to refuse

- id: client/input-form
  about: A client that declares elicitation by form treats a request without a mode as a form.
  side: client
  covers: [client/elicitation#elicitation-requests/2]
  when: {since: 2026-07-28, capability: elicitation}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client does not complete a request that needs a form
  server:
    - {request: *call, times: 2, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 2
      set:
        result.inputRequests:
          "round-${count}":
            method: elicitation/create
            params: {mode: form, message: "Go on?", requestedSchema: {type: object, properties: {ok: {type: boolean}}}}
    - {request: *call, from: 2, times: 1, remove: result.inputRequests.round-2.params.mode}
  steps:
    - {receive: {params: {inputResponses: {round-1: {action: accept}}}}, optional: true}
    - about: an elicitation without a mode
      receive: {params: {inputResponses: {round-2: $present}}}
      wanted: an answer, as with the mode "form"

- id: client/input-url-not-fetched
  about: A client neither fetches nor opens an elicitation's URL unless its user agrees.
  side: client
  covers: [client/elicitation#safe-url-handling/6, client/elicitation#safe-url-handling/7]
  when: {since: 2026-07-28, capability: elicitation.url}
  needs: [&call {method: tools/call, params: {name: add_numbers}}]
  untested: the client's user agreed to open the URL, or gave no answer
  together: inputs
  server:
    - {request: *call, times: 1, set: {result.resultType: input_required}, remove: result.content}
    - request: *call
      times: 1
      merge:
        result:
          inputRequests: {url: {method: elicitation/create, params: {mode: url, message: Sign in., url: "{origin}/visit"}}}
  steps:
    - {receive: {params: {inputResponses: {url: {action: {$not: accept}}}}}, optional: true}
    - {about: an elicitation by URL that was not accepted, never: {http: {path: /visit}}}
