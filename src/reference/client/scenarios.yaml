# The scenarios of client cases; `scenario.rs` describes the members. The first is the usual one.
# The names that a client gets, and the tools in them, are those that the official SDKs' conformance clients know.

- name: tools_call
  server:
    - &first-page {request: {method: tools/list}, rewrite: {params.cursor: $absent}, remove: result.nextCursor}
    - &adder
      request: {method: tools/list, params: {$any: [$absent, {cursor: $absent}]}}
      set:
        result.tools:
          - name: add_numbers
            description: Adds two numbers.
            inputSchema: {type: object, properties: {a: {type: number}, b: {type: number}}, required: [a, b]}
    - request: {method: tools/list, params: {$any: [$absent, {cursor: $absent}]}}
      set: {result.nextCursor: second}
    - request: {method: tools/list, params: {cursor: $present}}
      set: {result.tools: [{name: test_simple_text, description: Returns text., inputSchema: &none {type: object}}]}
    # Every other list has two short pages too.
    - request: {method: {$any: [prompts/list, resources/list, resources/templates/list]}}
      rewrite: {params.cursor: $absent}
      set: {result.nextCursor: second}
    - {request: {method: prompts/list}, set: {result.prompts: [{name: test_simple_prompt}]}}
    - {request: {method: resources/list}, set: {result.resources: [{uri: "test://static-text", name: text}]}}
    - request: {method: resources/templates/list}
      set: {result.resourceTemplates: [{uriTemplate: "test://notes/{title}", name: notes}]}
    - {request: {params: {cursor: $present}}, remove: result.nextCursor}
    - {request: {method: prompts/list, params: {cursor: $present}}, set: {result.prompts: [{name: test_prompt_with_image}]}}
    - request: {method: resources/list, params: {cursor: $present}}
      set: {result.resources: [{uri: "test://static-binary", name: binary}]}
    - request: {method: resources/templates/list, params: {cursor: $present}}
      set: {result.resourceTemplates: [{uriTemplate: "test://pictures/{name}.png", name: pictures}]}
    # On stdio, most legacy servers refuse the probe so.
    - &no-discover
      request: {method: server/discover}
      http: $absent
      message: {error: {code: -32600}}
      set: {error: {code: -32601, message: Method not found}}
    - &any-tool
      request: {method: tools/call}
      rewrite: {params.name: test_simple_text, params.arguments: {}, params.inputResponses: $absent, params.requestState: $absent}
  requests: &adding
    - &list {method: tools/list}
    - {method: tools/call, params: {name: add_numbers, arguments: {a: 2, b: 3}}}

# A client that is asked for the stateless revision connects to a server that has only the handshake.
- name: legacy-server
  alias: tools_call
  speaks: [2025-11-25, 2025-06-18, 2025-03-26]
  server: [*first-page, *adder, *no-discover, *any-tool]
  requests: *adding
  shown_by: {method: initialize}
  or: terse-legacy-server
  untested: the client does not fall back to the handshake, so it seems to speak only the stateless revisions

# It shows that a client has both eras, though it does not fall back on the usual refusal.
- name: terse-legacy-server
  alias: tools_call
  speaks: [2025-11-25, 2025-06-18, 2025-03-26]
  server:
    - *first-page
    - *adder
    - {request: {method: server/discover}, answer: {error: {code: -32602, message: Invalid request parameters}}}
    - {http: {headers: {mcp-protocol-version: 2026-07-28}}, status: 400, body: "", headers: {content-type: $absent}}
    - *any-tool
  requests: *adding
  shown_by: {method: initialize}

- name: initialize
  requests: [*list]

- name: sse-retry
  server:
    - *first-page
    - request: {method: tools/list}
      set: {result.tools: [{name: test_reconnection, description: Drops its stream., inputSchema: *none}]}
  requests: [*list, {method: tools/call, params: {name: test_reconnection, arguments: {}}}]
  shown_by: {params: {name: test_reconnection}}

