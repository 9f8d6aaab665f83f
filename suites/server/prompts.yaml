# Getting prompts, and completing their arguments and those of resource templates.

- id: prompts/gettable
  about: A listed prompt can be asked for.
  covers: [server/prompts#capabilities/2, schema#GetPromptRequest]
  grading: Its arguments have no schema and may be refused, so only a prompt that needs none must be found.
  when: {capability: prompts}
  untested: the server lists no prompt
  steps:
    - for: {call: $calls}
      where: {method: prompts/get}
      steps:
        - check: $call.error.code
          about: the error code for the prompt "${call.subject}"
          expect: {$not: -32601}
        - if: {call.item.example: {$length: 0}}
          steps:
            - {request: {method: prompts/get, params: {name: $call.subject}}, as: bare}
            # A prompt that has gone since it was listed is refused for another reason.
            - {if: {bare.error: {}}, request: $call.request, given: {result: {}}}
            - check: $bare.error.code
              about: the error code for "${call.subject}", which needs no arguments, without `arguments`
              should: {$not: -32602}

- id: prompts/unknown
  about: A prompt that does not exist gets -32602.
  covers: [server/prompts#error-handling/1]
  level: should
  when: {capability: prompts}
  steps:
    - request: {method: prompts/get, params: {name: mcproof-no-such-prompt}}
      about: asking for a prompt that does not exist
      expect: {error: {code: -32602}}

- id: prompts/missing-argument
  about: A prompt without one of its required arguments gets -32602.
  covers: [server/prompts#error-handling/1, server/prompts#implementation-considerations/1]
  level: should
  when: {capability: prompts}
  untested: no prompt has a required argument
  steps:
    - for: {prompt: $prompts}
      steps:
        - for: {argument: $prompt.arguments}
          where: {required: true}
          limit: 3
          request:
            method: prompts/get
            params: {name: $prompt.name, arguments: {$merge: [$prompt.example, {"${argument.name}": $absent}]}}
          about: prompts/get "${prompt.name}" without the required "${argument.name}"
          given: {result: {$not: {resultType: input_required}}}
          expect: {error: {code: -32602}}

- id: prompts/malformed-get
  about: A request without a name, or with an argument that is no string, is refused.
  covers: [server/prompts#implementation-considerations/1, server/prompts#security/1, schema#GetPromptRequest]
  level: should
  when: {capability: prompts}
  run: spare
  steps:
    - subject: no name
      request: {method: prompts/get, params: {}}
      about: prompts/get with no name
      expect: {error: {code: {$any: [-32602, -32600, -32020]}}}
    - for: {prompt: $prompts}
      where: {arguments: {$length: {$min: 1}}}
      limit: 2
      request:
        method: prompts/get
        params:
          name: $prompt.name
          arguments: {$merge: [$prompt.example, {"${prompt.arguments.0.name}": {an: object}}]}
      about: prompts/get "${prompt.name}" with an object for an argument
      expect: {error: {}}

- id: completion/answered
  about: A request to complete any argument of a prompt or template is answered.
  covers: [schema#CompleteRequest]
  untested: no prompt or resource template has an argument
  steps:
    - for: {completion: $completions}
      limit: 50
      steps:
        # Sent even without the capability, so that the monitors can report a feature that works but is not declared.
        - request:
            method: completion/complete
            params: {ref: $completion.ref, argument: {name: $completion.argument, value: ""}}
          as: reply
        - {check: $capabilities.completions, given: {}, skip: the server does not declare completions}
        # `capabilities/declared-are-served` reports a method that does not exist.
        - {check: $reply.error.code, given: {$not: -32601}, untested: the server says that the method does not exist}
        - request:
            method: completion/complete
            params: {ref: $completion.ref, argument: {name: $completion.argument, value: t}}

- id: completion/unknown-prompt
  about: Completion for a prompt that does not exist gets -32602.
  covers: [server/utilities/completion#error-handling/1, server/utilities/completion#implementation-considerations/4]
  level: should
  when: {capability: completions}
  steps:
    - request:
        method: completion/complete
        params: {ref: {type: ref/prompt, name: mcproof-no-such-prompt}, argument: {name: any, value: ""}}
      about: completion for a prompt that does not exist
      expect: {error: {code: -32602}}

- id: completion/malformed
  about: A completion request that lacks a part, or has an unknown kind of reference, is refused.
  covers: [server/utilities/completion#security/1, server/utilities/completion#error-handling/1]
  when: {capability: completions}
  run: spare
  steps:
    - for:
        flaw:
          - {subject: no argument, params: {ref: {$merge: [{type: ref/prompt, name: any}, $completions.0.ref]}}}
          - {subject: no ref, params: {argument: {name: any, value: ""}}}
          - subject: an unknown type of ref
            params: {ref: {type: ref/mcproof, name: any}, argument: {name: any, value: ""}}
      request: {method: completion/complete, params: $flaw.params}
      about: completion/complete with ${flaw.subject}
      expect: {result: $absent}
      should: {error: {code: {$any: [-32602, -32600]}}}

- id: completion/unsupported
  about: A server without completions says so with -32601.
  covers: [server/utilities/completion#error-handling/1]
  level: should
  when: {since: 2025-03-26}
  run: spare
  steps:
    - {check: $capabilities.completions, given: $absent, skip: the server declares completions}
    - request:
        method: completion/complete
        params: {ref: {type: ref/prompt, name: mcproof-no-such-prompt}, argument: {name: any, value: ""}}
      about: the undeclared, unknown method completion/complete
      expect: {error: {code: -32601}}
