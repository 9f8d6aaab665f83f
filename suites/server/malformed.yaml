# Input that is no proper request. No current SDK answers such a line on stdio, so silence warns; a result fails.
# A body without a method has no `Mcp-Method` header either, so a server that checks headers first answers -32020.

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
      should: {error: {code: {$any: [-32700, -32020]}}}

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
      should: {error: {code: {$any: [-32600, -32020]}}}
    - for: {text: ["null", "{}"]}
      raw: [{text: $text}]
      about: the bare JSON value ${text}
      expect: {result: $absent}
      should: {error: {code: {$any: [-32600, -32020]}}}

- id: malformed/invalid-id
  about: A request whose id is null, or neither a string nor a number, is not served.
  covers: [basic/index#requests/1, basic/index#requests/2]
  level: should
  grading: >-
    The rule is for the sender, so a server that serves such a request only warns. It may stay silent, but HTTP 202
    says that it accepted a notification, which a message with an id is not.
  run: spare
  steps:
    - for:
        id:
          - {subject: "null", value: null}
          - {subject: an object, value: {an: object}}
          - {subject: a boolean, value: true}
      request: {id: $id.value, method: $ping}
      about: a request whose id is ${id.subject}
      wanted: a refusal
      expect: {result: $absent, status: {$not: 202}}

- id: malformed/params-type
  about: Parameters that are neither an object nor a list get an error, and the server goes on.
  covers: [json-rpc#parameter_structures, robustness#malformed-input]
  level: should
  grading: JSON-RPC allows a list, so a server may serve one. One that ignores unneeded parameters does no harm.
  run: spare
  steps:
    - subject: a string
      request: {method: $ping, params: text}
      about: a request with a string for its params
      expect: {result: $absent}

- id: malformed/answered-under-its-id
  about: A request with a proper id is answered under that id, however wrong its parameters are.
  covers: [json-rpc#response_object, basic/index#error-responses/1]
  level: should
  grading: >-
    The request is malformed, so silence only warns. Errors -32700 and -32600 may say that the id was not read, and HTTP
    may refuse by its status alone.
  run: spare
  steps:
    - for:
        flaw:
          - {why: a list for its params, params: [1, 2]}
          - {why: null for its params, params: null}
          - {why: a string for its _meta, params: {_meta: text}}
          - {why: null for its _meta, params: {_meta: null}}
          - {why: an object for its progressToken, params: {_meta: {progressToken: {an: object}}}}
      subject: invalid params
      steps:
        - request: {method: $ping, params: $flaw.params}
          about: a request with ${flaw.why}
          optional: true
          as: reply
          wanted: a result, or error -32602 or -32600
          expect: {$any: [{silent: false}, {status: {$min: 400, $max: 499}}]}
        - if: {reply.error.code: {$type: number, $not: {$any: [-32700, -32600]}}}
          check: $reply.id
          about: the id of the error for a request with ${flaw.why}
          wanted: the id of that request
          expect: {$all: [$present, {$not: null}]}

- id: malformed/no-invented-id
  about: An error for input that the server cannot read has that input's id, or none.
  covers: [json-rpc#response_object, basic/index#error-responses/1]
  level: should
  grading: The input is malformed, so this warns. A client would take the error for the answer to another request.
  when: {transport: http}
  run: spare
  steps:
    - for: {text: ["this is not JSON", '{"jsonrpc":"2.0","id":"odd-7","method":42}']}
      subject: invented id
      raw: [{text: $text}]
      about: the error for a malformed request
      wanted: that request's own id, or null
      expect: {id: {$any: [$absent, null, odd-7]}}

- id: malformed/wrong-parameters
  about: Every method answers a request whose parameters are missing or of the wrong type.
  covers: [json-rpc#response_object]
  run: spare
  steps:
    - for:
        request:
          - {method: tools/call}
          - {method: tools/call, params: {name: {}, arguments: text}}
          - {method: tools/list, params: {cursor: 5}}
          - {method: prompts/get, params: {name: null, arguments: 5}}
          - {method: resources/read, params: {uri: [1]}}
          - {method: resources/subscribe, params: {uri: null}}
          - {method: completion/complete, params: {ref: text, argument: 5}}
          - {method: logging/setLevel, params: {level: {}}}
      request: $request
      about: ${request.method} with invalid params
      expect: {$any: [{silent: false}, {status: {$min: 400, $max: 499}}]}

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
  about: A deeply nested request is served or refused, and does the server no harm.
  covers: [robustness#malformed-input, json-rpc#response_object]
  grading: A parser may limit the depth, and then cannot know the id. Silence leaves the client waiting, and warns.
  run: spare
  steps:
    - for: {depth: [100, 300, 5000]}
      subject: deep nesting
      steps:
        - {check: {open: {$repeat: ['{"a":', $depth]}, close: {$repeat: ["}", $depth]}}, as: nest}
        - raw: [{text: '{"jsonrpc":"2.0","id":"deep-${depth}","method":"${ping}","params":${nest.open}1${nest.close}}'}]
          about: a request with params nested ${depth} deep
          optional: true
          wanted: an answer, and no HTTP 5xx
          should: {status: {$max: 499}, $any: [{silent: false}, {status: {$min: 400}}]}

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
    - batch: [{method: $ping}, {id: $absent, method: notifications/mcproof}, {method: $ping}]
      about: a batch of two requests and a notification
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
