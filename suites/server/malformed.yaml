# Input that is no proper request. No current SDK answers such a line on stdio, so silence warns; a result fails.

- id: malformed/not-json
  about: What is not JSON gets error -32700, and the server goes on.
  covers: [json-rpc#error_object, robustness#malformed-input]
  run: spare
  steps:
    - for:
        input:
          - {subject: plain text, text: this is not JSON}
          - {subject: JSON that breaks off, text: '{"jsonrpc":"2.0","method":"ping",'}
      raw: [{text: $input.text}]
      about: ${input.subject}
      expect: {result: $absent}
      should: {error: {code: -32700}}

- id: malformed/not-utf8
  about: Bytes that are not UTF-8 do the server no harm.
  covers: [robustness#malformed-input]
  grading: A server may refuse them or replace them, so only its survival is judged.
  when: {transport: [stdio, http, sse, tcp, unix]}
  run: spare
  steps:
    - subject: "1"
      raw: [{hex: fffe}]
      about: bytes that are not UTF-8
      expect: {result: $absent}
    - subject: "1"
      raw: [{request: {method: $ping, params: {_meta: {com.example/text: "a<hex:c328ff>b"}}}}]
      about: a request with a string that is not UTF-8
      should: {status: {$max: 499}}

- id: malformed/invalid-request
  about: JSON that is no JSON-RPC request gets error -32600, and the server goes on.
  covers: [json-rpc#request_object, json-rpc#error_object, robustness#malformed-input]
  run: spare
  steps:
    - subject: no jsonrpc member
      request: {jsonrpc: $absent, method: $ping}
      about: a request with no jsonrpc member
      expect: {result: $absent}
      should: {error: {code: -32600}}
    - for:
        flaw:
          - {subject: jsonrpc 1.0, request: {jsonrpc: "1.0", method: $ping}}
          - {subject: a number for its method, request: {method: 42}}
      request: $flaw.request
      about: a request with ${flaw.subject}
      expect: {result: $absent}
      should: {error: {code: -32600}}
    - for: {text: ["null", "{}"]}
      raw: [{text: $text}]
      about: the bare JSON value ${text}
      expect: {result: $absent}
      should: {error: {code: -32600}}

- id: malformed/invalid-id
  about: A request whose id is null, or neither a string nor a number, is not served.
  covers: [basic/index#requests/1, basic/index#requests/2]
  level: should
  grading: The rule is for the sender, so a server that serves such a request only warns. It may stay silent.
  run: spare
  steps:
    - for:
        id:
          - {subject: "null", value: null}
          - {subject: an object, value: {an: object}}
          - {subject: a boolean, value: true}
      request: {id: $id.value, method: $ping}
      about: a request whose id is ${id.subject}
      expect: {result: $absent}

- id: malformed/params-type
  about: Parameters that are no object get an error, and the server goes on.
  covers: [json-rpc#parameter_structures, robustness#malformed-input]
  level: should
  grading: JSON-RPC allows a list and MCP does not. A server that ignores unneeded parameters does no harm.
  run: spare
  steps:
    - for:
        params:
          - {subject: a list, value: [1, 2]}
          - {subject: a string, value: text}
      request: {method: $ping, params: $params.value}
      about: a request with ${params.subject} for its params
      expect: {result: $absent}

- id: malformed/odd-json
  about: Unusual or slightly invalid JSON does the server no harm, whether it is served or refused.
  covers: [robustness#malformed-input]
  run: spare
  steps:
    - for:
        input:
          - {subject: a byte order mark, text: "\uFEFF{\"jsonrpc\":\"2.0\",\"id\":\"odd-1\",\"method\":\"${ping}\"}"}
          - {subject: a repeated key, text: '{"jsonrpc":"2.0","id":"odd-2","method":"${ping}","method":"${ping}"}'}
          - subject: a lone surrogate
            text: '{"jsonrpc":"2.0","id":"odd-3","method":"${ping}","params":{"a":"\ud800"}}'
          - subject: a number past any float
            text: '{"jsonrpc":"2.0","id":"odd-4","method":"${ping}","params":{"a":1e999}}'
          - {subject: null for its params, text: '{"jsonrpc":"2.0","id":"odd-5","method":"${ping}","params":null}'}
          - {subject: a fraction for its id, text: '{"jsonrpc":"2.0","id":1.5,"method":"${ping}"}'}
      raw: [{text: $input.text}]
      about: a request with ${input.subject}
      optional: true
      should: {status: {$max: 499}}

- id: malformed/deep-nesting
  about: Deeply nested JSON does the server no harm.
  covers: [robustness#malformed-input]
  run: spare
  steps:
    - raw:
        - text: '{"jsonrpc":"2.0","id":"odd-6","method":"${ping}","params":{"a":'
        - {text: "[", times: 5000}
        - {text: "]", times: 5000}
        - text: "}}"
      about: a request nested 5,000 deep
      optional: true
      should: {status: {$max: 499}}

- id: malformed/stray-response
  about: A response to a request that was never made does the server no harm, and is not answered with a result.
  covers: [robustness#malformed-input, json-rpc#response_object]
  run: spare
  steps:
    - for:
        response:
          - {subject: result, text: '{"jsonrpc":"2.0","id":"mcproof-stray-1","result":{}}'}
          - {subject: error, text: '{"jsonrpc":"2.0","id":"mcproof-stray-2","error":{"code":1,"message":"Unasked"}}'}
      raw: [{text: $response.text}]
      about: a stray ${response.subject}
      expect: {result: $absent}
      should: {status: {$max: 499}}

- id: batches/served
  about: Each request of a batch is answered, and its notifications are not.
  covers: ["2025-03-26:basic/index#batching/1", json-rpc#batch]
  when: {since: 2025-03-26, until: 2025-03-26}
  run: spare
  steps:
    - batch: [{method: ping}, {id: $absent, method: notifications/mcproof}, {method: ping}]
      about: a batch of two pings and a notification
      expect: {responses: [{result: {}}, {result: {}}]}

- id: batches/empty
  about: An empty batch gets error -32600.
  covers: [json-rpc#batch]
  when: {since: 2025-03-26, until: 2025-03-26}
  run: spare
  steps:
    - batch: []
      about: an empty batch
      expect: {result: $absent}
      should: {error: {code: -32600}}

- id: batches/survived
  about: A batch does no harm in a revision that has none. The monitors judge any answer.
  covers: [robustness#malformed-input]
  when: {since: 2025-06-18}
  run: spare
  steps:
    - batch: [{method: $ping}, {method: $ping}]
      about: a batch of two requests
      wanted: both to be answered or neither, and no HTTP 5xx
      should: {status: {$max: 499}, responses: {$not: [{result: {}}]}}
