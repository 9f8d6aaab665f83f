# The rules of JSON-RPC 2.0, by the sections of its specification.

- summary: A request has the version "2.0" and a method name that is a string.
  level: must
  binds: both
  2026-07-28: [json-rpc#request_object]
  2025-11-25: [json-rpc#request_object]

- summary: A message with a method and no id is never answered.
  level: must
  binds: both
  2026-07-28: [json-rpc#notification]
  2025-11-25: [json-rpc#notification]

- summary: Parameters, if there are any, are an object or an array.
  level: must
  binds: both
  2026-07-28: [json-rpc#parameter_structures]
  2025-11-25: [json-rpc#parameter_structures]

- summary: Each request gets one response, with its id and either a result or an error.
  level: must
  binds: both
  2026-07-28: [json-rpc#response_object]
  2025-11-25: [json-rpc#response_object]

- summary: An error has an integer code and a message, and the predefined codes keep their meanings.
  level: must
  binds: both
  2026-07-28: [json-rpc#error_object]
  2025-11-25: [json-rpc#error_object]

- summary: A batch is answered with an array of the responses to its requests, and an empty one with an error.
  level: must
  binds: both
  2025-03-26: [json-rpc#batch]
