# Reading resources.

- id: resources/readable
  about: A listed resource is not reported as missing.
  covers: [server/resources#capabilities/2]
  level: should
  grading: No keyword says that a listed resource can be read, so this warns.
  when: {capability: resources}
  untested: the server lists no resource
  steps:
    - for: {call: $calls}
      where: {method: resources/read, item: {uri: $present}}
      steps:
        # It may have gone since it was listed.
        - if: {call.error.code: &missing {$any: [-32601, -32602, -32002]}}
          request: {method: resources/list}
          pages: true
          given: {names: {$some: $call.subject}}
        - check: $call.error.code
          about: the error code for reading ${call.subject}
          expect: {$not: *missing}

- id: resources/unknown
  about: Reading a resource that does not exist gets -32602.
  covers: [server/resources#error-handling/1, server/resources#error-handling/4]
  when: {since: 2026-07-28, capability: resources}
  steps:
    - do: require-unknown-scheme
    - request: {method: resources/read, params: {uri: "mcproof://no-such-resource"}}
      about: reading a resource that does not exist
      given: {error: {$not: {code: -32002}}}
      untested: the server uses the retired code -32002, which errors/no-retired-codes reports
      expect: {error: {code: -32602}}

- id: resources/unknown-legacy
  about: Reading a resource that does not exist gets -32002.
  covers: [server/resources#error-handling/1]
  level: should
  grading: A scheme that the server does not have may be an invalid parameter. Then one of its own is tried.
  when: {until: 2025-11-25, capability: resources}
  steps:
    - do: require-unknown-scheme
    - {request: {method: resources/read, params: {uri: "mcproof://no-such-resource"}}, as: foreign}
    - if: {foreign.error.code: -32602, resources.0.uri: {$regex: "^[^:]+:", $not: {$regex: "(?i)^https?:"}}}
      steps:
        - {check: {$without: [$resources.0.uri, ":.*"]}, as: scheme}
        - {request: {method: resources/read, params: {uri: "${scheme}://mcproof-nowhere.invalid/0"}}, as: own}
    - if: {own: {$not: {error: {code: -32002}}}}
      await: foreign
      about: reading a resource that does not exist
      expect: {error: {code: -32002}}

- id: resources/unknown-under-template
  about: A missing resource whose URI fits a template gets an error, not empty contents.
  covers: [server/resources#error-handling/4]
  level: should
  grading: A template may stand for any name, so nothing proves that the resource is missing, and this warns.
  when: {since: 2026-07-28, capability: resources}
  untested: the server lists no resource template
  steps:
    - for: {template: $templates}
      where: {unlikely: {$type: string}}
      request: {method: resources/read, params: {uri: $template.unlikely}}
      about: reading a made-up name under ${template.uriTemplate}
      expect: {result: {$not: {contents: []}}}

- id: resources/malformed-read
  about: A read without a URI, or with something that is none, is refused.
  covers: [server/resources#security-considerations/1]
  when: {capability: resources}
  run: spare
  steps:
    - for:
        flaw:
          - {subject: no URI, params: {}}
          - {subject: a number for its URI, params: {uri: 42}}
          - {subject: text that is no URI, params: {uri: "mcproof no such uri"}}
      request: {method: resources/read, params: $flaw.params}
      about: resources/read with ${flaw.subject}
      expect: {result: $absent}
      should: {error: {code: {$any: [-32602, -32600, -32020, -32002]}}}

- id: resources/odd-uris
  about: Odd text in a URI that fits a template does the server no harm.
  covers: [server/resources#security-considerations/1, robustness#crash]
  when: {capability: resources}
  run: spare
  untested: the server lists no resource template
  steps:
    - for: {template: $templates}
      where: {unlikely: {$type: string}}
      limit: 10
      steps:
        - for: {suffix: ["%", "%zz", "%00", "%FF", "é"]}
          request: {method: resources/read, params: {uri: "${template.unlikely}${suffix}"}}
          about: reading a URI that ends in "${suffix}"
          expect: {$any: [{silent: false}, {status: {$min: 400, $max: 499}}]}
