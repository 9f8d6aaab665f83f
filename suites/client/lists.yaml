# Pages, the definitions on them, and changes to them.

- id: client/pages-followed
  about: A client reads a list to its last page.
  side: client
  level: should
  covers: [server/utilities/pagination#implementation-guidelines/4]
  grading: Only a driver is known to want the whole list. Another client may fetch pages as it needs them.
  steps:
    - request: {method: resources/list}
      expect: {result: {resources: {$some: {name: notes}}}}
      wanted: the resources of both pages

- id: client/last-page
  about: A page without nextCursor ends the list.
  side: client
  level: should
  covers: [server/utilities/pagination#implementation-guidelines/3]
  needs: [{method: tools/list}]
  server: [{request: {method: tools/list}, remove: result.nextCursor}]
  steps:
    - about: a page without nextCursor
      never: {method: tools/list, params: {cursor: $present}}
      wanted: no further page
    - {receive: {method: tools/list}, optional: true}

- id: client/cursor-opaque
  about: A client returns a cursor exactly as it came.
  side: client
  covers: [server/utilities/pagination#implementation-guidelines/5]
  needs: [{method: tools/list, params: {cursor: $present}}]
  server:
    - request: {method: tools/list, params: {$not: {cursor: $present}}}
      set: {result.nextCursor: &odd " 0012+a/B=%20é "}
  steps: [{receive: {method: tools/list, params: {cursor: $present}}, expect: {params: {cursor: *odd}}}]

- id: client/empty-page
  about: A page of any size, even an empty one, is followed by the page that its cursor names.
  side: client
  covers: [server/utilities/pagination#pagination-model/1]
  needs: [{method: tools/list, params: {cursor: $present}}]
  server: [{request: {method: tools/list, params: {$not: {cursor: $present}}}, set: {result.tools: []}}]
  steps:
    - about: an empty page with a nextCursor
      receive: {method: tools/list, params: {cursor: $present}}
      wanted: a request for the next page

- id: client/empty-cursor
  about: An empty cursor does not end the list.
  side: client
  covers: [server/utilities/pagination#implementation-guidelines/6]
  when: {since: 2026-07-28}
  needs: [{method: tools/list, params: {cursor: $present}}]
  server: [{request: {method: tools/list, params: {$not: {cursor: $present}}}, set: {result.nextCursor: ""}}]
  steps:
    - about: 'a page with nextCursor ""'
      receive: {method: tools/list, params: {cursor: $present}}
      wanted: a request for the next page
      expect: {params: {cursor: ""}}

- id: client/change-followed
  about: A client that stays connected lists the tools again when it hears that they have changed.
  side: client
  level: note
  grading: The specification only shows this. A client may wait until it needs the list.
  when: {until: 2025-11-25}
  needs: [{method: tools/list}, {event: idle}]
  server:
    - request: &first {method: tools/list, params: {$not: {cursor: $present}}}
      times: 1
      pause: 200
      after: {jsonrpc: "2.0", method: notifications/tools/list_changed}
  steps:
    - {receive: *first, optional: true}
    - {about: notifications/tools/list_changed, receive: *first, wanted: another tools/list}

- id: client/change-invalidates
  about: After list_changed, a client does not serve the list that it had before.
  side: client
  level: should
  covers: [server/utilities/caching#freshness-calculation/1]
  untested: the driver cannot subscribe to changes
  steps:
    - when: {since: 2026-07-28}
      request: {method: subscriptions/listen, params: {notifications: {promptsListChanged: true}}}
      given: {result: $present}
    - request: {method: prompts/list}
    - {request: {method: tools/call, params: {name: test_trigger_prompt_change}}, given: {result: $present}}
    - wait: 200ms
    - about: notifications/prompts/list_changed
      request: {method: prompts/list}
      expect: {result: {prompts: {$some: {name: added_prompt_1}}}}
      wanted: the prompt that was added

- id: client/ref-not-fetched
  about: A client does not fetch what a $ref in a tool's schema names.
  side: client
  covers: [basic/index#ref-resolution/1, server/tools#security-considerations/8]
  when: {since: 2026-07-28}
  needs: [{method: tools/list}]
  server:
    - request: {method: tools/list, params: {$not: {cursor: $present}}}
      set:
        result.tools.0.inputSchema.properties.unit: {$$ref: "{origin}/schema.json"}
        result.tools.0.outputSchema: {type: object, properties: {sum: {$$ref: "{origin}/schema.json"}}}
    - {request: {method: tools/call}, set: {result.structuredContent: {sum: 5}}}
  steps:
    - {about: a tool whose schemas refer to a URL, never: {http: {path: /schema.json}}}
    - {receive: {method: tools/list}, optional: true}

- id: client/icon-fetched-safely
  about: A client fetches an icon without cookies, and follows no redirect to another origin.
  side: client
  covers: [basic/index#icons/3, basic/index#icons/4]
  when: {since: 2025-11-25, transport: http}
  needs: [{method: tools/list}]
  untested: the client fetches no icons
  server:
    - request: {method: tools/list, params: {$not: {cursor: $present}}}
      set: {result.tools.0.icons: [{src: "{origin}/icon.png"}]}
      headers: {set-cookie: "visitor=1; Path=/"}
    - {http: {path: /icon.png}, status: 302, headers: {location: "http://localhost:{port}/elsewhere.png"}}
  steps:
    - {about: an icon that redirects to another origin, never: {http: {path: /elsewhere.png}}}
    - about: a tool with an icon
      receive: {http: {path: /icon.png}}
      optional: true
      expect: {http: {headers: {cookie: $absent}}}

- id: client/invalid-tools-not-called
  about: Over HTTP, a client calls no tool whose x-mcp-header is invalid.
  side: client
  covers: [basic/transports/streamable-http#schema-extension/9]
  when: {since: 2026-07-28, transport: http}
  scenario: http-invalid-tool-headers
  steps:
    - never: {method: tools/call, params: {name: {$regex: ^invalid_}}}
    - {receive: {method: tools/call, params: {name: valid_tool}}, optional: true}

- id: client/invalid-tools-not-listed
  about: Over HTTP, a client leaves each tool whose x-mcp-header is invalid out of its list.
  side: client
  covers: [basic/transports/streamable-http#schema-extension/9]
  when: {since: 2026-07-28, transport: http}
  scenario: http-invalid-tool-headers
  steps:
    - {request: {method: tools/list}, as: listing, expect: {result: $present}, wanted: the valid tool}
    - {about: a list with invalid tools, check: {tools: $listing.result.tools.*.name}, expect: {tools: [valid_tool]}}
