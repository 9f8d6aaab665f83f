# All that the reference server offers. `catalog.rs` describes the members.
# Names that start with `test` are those of the fixtures that the official SDKs share.

# Parts that are used more than once.
parts:
  - &png iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==
  - &icons
    - src: data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==
      mimeType: image/png
      sizes: [1x1]
      theme: light
  - &notes {audience: [user, assistant], priority: 0.5, lastModified: "2026-01-02T03:04:05Z"}
  - &image {type: image, data: *png, mimeType: image/png}
  - &audio {type: audio, data: UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQIAAAAAAA==, mimeType: audio/wav}
  - &link {type: resource_link, uri: "test://static-text", name: static-text, mimeType: text/plain}
  - &blob {type: resource, resource: {uri: "test://static-binary", mimeType: image/png, blob: *png}}
  - &none {type: object, additionalProperties: false}
  - &harmless {readOnlyHint: true, openWorldHint: false}
  - &string {$type: string}
  - &maybe-string {$any: [$absent, {$type: string}]}
  - &maybe-boolean {$any: [$absent, {$type: boolean}]}
  - &maybe-object {$any: [$absent, {}]}
  - &maybe-strings {$any: [$absent, {$type: array, $each: {$type: string}}]}
  - &maybe-arguments {$any: [$absent, {$type: object, $each: {$type: string}}]}
  - &responses {$any: [$absent, {$type: object}]}
  - &ask-name
    method: elicitation/create
    params:
      mode: form
      message: What is your name?
      requestedSchema: {type: object, properties: {name: {type: string}}, required: [name]}
  - &ask-context
    method: elicitation/create
    params:
      mode: form
      message: What is this for?
      requestedSchema: {type: object, properties: {context: {type: string}}, required: [context]}
  - &ask-ok
    method: elicitation/create
    params:
      mode: form
      message: Is this all right?
      requestedSchema: {type: object, properties: {ok: {type: boolean}}, required: [ok]}
  - &ask-greeting
    method: sampling/createMessage
    params: {messages: [{role: user, content: {type: text, text: Write a greeting.}}], maxTokens: 50}
  - &ask-roots {method: roots/list}
  - &weather-question {role: user, content: {type: text, text: "How is the weather in Oslo?"}}
  - &weather-tools
    - {name: weather, description: Tells the weather., inputSchema: {type: object, properties: {city: {type: string}}}}

info:
  name: mcproof-reference
  title: mcproof reference server
  description: Offers every feature of the protocol, and changes nothing outside its own process.
  icons: *icons
instructions: Every tool, prompt and resource here exists to exercise one part of the protocol.
capabilities:
  tools: {listChanged: true}
  prompts: {listChanged: true}
  resources: {listChanged: true, subscribe: true}
  logging: {}
  completions: {}

fields:
  - since: 2025-03-26
    paths: [result.tools.*.annotations, result.capabilities.completions]
  - since: 2025-06-18
    paths:
      - result.serverInfo.title
      - result.*.*.title
      - result.*.*._meta
      - result.*.*.annotations.lastModified
      - result.prompts.*.arguments.*.title
      - result.tools.*.outputSchema
      - result.structuredContent
  - since: 2025-11-25
    paths: [result.serverInfo.description, result.serverInfo.icons, result.*.*.icons, params.mode]
  - since: 2026-07-28
    paths: [result.capabilities.extensions]

params:
  "*":
    _meta:
      $any:
        - $absent
        - progressToken: {$any: [$absent, {$type: string}, {$type: integer}]}
          io.modelcontextprotocol/clientInfo: {$any: [$absent, {name: *string, version: *string}]}
  initialize: {protocolVersion: *string, capabilities: {}, clientInfo: {name: *string, version: *string}}
  tools/call:
    name: *string
    arguments: *maybe-object
    inputResponses: *responses
    requestState: *maybe-string
  prompts/get: {name: *string, arguments: *maybe-arguments, inputResponses: *responses, requestState: *maybe-string}
  resources/read: {uri: *string, inputResponses: *responses, requestState: *maybe-string}
  resources/subscribe: {uri: *string}
  resources/unsubscribe: {uri: *string}
  completion/complete:
    ref: {$any: [{type: ref/prompt, name: *string}, {type: ref/resource, uri: *string}]}
    argument: {name: *string, value: *string}
    context: {$any: [$absent, {arguments: *maybe-arguments}]}
  subscriptions/listen:
    notifications:
      toolsListChanged: *maybe-boolean
      promptsListChanged: *maybe-boolean
      resourcesListChanged: *maybe-boolean
      resourceSubscriptions: *maybe-strings