- name: elicitation-sep1034-client-defaults
  server:
    - *first-page
    - request: {method: tools/list}
      set: {result.tools: [{name: test_client_elicitation_defaults, description: Asks., inputSchema: *none}]}
    - {request: {method: tools/call}, rewrite: {params.name: test_elicitation_sep1034_defaults, params.arguments: {}}}
    # A default that counts as false is still one.
    - message: {method: elicitation/create}
      merge: &falsy {params: {requestedSchema: {properties: {offset: {type: integer, default: 0}, quiet: {type: boolean, default: false}}}}}
    - {message: {result: {inputRequests: {form: $present}}}, merge: {result: {inputRequests: {form: *falsy}}}}
  requests: [*list, {method: tools/call, params: {name: test_client_elicitation_defaults, arguments: {}}}]
  shown_by: {params: {name: test_client_elicitation_defaults}}

- name: sep-2322-client-request-state
  server:
    - *first-page
    - request: {method: tools/list}
      set:
        result.tools:
          - {name: test_mrtr_echo_state, description: Asks with a state., inputSchema: *none}
          - {name: test_mrtr_no_state, description: Asks without a state., inputSchema: *none}
          - {name: test_mrtr_unrelated, description: Asks nothing., inputSchema: *none}
          - {name: test_mrtr_no_result_type, description: Has no resultType., inputSchema: *none}
    - *any-tool
    - request: {params: {name: {$any: [test_mrtr_echo_state, test_mrtr_no_state]}, inputResponses: $absent, requestState: $absent}}
      set:
        result.resultType: input_required
        result.inputRequests:
          confirm:
            method: elicitation/create
            params: {message: Go ahead?, requestedSchema: {type: object, properties: {confirmed: {type: boolean}}}}
      remove: result.content
    # It changes if it is parsed, trimmed or normalized.
    - request: {params: {name: test_mrtr_echo_state, inputResponses: $absent, requestState: $absent}}
      set: {result.requestState: " {\"z\": 1.0, \"a\": \"e\u0301\"} "}
    - {request: {params: {name: test_mrtr_no_result_type}}, remove: result.resultType}
  requests:
    - *list
    - {method: tools/call, params: {name: test_mrtr_echo_state, arguments: {}}}
    - {method: tools/call, params: {name: test_mrtr_unrelated, arguments: {}}}
    - {method: tools/call, params: {name: test_mrtr_no_state, arguments: {}}}
  shown_by: {params: {name: test_mrtr_echo_state}}

- name: json-schema-2020-12-preservation
  server:
    - *first-page
    - request: {method: tools/list}
      set:
        result.tools:
          - name: json_schema_2020_12_tool
            description: Has a schema with keywords of JSON Schema 2020-12.
            inputSchema:
              $$schema: https://json-schema.org/draft/2020-12/schema
              type: object
              $$defs:
                address: {$$anchor: addressDef, type: object, properties: {street: {type: string}, city: {type: string}}}
              properties:
                name: {type: string}
                address: {$$ref: "#/$defs/address"}
                contactMethod: {type: string, enum: [phone, email]}
                phone: {type: string}
                email: {type: string}
              allOf: [{anyOf: [{required: [phone]}, {required: [email]}]}]
              if: {properties: {contactMethod: {const: phone}}, required: [contactMethod]}
              then: {required: [phone]}
              else: {required: [email]}
              additionalProperties: false
          - name: json_schema_echo
            description: Takes a schema as the client has read it.
            inputSchema: {type: object, properties: {schema: {type: object}}, required: [schema]}
    - *any-tool
  requests: [*list, {method: tools/call, params: {name: json_schema_echo, arguments: {schema: $listed.tools.0.inputSchema}}}]
  shown_by: {params: {name: json_schema_echo}}

