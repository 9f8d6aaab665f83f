# A fault for each monitor rule on what a server offers. Each is named after its rule.

- name: capabilities/tools-declared
  about: Has tools, but does not declare them.
  case: lists/undeclared-answered
  remove: result.capabilities.tools

- name: capabilities/prompts-declared
  about: Has prompts, but does not declare them.
  case: lists/undeclared-answered
  remove: result.capabilities.prompts

- name: capabilities/resources-declared
  about: Has resources, but does not declare them.
  case: lists/undeclared-answered
  remove: result.capabilities.resources

- name: capabilities/completions-declared
  about: Suggests values, but does not declare that.
  case: completion/answered
  remove: result.capabilities.completions

- name: capabilities/logging-declared
  about: Logs, but does not declare that.
  case: lists/answered
  revision: 2025-11-25
  effects:
    - remove: result.capabilities.logging
    - request: {method: prompts/list}
      before: {jsonrpc: "2.0", method: notifications/message, params: {level: emergency, data: Listing}}

- name: capabilities/changes-declared
  about: Announces a change of its prompts without having declared listChanged.
  case: lists/answered
  revision: 2025-11-25
  effects:
    - remove: result.capabilities.prompts.listChanged
    - request: {method: tools/list}
      times: 1
      after: {jsonrpc: "2.0", method: notifications/prompts/list_changed}

- name: capabilities/declared-are-served
  about: Declares prompts, but has no prompts/list.
  case: lists/answered
  transport: stdio
  request: {method: prompts/list}
  answer: {error: {code: -32601, message: Method not found}}

- name: pagination/cursors-advance
  about: Gives each later page of the resources its own cursor as the next.
  case: lists/answered
  request: {method: resources/list, params: {cursor: $present}}
  set: {result.nextCursor: $request.params.cursor}

- name: pagination/items-unique
  about: Starts each page of the prompts with the same one.
  case: lists/answered
  set: {result.prompts.0: {name: test_simple_prompt}}

- name: tools/names-unique
  about: Lists a second tool named echo on each page.
  case: lists/answered
  set: {result.tools.+: {name: echo, inputSchema: {type: object}}}

- name: tools/order-stable
  about: Lists its tools in another order each time.
  case: lists/answered
  revision: 2026-07-28
  request: {method: tools/list}
  rotate: result.tools

- name: tools/name-format
  about: Has a tool with a space in its name.
  case: lists/answered
  request: &first-page {method: tools/list, params: {$any: [$absent, {cursor: $absent}]}}
  set: {result.tools.+: {name: get weather, inputSchema: {type: object}}}

- name: tools/input-schema-valid
  about: Uses the exclusiveMinimum of draft 4 in an input schema of 2020-12.
  case: lists/answered
  request: *first-page
  set: {result.tools.+: {name: odd, inputSchema: {type: object, properties: {n: {minimum: 0, exclusiveMinimum: true}}}}}

- name: tools/output-schema-valid
  about: Has an output schema with a type that does not exist.
  case: lists/answered
  request: *first-page
  set: {result.tools.+: {name: odd, inputSchema: {type: object}, outputSchema: {type: object, properties: {n: {type: int}}}}}

- name: tools/header-name-valid
  about: Mirrors two parameters into headers that differ only in letter case.
  case: lists/answered
  revision: 2026-07-28
  request: *first-page
  edit: {'"x-mcp-header":"Shard"': '"x-mcp-header":"REGION"'}

- name: tools/header-on-primitive
  about: Mirrors a floating-point number into a header.
  case: lists/answered
  revision: 2026-07-28
  request: *first-page
  set: {result.tools.+: {name: odd, inputSchema: {type: object, properties: {rate: {type: number, x-mcp-header: Rate}}}}}

- name: tools/header-reachable
  about: Mirrors the items of an array into a header.
  case: lists/answered
  revision: 2026-07-28
  request: *first-page
  set:
    result.tools.+:
      name: odd
      inputSchema: {type: object, properties: {tags: {type: array, items: {type: string, x-mcp-header: Tag}}}}

- name: tools/header-not-secret
  about: Mirrors a password into a header.
  case: lists/answered
  revision: 2026-07-28
  request: *first-page
  set: {result.tools.+: {name: odd, inputSchema: {type: object, properties: {password: {type: string, x-mcp-header: Key}}}}}

- name: tools/structured-content-present
  about: Leaves out structuredContent, though it declares an output schema.
  case: tools/callable
  remove: result.structuredContent

