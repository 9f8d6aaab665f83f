# What servers and their gateways do in production, within their rights.

- name: legal/tool-rate-limit
  about: Refuses every fourth call of a tool, as being over its rate limit.
  request: {method: tools/call}
  every: 4
  answer: {error: {code: -32000, message: Rate limit exceeded}}

- name: legal/tool-error-limit
  about: Says the same in a tool error.
  request: {method: tools/call}
  every: 4
  answer: {result: {isError: true, content: [{type: text, text: "Too many calls, try again in a moment"}]}}

- name: legal/busy-gateway
  about: Answers every tenth request with a bare status 503.
  request: {id: $present, method: {$type: string, $not: tools/call}}
  every: 10
  status: 503
  headers: {content-type: text/plain}
  body: Busy

- name: legal/unexplained-limit
  about: Refuses six lists in a row, and does not say that this is a limit.
  request: {method: tools/list}
  from: 4
  times: 6
  answer: {error: {code: -32000, message: Not now}}

- name: legal/quota
  about: Refuses every request after the first few, and asks to be left alone for an hour.
  request: {id: $present, method: $present}
  from: 4
  status: 429
  headers: {content-type: text/plain, retry-after: "3600"}
  body: Quota used up

- name: legal/session-ends
  about: Ends a session at its eighth request.
  request: {id: $present, method: $present}
  from: 8
  times: 1
  waive: session-stays
