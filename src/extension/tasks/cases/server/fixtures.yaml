# The official fixtures for the Tasks extension. `tasks/failure-kinds` judges how the two that fail end.

- id: fixtures/task-or-not
  about: The official fixtures for tasks make a task, answer at once or refuse, as the client's capabilities call for.
  covers: [fixtures#server]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  steps:
    - subject: greet
      steps:
        - {do: require-fixture, with: {name: greet}}
        - request: {method: tools/call, params: {name: greet, arguments: {name: Alice}}}
          meta: {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
          about: greet, which never makes a task,
          as: call
          expect: {result: {resultType: complete, taskId: $absent}}
        - {do: expect-text, with: {of: greet, result: $call.result, holding: Alice, wanted: the name}}
    - subject: slow_compute
      steps:
        - {do: require-fixture, with: {name: slow_compute}}
        - request: {method: tools/call, params: {name: slow_compute, arguments: {seconds: 0, label: inline}}}
          about: slow_compute, from a client without the extension,
          expect: {result: {resultType: complete, isError: {$not: true}}}
    - for: {name: [failing_job, protocol_error_job]}
      steps:
        - {do: start-fixture-task, with: {name: $name, arguments: {}}}
        - if: {name: failing_job}
          request: {method: tools/call, params: {name: $name, arguments: {}}}
          about: failing_job, from a client without the extension,
          expect: {error: {code: -32021}}

- id: fixtures/task-work
  about: The task of the official fixture `slow_compute` completes, or ends as `cancelled` if it is cancelled.
  covers: [fixtures#server]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  steps:
    - for: {job: [{subject: slow_compute, seconds: 1}, {subject: cancelling slow_compute, seconds: 60}]}
      steps:
        - do: start-fixture-task
          with: {name: slow_compute, arguments: {seconds: $job.seconds, label: work}}
          as: task
        - if: {job.seconds: 1}
          do: expect-task-completes
          with: {name: slow_compute, task: $task}
        - if: {job.seconds: 60}
          steps:
            - {do: cancel-task, with: {task: $task}}
            - {do: poll-task-to-end, with: {task: $task}, as: state}
            - {check: $state.result.status, about: the status of a cancelled slow_compute, expect: cancelled}

- id: fixtures/task-input
  about: The official fixtures for tasks that need input ask for it, take one answer at a time, and complete.
  covers: [fixtures#server]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  steps:
    - for:
        tool:
          - {name: confirm_delete, arguments: {filename: mcproof.invalid}, count: 1}
          - {name: multi_input, arguments: {}, count: 2}
      steps:
        - {do: start-fixture-task, with: {name: $tool.name, arguments: $tool.arguments}, as: task}
        - request: {method: tasks/get, params: $task}
          meta: {clientCapabilities: {elicitation: {}, extensions: {io.modelcontextprotocol/tasks: {}}}}
          # The requests may appear one after the other.
          until: {result: {$any: [{status: {$any: [completed, failed]}}, {inputRequests: {$length: $tool.count}}]}}
          about: the task of ${tool.name}
          as: state
          wanted: it to wait for input
          expect: {result: {status: input_required}}
        - check: $state.result.inputRequests.*.method
          about: what ${tool.name} asks for
          expect: {$length: $tool.count, $each: elicitation/create}
        - for: {answer: $state.answers}
          ordered: true
          do: answer-fixture-task
          with: {name: $tool.name, task: $task, answer: $answer}
        - {do: expect-task-completes, with: {name: $tool.name, task: $task}}

- id: fixtures/task-after-round
  about: The official fixture `test_tool_with_task` asks for a name, and then makes a task whose result has it.
  covers: [fixtures#server]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  steps:
    - {do: require-fixture, with: {name: test_tool_with_task}}
    - request: {method: tools/call, params: {name: test_tool_with_task, arguments: {}}}
      meta: &asking {clientCapabilities: {elicitation: {}, extensions: {io.modelcontextprotocol/tasks: {}}}}
      about: test_tool_with_task
      as: asked
      expect: {result: {resultType: input_required, taskId: $absent, inputRequests: {user_name: {}}}}
    - retry: asked
      params: {inputResponses: {user_name: {action: accept, content: {name: Alice}}}}
      meta: *asking
      about: test_tool_with_task, with its question answered,
      as: made
      expect: {result: {resultType: task, requestState: $absent, inputRequests: $absent}}
    - {do: expect-task-completes, with: {name: test_tool_with_task, task: {taskId: $made.result.taskId}}, as: done}
    - {do: expect-text, with: {of: test_tool_with_task, result: $done, holding: Alice, wanted: the user's name}}

- id: fixtures/task-envelope
  about: A server with the official fixtures for tasks keeps nothing of their experimental form, nor of round trips.
  covers: [fixtures#server]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  steps:
    - {do: start-fixture-task, with: {name: slow_compute, arguments: {seconds: 60, label: envelope}}, as: task}
    - request: {method: tasks/get, params: $task}
      meta: &declared {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
      about: the task of slow_compute
      as: state
    - {do: cancel-task, with: {task: $task}}
    - {subject: requestState, check: $state.result.requestState, about: the requestState of a task, expect: $absent}
    - {subject: capabilities, check: $capabilities.tasks, about: the capability tasks of 2025-11-25, expect: $absent}
    - for: {request: [{method: tasks/result, params: $task}, {method: tasks/list}]}
      request: $request
      meta: *declared
      about: ${request.method}, which only 2025-11-25 has,
      expect: {error: {code: -32601}}
    - subject: greet
      steps:
        - {do: require-fixture, with: {name: greet}}
        - request: {method: tools/call, params: {name: greet, arguments: {name: Alice}, task: {ttl: 60000}}}
          meta: *declared
          about: greet, with the parameter `task` of 2025-11-25,
          wanted: a plain result
          expect: {result: {resultType: complete, isError: {$not: true}}}
