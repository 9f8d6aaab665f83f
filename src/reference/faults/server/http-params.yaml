- name: http/param-header-missing
  about: Serves a call that lacks the header of a mirrored argument.
  waive: param-header

- name: http/param-header-mismatch
  about: Does not compare Mcp-Param headers with the arguments.
  proves: [http/param-header-mismatch, http/param-header-without-argument]
  waive: param-header-match

- name: http/param-header-not-expected
  about: Demands the header of an argument that is null.
  request: {params: {arguments: {$some: null}}}
  answer: {error: {code: -32020, message: A header is missing}}

- name: http/param-header-numeric
  about: Compares an integer with its header as text.
  waive: numeric-headers
