# MCP Apps. A server need not declare the extension, so its lists tell whether it has views.

- id: apps/view-exists
  about: The view that a tool names can be read, whether or not it is listed. The monitors judge its contents.
  covers: [ext/apps#behavior/1]
  when: {since: 2025-06-18, capability: tools}
  untested: no tool names a view
  steps:
    - check: {capabilities: $capabilities, metas: $tools.*._meta, uris: $resources.*.uri}
      given:
        $any:
          - capabilities: {extensions: {io.modelcontextprotocol/ui: {}}}
          - metas: {$some: &names-view {$any: [{ui: {resourceUri: {$type: string}}}, {ui/resourceUri: {$type: string}}]}}
          - uris: {$some: {$regex: "^ui://"}}
      skip: the server shows no sign of MCP Apps
    # A server may keep its views for clients that declare the extension.
    - connect: {capabilities: {extensions: {io.modelcontextprotocol/ui: {mimeTypes: [text/html;profile=mcp-app]}}}}
    - {request: {method: tools/list}, pages: true, as: listed}
    - {when: {capability: resources}, request: {method: resources/list}, pages: true}
    - for: {tool: $listed.items}
      where: {_meta: *names-view}
      limit: 50
      steps:
        - {pick: [$tool._meta.ui.resourceUri, $tool._meta.ui/resourceUri], where: {$type: string}, as: uri}
        # Reading any other URI might make the server fetch it.
        - {check: $uri, given: {$regex: "^ui://"}}
        - request: {method: resources/read, params: {uri: $uri}}
          about: reading ${uri}, the view of ${tool.name},
          as: read
          wanted: its contents
          expect: {result: {}}
        - {check: $read.result.contents.*.uri, about: "the URIs in the view of ${tool.name}", expect: {$some: $uri}}
        - if: {calls: {$some: &plain-call {method: tools/call, subject: $tool.name, works: true, asks: []}}}
          steps:
            - {pick: $calls, where: *plain-call, as: call}
            - request: $call.request

- id: apps/text-fallback
  about: A tool with a view returns text to a client that does not declare the extension.
  covers: [ext/apps#server-behavior/2]
  level: should
  grading: A tool that only its view may call is left out, since no model reads its result.
  when: {since: 2025-06-18, capability: tools}
  untested: no tool with a view may be called; allow some with --call
  steps:
    - check: $tools.*._meta
      given: {$some: &has-view {$any: [{ui: {resourceUri: {$type: string}}}, {ui/resourceUri: {$type: string}}]}}
      skip: no tool names a view to a client without the extension
    - for: {call: $calls}
      where:
        method: tools/call
        works: true
        asks: []
        item: {_meta: {$all: [*has-view, {$not: {ui: {visibility: [app]}}}]}}
      request: $call.request
      about: ${call.subject}, from a client without views,
      given: {result: {isError: {$not: true}, content: {$length: {$min: 1}}}}
      wanted: a text block
      expect: {result: {content: {$some: {type: text}}}}