- name: http-standard-headers
  server:
    - *first-page
    - request: {method: tools/list}
      set: {result.tools: [{name: test_headers, description: Returns text., inputSchema: *none}]}
    - *any-tool
    - request: {method: prompts/list}
      set: {result.prompts: [{name: test_prompt}, {name: Résumé}, {name: " padded"}, {name: "=?base64?bGl0ZXJhbA==?="}]}
      remove: result.nextCursor
    - {request: {method: prompts/get}, rewrite: {params.name: test_simple_prompt}}
    - request: {method: resources/list}
      set:
        result.resources:
          - {uri: "test://caf%C3%A9", name: escaped}
          - {uri: "test://Host/a/../B?c=d+e&f#g", name: unnormalized}
          - {uri: "test://notes/世界", name: international}
      remove: result.nextCursor
    - {request: {method: resources/read}, rewrite: {params.uri: "test://static-text"}, set: {result.contents.0.uri: $request.params.uri}}
  requests:
    - *list
    - {method: tools/call, params: {name: test_headers, arguments: {}}}
    - {method: prompts/get, params: {name: test_prompt}}
    - {method: prompts/get, params: {name: Résumé}}
    - {method: resources/read, params: {uri: "test://caf%C3%A9"}}
  shown_by: {params: {name: test_headers}}

# The defaults make a client that ignores the context send such values too.
- name: http-custom-headers
  context:
    toolCalls:
      - &values
        name: test_custom_headers
        arguments:
          region: us-west1
          count: -42
          urgent: false
          greeting: Grüße, 世界
          padded: " padded "
          lines: "one\r\ntwo"
          lookalike: "=?base64?bGl0ZXJhbA==?="
          options: {zone: inner, deeper: {level: 3}}
          zone: outer
      - &gaps {name: test_custom_headers_null, arguments: {region: us-east1, urgent: null, options: {}}}
      # Base64 of the greeting has "+", "/" and padding, and is longer than a line of MIME.
      - &limits
        name: Test_Custom_Headers
        arguments:
          region: "a, \"b\"; c=%20 D"
          count: 9007199254740991
          urgent: true
          greeting: &long "😀>>>???~~~ and then enough further words to fill more than one line."
          padded: "trailing "
          lines: "one\ntwo"
          lookalike: "=?base64?not Base64?="
          dotted.name: "café"
      - &edges
        name: grüße 世界
        arguments: {region: "", count: 0, greeting: "del\x7f", padded: "\tleading", lines: "bell\a", lookalike: "=?base64?half"}
      - &retried {name: test_custom_headers_retry, arguments: {region: eu-north1, greeting: Hallå}}
  server:
    - *first-page
    - request: {method: tools/list}
      set:
        result.tools:
          - name: test_custom_headers
            description: Mirrors its arguments.
            inputSchema: &mirrored
              type: object
              properties: &marked
                region: {type: string, x-mcp-header: Region, default: us-west1}
                count: {type: integer, x-mcp-header: Count, default: 0}
                urgent: {type: boolean, x-mcp-header: Urgent, default: false}
                greeting: {type: string, x-mcp-header: Greeting, default: *long}
                padded: {type: string, x-mcp-header: Padded, default: " padded "}
                lines: {type: string, x-mcp-header: Lines, default: "one\ntwo"}
                lookalike: {type: string, x-mcp-header: Lookalike, default: "=?base64?bGl0ZXJhbA==?="}
                options:
                  type: object
                  properties:
                    zone: {type: string, x-mcp-header: Zone}
                    deeper: {type: object, properties: {level: {type: integer, x-mcp-header: Depth}}}
                zone: {type: string}
          - {name: test_custom_headers_null, description: Mirrors its arguments., inputSchema: *mirrored}
          # Its name differs from the first only in letter case, and its headers differ too.
          - name: Test_Custom_Headers
            inputSchema:
              type: object
              properties:
                <<: *marked
                region: {type: string, x-mcp-header: Other_Place.1}
                dotted.name: {type: string, x-mcp-header: Dotted}
          - {name: grüße 世界, inputSchema: *mirrored}
          - {name: test_custom_headers_retry, inputSchema: *mirrored}
    - *any-tool
    - request: {params: {name: test_custom_headers_retry, requestState: $absent}}
      set: {result: {resultType: input_required, requestState: again}}
  requests:
    - *list
    - {method: tools/call, params: *values}
    - {method: tools/call, params: *gaps}
    - {method: tools/call, params: *limits}
    - {method: tools/call, params: *edges}
    - {method: tools/call, params: *retried}
  shown_by: {$any: [{params: {name: test_custom_headers}}, {event: malformed}]}

