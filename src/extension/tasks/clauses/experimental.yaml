# The experimental tasks of 2025-11-25. Either side can receive a task.

- summary: A peer that runs tasks declares `tasks` in the handshake.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#capabilities/1]

- summary: A task is asked for only where the receiver declared support for it.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#capability-negotiation/1, basic/utilities/tasks#capability-negotiation/2]

- summary: Calling a tool as a task when it forbids that gets -32601.
  level: should
  binds: server
  2025-11-25: [basic/utilities/tasks#tool-level-negotiation/3]

- summary: Calling a tool plainly when it requires a task gets -32601.
  level: must
  binds: server
  2025-11-25: [basic/utilities/tasks#tool-level-negotiation/5]

- summary: The rules of Streamable HTTP hold for task traffic too.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#getting-tasks/1, basic/utilities/tasks#retrieving-task-results/1, basic/utilities/tasks#input-required-status/3]

- summary: Polling keeps to `pollInterval`.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#getting-tasks/2, basic/utilities/tasks#ttl-and-resource-management/4]

- summary: A requestor polls until the task ends or needs input.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#getting-tasks/3, basic/utilities/tasks#getting-tasks/4, basic/utilities/tasks#task-status-notification/2]

- summary: A requestor does not depend on status notifications.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-status-notification/1, basic/utilities/tasks#task-notifications/1]

- summary: A receiver without task support for a method ignores `task` and answers as usual.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-support-and-handling/1]

- summary: A task's id is a string.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-id-requirements/1]

- summary: The receiver chooses a task's id.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-id-requirements/2]

- summary: No two tasks of a receiver share an id.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-id-requirements/3]

- summary: A new task is `working`.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-status-lifecycle/1]

- summary: A task changes status only along the allowed paths.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-status-lifecycle/2]

- summary: A task that has ended keeps its status.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-status-lifecycle/3]

- summary: "`tasks/get` is answered without an event stream."
  level: should
  binds: server
  2025-11-25: [basic/utilities/tasks#input-required-status/2]

- summary: A task that waits for the requestor is `input_required`.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#input-required-status/4]

- summary: A request made on behalf of a task names that task in `_meta`.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#input-required-status/5, basic/utilities/tasks#associating-task-related-messages/2]

- summary: On seeing `input_required`, a requestor calls `tasks/result`.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#input-required-status/6]

- summary: A task leaves `input_required` once it has its input.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#input-required-status/7]

- summary: A task has a `createdAt` in ISO 8601.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#ttl-and-resource-management/1]

- summary: A task has a `lastUpdatedAt` in ISO 8601.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#ttl-and-resource-management/2]

- summary: "`tasks/get` gives the `ttl` in force, or null."
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#ttl-and-resource-management/3]

- summary: A request accepted as a task is answered with `CreateTaskResult`.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#result-retrieval/1]

- summary: "`CreateTaskResult` comes without waiting for the work."
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#result-retrieval/2]

- summary: "`tasks/result` of an ended task gives just what the plain request would have given."
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#result-retrieval/3, basic/utilities/tasks#result-retrieval/5]

- summary: "`tasks/result` waits until the task has ended."
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#result-retrieval/4]

- summary: Messages that belong to a task carry `io.modelcontextprotocol/related-task`.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#associating-task-related-messages/1, basic/utilities/tasks#related-task-metadata/1]

- summary: The `taskId` parameter decides which task is meant, whatever `_meta` says.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#associating-task-related-messages/3, basic/utilities/tasks#associating-task-related-messages/5]

- summary: Messages that already have a `taskId` leave out the related-task key.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#associating-task-related-messages/4, basic/utilities/tasks#associating-task-related-messages/6, basic/utilities/tasks#related-task-metadata/2]

- summary: A status notification leaves out the related-task key.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#task-notifications/2]

- summary: "`tasks/list` is paginated."
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#task-listing/1]
  unobservable: No page size is given, so no bounded list proves that there are no pages.

- summary: A page of tasks that is not the last has a `nextCursor`.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-listing/2]

- summary: A task cursor is passed back untouched.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-listing/3]

- summary: A task that `tasks/get` finds is also in `tasks/list`.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-listing/4]

- summary: Cancelling a task that has ended gets -32602.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-cancellation/1]

