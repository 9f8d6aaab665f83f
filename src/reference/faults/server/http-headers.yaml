- name: http/version-header-missing
  about: Serves a stateless request that has no version header.
  waive: version-header

- name: http/version-header-mismatch
  about: Does not compare the version header with the body.
  waive: version-header-match

- name: http/method-header-missing
  about: Serves a request that has no Mcp-Method.
  waive: method-header

- name: http/method-header-optional-on-reads
  about: Serves resources/read without Mcp-Method.
  proves: http/method-header-missing
  request: {method: resources/read}
  waive: method-header

- name: http/method-header-mismatch
  about: Does not compare Mcp-Method with the body.
  waive: method-header-match

- name: http/method-header-any-case
  about: Accepts an Mcp-Method in upper case.
  proves: http/method-header-mismatch
  http: {headers: {mcp-method: {$regex: "^[A-Z/]+$"}}}
  waive: method-header-match

- name: http/name-header-missing
  about: Serves prompts/get without Mcp-Name.
  request: {method: prompts/get}
  waive: name-header

- name: http/name-header-mismatch
  about: Does not compare Mcp-Name with the URI of a resource.
  request: {method: resources/read}
  waive: name-header-match

- name: http/name-header-encoded
  about: Compares a header in Base64 without decoding it.
  proves: [http/name-header-encoded, http/param-header-accepted, http/param-header-unsafe-values]
  waive: header-decoding

- name: http/name-header-malformed
  about: Lets a header through that it cannot decode.
  proves: [http/name-header-malformed, http/param-header-malformed]
  waive: header-encoding

- name: http/header-names-any-case
  about: Overlooks headers whose names are in lower case.
  waive: header-case
