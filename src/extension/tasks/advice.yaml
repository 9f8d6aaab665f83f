tasks/acknowledged-empty:
  layer: protocol
  impact: Clients may act on a state that is not the task's real one.
  fix: Answer `tasks/update` and `tasks/cancel` with only `resultType`, and leave the state to `tasks/get`.
tasks/answers-at-once:
  layer: application
  impact: The call blocks as if it were no task, or the user cannot stop the work.
  fix: Return the task first, do the work in the background, and stop it on cancellation.
tasks/begins-working:
  layer: protocol
  impact: Clients may skip the polling, or reject the task.
  fix: Create each task with the status `working`.
tasks/cancel-acknowledged:
  layer: protocol
  impact: A user who stops a task gets an error.
  fix: Answer `tasks/cancel` for a running task with an empty result.
tasks/cancel-takes-effect:
  layer: protocol
  impact: The user cannot tell whether the task has stopped.
  fix: Set the status to `cancelled` before answering `tasks/cancel`.
tasks/cancelled:
  layer: protocol
  impact: Users cannot stop a long task.
  fix: Handle `tasks/cancel`, or stop declaring `tasks.cancel`.
tasks/created:
  layer: protocol
  impact: A client that asks for a task gets nothing that it can poll.
  fix: Store the task before returning it, with its `taskId`, `status` and `ttl`.
tasks/declared:
  layer: protocol
  impact: Clients get tasks from a server that they did not expect them from.
  fix: Declare tasks in the server's capabilities.
tasks/end-is-final:
  layer: protocol
  impact: Clients that poll at different times see different outcomes.
  fix: Refuse any change of status once a task has ended, also from work that finishes late.
tasks/error-repeated:
  layer: protocol
  impact: The user does not learn why the work failed.
  fix: Store the JSON-RPC error with the task, and return it from `tasks/result`.
tasks/extension-undeclared:
  layer: protocol
  impact: A client without the extension is not told what it lacks.
  fix: Answer -32021, naming the extension, when a request about tasks does not declare it.
tasks/failure-kinds:
  layer: protocol
  impact: The model does not see a tool's error, or a protocol error passes for a result.
  fix: Mark a task `completed` for a result with `isError`, and `failed` only for a JSON-RPC error.
tasks/id-decides:
  layer: protocol
  impact: A request reads or cancels another task than the one that it names.
  fix: Take the task from `params.taskId`, and ignore the related task in `_meta`.
tasks/id-matches:
  layer: protocol
  impact: The user gets the status or the result of another task.
  fix: Look the task up by the request's `taskId`, and return that id.
tasks/id-unguessable:
  layer: protocol
  impact: An attacker can guess the ids of other users' tasks.
  fix: Make task ids from a secure random source.
tasks/id-unique:
  layer: protocol
  impact: One task overwrites another, and its result is lost.
  fix: Make a new random id for each task.
tasks/ignored-if-undeclared:
  layer: protocol
  impact: Calls fail in hosts that ask for a task where the server has none.
  fix: Ignore `params.task` on a request for which you declare no tasks.
tasks/input-keys-unique:
  layer: application
  impact: Clients skip the new question as one that they have answered.
  fix: Use a new key for each question in the life of a task.
tasks/input-related:
  layer: protocol
  impact: The user is not asked, or cannot tell which task is asking.
  fix: Set the status to `input_required`, and put `io.modelcontextprotocol/related-task` in each request's `_meta`.
tasks/invalid-cursor:
  layer: protocol
  impact: A client with an outdated cursor lists the same tasks again.
  fix: Answer -32602 to a `tasks/list` cursor that you did not give out.
tasks/list-is-private:
  layer: deployment
  impact: Any client can find the tasks of others, and read their results.
  fix: List only the caller's own tasks, or stop declaring `tasks.list` where callers cannot be told apart.
tasks/listed:
  layer: protocol
  impact: A client that reconnects cannot find its task again.
  fix: List every task that `tasks/get` would give the caller.
tasks/listened-to:
  layer: protocol
  impact: Clients get messages on the subscription that they cannot place.
  fix: Send only `notifications/tasks` for a task, with its progress in `statusMessage`.
tasks/methods-complete:
  layer: protocol
  impact: Clients take the answer for a new task, or reject it.
  fix: Set `resultType` to `complete` in the results of `tasks/get`, `tasks/update` and `tasks/cancel`.
tasks/only-if-wanted:
  layer: protocol
  impact: Hosts without tasks get a handle in place of the result.
  fix: Create a task only when the request declares the extension or, in 2025-11-25, has `task`.
tasks/polled:
  layer: protocol
  impact: Clients lose the task at their first poll, or cannot bring it to an end.
  fix: Store the task before returning it, and serve `tasks/get` and `tasks/update` until it expires.
tasks/polled-plainly:
  layer: protocol
  impact: Each poll costs a stream, which some clients keep open.
  fix: Answer `tasks/get` with `application/json`.
tasks/required-extension-named:
  layer: application
  impact: In hosts without tasks, the tool fails with no hint of the reason.
  fix: Run the tool plainly for such a client, or answer -32021 naming the extension.
tasks/result-names-task:
  layer: protocol
  impact: Clients cannot tell which task a result belongs to.
  fix: Add `io.modelcontextprotocol/related-task` to the `_meta` of the `tasks/result` result.
tasks/result-waits:
  layer: protocol
  impact: Clients get an error or an unfinished result for a task that is still running.
  fix: Hold `tasks/result` until the task has ended, and then return its outcome.
tasks/rounds-come-first:
  layer: application
  impact: The user gets a task that at once waits for what could have been asked before.
  fix: Return `input_required` for what is needed to start, and create the task in the retry.
tasks/state-names-task-once:
  layer: protocol
  impact: Clients get the task's id twice, and may follow the wrong one.
  fix: Leave `io.modelcontextprotocol/related-task` out of messages that hold a task's state.
tasks/status-has-payload:
  layer: protocol
  impact: The task has ended or is waiting, and the client has nothing to show or to answer.
  fix: Include `result` when `completed`, `error` when `failed`, and `inputRequests` when `input_required`.
tasks/support-forbidden:
  layer: protocol
  impact: A client that asked for a task gets something else than the refusal that it can act on.
  fix: Answer -32601 to `task` on a tool whose `taskSupport` is absent or `forbidden`.
tasks/support-required:
  layer: protocol
  impact: A host without tasks is not told that it cannot use the tool.
  fix: Answer -32601 to a plain call of a tool whose `taskSupport` is `required`.
tasks/timestamps-valid:
  layer: protocol
  impact: Clients cannot work out when the task expires, or reject it.
  fix: Write `createdAt` and `lastUpdatedAt` like `2025-01-12T15:00:58Z`.
tasks/unknown-id:
  layer: protocol
  impact: Clients keep polling a task that has expired.
  fix: Answer -32602 for a `taskId` that you do not have.
tasks/unknown-task:
  layer: protocol
  impact: Clients keep polling a task that has expired.
  fix: Answer -32602 for a `taskId` that you do not have.
tasks/updated:
  layer: protocol
  impact: A question disappears before the user has answered it, or takes the wrong answer.
  fix: Keep each entry of `inputRequests` until `tasks/update` answers its key, and ignore other keys.
tasks/name-header-checked:
  layer: protocol
  impact: A gateway can route or authorize by one task while the server acts on another.
  fix: Compare `Mcp-Name` with `taskId` on each request about a task, and answer -32020 with HTTP 400 if they differ.
