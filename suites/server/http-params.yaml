# The `Mcp-Param-*` headers, which mirror the tool arguments that are marked with `x-mcp-header`.

- id: http/param-header-accepted
  about: A call whose `Mcp-Param-*` headers match its arguments is served, whether they are plain or in Base64.
  covers:
    - basic/transports/streamable-http#value-encoding/6
    - basic/transports/streamable-http#server-behavior-for-custom-headers/3
  when: {transport: http, since: 2026-07-28, capability: tools}
  untested: it needs a tool with x-mcp-header that may be called; allow one with --call
  steps:
    - do: require-mirrored-parameter
    - for: {tool: $callable}
      where: {mirrored: {$some: {value: {$type: string}}}}
      limit: 3
      steps:
        - request: {method: tools/call, params: {name: $tool.name, arguments: $tool.full}}
          headers: {Mcp-Param-Mcproof-Unknown: anything}
          about: a call with matching Mcp-Param headers, and one that no parameter has,
          expect: {error: {$not: {code: -32020}}}
        - for: {param: $tool.mirrored}
          where: {value: {$type: string}}
          limit: 3
          request: {method: tools/call, params: {name: $tool.name, arguments: $tool.full}}
          headers: {"${param.header}": {$base64: $param.value}}
          about: a call with ${param.header} in lower case and its value in Base64
          expect: {error: {$not: {code: -32020}}}

