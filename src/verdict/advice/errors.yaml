errors/header-mismatch-true:
  layer: application
  impact: Clients retry with new headers for an error that has another cause.
  fix: Use -32020 only when an HTTP header is missing or disagrees with the body.
errors/mcp-range-defined:
  layer: application
  impact: Clients will misread the error once the specification gives the code a meaning.
  fix: Use a standard code, or one outside -32768 to -32000.
errors/missing-capability-true:
  layer: protocol
  impact: Clients cannot tell which capability would make the call work.
  fix: List in `data.requiredCapabilities` what the request lacked.
errors/no-legacy-range:
  layer: protocol
  impact: Clients may take the error for a timeout or a closed connection of their own.
  fix: Use a standard code, or one outside -32768 to -32000.
errors/no-retired-codes:
  layer: protocol
  impact: Current clients do not recognise the error.
  fix: Use -32602 for a missing resource, and an `input_required` result in place of -32042.
errors/own-codes-unreserved:
  layer: application
  impact: Clients may take the error for one of JSON-RPC's own.
  fix: Choose your own codes outside -32768 to -32000.
errors/unsupported-version-true:
  layer: protocol
  impact: Clients cannot pick a version to retry with.
  fix: Put `requested` and the list `supported` in the error's `data`.
