# What the reference server offers for MCP Apps.

capabilities:
  extensions: {io.modelcontextprotocol/ui: {}}

lists:
  tools:
    - name: show_clock
      description: Tells a made-up time, and has a view that shows it.
      since: 2025-06-18
      annotations: {readOnlyHint: true, openWorldHint: false}
      _meta: {ui: {resourceUri: "ui://clock/view", visibility: [model, app]}}
      inputSchema: {type: object, additionalProperties: false}
      gives: It is noon.

  resources:
    - uri: ui://clock/view
      name: clock-view
      description: The view of show_clock.
      mimeType: &type text/html;profile=mcp-app
      since: 2025-06-18
      gives:
        contents:
          - uri: $uri
            mimeType: *type
            text: <!DOCTYPE html><html lang="en"><title>Clock</title><p>12:00</p></html>
            _meta:
              ui:
                csp: {connectDomains: ["https://clock.invalid"]}
                permissions: {clipboardWrite: {}}
                prefersBorder: true
