# Faults in the official fixtures. Most leave the traffic legal, so only the fixture's description shows them.

- name: fixtures/tool-content
  about: Has an image tool that returns text.
  request: {params: {name: test_image_content}}
  set: {result.content: [{type: text, text: A picture}]}

- name: fixtures/image-encoded-twice
  about: Encodes the Base64 of its images again.
  proves: [fixtures/tool-content, fixtures/resources, fixtures/prompts]
  edit: {'"(data|blob)":"iVBOR[^"]*"': '"${1}":"aVZCT1J3MEtHZ28="'}

- name: fixtures/tool-error
  about: Leaves `isError` out of its results.
  request: {method: tools/call}
  remove: result.isError

- name: fixtures/progress
  about: Reports progress without its total.
  message: {method: notifications/progress}
  remove: params.total

- name: fixtures/logging
  about: Sends only its first two log messages.
  message: {method: notifications/message}
  from: 3
  drop: true

- name: fixtures/sampling
  about: Asks the model without the prompt that it was given.
  message: {method: sampling/createMessage}
  set: {params.messages.0.content.text: Say anything}

- name: fixtures/elicitation
  about: Says whether its form was accepted, but not what was entered.
  request: {method: tools/call}
  edit: {'"text":"[^"]*accept.*"\}\]': '"text":"Accepted"}]'}

- name: fixtures/elicitation-schemas
  about: Loses the defaults of its forms.
  message: {method: elicitation/create}
  remove: params.requestedSchema.properties.*.default

- name: fixtures/reconnection
  about: Answers each call with a tool error, also one whose stream it has closed.
  request: {method: tools/call}
  merge: {result: {isError: true}}

- name: fixtures/schema-keywords
  about: Loses the conditions of its input schemas.
  request: {method: tools/list}
  remove: [result.tools.*.inputSchema.if, result.tools.*.inputSchema.then, result.tools.*.inputSchema.else]

- name: fixtures/resources
  about: Gives the same text for every resource.
  request: {method: resources/read}
  set: {result.contents: [{uri: $request.params.uri, mimeType: text/plain, text: The same}]}

- name: fixtures/subscription
  about: Refuses to end a subscription.
  request: {method: resources/unsubscribe}
  answer: {error: {code: -32603, message: It cannot be ended}}

- name: fixtures/prompts
  about: Does not fill in the arguments of a prompt.
  request: {params: {name: {$regex: arguments}}}
  set: {result.messages.0.content.text: "Prompt with arguments: {arg1}, {arg2}"}

- name: fixtures/one-round
  about: Does not use the answer that it asked for.
  request: {method: tools/call, params: {inputResponses: $present}}
  set: {result.content: [{type: text, text: Thank you}]}

- name: fixtures/prompt-round
  about: Gives a prompt no messages once its question is answered.
  request: {method: prompts/get, params: {inputResponses: $present}}
  set: {result.messages: []}

- name: fixtures/request-state
  about: Asks for input without a state.
  proves: [fixtures/request-state, fixtures/two-rounds]
  message: {result: {resultType: input_required}}
  remove: result.requestState

- name: fixtures/client-capabilities
  about: Serves a client that lacks the capability that a tool needs.
  request: {params: {name: test_missing_capability}}
  answer: {result: {resultType: complete, content: []}}

- name: fixtures/streams
  about: Has a logging tool that fails.
  request: {params: {name: test_logging_tool}}
  merge: {result: {isError: true}}

- name: fixtures/list-changes
  about: Announces no change of its prompts.
  message: {method: notifications/prompts/list_changed}
  drop: true