- name: tools/structured-content-fits
  about: Gives a temperature as text, where its output schema has a number.
  case: tools/callable
  set: {result.structuredContent.temperature: warm}

- name: tools/structured-content-as-text
  about: Gives structured content with no text beside it.
  case: tools/callable
  message: {result: {structuredContent: $present}}
  set: {result.content: []}

- name: resources/listed-uri-valid
  about: Lists a resource by a bare path.
  case: lists/answered
  set: {result.resources.0.uri: "notes/first ${count}.txt"}

- name: resources/template-valid
  about: Lists a template whose brace never closes.
  case: lists/answered
  set: {result.resourceTemplates.0.uriTemplate: "test://open/{id"}

- name: resources/last-modified-format
  about: Dates a resource in words.
  case: lists/answered
  set: {result.resources.*.annotations.lastModified: yesterday}

- name: resources/listed-type-valid
  about: Lists resources with a file extension for a MIME type.
  case: lists/answered
  set: {result.resources.*.mimeType: txt}

- name: resources/contents-type-valid
  about: Reads resources with a file extension for a MIME type.
  case: resources/readable
  set: {result.contents.*.mimeType: txt}

- name: resources/contents-uri-valid
  about: Reads resources with a bare name for a URI.
  case: resources/readable
  set: {result.contents.*.uri: some name}

- name: resources/blob-base64
  about: Sends a blob as plain text.
  case: resources/readable
  request: {method: resources/read}
  edit: {'"blob":"': '"blob":"not encoded '}

- name: resources/text-or-blob
  about: Gives every resource both as text and as a blob.
  case: resources/readable
  set: {result.contents.*.text: a, result.contents.*.blob: YQ==}

- name: content/media-base64
  about: Sends an image as a data URI.
  case: tools/callable
  edit: {'"data":"iVBOR': '"data":"data:image/png;base64,iVBOR'}

- name: content/media-type-valid
  about: Calls the type of a sound just wav.
  case: tools/callable
  edit: {audio/wav: wav}

- name: content/link-uri-valid
  about: Links to a resource by its name.
  case: tools/callable
  request: &every-content {method: tools/call, params: {name: every_content}}
  edit: {test://static-text: static-text}

- name: content/last-modified-format
  about: Dates a content block in words.
  case: tools/callable
  request: *every-content
  set: {result.content.*.annotations.lastModified: yesterday}

- name: content/embedded-needs-resources
  about: Embeds resources in tool results without declaring resources.
  case: tools/callable
  remove: result.capabilities.resources

- name: prompts/embedded-type-present
  about: Embeds resources in prompts without their MIME type.
  case: prompts/gettable
  remove: result.messages.*.content.resource.mimeType

- name: completion/at-most-100
  about: Suggests all values at once.
  case: completion/answered
  waive: completion-limit

- name: completion/total-consistent
  about: Gives a total of no values, whatever it suggests.
  case: completion/answered
  set: {result.completion.total: 0}

- name: caching/hints-present
  about: Gives no caching hints with a resource.
  case: resources/readable
  revision: 2026-07-28
  request: {method: resources/read}
  remove: [result.ttlMs, result.cacheScope]

- name: caching/ttl-valid
  about: Gives later pages of the tool list a negative ttlMs.
  case: lists/answered
  revision: 2026-07-28
  request: &later-page {method: tools/list, params: {cursor: $present}}
  set: {result.ttlMs: -1}

- name: caching/scope-same-on-all-pages
  about: Makes the first page of the tool list public, and the others private.
  case: lists/answered
  revision: 2026-07-28
  effects:
    - {request: *first-page, set: {result.cacheScope: public}}
    - {request: *later-page, set: {result.cacheScope: private}}

- name: caching/no-hints-on-interim
  about: Lets a request for input be cached.
  case: tools/callable
  revision: 2026-07-28
  message: {result: {resultType: input_required}}
  set: {result.ttlMs: 1000}

- name: logging/only-on-request
  about: Logs for requests that set no log level.
  case: logging/level-is-optional
  revision: 2026-07-28
  transport: http
  waive: log-opt-in

- name: logging/level-respected
  about: Logs below the level that was asked for.
  case: logging/served-above-a-level
  waive: log-threshold

- name: hosts/error-fits-output
  about: Adds structured content to its errors that is not what its output schema describes.
  case: tools/invalid-arguments
  message: {result: {isError: true}}
  set: {result.structuredContent: {problem: arguments}}
