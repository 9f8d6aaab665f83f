# The official fixtures that 2026-07-28 added. `fixtures.yaml` has the others.

- id: fixtures/one-round
  about: The official fixtures for one round trip ask the user, the model or for roots, and use the answer.
  covers: [fixtures#server]
  when: {since: 2026-07-28}
  steps:
    - for:
        tool:
          - name: test_input_required_result_elicitation
            asks: elicitation/create
            answer: {action: accept, content: {name: Alice}}
            gives: Alice
            wanted: the name that the user gave
          - name: test_input_required_result_sampling
            asks: sampling/createMessage
            answer: {role: assistant, model: mcproof, content: {type: text, text: The capital of France is Paris.}}
            gives: Paris
            wanted: the model's answer
          # Some SDKs count the roots, and others name them.
          - name: test_input_required_result_list_roots
            asks: roots/list
            answer: {roots: [{uri: "file:///test/root"}]}
            gives: '\b1\b|\bone\b|/test/root'
            wanted: the one root, or their number
      steps:
        - {do: require-fixture, with: {name: $tool.name}}
        - do: answer-round
          with:
            request: {method: tools/call, params: {name: $tool.name, arguments: {}}}
            asks: $tool.asks
            answer: $tool.answer
          as: done
        - {do: expect-text, with: {of: $tool.name, result: $done.result, holding: $tool.gives, wanted: $tool.wanted}}
        # The official suite also answers this one without being asked.
        - {if: {tool.gives: Alice}, check: $done.key, about: "the key that ${tool.name} asks under", expect: user_name}

- id: fixtures/prompt-round
  about: The official fixture `test_input_required_result_prompt` asks the user, and then gives its messages.
  covers: [fixtures#server]
  when: {since: 2026-07-28}
  steps:
    - {do: require-fixture, with: {name: test_input_required_result_prompt}}
    - do: answer-round
      with:
        request: {method: prompts/get, params: {name: test_input_required_result_prompt}}
        asks: elicitation/create
        answer: {action: accept, content: {context: Testing}}
      as: done
    - check: $done.result.messages
      about: the messages of test_input_required_result_prompt
      expect: {$length: {$min: 1}}

- id: fixtures/request-state
  about: The official fixtures for `requestState` issue one, and complete when it returns.
  covers: [fixtures#server]
  when: {since: 2026-07-28}
  steps:
    - for:
        tool:
          - {name: test_input_required_result_request_state, asks: [elicitation/create], gives: state-ok}
          - {name: test_input_required_result_tampered_state, asks: []}
          - name: test_input_required_result_multiple_inputs
            asks: [elicitation/create, sampling/createMessage, roots/list]
      steps:
        - {do: require-fixture, with: {name: $tool.name}}
        - request: {method: tools/call, params: {name: $tool.name, arguments: {}}}
          about: ${tool.name}
          as: asked
          wanted: an input_required result with a requestState
          expect: {result: {resultType: input_required, requestState: {$type: string}}}
        - if: {tool.asks: {$length: {$min: 1}}}
          check: $asked.result.inputRequests.*.method
          about: what ${tool.name} asks for
          expect: {$same: $tool.asks}
        - retry: asked
          about: ${tool.name}, with every question answered,
          as: done
          wanted: it to complete
          expect: {result: {resultType: {$not: input_required}, isError: {$not: true}}}
        - if: {tool.gives: $present}
          do: expect-text
          with: {of: $tool.name, result: $done.result, holding: $tool.gives, wanted: $tool.gives}

- id: fixtures/two-rounds
  about: The official fixture `test_input_required_result_multi_round` asks twice, with two states, and completes.
  covers: [fixtures#server]
  when: {since: 2026-07-28}
  steps:
    - {do: require-fixture, with: {name: test_input_required_result_multi_round}}
    - request: {method: tools/call, params: {name: test_input_required_result_multi_round, arguments: {}}}
      about: test_input_required_result_multi_round
      as: first
      wanted: an elicitation with a requestState
      expect:
        result: &round
          resultType: input_required
          inputRequests: {$some: {method: elicitation/create}}
          requestState: {$type: string}
    - retry: first
      about: test_input_required_result_multi_round, with its first round answered,
      as: second
      wanted: a second elicitation, with another requestState
      expect: {result: {$all: [*round, {requestState: {$not: $first.result.requestState}}]}}
    - retry: second
      about: test_input_required_result_multi_round, with both rounds answered,
      wanted: it to complete
      expect: {result: {resultType: {$not: input_required}, isError: {$not: true}}}

- id: fixtures/client-capabilities
  about: The official fixtures for client capabilities ask for what the client declares, or name what it lacks.
  covers: [fixtures#server]
  when: {since: 2026-07-28}
  steps:
    - subject: test_input_required_result_capabilities
      steps:
        - {do: require-fixture, with: {name: test_input_required_result_capabilities}}
        - request: {method: tools/call, params: {name: test_input_required_result_capabilities, arguments: {}}}
          meta: {clientCapabilities: {sampling: {}}}
          about: test_input_required_result_capabilities, from a client with only sampling,
          wanted: it to ask for a sample
          expect: {result: {resultType: input_required, inputRequests: {$some: {method: sampling/createMessage}}}}
    - subject: test_missing_capability
      steps:
        - {do: require-fixture, with: {name: test_missing_capability}}
        - request: &call {method: tools/call, params: {name: test_missing_capability, arguments: {}}}
          meta: {clientCapabilities: {}}
          about: test_missing_capability, from a client without sampling,
          expect: {error: {code: -32021, data: {requiredCapabilities: {sampling: {}}}}}
        - request: *call
          about: test_missing_capability, from a client with sampling,
          expect: {result: {isError: {$not: true}}}

- id: fixtures/streams
  about: The official fixtures that show what a response stream may carry succeed. The monitors judge their streams.
  covers: [fixtures#server]
  when: {since: 2026-07-28}
  steps:
    - {for: {name: [test_streaming_elicitation, test_logging_tool]}, do: call-fixture, with: {name: $name}}

- id: fixtures/list-changes
  about: The official fixtures that change a list cause its notification on a subscription.
  covers: [fixtures#server]
  when: {since: 2026-07-28}
  lock: changes
  untested: the server does not agree to a subscription to the list that its fixture changes
  steps:
    - for: {tool: [{name: test_trigger_tool_change, list: tools}, {name: test_trigger_prompt_change, list: prompts}]}
      ordered: true
      steps:
        - {do: require-fixture, with: {name: $tool.name}}
        - {do: subscribe-to-list, with: {list: $tool.list}, as: subscription}
        - {do: call-fixture, with: {name: $tool.name}}
        - receive: {method: "notifications/${tool.list}/list_changed"}
          from: subscription
          within: 2s
          about: a call of ${tool.name}
