deprecated/http-sse:
  layer: deployment
  impact: Hosts that drop the old transport will no longer connect.
  fix: Serve Streamable HTTP, beside HTTP+SSE for as long as old clients need it.
deprecated/include-context:
  layer: application
  impact: Hosts may ignore it, so the model answers without the context.
  fix: Leave `includeContext` out, and put what the model needs in the messages.
deprecated/logging:
  layer: application
  impact: Hosts may stop showing these messages.
  fix: Log to stderr, or through OpenTelemetry.
deprecated/roots:
  layer: application
  impact: The tool will stop working in hosts that drop roots.
  fix: Take folders as tool arguments, resource URIs or configuration.
deprecated/sampling:
  layer: application
  impact: The tool will stop working in hosts that drop sampling.
  fix: Call a model's provider directly.
