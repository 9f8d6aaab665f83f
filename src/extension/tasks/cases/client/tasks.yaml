# Tasks: the extension of 2026-07-28, and the experimental form of 2025-11-25.

- id: client/task-followed
  about: A client that declares tasks takes both a plain result and a task, which it polls to the end.
  side: client
  covers: [ext/tasks#capability-negotiation/2, ext/tasks#task-polling/2]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  steps:
    - request: {method: tools/call, params: {name: greet, arguments: {name: Ada}}}
      expect: {result: {content: $present}}
    - request: {method: tools/call, params: {name: slow_compute, arguments: {seconds: 1}}}
      expect: {result: {content: $present}}

- id: client/task-out-of-place
  about: A task in answer to a method that has none is treated as invalid.
  side: client
  covers: [ext/tasks#capability-negotiation/3]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  server:
    - request: {method: prompts/get}
      merge:
        result:
          resultType: task
          taskId: none
          status: working
          ttlMs: 1000
          createdAt: &now "2026-01-01T00:00:00Z"
          lastUpdatedAt: *now
  steps:
    - {request: {method: prompts/get, params: {name: test_simple_prompt}}, expect: {error: $present}, wanted: an error}
    - never: {method: tasks/get}

- id: client/task-poll-interval
  about: A client polls a task no faster than pollIntervalMs says.
  side: client
  level: should
  covers: [ext/tasks#task-polling/1]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  server: [{message: {result: {taskId: $present}}, set: {result.pollIntervalMs: 200}}]
  steps:
    - request: {method: tools/call, params: {name: slow_compute, arguments: {seconds: 10}}}
    - {receive: {method: tasks/get}, within: 50ms, optional: true}
    - about: a pollIntervalMs of 200
      receive: {method: tasks/get}
      within: 50ms
      optional: true
      expect: {millis: {$min: 150}}

- id: client/task-input
  about: A client answers a task's input request with tasks/update, and then follows the task to its end.
  side: client
  level: should
  covers: [ext/tasks#task-update-requests/1, ext/tasks#task-update-requests/2]
  when: {since: 2026-07-28, capability: [extensions.io.modelcontextprotocol/tasks, elicitation]}
  steps:
    - {request: {method: tools/call, params: {name: confirm_delete}}, within: 4s, expect: {result: {content: $present}}}

- id: client/task-open-keys
  about: A client answers only the keys that a task has asked for.
  side: client
  covers: [ext/tasks#task-update-requests/8]
  when: {since: 2026-07-28, capability: [extensions.io.modelcontextprotocol/tasks, elicitation]}
  steps:
    - {request: {method: tools/call, params: {name: confirm_delete}}, within: 1s}
    - receive: {method: tasks/update}
      within: 50ms
      optional: true
      expect: {params: {inputResponses: {$length: 1, confirm: $present}}}

- id: client/task-input-once
  about: A client answers an input request once, however often the task shows it.
  side: client
  level: should
  covers: [ext/tasks#task-update-requests/4]
  when: {since: 2026-07-28, capability: [extensions.io.modelcontextprotocol/tasks, elicitation]}
  server: [{request: {method: tasks/update}, waive: task-update}]
  steps:
    - {request: {method: tools/call, params: {name: confirm_delete}}, within: 500ms}
    - {receive: {method: tasks/update}, within: 50ms, optional: true, as: answer}
    - {about: a task kept showing a request that was answered, never: {method: tasks/update}, from: answer}

- id: client/task-not-cancelled-as-request
  about: A client does not cancel a task with notifications/cancelled.
  side: client
  covers: [ext/tasks#task-cancellation/1]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  steps:
    - request: {method: tools/call, params: {name: slow_compute, arguments: {seconds: 60}}}
      within: 400ms
      given: {error: $present}
    - {receive: {method: tools/call}, as: call}
    - {receive: {method: tasks/get}, within: 50ms, optional: true}
    - {about: its time limit ran out, never: {method: notifications/cancelled, params: {requestId: $call.id}}}

- id: client/task-messages-on-any-stream
  about: A client takes a task's messages on its GET stream too.
  side: client
  level: should
  covers: [basic/utilities/tasks#input-required-status/1]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  needs: [{http: {method: GET}}]
  untested: the client does not call tools as tasks
  server:
    - {message: {result: {task: $present}}, set: {result.task.status: input_required}}
    - request: {method: tasks/result}
      drop: true
      stream: open
      aside:
        jsonrpc: "2.0"
        id: aside
        method: ping
        params: {_meta: {io.modelcontextprotocol/related-task: {taskId: $request.params.taskId}}}
  steps:
    - request: {method: tools/list}
    - {request: {method: tools/call, params: {name: failing_job}}, within: 500ms, optional: true}
    - {receive: {method: tasks/result}, within: 50ms, optional: true}
    - {about: a request for the task on the GET stream, receive: {id: aside}}

- id: client/legacy-task-followed
  about: A client that calls a tool as a task gets its result without any status notification.
  side: client
  covers:
    - basic/utilities/tasks#task-notifications/1
    - basic/utilities/tasks#task-status-notification/1
    - basic/utilities/tasks#task-status-notification/2
    - basic/utilities/tasks#getting-tasks/3
    - basic/utilities/tasks#getting-tasks/4
  grading: A client that waits in tasks/result has no need to poll.
  when: {since: 2025-11-25, until: 2025-11-25}
  untested: the client does not call tools as tasks
  server:
    - {request: {method: tools/list}, set: {result.tools.*.execution.taskSupport: required}}
    - {message: {method: notifications/tasks/status}, drop: true}
  steps:
    - request: {method: tools/list}
    - {request: {method: tools/call, params: {name: slow_compute, arguments: {seconds: 1}}}, within: 3s, as: report}
    - {receive: {method: tools/call, params: {task: $present}}, within: 50ms, optional: true, as: call}
    - about: a task that sent no notifications
      check: $report
      expect: {$any: [{result: {content: $present}}, {result: {task: $present}}]}
      wanted: its result

- id: client/legacy-task-poll-interval
  about: A client polls a task no faster than pollInterval says.
  side: client
  level: should
  covers: [basic/utilities/tasks#getting-tasks/2, basic/utilities/tasks#ttl-and-resource-management/4]
  when: {since: 2025-11-25, until: 2025-11-25}
  untested: the client does not poll tasks
  server:
    - {request: {method: tools/list}, set: {result.tools.*.execution.taskSupport: required}}
    - {message: {result: {task: $present}}, set: {result.task.pollInterval: 200}}
    - {request: {method: tasks/get}, set: {result.pollInterval: 200}}
    - {message: {method: notifications/tasks/status}, drop: true}
  steps:
    - request: {method: tools/list}
    - request: {method: tools/call, params: {name: slow_compute, arguments: {seconds: 10}}}
    - {receive: {method: tasks/get}, within: 50ms, optional: true}
    - about: a pollInterval of 200
      receive: {method: tasks/get}
      within: 50ms
      optional: true
      expect: {millis: {$min: 150}}

- id: client/legacy-task-input
  about: A client that sees a task in need of input calls tasks/result.
  side: client
  level: should
  covers: [basic/utilities/tasks#input-required-status/6]
  when: {since: 2025-11-25, until: 2025-11-25}
  untested: the client does not poll tasks
  server:
    - {request: {method: tools/list}, set: {result.tools.*.execution.taskSupport: required}}
    - {request: {method: tasks/get}, set: {result.status: input_required}}
  steps:
    - request: {method: tools/list}
    - request: {method: tools/call, params: {name: slow_compute, arguments: {seconds: 10}}}
      within: 2s
      optional: true
    - {receive: {method: tools/call, params: {task: $present}}, within: 50ms, optional: true, as: call}
    - {receive: {method: tasks/get}, within: 50ms, optional: true}
    - {about: the status input_required, receive: {method: tasks/result}, from: call, within: 50ms}

- id: client/legacy-task-not-cancelled-as-request
  about: A client does not cancel a task-augmented request with notifications/cancelled.
  side: client
  covers: [basic/utilities/cancellation#behavior-requirements/3]
  when: {since: 2025-11-25, until: 2025-11-25}
  untested: the client does not call tools as tasks
  server: [{request: {method: tools/list}, set: {result.tools.*.execution.taskSupport: required}}]
  steps:
    - request: {method: tools/list}
    - request: {method: tools/call, params: {name: slow_compute, arguments: {seconds: 60}}}
      within: 400ms
      given: {error: $present}
    - {receive: {method: tools/call, params: {task: $present}}, within: 50ms, optional: true, as: call}
    # A client whose time ran out before it had read the task has no id for tasks/cancel.
    - receive: {params: {taskId: $present}}
      within: 50ms
      optional: true
      untested: the client's time ran out before it had read the task
    - {about: its time limit ran out, never: {method: notifications/cancelled, params: {requestId: $call.id}}}

- id: client/task-cursor-opaque
  about: A client returns the cursor of a task list exactly as it came.
  side: client
  covers: [basic/utilities/tasks#task-listing/3]
  when: {since: 2025-11-25, until: 2025-11-25}
  untested: the client does not read the second page of tasks/list
  server:
    - request: {method: tasks/list, params: {$not: {cursor: $present}}}
      answer: {result: {tasks: [], nextCursor: &odd " 0012+a/B=%20é "}}
    - {request: {method: tasks/list, params: {cursor: $present}}, answer: {result: {tasks: []}}}
  steps:
    - {request: {method: tasks/list}, given: {result: {}}}
    - receive: {method: tasks/list, params: {cursor: $present}}
      within: 50ms
      optional: true
      given: {params: {}}
      expect: {params: {cursor: *odd}}
