- name: progress/token-accepted
  about: Refuses a progress token that is an integer.
  proves: [progress/token-accepted, progress/tool-with-any-token]
  request: {params: {_meta: {progressToken: {$type: integer}}}}
  answer: {error: {code: -32602, message: The token must be a string}}

- name: progress/no-flood
  about: Sends its first progress notification 600 times.
  message: {method: notifications/progress, params: {progress: 0}}
  repeat: 600
