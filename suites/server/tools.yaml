# Calling tools. The monitors judge each definition and each result.

- id: tools/callable
  about: A listed tool can be called with arguments that fit its schema.
  covers: [server/tools#capabilities/2, schema#CallToolRequest]
  grading: A tool may fail for reasons of its own, so only "no such method" is a breach.
  when: {capability: tools}
  untested: no tool may be called; allow some with --call
  steps:
    - for: {call: $calls}
      where: {method: tools/call, item: {execution: {$not: {taskSupport: required}}}}
      check: $call.error.code
      about: the error code for a call of "${call.subject}"
      expect: {$not: -32601}

- id: tools/optional-arguments
  about: A tool answers a call with all its optional arguments, and one without `arguments` if it needs none.
  covers: [json-rpc#response_object, schema#CallToolRequest]
  when: {capability: tools}
  untested: no tool may be called; allow some with --call
  steps:
    - for: {call: $calls}
      where: {method: tools/call, works: true, millis: {$max: 1000}}
      steps:
        - if: {call.item.full: {$not: {$equals: $call.item.example}, $type: object}}
          request: {method: tools/call, params: {name: $call.subject, arguments: $call.item.full}}
          input: accept
        - if: {call.item.example: {$length: 0}}
          request: {method: tools/call, params: {name: $call.subject}}
          about: a call of "${call.subject}", which needs no arguments, without `arguments`
          should: {error: {$not: {code: {$any: [-32602, -32600]}}}}

- id: tools/unknown
  about: A call of a tool that does not exist gets a JSON-RPC error.
  covers: [server/tools#security-considerations/1, schema#CallToolResult]
  grading: >-
    The pages class this as a protocol error without a keyword, so a result with `isError` warns. Success fails.
    Only 2026-07-28 names the code.
  when: {capability: tools}
  steps:
    - request: {method: tools/call, params: {name: mcproof-no-such-tool, arguments: {}}}
      about: a call of a tool that does not exist
      as: call
      expect: {$any: [{error: {}}, {result: {isError: true}}]}
      should: {error: {}}
    - when: {since: 2026-07-28}
      if: {call.error: {}}
      check: $call.error.code
      about: the error code for a tool that does not exist
      should: -32602

- id: tools/malformed-call
  about: A call without a name, or whose arguments are no object, gets -32602.
  covers: [server/tools#security-considerations/1, json-rpc#error_object]
  when: {capability: tools}
  run: spare
  steps:
    - for:
        flaw:
          - {subject: no name, params: {arguments: {}}}
          - {subject: a number for its name, params: {name: 42}}
      request: {method: tools/call, params: $flaw.params}
      about: tools/call with ${flaw.subject}
      expect: {$any: [{error: {}}, {result: {isError: true}}, {status: 400}]}
      should: {error: {code: {$any: [-32602, -32600, -32020]}}}
    - for: {tool: $callable}
      limit: 1
      request: {method: tools/call, params: {name: $tool.name, arguments: [1]}}
      about: a call of "${tool.name}" with a list for its arguments
      expect: {$any: [{error: {}}, {result: {isError: true}}, {status: 400}]}
      should: {error: {code: {$any: [-32602, -32600, -32020]}}}

- id: tools/invalid-arguments
  about: A tool refuses arguments that its own schema rules out.
  covers:
    - server/tools#security-considerations/1
    - basic/index#implementation-requirements/2
    - basic/index#schema-dialect/1
  grading: Arguments that a type conversion could fix are not tried. A tool error and a JSON-RPC error both count.
  when: {capability: tools}
  untested: no tool that may be called has a schema that rules anything out; allow more with --call
  steps:
    - for: {tool: $callable}
      steps:
        - for: {wrong: $tool.violations}
          where: {clear: true}
          limit: 6
          request: {method: tools/call, params: {name: $tool.name, arguments: $wrong.value}}
          about: a call of "${tool.name}" ${wrong.why}
          given: {result: {$not: {resultType: {$any: [input_required, task]}}}}
          expect: {$any: [{error: {}}, {result: {isError: true}}]}

- id: tools/failure-is-a-result
  about: A tool that fails says so in a result with `isError`, where the model can see it.
  covers: [schema#CallToolResult]
  level: should
  when: {capability: tools}
  untested: no tool is known to fail; the fixture test_error_handling would be one
  steps:
    - {pick: $callable, where: {name: test_error_handling}, as: tool}
    - {request: {method: tools/call, params: {name: $tool.name, arguments: {}}}, expect: {result: {isError: true}}}

- id: tools/names-case-sensitive
  about: A tool is not found under its name in another letter case.
  covers: [server/tools#tool-names/2]
  level: should
  when: {since: 2025-11-25, capability: tools}
  untested: no tool may be called; allow some with --call
  steps:
    - {pick: $samples, where: {method: tools/call}, as: call}
    - {check: {$uppercase: $call.target}, as: name, given: {$not: {$any: $tools.*.name}}}
    - request: {$merge: [$call.request, {params: {name: $name}}]}
      about: a call of "${name}", which is not listed in that letter case,
      expect: {$any: [{error: {}}, {result: {isError: true}}]}

- id: tools/recommended-dialect
  about: A tool's schema is written in JSON Schema 2020-12.
  covers: [basic/index#schema-dialect/3]
  level: note
  grading: Another dialect is expressly allowed, but clients need only support this one.
  when: {since: 2025-11-25, capability: tools}
  untested: the server lists no tool
  steps:
    - {check: $tools, given: {$length: {$min: 1}}}
    - if: {tools.*.inputSchema.$schema: {$some: &other {$not: {$regex: 2020-12}}}}
      pick: $tools.*.inputSchema.$schema
      where: *other
      about: the dialect of an input schema
      wanted: 2020-12, the only one that every client supports
      expect: $absent