- name: http-invalid-tool-headers
  server:
    - *first-page
    - request: {method: tools/list}
      set:
        result.tools:
          - {name: invalid_empty_header, inputSchema: {type: object, properties: {v: {type: string, x-mcp-header: ""}}}}
          - {name: invalid_object_header, inputSchema: {type: object, properties: {v: {type: object, x-mcp-header: V}}}}
          - {name: invalid_array_header, inputSchema: {type: object, properties: {v: {type: array, x-mcp-header: V}}}}
          - {name: invalid_null_header, inputSchema: {type: object, properties: {v: {type: "null", x-mcp-header: V}}}}
          - {name: invalid_number_header, inputSchema: {type: object, properties: {v: {type: number, x-mcp-header: V}}}}
          - {name: valid_tool, inputSchema: {type: object, properties: {region: &v {type: string, x-mcp-header: V}}}}
          - {name: invalid_duplicate_same_case, inputSchema: {type: object, properties: {v: *v, w: *v}}}
          - {name: invalid_duplicate_diff_case, inputSchema: {type: object, properties: {v: *v, w: {type: string, x-mcp-header: v}}}}
          - {name: invalid_space_in_name, inputSchema: {type: object, properties: {v: {type: string, x-mcp-header: My V}}}}
          - {name: invalid_colon_in_name, inputSchema: {type: object, properties: {v: {type: string, x-mcp-header: "V:W"}}}}
          - {name: invalid_non_ascii_name, inputSchema: {type: object, properties: {v: {type: string, x-mcp-header: Région}}}}
          - {name: invalid_control_char_name, inputSchema: {type: object, properties: {v: {type: string, x-mcp-header: "V\tW"}}}}
          - {name: invalid_within_items, inputSchema: {type: object, properties: {v: {type: array, items: *v}}}}
          - {name: invalid_within_any_of, inputSchema: {type: object, anyOf: [{properties: {v: *v}}]}}
          - {name: invalid_within_one_of, inputSchema: {type: object, properties: {v: {oneOf: [*v]}}}}
          - {name: invalid_within_all_of, inputSchema: {type: object, allOf: [{properties: {v: *v}}]}}
          - {name: invalid_within_not, inputSchema: {type: object, not: {properties: {v: *v}, required: [v]}}}
          - {name: invalid_within_then, inputSchema: {type: object, if: {required: [w]}, then: {properties: {v: *v}}}}
          - {name: invalid_within_ref, inputSchema: {type: object, properties: {v: {$$ref: "#/$defs/v"}}, $$defs: {v: *v}}}
          - {name: invalid_within_prefix_items, inputSchema: {type: object, properties: {v: {type: array, prefixItems: [*v]}}}}
          - {name: invalid_within_additional, inputSchema: {type: object, additionalProperties: *v}}
          - {name: invalid_duplicate_nested, inputSchema: {type: object, properties: {v: *v, w: &w {type: object, properties: {v: *v}}}}}
          - {name: invalid_newline_at_end, inputSchema: {type: object, properties: {v: {type: string, x-mcp-header: "V\n"}}}}
          - {name: invalid_name_is_number, inputSchema: {type: object, properties: {v: {type: string, x-mcp-header: 7}}}}
          - {name: valid_nested, inputSchema: {type: object, properties: {w: *w}}}
          - {name: valid_token, inputSchema: {type: object, properties: {v: {type: integer, x-mcp-header: "1_a.b~!#*+^|"}}}}
    - *any-tool
  requests: [*list, {method: tools/call, params: {name: "*", arguments: {}}}]
  shown_by: {method: tools/list}
