# What only the description of an official scenario asks of a client.

- id: client/schema-preserved
  about: A client keeps the keywords of JSON Schema 2020-12 in the schema of a tool that it lists.
  side: client
  covers: [fixtures#client, basic/index#schema-dialect/1]
  when: {since: 2025-11-25}
  scenario: json-schema-2020-12-preservation
  steps:
    - receive: {method: tools/call, params: {name: json_schema_echo}}
      optional: true
      about: a tool whose schema uses JSON Schema 2020-12, to be passed back to json_schema_echo
      expect:
        params:
          arguments:
            schema:
              $$schema: https://json-schema.org/draft/2020-12/schema
              type: object
              $$defs: {address: {$$anchor: addressDef, properties: {street: {}, city: {}}}}
              properties: {address: {$$ref: "#/$defs/address"}, contactMethod: {enum: [phone, email]}}
              allOf: [{anyOf: [{required: [phone]}, {required: [email]}]}]
              if: {properties: {contactMethod: {const: phone}}, required: [contactMethod]}
              then: {required: [phone]}
              else: {required: [email]}
              additionalProperties: false

- id: client/numbers-kept
  about: A client that calls `add_numbers` with both of its arguments sends them as numbers.
  side: client
  covers: [fixtures#client]
  untested: the client does not call add_numbers with `a` and `b`
  steps:
    - receive: {method: tools/call, params: {name: add_numbers, arguments: {a: $present, b: $present}}}
      optional: true
      about: a tool that takes two numbers
      expect: {params: {arguments: {a: {$type: number}, b: {$type: number}}}}
