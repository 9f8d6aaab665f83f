# The standard headers that mirror a request's body. The status of error -32020 is judged by `http/error-status`.

- id: http/version-header-missing
  about: A request without `MCP-Protocol-Version` is refused, or else taken for one of 2025-03-26.
  covers:
    - basic/transports/streamable-http#protocol-version-header/6
    - basic/transports/streamable-http#server-validation/4
  when: {transport: http, since: 2026-07-28}
  steps:
    - request: {method: server/discover}
      headers: {MCP-Protocol-Version: $absent}
      about: a 2026-07-28 request without the MCP-Protocol-Version header
      as: bare
      wanted: HTTP 400 with error -32020
      expect: {result: {$any: [$absent, {resultType: $absent}]}}
    - if: {bare.error.code: {$not: -32020}}
      steps:
        - connect: {open: false}
        - {request: {method: initialize, params: {protocolVersion: "2025-03-26"}}, as: old}
        - if: {old.result.protocolVersion: {$not: {$any: ["2025-03-26", "2024-11-05"]}}}
          request: {method: server/discover}
          headers: {MCP-Protocol-Version: $absent, Mcp-Session-Id: $absent}
          about: a request without MCP-Protocol-Version, to a server that does not speak 2025-03-26,
          expect: {error: {code: -32020}}

- id: http/version-header-mismatch
  about: A request whose `MCP-Protocol-Version` differs from the version in its body gets error -32020.
  covers:
    - basic/transports/streamable-http#protocol-version-header/3
    - basic/transports/streamable-http#server-validation/1
  grading: >-
    Where one of the two versions is not supported either, error -32022 is as good. A server of both eras that goes by
    an older version in the header, and answers by that revision's rules, only warns.
  when: {transport: http, since: 2026-07-28}
  steps:
    - request: {method: $ping}
      headers: {MCP-Protocol-Version: "2099-01-01"}
      about: a request with MCP-Protocol-Version 2099-01-01 and ${revision} in its body
      expect: {error: {code: {$any: [-32020, -32022]}}}
    - request: {method: $ping}
      meta: {protocolVersion: "2099-01-01"}
      headers: {MCP-Protocol-Version: $revision}
      about: a request with MCP-Protocol-Version ${revision} and 2099-01-01 in its body
      expect: {error: {code: {$any: [-32020, -32022]}}}
    - request: {method: $ping}
      headers: {MCP-Protocol-Version: "2025-11-25"}
      about: a request with MCP-Protocol-Version 2025-11-25 and ${revision} in its body
      wanted: HTTP 400 with error -32020
      expect: {result: {$any: [$absent, {resultType: $absent}]}}
      should:
        error: {$any: [{code: -32020}, {code: -32022, data: {supported: {$not: {$some: "2025-11-25"}}}}]}

