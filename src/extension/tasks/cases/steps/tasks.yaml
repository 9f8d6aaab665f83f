# The named steps of cases for tasks. Those with `legacy` are for 2025-11-25, and most others for the extension.

start-task:
  about: Makes a `call` of `$tasks`, with further `meta`, and goes on only if a task comes. Gives its `taskId`.
  with: [call, meta]
  steps:
    - request: $call.request
      meta: $meta
      input: accept
      as: made
      given: {result: {resultType: task, taskId: {$type: string}}}
    - {check: {taskId: $made.result.taskId}, as: it}

poll-task:
  about: Polls a `task` until it is no longer working. Gives the last reply.
  with: [task]
  steps:
    - request: {method: tasks/get, params: $task}
      meta: {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
      until: {result: {status: {$not: working}}}
      as: it

poll-task-to-end:
  about: Polls a `task` until it has ended. Gives the last reply.
  with: [task]
  steps:
    - request: {method: tasks/get, params: $task}
      meta: {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
      until: {result: {status: {$any: [completed, failed, cancelled]}}}
      as: it

cancel-task:
  about: Cancels a `task`, and accepts any answer.
  with: [task]
  steps:
    - request: {method: tasks/cancel, params: $task}
      meta: {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}

start-legacy-task:
  about: Makes a `call` of `$tasks`, with further `meta`, and goes on only if a task comes. Gives its `taskId`.
  with: [call, meta]
  steps:
    - {request: $call.request, meta: $meta, as: made, given: {result: {task: {taskId: {$type: string}}}}}
    - {check: {taskId: $made.result.task.taskId}, as: it}

cancel-legacy-task:
  about: Cancels a `task` if the server declares that it can, and accepts any answer.
  with: [task]
  steps:
    - {when: {capability: tasks.cancel}, request: {method: tasks/cancel, params: $task}}

expect-status-message:
  about: Warns if the `state` of a task of this `tool` is `failed` and has no statusMessage. For both forms of tasks.
  with: [state, tool]
  steps:
    - if: {state.status: failed}
      check: $state.statusMessage
      about: the statusMessage of the failed task of ${tool}
      should: {$type: string, $length: {$min: 1}}

start-fixture-task:
  about: Calls the fixture with this `name`, if it is listed. It must make a task. Gives its `taskId`.
  with: [name, arguments]
  steps:
    - {do: require-fixture, with: {name: $name}}
    - request: {method: tools/call, params: {name: $name, arguments: $arguments}}
      meta: {clientCapabilities: {elicitation: {}, extensions: {io.modelcontextprotocol/tasks: {}}}}
      about: ${name}, from a client with the extension,
      as: made
      wanted: a task, without a requestState
      expect: {result: {resultType: task, taskId: {$type: string}, requestState: $absent}}
    - {check: {taskId: $made.result.taskId}, as: it}

expect-task-completes:
  about: Polls the `task` of the fixture with this `name`. It must succeed with some content. Gives the tool's result.
  with: [name, task]
  steps:
    - {do: poll-task-to-end, with: {task: $task}, as: state}
    - check: $state.result
      about: the task of ${name}
      expect: {status: completed, result: {isError: {$not: true}, content: {$length: {$min: 1}}}}
    - {check: $state.result.result, as: it}

answer-fixture-task:
  about: Gives the `task` of the fixture with this `name` one `answer`. It must ask for that until then, and not after.
  with: [name, task, answer]
  steps:
    - request: {method: tasks/get, params: $task}
      meta: &asking {clientCapabilities: {elicitation: {}, extensions: {io.modelcontextprotocol/tasks: {}}}}
      until: {result: {status: {$not: working}}}
      about: the task of ${name}, while "${answer.key}" is unanswered,
      expect: {result: {status: input_required, inputRequests: {"${answer.key}": $present}}}
    - request: {method: tasks/update, params: {taskId: $task.taskId, inputResponses: {"${answer.key}": $answer.value}}}
      meta: *asking
      about: tasks/update with one answer for ${name}
      expect: {result: {}}
    - request: {method: tasks/get, params: $task}
      meta: *asking
      until: &answered {result: {inputRequests: {$not: {"${answer.key}": $present}}}}
      about: the task of ${name}, after "${answer.key}" was answered,
      expect: *answered