- summary: A receiver tries to stop the work of a cancelled task.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#task-cancellation/2]

- summary: A task is `cancelled` by the time that `tasks/cancel` is answered.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-cancellation/3]

- summary: A cancelled task stays cancelled, however its work turns out.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-cancellation/4]

- summary: A requestor copes with a cancelled task vanishing at once.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#task-cancellation/5]
  unobservable: Asking about a cancelled task is legal, and whether the requestor counted on an answer does not show.

- summary: The answer to `tasks/result` carries the related-task key.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#related-task-metadata/3]

- summary: A bad task id, a bad cursor or a late cancel gets -32602, and an internal failure -32603.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#protocol-errors/1]

- summary: An error about a task explains its cause.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#protocol-errors/2]

- summary: A failed task has a `statusMessage`.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#task-execution-errors/1]

- summary: "`tasks/result` repeats the JSON-RPC error that the work ended in."
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-execution-errors/2]

- summary: "`tasks/result` repeats the result that the work ended in."
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-execution-errors/3]

- summary: A task is out of reach of other authorization contexts.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-isolation-and-access-control/1, basic/utilities/tasks#task-isolation-and-access-control/5]

- summary: A receiver that cannot tie tasks to callers documents that.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#task-isolation-and-access-control/2]
  unobservable: It concerns documentation.

- summary: Where tasks are not tied to callers, their ids cannot be guessed.
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-isolation-and-access-control/3]

- summary: A receiver that cannot tell callers apart does not declare `tasks.list`.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#task-isolation-and-access-control/4]

- summary: "`tasks/list` shows only the caller's own tasks."
  level: must
  binds: both
  2025-11-25: [basic/utilities/tasks#task-isolation-and-access-control/6]

- summary: The rate of task operations is limited.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#task-isolation-and-access-control/7]
  unobservable: No rate is given, so no bounded burst proves that there is no limit.

- summary: The number of tasks that one requestor runs at once is limited.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#resource-management/1]
  unobservable: No number is given, so no bounded burst proves that there is no limit.

- summary: A task's `ttl` has an upper limit.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#resource-management/2]

- summary: Expired tasks are soon removed.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#resource-management/3]
  unobservable: No time is given, and the same page leaves it to the receiver whether to delete them.

- summary: The limits on `ttl` and on simultaneous tasks are documented.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#resource-management/4, basic/utilities/tasks#resource-management/5]
  unobservable: It concerns documentation.

- summary: A receiver watches resource use and suspicious task activity.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#resource-management/6, basic/utilities/tasks#audit-and-logging/3]
  unobservable: It is an operating practice that sends no message.

- summary: Task events are logged, with the caller where known.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#audit-and-logging/1, basic/utilities/tasks#audit-and-logging/2, basic/utilities/tasks#audit-and-logging/4]
  unobservable: The log is private to the peer.

- summary: A requestor remembers which operation each task stands for.
  level: should
  binds: both
  2025-11-25: [basic/utilities/tasks#audit-and-logging/5]
  unobservable: It is the requestor's internal bookkeeping.

- summary: A task is cancelled with `tasks/cancel`, not with `notifications/cancelled`.
  level: must
  binds: both
  2025-11-25: [basic/utilities/cancellation#behavior-requirements/3]

- summary: A task reports progress under the token of the request that created it.
  level: must
  binds: both
  2025-11-25: [basic/utilities/progress#behavior-requirements/2, basic/utilities/progress#behavior-requirements/3]

- summary: No progress follows the end of a task.
  level: must
  binds: both
  2025-11-25: [basic/utilities/progress#behavior-requirements/4]

- summary: A client calls no tool as a task unless the server declared `tasks.requests.tools.call`.
  level: must
  binds: client
  2025-11-25: [basic/utilities/tasks#tool-level-negotiation/1]

- summary: A client does not call a tool as a task unless the tool allows it.
  level: must
  binds: client
  2025-11-25: [basic/utilities/tasks#tool-level-negotiation/2]

- summary: A client calls a tool as a task if the tool requires it.
  level: must
  binds: client
  2025-11-25: [basic/utilities/tasks#tool-level-negotiation/4]

- summary: A client accepts a task's messages on any stream.
  level: should
  binds: client
  2025-11-25: [basic/utilities/tasks#input-required-status/1]
