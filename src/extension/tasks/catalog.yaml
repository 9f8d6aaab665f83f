# What the reference server offers for Tasks. The tools have the names of the fixtures that the official SDKs share.

parts:
  - &none {type: object, additionalProperties: false}
  - &ask-name
    method: elicitation/create
    params:
      mode: form
      message: What is your name?
      requestedSchema: {type: object, properties: {name: {type: string}}, required: [name]}
  - &ask-confirm
    method: elicitation/create
    params:
      mode: form
      message: Go ahead?
      requestedSchema: {type: object, properties: {confirm: {type: boolean}}, required: [confirm]}

capabilities:
  tasks: {list: {}, cancel: {}, requests: {tools: {call: {}}}}
  extensions: {io.modelcontextprotocol/tasks: {}}

fields:
  - {since: 2025-11-25, until: 2025-11-25, paths: [result.tools.*.execution, result.capabilities.tasks]}

params:
  subscriptions/listen: {notifications: {taskIds: {$any: [$absent, {$type: array, $each: {$type: string}}]}}}
  tasks/get: {taskId: {$type: string}}
  tasks/cancel: {taskId: {$type: string}}
  tasks/result: {taskId: {$type: string}}
  tasks/update: {taskId: {$type: string}, inputResponses: {}}

lists:
  tools:
    - name: greet
      description: Greets at once, never as a task.
      inputSchema: {type: object, properties: {name: {type: string}}, required: [name]}
      gives: Hello, ${arguments.name}!
    - name: slow_compute
      description: Works for a twentieth of the given time, as a task if it may.
      since: 2025-11-25
      execution: &optional {taskSupport: optional}
      inputSchema: {type: object, properties: {seconds: {type: number, minimum: 0, maximum: 60}, label: {type: string}}}
      works: [{wait: 200, per: seconds, progress: 100}]
      gives: Computed ${arguments.label}
    - name: failing_job
      description: A task that ends in a tool execution error.
      since: 2025-11-25
      execution: &required {taskSupport: required}
      inputSchema: *none
      works: [{wait: 30}]
      gives: {isError: true, content: [{type: text, text: "The job failed, as it always does."}]}
    - name: protocol_error_job
      description: A task that ends in a JSON-RPC error.
      since: 2025-11-25
      execution: *required
      inputSchema: *none
      works: [{wait: 30, fail: {code: -32603, message: "The job broke, as it always does"}}]
      gives: The job is done.
    - name: confirm_delete
      description: A task that waits for a confirmation. It deletes nothing.
      since: 2025-11-25
      execution: *optional
      inputSchema: {type: object, properties: {filename: {type: string}}}
      works: [{ask: {confirm: *ask-confirm}}]
      gives: "Deleting ${arguments.filename} was confirmed: ${answers.confirm.content.confirm}"
    - name: multi_input
      description: A task that waits for two answers.
      since: 2025-11-25
      execution: *optional
      inputSchema: *none
      works: [{ask: {user_name: *ask-name, confirm: *ask-confirm}}]
      gives: Hello, ${answers.user_name.content.name}!
    - name: test_tool_with_task
      description: Asks for a name, and then becomes a task.
      since: 2025-11-25
      execution: *required
      inputSchema: *none
      does: [{ask: {user_name: *ask-name}}]
      works: [{wait: 30}]
      gives: Hello, ${answers.user_name.content.name}!
