# The fixtures of the official conformance suite, by which an SDK shows that a feature works. Each one that is listed
# is held to the shape that the suite describes. The SDKs word their texts differently, so no text is compared whole.

- id: fixtures/tool-content
  about: The official fixtures for text, images, sounds and embedded resources return content of those types.
  covers: [fixtures#server]
  steps:
    - subject: test_simple_text
      steps:
        - {do: call-fixture, with: {name: test_simple_text}, as: call}
        - {do: expect-text, with: {of: test_simple_text, result: $call.result, holding: '\S', wanted: some text}}
    - subject: test_image_content
      steps:
        - {do: call-fixture, with: {name: test_image_content}, as: call}
        - {do: expect-image, with: {of: test_image_content, blocks: $call.result.content}}
    - subject: test_audio_content
      when: {since: 2025-03-26}
      steps:
        - {do: call-fixture, with: {name: test_audio_content}, as: call}
        - {check: $call.result.content.*.type, about: the content of test_audio_content, expect: {$some: audio}}
        - pick: $call.result.content
          where: {type: audio}
          about: the sound of test_audio_content
          expect: {mimeType: audio/wav, data: {$regex: ^UklGR}} # "RIFF" in Base64
    - subject: test_embedded_resource
      when: {capability: resources}
      steps:
        - {do: call-fixture, with: {name: test_embedded_resource}, as: call}
        - {do: expect-embedded, with: {of: test_embedded_resource, blocks: $call.result.content}}
    - subject: test_multiple_content_types
      steps:
        - {do: call-fixture, with: {name: test_multiple_content_types}, as: call}
        - do: expect-text
          with: {of: test_multiple_content_types, result: $call.result, holding: '\S', wanted: some text}
        - {do: expect-image, with: {of: test_multiple_content_types, blocks: $call.result.content}}
        - {when: {capability: resources}, do: expect-embedded, with: {of: test_multiple_content_types, blocks: $call.result.content}}

- id: fixtures/tool-error
  about: The official fixture `test_error_handling` returns a tool error with a text.
  covers: [fixtures#server]
  steps:
    - {do: require-fixture, with: {name: test_error_handling}}
    - request: {method: tools/call, params: {name: test_error_handling, arguments: {}}}
      about: test_error_handling
      as: call
      expect: {result: {isError: true}}
    - {do: expect-text, with: {of: test_error_handling, result: $call.result, holding: '\S', wanted: some text}}

- id: fixtures/progress
  about: The official fixture `test_tool_with_progress` reports progress three times, out of a total, and succeeds.
  covers: [fixtures#server]
  untested: the server reports no progress at all, as it may; --require makes that a failure
  steps:
    - {do: call-fixture, with: {name: test_tool_with_progress, meta: {progressToken: fixture-progress}}}
    - receive: &progress {method: notifications/progress, params: {progressToken: fixture-progress}}
      within: 2s
      given: {message: $present}
    - {receive: *progress, within: 2s, about: the first progress of test_tool_with_progress}
    - {receive: *progress, within: 2s, about: the second progress of test_tool_with_progress, as: last}
    - {check: $last.message.params, about: the progress of test_tool_with_progress, expect: {total: {$type: number}}}

- id: fixtures/logging
  about: The official fixture `test_tool_with_logging` logs three times at the level `info`, and succeeds.
  covers: [fixtures#server]
  when: {until: 2025-11-25}
  untested: the server logs nothing at all, as it may; --require makes that a failure
  steps:
    - {do: require-fixture, with: {name: test_tool_with_logging}}
    # Nothing ties a log message to its call, so no other call may be on the connection.
    - connect: {}
    - when: {capability: logging}
      request: {method: logging/setLevel, params: {level: debug}}
      expect: {result: {}}
    # Some SDKs log the new level.
    - {receive: &log {method: notifications/message, params: {level: info}}, within: 100ms, optional: true}
    - {do: call-fixture, with: {name: test_tool_with_logging}}
    - {receive: *log, within: 2s, given: {message: $present}}
    - {receive: *log, within: 2s, about: the first log message of test_tool_with_logging}
    - {receive: *log, within: 2s, about: the second log message of test_tool_with_logging}

- id: fixtures/sampling
  about: The official fixture `test_sampling` gives its prompt to the client's model, and returns what that says.
  covers: [fixtures#server]
  when: {until: 2025-11-25}
  steps:
    - {do: require-fixture, with: {name: test_sampling}}
    # Nothing ties a server's request to its call, so no other call may be on the connection.
    - do: connect-to-be-asked
    - do: call-asking-fixture
      with:
        name: test_sampling
        arguments: {prompt: Name a river}
        asks: sampling/createMessage
        answer: {role: assistant, model: mcproof, content: {type: text, text: The Danube}}
      as: call
    - check: $call.question.messages
      about: the messages that test_sampling has for the model
      wanted: its prompt, as the user's
      expect:
        $some: {role: user, content: {$any: [&prompt {text: {$regex: Name a river}}, {$some: *prompt}]}}
    - {do: expect-text, with: {of: test_sampling, result: $call.result, holding: The Danube, wanted: the model's answer}}

- id: fixtures/elicitation
  about: The official fixture `test_elicitation` shows its message with a form, and returns what the user entered.
  covers: [fixtures#server]
  when: {since: 2025-06-18, until: 2025-11-25}
  steps:
    - {do: require-fixture, with: {name: test_elicitation}}
    - do: connect-to-be-asked
    - {do: call-eliciting-fixture, with: {name: test_elicitation, arguments: {message: Who are you}}, as: call}
    - check: $call.question
      about: the elicitation of test_elicitation
      expect: {message: {$regex: Who are you}, requestedSchema: {properties: {$some: {type: string}}}}
    # The SDKs name the fields differently.
    - {pick: $call.question.requestedSchema.properties, where: {value: {type: string}}, as: field}
    - check: {$merge: [{$example: $call.question.requestedSchema}, {"${field.key}": mallard@example.com}]}
      as: content
    - do: call-asking-fixture
      with:
        name: test_elicitation
        arguments: {message: Who are you}
        asks: elicitation/create
        answer: {action: accept, content: $content}
      as: filled
    - do: expect-text
      with: {of: test_elicitation, result: $filled.result, holding: mallard, wanted: what the user entered}

- id: fixtures/elicitation-schemas
  about: The official fixtures for defaults and enums send forms with all of their keywords.
  covers: [fixtures#server]
  when: {since: 2025-11-25, until: 2025-11-25}
  steps:
    - check: $fixtures
      given: {$some: {$regex: ^test_elicitation_}}
      skip: the server does not list the official fixture for it
    - do: connect-to-be-asked
    - subject: test_elicitation_sep1034_defaults
      steps:
        - {do: call-eliciting-fixture, with: {name: test_elicitation_sep1034_defaults, arguments: {}}, as: call}
        - check: $call.question.requestedSchema.properties
          about: the form of test_elicitation_sep1034_defaults
          expect:
            name: {type: string, default: John Doe}
            age: {type: integer, default: 30}
            score: {type: number, default: 95.5}
            status: {type: string, enum: {$some: active}, default: active}
            verified: {type: boolean, default: true}
    - subject: test_elicitation_sep1330_enums
      steps:
        - {do: call-eliciting-fixture, with: {name: test_elicitation_sep1330_enums, arguments: {}}, as: call}
        - check: $call.question.requestedSchema.properties
          about: the form of test_elicitation_sep1330_enums
          expect:
            untitledSingle: {type: string, enum: &filled {$length: {$min: 1}}, oneOf: $absent, enumNames: $absent}
            titledSingle:
              type: string
              oneOf: &titled {$length: {$min: 1}, $each: {const: {$type: string}, title: {$type: string}}}
              enum: $absent
            legacyEnum: {type: string, enum: {$length: 3}, enumNames: {$length: 3}}
            untitledMulti: {type: array, items: {type: string, enum: *filled, anyOf: $absent}}
            titledMulti: {type: array, items: {anyOf: *titled, enum: $absent}}

- id: fixtures/reconnection
  about: The official fixture `test_reconnection` delivers its result, on a stream that can be resumed.
  covers: [fixtures#server]
  grading: Resumption is optional, so a stream without event ids is skipped, and one without `retry` only warns.
  when: {transport: http, since: 2025-11-25, until: 2025-11-25}
  steps:
    - {do: require-fixture, with: {name: test_reconnection}}
    - request: {method: tools/call, params: {name: test_reconnection, arguments: {}}}
      optional: true
      about: test_reconnection, resumed from its last event,
      as: call
      expect: {result: {isError: {$not: true}}}
    - check: $call.events
      about: the stream of test_reconnection
      given: {$some: {id: $present}}
      skip: the server's streams cannot be resumed
      wanted: an event with retry
      should: {$some: {retry: $present}}

- id: fixtures/schema-keywords
  about: The official fixtures for JSON Schema 2020-12 and for `x-mcp-header` are listed with their keywords.
  covers: [fixtures#server]
  when: {since: 2025-11-25}
  steps:
    - subject: json_schema_2020_12_tool
      steps:
        - {do: require-fixture, with: {name: json_schema_2020_12_tool}}
        - pick: $tools
          where: {name: json_schema_2020_12_tool}
          about: json_schema_2020_12_tool
          expect:
            inputSchema:
              $$schema: https://json-schema.org/draft/2020-12/schema
              $$defs: {address: {$$anchor: addressDef, properties: {street: {}, city: {}}}}
              properties: {name: {}, address: {$$ref: $present}, contactMethod: {enum: {$same: [phone, email]}}, phone: {}, email: {}}
              allOf: {$some: {anyOf: {$same: [{required: [phone]}, {required: [email]}]}}}
              if: {properties: {contactMethod: {const: phone}}}
              then: {required: [phone]}
              else: {required: [email]}
              additionalProperties: false
    - for: {name: [test_x_mcp_header, test_custom_header, test_header_tool]}
      when: {since: 2026-07-28}
      steps:
        - {do: require-fixture, with: {name: $name}}
        - pick: $tools
          where: {name: $name}
          about: ${name}
          wanted: a parameter with x-mcp-header
          expect: {inputSchema: {properties: {$some: {x-mcp-header: $present}}}}

- id: fixtures/resources
  about: The official fixtures among the resources give text, a blob, and the id that fills their template.
  covers: [fixtures#server]
  steps:
    - for:
        resource:
          - {uri: "test://static-text", holds: text, like: '\S'}
          - {uri: "test://static-binary", holds: blob, like: ^iVBORw0KGg} # A PNG's signature in Base64
      steps:
        - {do: require-fixture, with: {name: $resource.uri}}
        - request: {method: resources/read, params: {uri: $resource.uri}}
          about: reading ${resource.uri}
          as: read
          expect: {result: {contents: &some {$length: {$min: 1}}}}
        - check: $read.result.contents.0
          about: the contents of ${resource.uri}
          expect: {uri: $resource.uri, mimeType: *some, "${resource.holds}": {$regex: $resource.like}}
    - subject: test://template/{id}/data
      steps:
        - {do: require-fixture, with: {name: "test://template/{id}/data"}}
        - for: {id: ["123", "4711"]}
          request: {method: resources/read, params: {uri: "test://template/${id}/data"}}
          about: reading test://template/${id}/data
          wanted: a text that holds the id
          expect: {result: {contents: {$some: {uri: "test://template/${id}/data", text: {$regex: $id}}}}}

- id: fixtures/subscription
  about: The official fixture `test://watched-resource` can be subscribed to, and unsubscribed from.
  covers: [fixtures#server]
  when: {until: 2025-11-25, capability: resources.subscribe}
  lock: changes
  run: spare
  steps:
    - {do: require-fixture, with: {name: "test://watched-resource"}}
    - for: {method: [resources/subscribe, resources/unsubscribe]}
      ordered: true
      request: {method: $method, params: {uri: "test://watched-resource"}}
      about: ${method} for test://watched-resource
      expect: {result: {}}

- id: fixtures/prompts
  about: The official fixtures among the prompts give text, their arguments, an embedded resource and an image.
  covers: [fixtures#server]
  steps:
    - subject: test_simple_prompt
      steps:
        - {do: get-fixture, with: {name: test_simple_prompt}, as: got}
        - {do: expect-text, with: {of: test_simple_prompt, result: $got, holding: '\S', wanted: some text}}
    - subject: test_prompt_with_arguments
      steps:
        - {do: get-fixture, with: {name: test_prompt_with_arguments, arguments: {arg1: Amber, arg2: Basalt}}, as: got}
        - {do: expect-text, with: {of: test_prompt_with_arguments, result: $got, holding: Amber, wanted: arg1}}
        - {do: expect-text, with: {of: test_prompt_with_arguments, result: $got, holding: Basalt, wanted: arg2}}
        - when: {since: 2025-03-26, capability: completions}
          request:
            method: completion/complete
            params: {ref: {type: ref/prompt, name: test_prompt_with_arguments}, argument: {name: arg1, value: test}}
          about: completing arg1 of test_prompt_with_arguments
          expect: {result: {completion: {values: {$type: array}}}}
    - subject: test_prompt_with_embedded_resource
      steps:
        - do: get-fixture
          with: {name: test_prompt_with_embedded_resource, arguments: {resourceUri: "test://example-resource"}}
          as: got
        - {do: expect-embedded, with: {of: test_prompt_with_embedded_resource, blocks: $got.content}}
        # One SDK's prompt has no arguments, and embeds a resource of its own choice.
        - if: {prompts: {$some: {name: test_prompt_with_embedded_resource, arguments: {$some: {name: resourceUri}}}}}
          check: $got.content.*.resource.uri
          about: the URI that test_prompt_with_embedded_resource embeds
          wanted: its argument resourceUri
          expect: {$some: "test://example-resource"}
    - subject: test_prompt_with_image
      steps:
        - {do: get-fixture, with: {name: test_prompt_with_image}, as: got}
        - {do: expect-image, with: {of: test_prompt_with_image, blocks: $got.content}}
