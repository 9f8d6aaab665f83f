# The Tasks extension of 2026-07-28. `$tasks` has the calls that make a task, with the extension declared.

- id: tasks/polled
  about: A task can be read as soon as it exists, and its questions can be answered until it ends.
  covers:
    - ext/tasks#task-creation/1
    - ext/tasks#polymorphic-results/1
    - ext/tasks#task-polling/5
    - ext/tasks#task-execution-errors/1
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      steps:
        - {do: start-task, with: {call: $call}, as: task}
        - request: {method: tasks/get, params: $task}
          meta: &declared {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
          about: tasks/get, right after ${call.subject} had made the task,
          expect: {result: {status: {$any: [working, input_required, completed, failed, cancelled]}}}
        - {do: poll-task, with: {task: $task}, as: state}
        - if: {state.result.status: input_required}
          steps:
            - request: {method: tasks/update, params: {taskId: $task.taskId, inputResponses: $state.answers}}
              meta: *declared
              about: tasks/update with an answer to each open request
              expect: {error: {$not: {code: {$any: [-32601, -32021]}}}}
              wanted: it to be served
            - {do: poll-task-to-end, with: {task: $task}, as: state}
        - {do: expect-status-message, with: {state: $state.result, tool: $call.subject}}
        - {do: cancel-task, with: {task: $task}}
        - {request: {method: tasks/get, params: $task}, meta: *declared}

- id: tasks/failure-kinds
  about: A tool error completes its task, and a JSON-RPC error fails it.
  covers: [ext/tasks#task-status/1]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: the server lacks the official fixtures for tasks, such as failing_job
  steps:
    - for:
        job:
          - {subject: failing_job, error: a tool error, outcome: {status: completed, result: {isError: true}}}
          - {subject: protocol_error_job, error: a JSON-RPC error, outcome: {status: failed}}
      steps:
        - {pick: $tasks, where: {subject: $job.subject}, as: call}
        - {do: start-task, with: {call: $call}, as: task}
        - {do: poll-task-to-end, with: {task: $task}, as: state}
        - check: $state.result
          about: the task of ${job.subject}, which ends in ${job.error},
          given: {status: {$any: [completed, failed, cancelled]}}
          expect: $job.outcome

- id: tasks/updated
  about: A task shows its open requests until they are answered, and ignores answers under other keys.
  covers: [ext/tasks#task-polling/7, ext/tasks#task-update-requests/12]
  grading: An update may take effect late, so a request that is still shown when mcproof stops waiting only warns.
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      steps:
        - {do: start-task, with: {call: $call}, as: task}
        - {do: poll-task, with: {task: $task}, as: state}
        - {if: {state.result.status: working}, do: cancel-task, with: {task: $task}}
        - {check: $state.result, given: {status: input_required, inputRequests: {$length: {$min: 1}}}}
        - request:
            method: tasks/update
            params: {taskId: $task.taskId, inputResponses: {mcproof-unasked: {action: decline}}}
          meta: &declared {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
          about: tasks/update with a key that was never issued
          should: {result: {}}
        - for: {question: $state.result.inputRequests}
          request: {method: tasks/get, params: $task}
          meta: *declared
          about: tasks/get, while "${question.key}" is unanswered,
          expect: {result: {status: input_required, inputRequests: {"${question.key}": $present}}}
        - request: {method: tasks/update, params: {taskId: $task.taskId, inputResponses: $state.answers}}
          meta: *declared
          given: {result: {}}
        - for: {question: $state.result.inputRequests}
          request: {method: tasks/get, params: $task}
          meta: *declared
          until: &answered {result: {inputRequests: {$not: {"${question.key}": $present}}}}
          about: tasks/get, after "${question.key}" was answered,
          should: *answered
        - {do: cancel-task, with: {task: $task}}

- id: tasks/cancel-acknowledged
  about: Cancelling a running task is acknowledged.
  covers: [ext/tasks#task-cancellation/2, ext/tasks#task-polling/9]
  grading: The work may go on. Only the official fixture promises to end as `cancelled`, and warns if it does not.
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      limit: 3
      steps:
        - {do: start-task, with: {call: $call}, as: task}
        - request: {method: tasks/cancel, params: $task}
          meta: &declared {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
          as: cancelled
        - {request: {method: tasks/get, params: $task}, meta: *declared, as: state}
        # A task that has completed or failed may have done so before it was cancelled.
        - if: {state.result.status: {$any: [working, input_required, cancelled]}}
          check: $cancelled.error
          about: the error for cancelling a running task
          expect: $absent
    - subject: slow_compute
      steps:
        - {pick: $tasks, where: {subject: slow_compute}, as: call}
        - {do: start-task, with: {call: {$merge: [$call, {request: {params: {arguments: {seconds: 60}}}}]}}, as: task}
        - {do: cancel-task, with: {task: $task}}
        - request: {method: tasks/get, params: $task}
          meta: *declared
          until: {result: {status: {$any: [completed, failed, cancelled]}}}
          about: tasks/get, after slow_compute was cancelled,
          should: {result: {status: cancelled}}

- id: tasks/unknown-id
  about: A request about a task that does not exist gets error -32602.
  covers:
    - ext/tasks#protocol-errors/1
    - ext/tasks#protocol-errors/2
    - ext/tasks#protocol-errors/3
    - ext/tasks#protocol-errors/6
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  steps:
    - for: {method: [tasks/update, tasks/cancel]}
      request: {method: $method, params: {taskId: mcproof-no-such-task, inputResponses: {}}}
      meta: &declared {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
      about: ${method} for an unknown task
      should: {error: {code: -32602}}
    - request: {method: tasks/get, params: {taskId: mcproof-no-such-task}}
      meta: *declared
      about: tasks/get for an unknown task
      expect: {error: {code: -32602}}
      should: {error: {message: {$type: string, $length: {$min: 1}}}}

- id: tasks/extension-undeclared
  about: A client that does not declare the extension gets error -32021 for a task's methods and notifications.
  covers: [ext/tasks#protocol-errors/5, ext/tasks#task-status-notifications/1]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - {pick: $tasks, as: call}
    - {do: start-task, with: {call: $call}, as: task}
    - for:
        request:
          - {method: tasks/get, params: $task}
          - {method: tasks/update, params: {taskId: $task.taskId, inputResponses: {}}}
          - {method: tasks/cancel, params: $task}
      request: $request
      about: ${request.method} from a client without the extension
      expect: &refused
        error: {code: -32021, data: {requiredCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}}
    - request: {method: subscriptions/listen, params: {notifications: {taskIds: [$task.taskId]}}}
      background: true
      as: listening
    - {receive: {}, from: listening, about: listening for a task from a client without the extension, expect: *refused}
    - {do: cancel-task, with: {task: $task}}

- id: tasks/required-extension-named
  about: A tool that makes tasks serves a client without the extension plainly, or refuses it with error -32021.
  covers: [ext/tasks#capability-negotiation/4]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      request: {$merge: [$call.request, {params: {_meta: $absent}}]}
      input: accept
      about: ${call.subject}, from a client without the extension,
      expect:
        $any:
          - result: {}
          - error: {code: -32021, data: {requiredCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}}
          - error: {code: {$not: {$any: [-32021, -32600, -32601]}}}
      wanted: a plain result, or error -32021 that names the extension

- id: tasks/listened-to
  about: A subscription to a task carries neither progress nor log messages.
  covers: [ext/tasks#task-status-notifications/2]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      limit: 2
      steps:
        - do: start-task
          with: {call: $call, meta: {progressToken: "task-of-${call.subject}", logLevel: debug}}
          as: task
        - request: {method: subscriptions/listen, params: {notifications: {taskIds: [$task.taskId]}}}
          meta: {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
          background: true
          as: listening
        - receive: {method: notifications/subscriptions/acknowledged}
          from: listening
          given: {message: {params: {notifications: {taskIds: {$length: 1}}}}}
        - {do: poll-task, with: {task: $task}}
        - {do: cancel-task, with: {task: $task}}
        - never: {method: {$any: [notifications/progress, notifications/message]}}
          from: listening
          about: subscribing to a task of ${call.subject}

- id: tasks/rounds-come-first
  about: A tool that needs input in order to start asks for it before it makes a task.
  covers: [ext/tasks#task-creation/3]
  level: should
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: the server lacks the official fixtures for tasks, such as failing_job
  steps:
    - {pick: $tasks, where: {subject: test_tool_with_task}, as: call}
    - request: $call.request
      about: test_tool_with_task, before it has its input,
      expect: {result: {resultType: input_required}}

- id: tasks/name-header-checked
  about: A request about a task whose `Mcp-Name` is not its `taskId` gets error -32020.
  covers: [basic/transports/streamable-http#server-validation/1, basic/transports/streamable-http#server-validation/4]
  level: note
  grading: The extension tells only clients to send the header, and the transport names it for three other methods.
  when: {since: 2026-07-28, transport: http, capability: extensions.io.modelcontextprotocol/tasks}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - {pick: $tasks, as: call}
    - {do: start-task, with: {call: $call}, as: task}
    - request: {method: tasks/get, params: $task}
      meta: &declared {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
      given: {result: {}}
    - request: {method: tasks/get, params: $task}
      meta: *declared
      headers: {mcp-name: mcproof-another-task}
      about: tasks/get with the id of another task in Mcp-Name
      as: read
    - {do: cancel-task, with: {task: $task}}
    - {check: $read.error.code, about: the error code for tasks/get with another id in Mcp-Name, expect: -32020}