- id: http/method-header-missing
  about: A request without `Mcp-Method` gets error -32020.
  covers: [basic/transports/streamable-http#server-validation/3, basic/transports/streamable-http#server-validation/4]
  when: {transport: http, since: 2026-07-28}
  steps:
    - request: {method: $ping}
      headers: {Mcp-Method: $absent}
      about: ${ping} without the Mcp-Method header
      expect: {error: {code: -32020}}
    - for: {call: $samples}
      request: $call.request
      headers: {Mcp-Method: $absent}
      about: ${call.method} without the Mcp-Method header
      expect: {error: {code: -32020}}

- id: http/method-header-mismatch
  about: A request whose `Mcp-Method` is not exactly its method gets error -32020.
  covers: [basic/transports/streamable-http#server-validation/1, basic/transports/streamable-http#server-validation/4]
  when: {transport: http, since: 2026-07-28}
  steps:
    - request: {method: server/discover}
      headers: {Mcp-Method: tools/list}
      about: server/discover with the header Mcp-Method tools/list
      expect: {error: {code: -32020}}
    - for:
        header:
          - {subject: in upper case, value: SERVER/DISCOVER}
          - {subject: cut short, value: server/}
          - {subject: in Base64, value: {$base64: server/discover}}
      request: {method: server/discover}
      headers: {Mcp-Method: $header.value}
      about: server/discover with its Mcp-Method header ${header.subject}
      expect: {error: {code: -32020}}
    - for: {call: $samples}
      where: {target: {$type: string}}
      request: $call.request
      headers: {Mcp-Method: tools/list}
      about: ${call.method} with the header Mcp-Method tools/list
      expect: {error: {code: -32020}}

- id: http/name-header-missing
  about: A request for a tool, a prompt or a resource without `Mcp-Name` gets error -32020.
  covers: [basic/transports/streamable-http#server-validation/3, basic/transports/streamable-http#server-validation/4]
  when: {transport: http, since: 2026-07-28}
  untested: it needs a prompt, a resource, or a tool that may be called; allow one with --call
  steps:
    - for: {call: $samples}
      where: {target: {$type: string}}
      request: $call.request
      headers: {Mcp-Name: $absent}
      about: ${call.method} without the Mcp-Name header
      expect: {error: {code: -32020}}

- id: http/name-header-mismatch
  about: A request whose `Mcp-Name` is not exactly the name or URI in its body gets error -32020.
  covers: [basic/transports/streamable-http#server-validation/1, basic/transports/streamable-http#server-validation/4]
  when: {transport: http, since: 2026-07-28}
  untested: it needs a prompt, a resource, or a tool that may be called; allow one with --call
  steps:
    - for: {call: $samples}
      where: {target: {$regex: "^[!-~]*[a-z][!-~]*$"}}
      steps:
        - request: $call.request
          headers: {Mcp-Name: mcproof-another}
          about: ${call.method} with another name in its Mcp-Name header
          expect: {error: {code: -32020}}
        - for:
            header:
              - {subject: in upper case, value: {$uppercase: $call.target}}
              - {subject: with a suffix, value: "${call.target}-another"}
              - {subject: naming another in Base64, value: {$base64: mcproof-another}}
          request: $call.request
          headers: {Mcp-Name: $header.value}
          about: ${call.method} with its Mcp-Name header ${header.subject}
          expect: {error: {code: -32020}}

- id: http/name-header-encoded
  about: An `Mcp-Name` in Base64 is decoded before it is compared with the body.
  covers: [basic/transports/streamable-http#value-encoding/5]
  when: {transport: http, since: 2026-07-28}
  untested: it needs a prompt, a resource, or a tool that may be called; allow one with --call
  steps:
    - for: {call: $samples}
      where: {target: {$type: string}}
      request: $call.request
      headers: {Mcp-Name: {$base64: $call.target}}
      about: ${call.method} with its Mcp-Name header in Base64
      expect: {status: {$not: 400}, error: {$not: {code: -32020}}}
    # The Base64 of this name has both `+` and `/`, and the name is not Latin-1.
    - for:
        kind:
          - {subject: tools/list, list: tools, method: tools/call}
          - {subject: prompts/list, list: prompts, method: prompts/get}
      where: {list: {$any: $lists.*.key}}
      limit: 1
      request: {method: $kind.method, params: {name: "mcproof-世界 ~~~???"}}
      about: ${kind.method} with a name outside ASCII, correctly encoded in Mcp-Name,
      expect: {error: {$not: {code: -32020}}}

- id: http/name-header-malformed
  about: An `Mcp-Name` that matches the body only if it is decoded leniently is refused.
  covers: [basic/transports/streamable-http#server-validation/3, basic/transports/streamable-http#server-validation/4]
  grading: >-
    A bare status 400 will do, since the HTTP library may refuse such a header before the server sees it. Serving a
    byte outside ASCII only warns: MCP calls it invalid, but cites HTTP for that, which tolerates it.
  when: {transport: http, since: 2026-07-28}
  untested: it needs a server that checks Mcp-Name before it looks the name up
  steps:
    - pick: [{list: tools, method: tools/call}, {list: prompts, method: prompts/get}]
      where: {list: {$any: $lists.*.key}}
      as: kind
      skip: the server has neither tools nor prompts
    - request: {method: $kind.method, params: {name: mcproof-none}}
      headers: {Mcp-Name: mcproof-another}
      given: {error: {code: -32020}}
    - for:
        header:
          - {subject: stray characters in its Base64, value: "=?base64?bWNwcm9v!!!!Zi1ub25l?="}
          - {subject: the Base64 marker in upper case, value: "=?BASE64?bWNwcm9vZi1ub25l?="}
          - {subject: no end to its Base64 marker, value: "=?base64?bWNwcm9vZi1ub25l"}
      request: {method: $kind.method, params: {name: mcproof-none}}
      headers: {Mcp-Name: $header.value}
      about: an Mcp-Name header with ${header.subject}
      wanted: HTTP 400 with error -32020
      expect: &refused {$any: [{error: {code: -32020}}, {status: 400, error: $absent}]}
    - request: {method: $kind.method, params: {name: mcproof-café}}
      headers: {Mcp-Name: mcproof-café}
      about: an Mcp-Name header with a byte outside ASCII
      wanted: HTTP 400 with error -32020
      should: *refused

- id: http/header-names-any-case
  about: The letter case of a header's name makes no difference.
  covers: [basic/transports/streamable-http#case-sensitivity/1]
  when: {transport: http, since: 2026-07-28}
  steps:
    - for:
        spelling:
          - {subject: lower, version: mcp-protocol-version, method: mcp-method, name: mcp-name}
          - {subject: upper, version: MCP-PROTOCOL-VERSION, method: MCP-METHOD, name: MCP-NAME}
      steps:
        - request: {method: $ping}
          headers: {"${spelling.version}": $revision, "${spelling.method}": $ping}
          about: a request with its header names in ${spelling.subject} case
          expect: {result: {}}
        - if: {capabilities.tools: {}}
          request: {method: tools/call, params: {name: mcproof-none}}
          headers: {"${spelling.name}": mcproof-none}
          about: tools/call with the header name ${spelling.name}
          expect: {error: {$not: {code: -32020}}}