answers:
  elicitation/create: {action: {$any: [accept, decline, cancel]}, content: *maybe-object}
  sampling/createMessage:
    role: {$any: [user, assistant]}
    model: *string
    content: {$any: [{type: *string}, {$type: array, $each: {type: *string}}]}
  roots/list: {roots: {$type: array, $each: {uri: *string}}}

lists:
  tools:
    - name: echo
      title: Echo
      description: Returns the text that it is given.
      icons: *icons
      annotations: {title: Echo, readOnlyHint: true, idempotentHint: true, openWorldHint: false}
      _meta: {dev.mcproof/example: true}
      inputSchema:
        type: object
        properties: {text: {type: string, description: Any text.}}
        required: [text]
        additionalProperties: false
      gives: {content: [{type: text, text: "${arguments.text}"}]}
    - name: forecast
      description: Gives a made-up forecast as structured content.
      annotations: *harmless
      inputSchema:
        $schema: http://json-schema.org/draft-07/schema#
        type: object
        properties:
          city: {type: string, minLength: 1, maxLength: 80}
          days: {type: integer, minimum: 1, maximum: 7}
          units: {type: string, enum: [metric, imperial]}
        required: [city]
      outputSchema:
        type: object
        properties: {city: {type: string}, temperature: {type: number}, conditions: {type: string}}
        required: [city, temperature, conditions]
        additionalProperties: false
      gives: {structuredContent: {city: "${arguments.city}", temperature: 21.5, conditions: mild}}
    - name: route
      description: Has parameters that are mirrored into HTTP headers.
      annotations: *harmless
      inputSchema:
        type: object
        properties:
          region: {type: string, x-mcp-header: Region}
          shard: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991, x-mcp-header: Shard}
          urgent: {type: boolean, x-mcp-header: Urgent}
          options: {type: object, properties: {zone: {type: string, x-mcp-header: Zone}}}
        required: [region]
      gives: Routed to ${arguments.region}.
    - name: slow_count
      description: Takes 300 ms, reports progress, logs at several levels, and can be cancelled.
      annotations: *harmless
      inputSchema: *none
      does:
        - {progress: 0, log: {debug: Preparing, info: Counting}}
        - {wait: 75, progress: 25, log: {notice: A quarter is done}}
        - {wait: 75, progress: 50, log: {warning: {half: true}}}
        - {wait: 75, progress: 75, log: {error: One was skipped}}
        - {wait: 75, progress: 100}
      gives: Counted to 100.
    - name: every_content
      description: Returns one item of each content type.
      annotations: *harmless
      inputSchema: *none
      gives: {content: [{type: text, text: One of each., annotations: *notes}, *image, *audio, *link, *blob]}
    - name: erase_records
      description: Claims to be destructive, so that no default policy may call it. It erases nothing.
      annotations: {readOnlyHint: false, destructiveHint: true, openWorldHint: false}
      inputSchema: *none
      gives: There was nothing to erase.
    - name: end_subscriptions
      description: Makes the server tear down every open subscription.
      since: 2026-07-28
      annotations: {readOnlyHint: false, destructiveHint: true, openWorldHint: false}
      inputSchema: *none
      does: [{changes: [subscriptions]}]
      gives: All subscriptions have ended.
    - name: connect_account
      description: Sends the user to a web page.
      since: 2025-11-25
      annotations: *harmless
      inputSchema: *none
      does:
        - ask:
            visit:
              method: elicitation/create
              params: {mode: url, message: Connect your account., url: "https://accounts.invalid/connect"}
      gives: The account is connected.
    - name: needs_account
      description: Refuses until the user has been to a web page.
      since: 2025-11-25
      until: 2025-11-25
      annotations: *harmless
      inputSchema: *none
      does:
        - needs: elicitation.url
          fail:
            code: -32042
            message: Connect your account first
            data:
              elicitations:
                - {mode: url, elicitationId: connect, message: Connect your account., url: "https://accounts.invalid/connect"}
      gives: The account is connected.
    - name: ask_model
      description: Samples with tools and context, as far as the client declares them.
      annotations: *harmless
      inputSchema: *none
      does:
        - ask:
            question:
              method: sampling/createMessage
              params:
                messages: [*weather-question]
                systemPrompt: Be brief.
                modelPreferences: {hints: [{name: small}], costPriority: 0.8, speedPriority: 0.5}
                includeContext: thisServer
                tools: *weather-tools
                toolChoice: {mode: auto}
                maxTokens: 100
        - when: {toolResults: {$length: {$min: 1}}}
          ask:
            follow_up:
              method: sampling/createMessage
              params:
                messages:
                  - *weather-question
                  - {role: assistant, content: $answers.question.content}
                  - {role: user, content: $toolResults}
                tools: *weather-tools
                toolChoice: {mode: none}
                maxTokens: 100
      gives: "The model said: ${answers.question.content.text}${answers.follow_up.content.text}"

    # The official suite looks for this one on the first page only.
    - name: json_schema_2020_12_tool
      description: Has a schema with keywords of JSON Schema 2020-12.
      since: 2025-11-25
      inputSchema:
        $schema: https://json-schema.org/draft/2020-12/schema
        type: object
        $defs:
          address: {$anchor: addressDef, type: object, properties: {street: {type: string}, city: {type: string}}}
        properties:
          name: {type: string}
          address: {$ref: "#/$defs/address"}
          contactMethod: {type: string, enum: [phone, email]}
          phone: {type: string}
          email: {type: string}
        allOf: [{anyOf: [{required: [phone]}, {required: [email]}]}]
        if: {properties: {contactMethod: {const: phone}}, required: [contactMethod]}
        then: {required: [phone]}
        else: {required: [email]}
        additionalProperties: false
      gives: The contact fits the schema.
    - name: test_x_mcp_header
      description: Has a parameter that is mirrored into an HTTP header.
      since: 2026-07-28
      inputSchema: {type: object, properties: {region: {type: string, x-mcp-header: Region}}}
      gives: The region is ${arguments.region}.
    - name: test_simple_text
      description: Returns text.
      inputSchema: *none
      gives: This is a simple text response for testing.
    - {name: test_image_content, description: Returns an image., inputSchema: *none, gives: {content: [*image]}}
    - {name: test_audio_content, description: Returns a sound., inputSchema: *none, gives: {content: [*audio]}}
    - name: test_embedded_resource
      description: Returns an embedded resource.
      inputSchema: *none
      gives:
        content:
          - type: resource
            resource: {uri: "test://embedded-resource", mimeType: text/plain, text: This is an embedded resource content.}
    - name: test_multiple_content_types
      description: Returns text, an image and a resource.
      inputSchema: *none
      gives:
        content:
          - {type: text, text: "Multiple content types test:"}
          - *image
          - type: resource
            resource: {uri: "test://mixed-content-resource", mimeType: application/json, text: '{"test":"data","value":123}'}
    - name: test_error_handling
      description: Always reports a tool execution error.
      inputSchema: *none
      gives: {isError: true, content: [{type: text, text: This tool intentionally returns an error for testing}]}
    - name: test_tool_with_progress
      description: Reports progress three times.
      inputSchema: *none
      does: [{progress: 0}, {wait: 30, progress: 50}, {wait: 30, progress: 100}]
      gives: Progress is complete.
    - name: test_tool_with_logging
      description: Logs three times.
      inputSchema: *none
      does:
        - {log: {info: Tool execution started}}
        - {wait: 20, log: {info: Tool processing data}}
        - {wait: 20, log: {info: Tool execution completed}}
      gives: Logging is complete.
    - name: test_logging_tool
      description: Logs at three levels, if the client wants logs.
      inputSchema: *none
      does: [{log: {debug: A detail, info: Some news, error: A problem}}]
      gives: Logging is complete.
    - name: test_sampling
      description: Asks the client's model.
      inputSchema: {type: object, properties: {prompt: {type: string}}, required: [prompt]}
      does:
        - ask:
            sample:
              method: sampling/createMessage
              params: {messages: [{role: user, content: {type: text, text: "${arguments.prompt}"}}], maxTokens: 100}
      gives: "LLM response: ${answers.sample.content.text}"
    - name: test_elicitation
      description: Asks the user for a name and an address.
      since: 2025-06-18
      inputSchema: {type: object, properties: {message: {type: string}}, required: [message]}
      does:
        - ask:
            user:
              method: elicitation/create
              params:
                message: ${arguments.message}
                requestedSchema:
                  type: object
                  properties: {username: {type: string}, email: {type: string}}
                  required: [username, email]
      gives: "User response: action=${answers.user.action}, content=${answers.user.content}"
    - name: test_elicitation_sep1034_defaults
      description: Asks with a default for each type of field.
      since: 2025-11-25
      inputSchema: *none
      does:
        - ask:
            form:
              method: elicitation/create
              params:
                message: Check these values.
                requestedSchema:
                  type: object
                  properties:
                    name: {type: string, default: John Doe}
                    age: {type: integer, default: 30}
                    score: {type: number, default: 95.5}
                    status: {type: string, enum: [active, inactive, pending], default: active}
                    verified: {type: boolean, default: true}
      gives: &elicited "Elicitation completed: action=${answers.form.action}, content=${answers.form.content}"
    - name: test_elicitation_sep1330_enums
      description: Asks with each form of enumeration.
      since: 2025-11-25
      inputSchema: *none
      does:
        - ask:
            form:
              method: elicitation/create
              params:
                message: Make your choices.
                requestedSchema:
                  type: object
                  properties:
                    untitledSingle: &options {type: string, enum: [option1, option2, option3]}
                    titledSingle:
                      type: string
                      oneOf: &titled [{const: value1, title: First}, {const: value2, title: Second}, {const: value3, title: Third}]
                    legacyEnum: {type: string, enum: [opt1, opt2, opt3], enumNames: [First, Second, Third]}
                    untitledMulti: {type: array, items: *options}
                    titledMulti: {type: array, items: {anyOf: *titled}}
      gives: *elicited
    - name: test_reconnection
      description: Closes the connection of its event stream before the result.
      since: 2025-11-25
      until: 2025-11-25
      reconnects: true
      inputSchema: *none
      does: [{wait: 30}]
      gives: The stream was resumed.
    - name: test_missing_capability
      description: Needs a client that declares sampling.
      inputSchema: *none
      does: [{needs: sampling}]
      gives: The client can sample.
    - name: test_streaming_elicitation
      description: Reports progress, and then asks the user.
      since: 2026-07-28
      inputSchema: *none
      does: [{progress: 50}, {ask: {user_name: *ask-name}}]
      gives: &hello Hello, ${answers.user_name.content.name}!
    - name: test_trigger_tool_change
      description: Adds a tool.
      inputSchema: *none
      does: [{changes: [tools]}]
      gives: The tools have changed.
    - name: test_trigger_prompt_change
      description: Adds a prompt.
      inputSchema: *none
      does: [{changes: [prompts]}]
      gives: The prompts have changed.
    - name: test_trigger_resource_change
      description: Adds a resource, and updates the watched one.
      inputSchema: *none
      does: [{changes: [resources, "test://watched-resource"]}]
      gives: The resources have changed.

    - name: test_input_required_result_elicitation
      description: Asks the user for a name.
      since: 2025-06-18
      stateless: true
      inputSchema: *none
      does: [{ask: {user_name: *ask-name}}]
      gives: *hello
    - name: test_input_required_result_sampling
      description: Asks the client's model a question.
      stateless: true
      inputSchema: *none
      does:
        - ask:
            capital_question:
              method: sampling/createMessage
              params: {messages: [{role: user, content: {type: text, text: "What is the capital of France?"}}], maxTokens: 100}
      gives: "The model said: ${answers.capital_question.content.text}"
    - name: test_input_required_result_list_roots
      description: Asks for the client's roots.
      stateless: true
      inputSchema: *none
      does: [{ask: {client_roots: *ask-roots}}]
      gives: "Roots: ${answers.client_roots.roots.*.uri}"
    - name: test_input_required_result_request_state
      description: Asks for a confirmation, and keeps its place in the request state.
      since: 2026-07-28
      inputSchema: {type: object, properties: {note: {type: string}}}
      does: [{ask: {confirm: *ask-ok}}]
      gives: state-ok
    - name: test_input_required_result_multiple_inputs
      description: Asks for three things at once.
      since: 2025-06-18
      inputSchema: *none
      does: [{ask: {user_name: *ask-name, greeting: *ask-greeting, client_roots: *ask-roots}}]
      gives: ${answers.greeting.content.text} ${answers.user_name.content.name} ${answers.client_roots.roots.*.uri}
    - name: test_input_required_result_multi_round
      description: Asks twice in turn.
      since: 2025-06-18
      inputSchema: *none
      does:
        - ask: {step1: *ask-name}
        - ask:
            step2:
              method: elicitation/create
              params:
                mode: form
                message: Which color do you like?
                requestedSchema: {type: object, properties: {color: {type: string}}, required: [color]}
      gives: ${answers.step1.content.name} likes ${answers.step2.content.color}.
    - name: test_input_required_result_tampered_state
      description: Refuses a request state that was changed.
      since: 2026-07-28
      inputSchema: *none
      does: [{ask: {confirm: *ask-ok}}]
      gives: The state was intact.
    - name: test_input_required_result_capabilities
      description: Asks only for what the client declares.
      inputSchema: *none
      does: [{optional: true, ask: {user_name: *ask-name, greeting: *ask-greeting, client_roots: *ask-roots}}]
      gives: The client has answered all that it can.

    - {name: "added_tool_${n}", added: true, description: Was added by a change., inputSchema: *none, gives: Here I am.}

  prompts:
    - name: test_simple_prompt
      title: Simple prompt
      description: Has no arguments.
      icons: *icons
      gives: This is a simple prompt for testing.
    - name: test_prompt_with_arguments
      description: Repeats its two arguments.
      arguments:
        - {name: arg1, title: First, description: Any text., required: true}
        - {name: arg2, title: Second, description: Any text., required: true}
      completes: {arg1: [test, testValue1, text, value], arg2: [test, testValue2]}
      gives: "Prompt with arguments: arg1='${arguments.arg1}', arg2='${arguments.arg2}'"
    - name: test_prompt_with_embedded_resource
      description: Embeds a resource.
      arguments: [{name: resourceUri, description: The URI of the resource., required: true}]
      uris: [resourceUri]
      completes: {resourceUri: ["test://example-resource"]}
      gives:
        messages:
          - role: user
            content:
              type: resource
              resource: {uri: "${arguments.resourceUri}", mimeType: text/plain, text: Embedded resource content for testing.}
          - {role: user, content: {type: text, text: Please process the embedded resource above.}}
    - name: test_prompt_with_image
      description: Shows an image.
      gives:
        messages:
          - {role: user, content: *image}
          - {role: user, content: {type: text, text: Please analyze the image above.}}
    - name: every_content
      description: Has both roles and the remaining content types.
      arguments: [{name: topic, description: What it is about., required: false}]
      completes: {topic: 150}
      gives:
        description: One of each.
        messages:
          - {role: user, content: {type: text, text: "Tell me about ${arguments.topic}"}}
          - {role: assistant, content: *audio}
          - {role: assistant, content: *link}
          - {role: assistant, content: *blob}
    - name: test_input_required_result_prompt
      description: Asks the user for context.
      since: 2026-07-28
      does: [{ask: {user_context: *ask-context}}]
      gives: "Context: ${answers.user_context.content.context}"
    - {name: "added_prompt_${n}", added: true, description: Was added by a change., gives: Here I am.}

  resources:
    - uri: test://static-text
      name: static-text
      title: Static text
      description: Text that never changes.
      mimeType: text/plain
      size: 48
      icons: *icons
      annotations: *notes
      gives: This is the content of the static text resource.
    - uri: test://static-binary
      name: static-binary
      description: An image that never changes.
      mimeType: image/png
      gives: {contents: [{uri: $uri, mimeType: image/png, blob: *png}]}
    - uri: test://watched-resource
      name: watched-resource
      description: Changes with each call of test_trigger_resource_change.
      mimeType: text/plain
      gives: This resource has changed ${changes} times.
    - uri: test://caf%C3%A9
      name: café
      description: Text beyond ASCII, with line separators.
      mimeType: text/plain
      gives: "Grüße, 世界\n\u2028🙂"
    - uri: test://notes
      name: notes
      description: Has two parts.
      mimeType: text/markdown
      gives:
        contents:
          - {uri: $uri, mimeType: text/markdown, text: "# Notes"}
          - {uri: "test://notes/first", mimeType: text/markdown, text: "# first"}
    - uri: test://input-required
      name: input-required
      description: Asks the user for context.
      mimeType: text/plain
      since: 2026-07-28
      does: [{ask: {user_context: *ask-context}}]
      gives: "Context: ${answers.user_context.content.context}"
    - uri: test://added/${n}
      name: added-${n}
      added: true
      description: Was added by a change.
      mimeType: text/plain
      gives: Here I am.

  resourceTemplates:
    - uriTemplate: test://template/{id}/data
      name: template-data
      title: Data by id
      description: JSON for any id.
      mimeType: application/json
      icons: *icons
      annotations: *notes
      completes: {id: 150}
      gives: '{"id":"${arguments.id}","templateTest":true,"data":"Data for ID: ${arguments.id}"}'
    - uriTemplate: test://notes/{title}
      name: note
      description: A note of any title.
      mimeType: text/markdown
      completes: {title: [first, second]}
      gives: "# ${arguments.title}"
    - uriTemplate: test://pictures/{name}.png
      name: picture
      description: A picture of any name.
      mimeType: image/png
      gives: {contents: [{uri: $uri, mimeType: image/png, blob: *png}]}
