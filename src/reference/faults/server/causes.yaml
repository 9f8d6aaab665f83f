# One defect that many checks come upon.

- name: causes/no-ping
  about: Does not know the method ping.
  proves: ping/answered
  request: {method: ping}
  answer: {error: {code: -32601, message: Method not found}}

- name: causes/exits-on-bad-lines
  about: Exits on any line that it cannot read as a request.
  proves: malformed/not-json
  request: {$any: [$absent, {$not: {jsonrpc: "2.0"}}]}
  exit: 1

- name: causes/leaves-on-bad-lines
  about: Exits in an orderly way on a line that is no JSON.
  proves: malformed/not-json
  level: should
  request: $absent
  exit: 0