- id: http/param-header-unsafe-values
  about: An argument that a header cannot carry plainly is compared with its decoded header, exactly.
  covers: [basic/transports/streamable-http#value-encoding/6]
  when: {transport: http, since: 2026-07-28, capability: tools}
  untested: it needs a tool with x-mcp-header that may be called; allow one with --call
  steps:
    - do: require-mirrored-parameter
    - {pick: $callable, where: {mirrored: {$some: &text {schema: {type: string}, path: {$length: 1}}}}, as: tool}
    - {pick: $tool.mirrored, where: *text, as: param}
    - for: {text: [" 世界 ~~~???\n", "=?base64?bWNwcm9vZg==?=", ""]}
      request:
        method: tools/call
        params: {name: $tool.name, arguments: {$merge: [$tool.full, {"${param.path.0}": $text}]}}
      about: a call with an unusual value, correctly mirrored in ${param.header},
      expect: {error: {$not: {code: -32020}}}

- id: http/param-header-missing
  about: A call that has a mirrored argument but not its header gets error -32020.
  covers:
    - basic/transports/streamable-http#server-behavior-for-custom-headers/11
    - basic/transports/streamable-http#server-behavior-for-custom-headers/4
  when: {transport: http, since: 2026-07-28, capability: tools}
  untested: it needs a tool with x-mcp-header that may be called; allow one with --call
  steps:
    - do: require-mirrored-parameter
    - for: {tool: $callable}
      where: {mirrored: {$some: {value: {$type: string}}}}
      limit: 10
      steps:
        - for: {param: $tool.mirrored}
          where: {value: {$type: string}}
          request: {method: tools/call, params: {name: $tool.name, arguments: $tool.full}}
          headers: {"${param.header}": $absent}
          about: a call without the header ${param.header}
          expect: {error: {code: -32020}}

- id: http/param-header-mismatch
  about: A call whose `Mcp-Param-*` header differs from its argument gets error -32020.
  covers:
    - basic/transports/streamable-http#server-behavior-for-custom-headers/3
    - basic/transports/streamable-http#server-behavior-for-custom-headers/4
  when: {transport: http, since: 2026-07-28, capability: tools}
  untested: it needs a tool with x-mcp-header that may be called; allow one with --call
  steps:
    - do: require-mirrored-parameter
    - for: {tool: $callable}
      where: {mirrored: {$some: {value: {$type: string}}}}
      limit: 10
      steps:
        - for: {param: $tool.mirrored}
          where: {value: {$type: string}}
          steps:
            - request: {method: tools/call, params: {name: $tool.name, arguments: $tool.full}}
              headers: {"${param.header}": "7${param.value}"}
              about: a call with another value in ${param.header}
              expect: {error: {code: -32020}}
            - for:
                header:
                  - {subject: another value in Base64, type: string, value: {$base64: "${param.value}7"}}
                  - {subject: its value in upper case, type: string, value: {$uppercase: $param.value}}
                  - {subject: the opposite, type: boolean, value: "true"}
                  - {subject: the opposite, type: boolean, value: "false"}
                  - {subject: a fraction added, type: integer, value: "${param.value}.5"}
              where: {type: $param.schema.type, value: {$not: $param.value}}
              request: {method: tools/call, params: {name: $tool.name, arguments: $tool.full}}
              headers: {"${param.header}": $header.value}
              about: a call with ${header.subject} in ${param.header}
              expect: {error: {code: -32020}}

- id: http/param-header-malformed
  about: An `Mcp-Param-*` header that matches its argument only if it is decoded leniently is refused.
  covers: [basic/transports/streamable-http#server-behavior-for-custom-headers/2]
  grading: A bare status 400 will do, since the HTTP library may refuse such a header before the server sees it.
  when: {transport: http, since: 2026-07-28, capability: tools}
  untested: it needs a tool with x-mcp-header that may be called; allow one with --call
  steps:
    - do: require-mirrored-parameter
    - {pick: $callable, where: {mirrored: {$some: &text {schema: {type: string}, path: {$length: 1}}}}, as: tool}
    - {pick: $tool.mirrored, where: *text, as: param}
    - for:
        header:
          - {subject: a byte outside ASCII, text: café, value: café}
          - {subject: unencoded UTF-8, text: café, value: cafÃ©}
          - {subject: stray characters in its Base64, text: mcproof, value: "=?base64?bWNw!!!!cm9vZg==?="}
          - {subject: the Base64 marker in upper case, text: mcproof, value: "=?BASE64?bWNwcm9vZg==?="}
          - {subject: broken Base64, text: "=?base64?!?=", value: "=?base64?!?="}
      request:
        method: tools/call
        params: {name: $tool.name, arguments: {$merge: [$tool.full, {"${param.path.0}": $header.text}]}}
      headers: {"${param.header}": $header.value}
      about: a call with ${header.subject} in ${param.header}
      given: {$not: {$any: [{result: {isError: true}}, {error: {code: -32602}}]}}
      wanted: HTTP 400 with error -32020
      expect: {$any: [{error: {code: -32020}}, {status: 400, error: $absent}]}

- id: http/param-header-not-expected
  about: An argument that is null or left out needs no `Mcp-Param-*` header.
  covers:
    - basic/transports/streamable-http#server-behavior-for-custom-headers/8
    - basic/transports/streamable-http#server-behavior-for-custom-headers/10
  when: {transport: http, since: 2026-07-28, capability: tools}
  untested: it needs a tool with x-mcp-header that may be called; allow one with --call
  steps:
    - do: require-mirrored-parameter
    - {pick: $callable, where: {mirrored: {$some: {value: {$type: string}}}}, as: tool}
    - for: {param: $tool.mirrored}
      limit: 2
      steps:
        - request:
            method: tools/call
            params: {name: $tool.name, arguments: {$merge: [$tool.full, {"${param.path.0}": $absent}]}}
          about: a call with neither the header ${param.header} nor its argument
          expect: {error: {$not: {code: -32020}}}
        - request:
            method: tools/call
            params: {name: $tool.name, arguments: {$merge: [$tool.full, {"${param.path.0}": null}]}}
          about: a call without the header ${param.header}, whose argument is null,
          expect: {error: {$not: {code: -32020}}}

- id: http/param-header-without-argument
  about: A call that has an `Mcp-Param-*` header but not its argument is refused.
  covers: [basic/transports/streamable-http#server-validation/1]
  level: should
  grading: Such a header matches nothing in the body, but the specification's table of cases leaves this one out.
  when: {transport: http, since: 2026-07-28, capability: tools}
  untested: it needs a tool that may be called, with x-mcp-header on an optional parameter
  steps:
    - do: require-mirrored-parameter
    - {pick: $callable, where: {mirrored: {$some: {value: {$type: string}}}}, as: tool}
    - for: {param: $tool.mirrored}
      where: {value: {$type: string}}
      limit: 3
      request:
        method: tools/call
        params: {name: $tool.name, arguments: {$merge: [$tool.full, {"${param.path.0}": $absent}]}}
      headers: {"${param.header}": {$base64: $param.value}}
      about: a call with the header ${param.header} but not its argument
      given: {$not: {$any: [{result: {isError: true}}, {error: {code: -32602}}]}}
      expect: {error: {code: -32020}}

- id: http/param-header-numeric
  about: An integer in an `Mcp-Param-*` header is compared with its argument as a number.
  covers: [basic/transports/streamable-http#server-validation/2]
  level: should
  when: {transport: http, since: 2026-07-28, capability: tools}
  steps:
    - pick: $callable
      where: {mirrored: {$some: &integer {schema: {type: integer}, value: {$regex: '^-?\d+$'}}}}
      as: tool
      skip: no tool that may be called has an integer parameter with x-mcp-header
    - {pick: $tool.mirrored, where: *integer, as: param}
    - request: {method: tools/call, params: {name: $tool.name, arguments: $tool.full}}
      headers: {"${param.header}": "${param.value}.0"}
      about: a call with ${param.value}.0 in ${param.header} for the argument ${param.value}
      expect: {error: {$not: {code: -32020}}}
