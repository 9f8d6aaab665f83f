# One defect that many checks come upon.

- name: causes/no-ping
  about: Does not know the method ping.
  proves: ping/answered
  request: {method: ping}
  answer: {error: {code: -32601, message: Method not found}}

- name: causes/exits-on-bad-lines
  about: Exits on any line that it cannot read as a request.
  proves: malformed/not-json
  message: {error: {code: {$any: [-32700, -32600]}}}
  exit: 1

- name: causes/leaves-on-bad-lines
  about: Exits in an orderly way on a line that is no JSON.
  proves: malformed/not-json
  level: should
  message: {error: {code: -32700}}
  exit: 0
