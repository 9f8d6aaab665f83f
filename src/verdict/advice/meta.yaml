meta/client-info-optional:
  layer: protocol
  impact: Clients that do not name themselves cannot use the server.
  fix: Treat `io.modelcontextprotocol/clientInfo` as optional.
meta/extension-id-format:
  layer: application
  impact: Peers may reject the capabilities, or confuse the extension with another.
  fix: Name the extension like `com.example/name`.
meta/field-types:
  layer: protocol
  impact: A request runs with a version or capabilities that the server has guessed.
  fix: Refuse a request whose version is no string or whose capabilities are no object.
meta/key-format:
  layer: application
  impact: Strict peers reject the message.
  fix: Name the key like `com.example/name`, with a letter or digit at both ends of the name.
meta/prefix-reversed:
  layer: application
  impact: The key may clash with another vendor's.
  fix: Write the domain backwards, as in `com.example/`.
meta/required:
  layer: protocol
  impact: A legacy client's request runs under rules that it did not mean.
  fix: Answer -32602 to a stateless request without `_meta`.
meta/required-fields:
  layer: protocol
  impact: A request runs with a version or capabilities that the server has guessed.
  fix: Answer -32602 when `_meta` lacks the protocol version or the client's capabilities.
meta/reserved-prefix:
  layer: application
  impact: A later revision may give the key another meaning.
  fix: Move the key under a prefix of your own domain.
meta/trace-context:
  layer: application
  impact: Traces break off at this hop.
  fix: Write these keys with a W3C Trace Context or Baggage propagator.
meta/unknown-capabilities:
  layer: protocol
  impact: Hosts with a newer capability or an extension cannot use the server.
  fix: Ignore capabilities and extensions that you do not know.
