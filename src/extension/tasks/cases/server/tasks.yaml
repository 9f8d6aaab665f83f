# The Tasks extension of 2026-07-28. `$tasks` has the calls that make a task, with the extension declared.

- id: tasks/polled
  about: A task can be read as soon as it exists, and its questions can be answered until it ends.
  covers:
    - ext/tasks#task-creation/1
    - ext/tasks#polymorphic-results/1
    - ext/tasks#task-polling/5
    - ext/tasks#task-execution-errors/1
  when: &extension {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/tasks}
  untested: &no-task no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      steps:
        - &create
          request: $call.request
          input: accept
          as: made
          given: {result: {resultType: task, taskId: {$type: string}}}
        - request: &get {method: tasks/get, params: {taskId: $made.result.taskId}}
          meta: &able {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
          about: tasks/get, right after ${call.subject} had made the task,
          expect: {result: {status: {$any: [working, input_required, completed, failed, cancelled]}}}
        - &poll
          request: *get
          meta: *able
          until: {result: {status: {$not: working}}}
          as: state
        - if: {state.result.status: input_required}
          steps:
            - request: {method: tasks/update, params: {taskId: $made.result.taskId, inputResponses: $state.answers}}
              meta: *able
              about: tasks/update with an answer to each open request
              expect: {error: {$not: {code: {$any: [-32601, -32021]}}}}
              wanted: it to be served
            - request: *get
              meta: *able
              until: &ended {result: {status: {$any: [completed, failed, cancelled]}}}
              as: state
        - if: {state.result.status: failed}
          check: $state.result.statusMessage
          about: the statusMessage of the failed task of ${call.subject}
          should: &text {$type: string, $length: {$min: 1}}
        - request: &cancel {method: tasks/cancel, params: {taskId: $made.result.taskId}}
          meta: *able
        - {request: *get, meta: *able}

- id: tasks/failure-kinds
  about: A tool error completes its task, and a JSON-RPC error fails it.
  covers: [ext/tasks#task-status/1]
  when: *extension
  untested: &no-fixture the server lacks the official fixtures for tasks, such as failing_job
  steps:
    - for: {call: $tasks}
      where: {subject: failing_job}
      steps:
        - *create
        - {request: *get, meta: *able, until: *ended, as: state, given: *ended}
        - check: $state.result
          about: the task of failing_job, which ends in a tool error,
          expect: {status: completed, result: {isError: true}}
    - for: {call: $tasks}
      where: {subject: protocol_error_job}
      steps:
        - *create
        - {request: *get, meta: *able, until: *ended, as: state, given: *ended}
        - check: $state.result
          about: the task of protocol_error_job, which ends in a JSON-RPC error,
          expect: {status: failed}

- id: tasks/updated
  about: A task shows its open requests until they are answered, and ignores answers under other keys.
  covers: [ext/tasks#task-polling/7, ext/tasks#task-update-requests/12]
  grading: An update may take effect late, so a request that is still shown after a tool's time only warns.
  when: *extension
  untested: *no-task
  steps:
    - for: {call: $tasks}
      steps:
        - *create
        - *poll
        - if: {state.result.status: working}
          request: *cancel
          meta: *able
        - check: $state.result
          given: {status: input_required, inputRequests: {$length: {$min: 1}}}
        - request:
            method: tasks/update
            params: {taskId: $made.result.taskId, inputResponses: {mcproof-unasked: {action: decline}}}
          meta: *able
          about: tasks/update with a key that was never issued
          should: {result: {}}
        - for: {question: $state.result.inputRequests}
          request: *get
          meta: *able
          about: tasks/get, while "${question.key}" is unanswered,
          expect: {result: {status: input_required, inputRequests: {"${question.key}": $present}}}
        - request: &answer
            method: tasks/update
            params: {taskId: $made.result.taskId, inputResponses: $state.answers}
          meta: *able
          given: {result: {}}
        - for: {question: $state.result.inputRequests}
          request: *get
          meta: *able
          until: &answered {result: {inputRequests: {$not: {"${question.key}": $present}}}}
          about: tasks/get, after "${question.key}" was answered,
          should: *answered
        - {request: *cancel, meta: *able}

- id: tasks/cancel-acknowledged
  about: Cancelling a running task is acknowledged.
  covers: [ext/tasks#task-cancellation/2, ext/tasks#task-polling/9]
  grading: The work may go on. Only the official fixture promises to end as `cancelled`, and warns if it does not.
  when: *extension
  untested: *no-task
  steps:
    - for: {call: $tasks}
      limit: 3
      steps:
        - *create
        - request: *cancel
          meta: *able
          as: cancelled
        - request: *get
          meta: *able
          as: state
        # What has ended meanwhile was no running task.
        - if: {state.result.status: {$any: [working, input_required, cancelled]}}
          check: $cancelled.error
          about: the error for cancelling a running task
          expect: $absent
    - for: {call: $tasks}
      where: {subject: slow_compute}
      steps:
        - request: {$merge: [$call.request, {params: {arguments: {seconds: 60}}}]}
          as: made
          given: {result: {resultType: task}}
        - {request: *cancel, meta: *able}
        - request: *get
          meta: *able
          until: *ended
          about: tasks/get, after slow_compute was cancelled,
          should: {result: {status: cancelled}}

- id: tasks/unknown-id
  about: A request about a task that does not exist gets error -32602.
  covers: [ext/tasks#protocol-errors/1, ext/tasks#protocol-errors/2, ext/tasks#protocol-errors/3, ext/tasks#protocol-errors/6]
  when: *extension
  steps:
    - for: {method: [tasks/update, tasks/cancel]}
      request: {method: $method, params: {taskId: mcproof-no-such-task, inputResponses: {}}}
      meta: *able
      about: ${method} for an unknown task
      should: {error: {code: -32602}}
    - request: {method: tasks/get, params: {taskId: mcproof-no-such-task}}
      meta: *able
      about: tasks/get for an unknown task
      expect: {error: {code: -32602}}
      should: {error: {message: *text}}

- id: tasks/extension-undeclared
  about: A client that does not declare the extension gets error -32021 for a task's methods and notifications.
  covers: [ext/tasks#protocol-errors/5, ext/tasks#task-status-notifications/1]
  when: *extension
  untested: *no-task
  steps:
    - for: {call: $tasks}
      limit: 1
      steps:
        - *create
        - for:
            request:
              - *get
              - {method: tasks/update, params: {taskId: $made.result.taskId, inputResponses: {}}}
              - *cancel
          request: $request
          about: ${request.method} from a client without the extension
          expect: &refused
            error: {code: -32021, data: {requiredCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}}
        - request: &listen {method: subscriptions/listen, params: {notifications: {taskIds: [$made.result.taskId]}}}
          background: true
          as: listening
        - receive: {}
          from: listening
          about: listening for a task from a client without the extension
          expect: *refused
        - {request: *cancel, meta: *able}

- id: tasks/required-extension-named
  about: A tool that makes tasks serves a client without the extension plainly, or refuses it with error -32021.
  covers: [ext/tasks#capability-negotiation/4]
  when: *extension
  untested: *no-task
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
  when: *extension
  untested: *no-task
  steps:
    - for: {call: $tasks}
      limit: 2
      steps:
        - request: $call.request
          meta: {progressToken: "task-of-${call.subject}", logLevel: debug}
          input: accept
          as: made
          given: {result: {resultType: task}}
        - {request: *listen, meta: *able, background: true, as: listening}
        - receive: {method: notifications/subscriptions/acknowledged}
          from: listening
          given: {message: {params: {notifications: {taskIds: {$length: 1}}}}}
        - *poll
        - {request: *cancel, meta: *able}
        - settle: true
          from: listening
          about: the subscription to a task of ${call.subject}
          expect: {notifications: {$each: {method: {$not: {$any: [notifications/progress, notifications/message]}}}}}

- id: tasks/rounds-come-first
  about: A tool that needs input in order to start asks for it before it makes a task.
  covers: [ext/tasks#task-creation/3]
  level: should
  when: *extension
  untested: *no-fixture
  steps:
    - for: {call: $tasks}
      where: {subject: test_tool_with_task}
      request: $call.request
      about: test_tool_with_task, before it has its input,
      expect: {result: {resultType: input_required}}
