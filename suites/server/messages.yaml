# JSON-RPC itself: ids, unknown methods, notifications, and requests in flight together.
# An answer under another id is for `envelope/id-matches` to report.

- id: ids/zero
  about: A request whose id is 0 is answered under that id.
  covers: [basic/index#result-responses/1, json-rpc#response_object]
  steps:
    - request: {id: 0, method: $ping}
      about: a request with the id 0
      expect: {result: {}}

- id: ids/negative
  about: A request whose id is negative is answered under that id.
  covers: [basic/index#result-responses/1]
  steps:
    - request: {id: -5, method: $ping}
      about: a request with a negative id
      expect: {result: {}}

- id: ids/huge
  about: An id past 32 bits comes back exactly, up to the largest that a double holds.
  covers: [basic/index#result-responses/1]
  steps:
    - for: {id: [2147483648, 4294967297, 9007199254740991]}
      request: {id: $id, method: $ping}
      about: a request with the id ${id}
      wanted: a result whose id is written as an integer
      expect: {id: {$any: [{$type: integer}, {$not: $id}]}, result: {}}

- id: ids/empty-string
  about: A request whose id is the empty string is answered under that id.
  covers: [basic/index#result-responses/1]
  steps:
    - request: {id: "", method: $ping}
      about: a request with the empty string as its id
      expect: {result: {}}

- id: ids/digit-string
  about: A request whose id is a string that looks like a number is answered under that id.
  covers: [basic/index#result-responses/1]
  steps:
    - for: {id: ["7", "007", "1e3"]}
      request: {id: $id, method: $ping}
      about: a request with the string id "${id}"
      expect: {result: {}}

- id: ids/unusual-string
  about: A string id comes back unchanged, whatever its characters and length.
  covers: [basic/index#result-responses/1]
  steps:
    - for:
        id:
          - {subject: quotes, text: "a \"quoted\\ id\n"}
          - {subject: non-ASCII, text: "é世界🙂"}
          - {subject: long, text: {$repeat: [long-id., 100]}}
      request: {id: $id.text, method: $ping}
      about: a request with a string id (${id.subject})
      expect: {result: {}}

- id: ids/kept-in-errors
  about: A request is refused under its own id, whatever that is.
  covers: [basic/index#error-responses/1]
  grading: HTTP may refuse a request before it reads the id. One that does read an ordinary id has to read every id.
  run: spare
  steps:
    - for: {id: [0, "", -8, "8", 9007199254740991, failing]}
      steps:
        - request: {id: $id, method: mcproof/no-such-method}
          about: an unknown method with the id ${id}
          given: {error: {}}
        - when: {since: 2026-07-28, transport: http}
          steps:
            - {request: {method: $ping}, meta: &unsupported {protocolVersion: "2096-01-01"}, as: ordinary}
            - if: {ordinary: {status: {$min: 400}, id: {$type: integer}}}
              request: {id: $id, method: $ping}
              meta: *unsupported
              about: the refusal of a request with the id ${id}
              given: {error: {}}
              expect: {id: {$equals: $id}}

- id: ids/free-after-answer
  about: An id can be used again once its request has been answered.
  covers: [basic/index#requests/3]
  when: {since: 2026-07-28}
  steps:
    - request: {id: used-twice, method: $ping}
      given: {result: {}}
    - request: {id: used-twice, method: $ping}
      about: a request with the id of an answered one
      expect: {result: {}}

- id: messages/unknown-method
  about: A request for a method that does not exist gets error -32601.
  covers: [json-rpc#error_object, json-rpc#response_object]
  run: spare
  steps:
    - for: {method: [mcproof/no-such-method, tools/no-such-method, TOOLS/LIST, constructor]}
      request: {method: $method}
      about: the unknown method ${method}
      expect: {error: {code: -32601}}

- id: messages/unknown-notification
  about: A notification is not answered, even if its method is unknown.
  covers: [basic/index#notifications/1, json-rpc#notification]
  when: {transport: [stdio, tcp, unix, websocket, sse]}
  run: spare
  steps:
    - notify: {method: notifications/mcproof/no-such-thing}
      about: an unknown notification
      expect: {silent: true}

- id: messages/request-method-without-id
  about: A message without an id is not answered, even if its method is that of a request.
  covers: [basic/index#notifications/1, json-rpc#notification]
  when: {transport: [stdio, tcp, unix, websocket, sse]}
  run: spare
  steps:
    - request: {id: $absent, method: $ping}
      about: ${ping} without an id
      expect: {result: $absent}

- id: messages/many-in-flight
  about: Requests that are sent without waiting for each other are all answered.
  covers: [json-rpc#response_object, basic/index#statelessness/2]
  steps:
    - for: {count: [1, 2, 3, 4, 5, 6, 7, 8]}
      request: {method: $ping}
      expect: {result: {}}

- id: messages/vendor-meta
  about: Keys of `_meta` that a server does not know, and trace context, do not get a request refused.
  covers: [schema#JSONRPCRequest]
  when: {since: 2025-06-18}
  steps:
    - request: {method: $ping}
      meta:
        com.example/anything: {nested: [1, null]}
        plain-name: true
        traceparent: 00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01
      about: ${ping} with further `_meta` keys
      expect: {result: {}}

- id: messages/params-optional
  about: A request that needs no parameters works with empty ones as it does with none.
  covers: [json-rpc#parameter_structures]
  when: {until: 2025-11-25}
  steps:
    - {request: {method: $ping, params: {}}, about: "${ping} with empty params", expect: {result: {}}}
    - for: {list: $lists}
      where: {works: true}
      request: {method: $list.method, params: {}}
      about: ${list.method} with empty params
      expect: {result: {}}
