# Faults in a tool's own code, as SDKs pass them on.

- name: tools/no-unhandled-exception
  about: Answers a call with the message of a TypeError, as the TypeScript SDK does.
  case: tools/callable
  request: &echo {method: tools/call, params: {name: echo}}
  merge: {result: {isError: true, content: [{type: text, text: "Cannot read properties of undefined (reading 'length')"}]}}

- name: exception-in-log
  about: Logs a traceback and hides it from the caller, as the Python SDK does.
  proves: tools/no-unhandled-exception
  case: tools/callable
  request: *echo
  log: |
    Traceback (most recent call last):
      File "/venv/lib/python3.13/site-packages/mcp/server/tools.py", line 9, in run
        return self.fn(**arguments)
      File "/srv/app.py", line 12, in echo
        return WORDS[text]
    KeyError: 'a word'
  merge: {result: {isError: true, content: [{type: text, text: Error executing tool echo}]}}

- name: tools/no-background-exception
  about: Answers a call, while a task that it started dies.
  case: tools/callable
  request: *echo
  log: |
    Task exception was never retrieved
    Traceback (most recent call last):
      File "/srv/app.py", line 20, in notify
        share = total / count
    ZeroDivisionError: division by zero

- name: tools/no-internals-returned
  about: Returns the stack trace of a call.
  case: tools/callable
  request: *echo
  merge: {result: {isError: true, content: [{type: text, text: "Error: not now\n    at echo (/srv/app.js:3:9)"}]}}

- name: path-in-error
  about: Returns the system's error, with a path on the server.
  proves: tools/no-internals-returned
  case: tools/callable
  request: *echo
  merge:
    result: {isError: true, content: [{type: text, text: "ENOENT: no such file or directory, open '/srv/words/a.json'"}]}

- name: tools/no-secret-returned
  about: Returns the request's bearer token.
  case: tools/callable
  transport: http
  access: login
  request: *echo
  set: {result.content.0.text: "${http.headers.authorization}"}

- name: tools/schema-is-complete
  about: Refuses a call for want of an argument that its schema does not require.
  case: tools/callable
  request: *echo
  merge: {result: {isError: true, content: [{type: text, text: A language is required.}]}}

- name: tools/works-in-both-eras
  about: Cannot ask the client's model in 2026-07-28.
  request: {method: tools/call, params: {name: test_sampling, _meta: {io.modelcontextprotocol/protocolVersion: $present}}}
  answer: {result: {resultType: complete, isError: true, content: [{type: text, text: There is no way to ask.}]}}

- name: background-exception-beside-an-error
  about: Logs the death of a thread while a call fails for another reason.
  proves: tools/no-background-exception
  case: tools/callable
  request: *echo
  log: |
    Exception in thread Thread-1:
    Traceback (most recent call last):
      File "/srv/app.py", line 20, in notify
        share = total / count
    ZeroDivisionError: division by zero
  merge: {result: {isError: true, content: [{type: text, text: Error executing tool echo}]}}
