- name: logging/every-level-accepted
  about: Does not know the level notice.
  proves: [logging/every-level-accepted, logging/served-above-a-level]
  request: {params: {_meta: {io.modelcontextprotocol/logLevel: notice}}}
  answer: {error: {code: -32602, message: Unknown log level}}

- name: logging/set-level-served
  about: Declares logging, but does not know logging/setLevel.
  proves: capabilities/declared-are-served
  case: logging/every-level-accepted
  revision: 2025-11-25
  level: should
  request: {method: logging/setLevel}
  answer: {error: {code: -32601, message: Method not found}}

- name: logging/unknown-level
  about: Accepts any log level.
  waive: [valid-log-level, params]

- name: logging/level-is-optional
  about: Refuses a call that sets no log level.
  request: {method: tools/call, params: {_meta: {io.modelcontextprotocol/logLevel: $absent}}}
  answer: {error: {code: -32602, message: A log level is required}}

- name: logging/discreet-and-sparing
  about: Logs the headers of the request.
  message: {method: notifications/message}
  set: {params.data: $http.headers}

- name: logging/flood
  about: Sends each debug message 600 times.
  level: should
  proves: logging/discreet-and-sparing
  message: {method: notifications/message, params: {level: debug}}
  repeat: 600
