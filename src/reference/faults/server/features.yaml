# For the cases on lists, tools, resources, prompts and completion.

- name: lists/answered
  about: Fails on the later pages of the prompt list.
  request: {method: prompts/list, params: {cursor: $present}}
  answer: &internal {error: {code: -32603, message: Internal error}}
- name: lists/undeclared-answered
  about: Exits when asked for prompts, which it does not declare.
  effects:
    - {request: {method: server/discover}, remove: result.capabilities.prompts}
    - {request: {method: prompts/list}, exit: 1}
- name: lists/repeatable
  about: Drops a tool from its list once a tool has been called.
  since: {method: tools/call}
  request: {method: tools/list}
  remove: result.tools.0
- name: lists/same-for-every-connection
  about: Hides more of its lists from each new connection.
  transport: tcp
  waive: same-lists
- name: lists/same-for-every-client
  about: Lists a tool that depends on the client's name.
  request: {method: tools/list, params: {cursor: $absent}}
  set: {result.tools.+: {name: "for_${request.params._meta.io.modelcontextprotocol/clientInfo.name}", inputSchema: {type: object}}}
- {name: pagination/invalid-cursor, about: Starts again on a cursor that it does not know., waive: cursor}
- name: pagination/damaged-cursor
  about: Fails on a cursor that is Base64, but none of its own.
  request: {params: {cursor: {$regex: '^[\w+/=-]+$'}}}
  message: {error: {code: -32602}}
  set: {error.code: -32603}
- name: pagination/cursor-type
  about: Ignores a cursor that is no string.
  request: {params: {cursor: {$all: [$present, {$not: {$type: string}}]}}}
  waive: [params, cursor]
- name: pagination/cursor-reusable
  about: Accepts a cursor of its templates only once.
  since: {method: resources/templates/list, params: {cursor: $present}}
  request: {params: {cursor: $earlier.params.cursor}}
  answer: &invalid {error: {code: -32602, message: Invalid params}}
- name: pagination/cursor-portable
  about: Knows the cursors of its prompts only once this process has served the first page.
  until: {method: prompts/list, params: {cursor: $absent}}
  request: {method: prompts/list}
  answer: *invalid

- name: tools/callable
  about: Lists tools, but lacks tools/call.
  request: {method: tools/call}
  answer: &unknown {error: {code: -32601, message: Method not found}}
- {name: tools/optional-arguments, about: Demands the arguments member., request: {method: tools/call, params: {arguments: $absent}}, answer: *invalid, level: should}
- name: tools/crash-without-arguments
  about: Exits on a call without the arguments member.
  proves: tools/optional-arguments
  request: {method: tools/call, params: {arguments: $absent}}
  exit: 1
- {name: tools/unknown, about: Gives an unknown tool an empty result., waive: known-tool}
- {name: tools/malformed-call, about: Calls a missing name an internal error., request: {method: tools/call, params: {name: $absent}}, answer: *internal, level: should}
- name: tools/nameless-call-served
  about: Gives a call without a name an empty result.
  proves: tools/malformed-call
  request: {method: tools/call, params: {name: $absent}}
  waive: [params, known-tool]
- {name: tools/invalid-arguments, about: Does not check arguments., waive: tool-arguments}
- name: tools/names-case-sensitive
  about: Finds a tool under its name in capitals.
  request: {method: tools/call, params: {name: {$regex: "^[A-Z_]+$"}}}
  answer: {result: {resultType: complete, content: []}}
- name: tools/recommended-dialect
  about: Writes its input schemas in draft-07.
  request: {method: tools/list}
  set: {result.tools.0.inputSchema.$schema: "http://json-schema.org/draft-07/schema#"}
- name: tools/failure-is-a-result
  about: Reports a tool's failure as a protocol error.
  message: {result: {isError: true}}
  merge: {result: $absent, error: {code: -32603, message: The tool failed}}

- {name: resources/readable, about: Cannot find the resources that it lists., request: {method: resources/read}, answer: *invalid}
- name: resources/unknown
  about: Gives an unknown resource empty contents.
  proves: [resources/unknown, resources/unknown-legacy]
  waive: known-resource
- name: resources/unknown-under-template
  about: Gives empty contents for any URI, even one under a template.
  request: {method: resources/read}
  set: {result.contents: []}
- {name: resources/malformed-read, about: Calls a missing URI an internal error., request: {method: resources/read, params: {uri: $absent}}, answer: *internal, level: should}
- name: resources/read-without-uri-served
  about: Gives a read without a URI empty contents.
  proves: resources/malformed-read
  request: {method: resources/read, params: {uri: $absent}}
  waive: [params, known-resource]
- {name: resources/odd-uris, about: Exits on a bad percent escape., request: {params: {uri: {$regex: "%[[:xdigit:]]?([^[:xdigit:]]|$)"}}}, exit: 1}

- {name: prompts/gettable, about: "Lists prompts, but lacks prompts/get.", request: {method: prompts/get}, answer: *unknown}
- {name: prompts/unknown, about: Gives an unknown prompt an empty result., waive: known-prompt}
- {name: prompts/missing-argument, about: Does not check a prompt's arguments., waive: prompt-arguments}
- {name: prompts/malformed-get, about: Calls a missing name an internal error., request: {method: prompts/get, params: {name: $absent}}, answer: *internal}
- {name: completion/answered, about: Exits when asked to complete a template., request: {params: {ref: {type: ref/resource}}}, exit: 1}
- {name: completion/unknown-prompt, about: Completes for any prompt., waive: completion-ref}
- name: completion/malformed
  about: Completes without an argument.
  request: {method: completion/complete, params: {argument: $absent}}
  waive: params
- name: completion/unsupported
  about: Lacks completions, and calls that an internal error.
  effects:
    - {request: {method: server/discover}, remove: result.capabilities.completions}
    - {request: {method: completion/complete}, answer: *internal}

# This breaks no rule. It exercises the cases about features that a server does not have.
- name: legal/no-prompts
  about: Offers neither prompts nor completions, which breaks no rule.
  effects:
    - request: {method: {$any: [server/discover, initialize]}}
      remove: [result.capabilities.prompts, result.capabilities.completions]
    - request: {method: {$regex: ^(prompts|completion)/}}
      answer: *unknown
    - message: {method: notifications/subscriptions/acknowledged}
      remove: params.notifications.promptsListChanged
    - message: {method: notifications/prompts/list_changed}
      drop: true

- name: tools/header-integer-safe
  about: Mirrors an integer whose default is past 2^53.
  case: lists/answered
  request: {method: tools/list}
  set: {result.tools.0.inputSchema.properties.serial: {type: integer, x-mcp-header: Serial, default: 9007199254740993}}
