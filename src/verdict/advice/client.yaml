client/answered-not-cancelled:
  layer: protocol
  impact: Servers log errors, or stop other work that has come to use the id.
  fix: Detach the timer and the abort signal of a request when its response comes.
client/asks-for-newest:
  layer: protocol
  impact: Users go without features that both sides have.
  fix: Open with the newest protocol version that the client supports.
client/batch-answered:
  layer: protocol
  impact: The server waits for ever for the answers to a batch.
  fix: In 2025-03-26, handle each member of an array as a message.
client/cache-key:
  layer: protocol
  impact: Users get the contents of one resource or page when they asked for another.
  fix: Key the cache by the method and all its parameters.
client/cancels-own-requests:
  layer: protocol
  impact: The call that the user stopped keeps running on the server.
  fix: Put the id of the client's own open request in `requestId`, in the same JSON type.
client/capability-error-is-modern:
  layer: protocol
  impact: The user sees a failed handshake, and never learns which capability the server needs.
  fix: Read the body of an HTTP 400, and fall back only if it holds none of -32020, -32021 and -32022.
client/change-followed:
  layer: application
  impact: The model keeps the old tools until the user reconnects.
  fix: Call `tools/list` again on `notifications/tools/list_changed`.
client/change-invalidates:
  layer: protocol
  impact: The model is offered tools that the server has just removed or changed.
  fix: Drop the cached list when its `list_changed` notification arrives.
client/client-info:
  layer: protocol
  impact: Server operators cannot tell which client a request came from.
  fix: Add `io.modelcontextprotocol/clientInfo` to each request's `_meta`.
client/closes-input:
  layer: protocol
  impact: Servers are killed before they can save their state.
  fix: Close the server's stdin and wait for its exit before sending a signal.
client/completes:
  layer: application
  impact: The client fails with a server that does nothing unusual.
  fix: Read the end of its stderr in the evidence, and run it against `mcproof serve`.
client/completion-partial:
  layer: protocol
  impact: Suggestions fail with servers that have none, or do not count them.
  fix: Accept an empty `values`, and treat `total` and `hasMore` as optional.
client/costly-schema:
  layer: protocol
  impact: One tool definition can freeze the client.
  fix: Bound the depth, the number of subschemas or the time of schema validation.
client/cursor-opaque:
  layer: protocol
  impact: The server refuses the cursor, so items after the first page are missing.
  fix: Send `nextCursor` back unchanged, without decoding or trimming it.
client/custom-headers:
  layer: protocol
  impact: Servers refuse calls of tools that route by their arguments.
  fix: Mirror each `x-mcp-header` argument in `Mcp-Param-*`, in Base64 where it is not plain ASCII.
client/delete-refusal-accepted:
  layer: protocol
  impact: The client reports a failure although its work is done.
  fix: Take HTTP 405 for a DELETE as a normal answer.
client/discovers-first:
  layer: protocol
  impact: A legacy server may run the first request under the wrong rules.
  fix: Send `server/discover` first on stdio, and choose the era from its answer.
client/draft-07-accepted:
  layer: protocol
  impact: Tools of many published servers cannot be called.
  fix: Validate by the dialect that `$schema` names, and support draft-07.
client/early-ping-answered:
  layer: protocol
  impact: Servers take the client for dead during a slow start.
  fix: Answer `ping` at any time, also while `initialize` is pending.
client/empty-cursor:
  layer: protocol
  impact: Items after a page whose cursor is empty are missing.
  fix: End the list only when `nextCursor` is absent, not when it is falsy.
client/empty-page:
  layer: protocol
  impact: Items after a short or empty page are missing.
  fix: Go on while there is a `nextCursor`, however many items the page had.
client/ends-server:
  layer: protocol
  impact: Server processes pile up after the client has gone.
  fix: Close the input, wait, send SIGTERM, wait, and then send SIGKILL.
client/era-remembered:
  layer: protocol
  impact: Each connection to a legacy server pays for a probe that is known to fail.
  fix: Remember the era for the server's process or origin.
client/event-stream-rare-syntax:
  layer: protocol
  impact: Answers are lost behind a server or proxy that writes such streams.
  fix: Use a parser that follows the HTML standard for event streams.
client/event-stream-syntax:
  layer: protocol
  impact: Responses from some servers and proxies are never read, so calls hang.
  fix: Parse the stream with a full SSE parser, in which an event without a name is a `message`.
client/event-streams:
  layer: protocol
  impact: Calls fail with servers that stream their answers.
  fix: Read `text/event-stream` responses with a full SSE parser, which skips comments and joins `data` lines.
client/falls-back:
  layer: protocol
  impact: The client cannot connect to most legacy servers.
  fix: Fall back to `initialize` on any refusal that is not an error of the stateless revisions.
client/falls-back-on-bare-400:
  layer: protocol
  impact: Users cannot connect to legacy HTTP servers that refuse an unknown request with a plain 400.
  fix: Send `initialize` after any 400 whose body is not a modern JSON-RPC error.
client/falls-back-on-invalid-params:
  layer: protocol
  impact: Users cannot connect to legacy servers that answer the probe with -32602.
  fix: Send `initialize` after any error that is not one of the modern ones.
client/falls-back-on-own-code:
  layer: protocol
  impact: Users cannot connect to legacy servers that use an error code of their own.
  fix: Send `initialize` after any error that is not one of the modern ones, not only after -32601.
client/falls-back-on-silence:
  layer: protocol
  impact: Connecting hangs with legacy servers that ignore unknown requests.
  fix: Give `server/discover` a short timeout, and then send `initialize`.
client/features-declared:
  layer: application
  impact: Servers never use a feature that the client could serve.
  fix: Declare `roots`, `sampling` or `elicitation` for each handler that you register.
client/form-choices-served:
  layer: application
  impact: Tools that offer the user a choice fail.
  fix: Support `oneOf` with titles, and arrays of choices, in forms.
client/form-content-fits:
  layer: application
  impact: Servers refuse the user's answer, or act on wrong data.
  fix: Validate the form against `requestedSchema` before accepting it.
client/form-defaults:
  layer: application
  impact: Users have to type values that the server had already proposed.
  fix: Fill each field with its schema's `default` when the form opens.
client/form-served:
  layer: protocol
  impact: Tools of older servers cannot ask the user anything.
  fix: Treat an `elicitation/create` without `mode` as a form.
client/handshake-first:
  layer: protocol
  impact: Legacy servers refuse the client's requests.
  fix: Send `initialize`, and wait for its result before any other request.
client/header-mismatch-relists:
  layer: protocol
  impact: After a tool's definition changes, its calls fail until the user reconnects.
  fix: On -32020, call `tools/list` again and retry once with the new headers.
client/http-accept:
  layer: protocol
  impact: Servers refuse every request with 406.
  fix: 'Send `Accept: application/json, text/event-stream` with each POST.'
client/http-agreed-version:
  layer: protocol
  impact: Servers assume an older revision, or refuse the request.
  fix: Send the version from the `initialize` result in `MCP-Protocol-Version`.
client/http-error-noticed:
  layer: protocol
  impact: A call seems to run forever after a gateway error.
  fix: Fail the pending request when its POST gets an error status.
client/http-get-accept:
  layer: protocol
  impact: Servers refuse the stream, so their notifications never arrive.
  fix: 'Send `Accept: text/event-stream` with each GET.'
client/http-method-header:
  layer: protocol
  impact: Servers refuse the request with -32020.
  fix: Copy the body's `method` into `Mcp-Method`.
client/http-name-header:
  layer: protocol
  impact: Servers refuse calls and reads with -32020.
  fix: Copy the name, URI or task id into `Mcp-Name`, in Base64 where it is not plain ASCII.
client/http-param-headers:
  layer: protocol
  impact: Servers refuse the call with -32020, or a gateway routes it wrongly.
  fix: Send `Mcp-Param-NAME` for each marked argument, as `=?base64?...?=` where it is not plain ASCII.
client/http-param-omitted:
  layer: protocol
  impact: Servers refuse a call whose header has no argument to match.
  fix: Leave the `Mcp-Param-*` header out when its argument is null or absent.
client/http-post:
  layer: protocol
  impact: Servers never read the message.
  fix: Send each JSON-RPC message as the body of its own POST.
client/http-session-id:
  layer: protocol
  impact: Servers refuse every request after the handshake.
  fix: Keep `Mcp-Session-Id` from the `initialize` response, and send it with each POST, GET and DELETE.
client/http-version-header:
  layer: protocol
  impact: Servers refuse the request with -32020.
  fix: Copy the version in the body's `_meta` into `MCP-Protocol-Version`.
client/icon-fetched-safely:
  layer: application
  impact: A server can use an icon to track the user, or to reach other sites with their cookies.
  fix: Fetch icons without credentials, and refuse redirects to another origin.
client/idle-ping-answered:
  layer: protocol
  impact: Servers take an idle client for dead and drop it.
  fix: Keep reading from the server between requests.
client/initialize-alone:
  layer: protocol
  impact: Servers refuse the handshake.
  fix: Send `initialize` as a message of its own.
client/initialize-id-unused:
  layer: protocol
  impact: A server that remembers ids refuses the request.
  fix: Use one counter for the whole session, starting with `initialize`.
client/initialize-not-cancelled:
  layer: protocol
  impact: The server is left in a state that the protocol does not define.
  fix: Close the connection when `initialize` times out, without `notifications/cancelled`.
client/initialized-follows:
  layer: protocol
  impact: Servers that wait for it never serve requests or send their own.
  fix: Send `notifications/initialized` right after the `initialize` result.
client/input-for-prompts-and-resources:
  layer: protocol
  impact: A prompt or a resource that asks for input can never be read.
  fix: Retry `prompts/get` and `resources/read` with `requestState` and `inputResponses`, as for `tools/call`.
client/input-form:
  layer: protocol
  impact: Tools that ask for a form without naming the mode cannot finish.
  fix: Treat an elicitation in `inputRequests` without `mode` as a form.
client/input-choices:
  layer: protocol
  impact: A form with choices is never answered, so the call fails.
  fix: Offer `enum`, `oneOf` and lists of either in a form, and answer its key in the retry.
client/input-forms:
  layer: protocol
  impact: The server asks again, or the call fails.
  fix: Answer every key of `inputRequests` before the retry.
client/input-roots:
  layer: protocol
  impact: Tools that need the user's folders cannot finish.
  fix: Answer `roots/list` in the retry's `inputResponses`, or stop declaring `roots`.
client/input-rounds:
  layer: protocol
  impact: Calls that take several rounds fail or start over.
  fix: Build each retry from the latest result alone, and test `requestState` for presence, not for truth.
client/input-sampling:
  layer: protocol
  impact: Tools that need the model cannot finish.
  fix: Answer `sampling/createMessage` in the retry's `inputResponses`, or stop declaring `sampling`.
client/input-sampling-with-tools:
  layer: application
  impact: Tools that run a model with tools of their own cannot finish.
  fix: Pass `tools` and `toolChoice` on to the model, or stop declaring `sampling.tools`.
client/input-undeclared:
  layer: application
  impact: Correct servers never use a feature that the client has.
  fix: Declare each feature that the client serves in `clientCapabilities`.
client/input-url-not-fetched:
  layer: application
  impact: A server can make the user's machine visit any address without consent.
  fix: Show the full URL, and open it only after the user agrees.
client/invalid-cursor-restarts:
  layer: protocol
  impact: The list stays incomplete, or mixes pages from before and after a change.
  fix: When a cursor is refused, discard the cached pages and list from the start.
client/invalid-tools-not-called:
  layer: protocol
  impact: A server's schema can put malformed or injected headers in the client's requests.
  fix: Validate each `x-mcp-header`, and refuse to call a tool with an invalid one.
client/invalid-tools-not-listed:
  layer: protocol
  impact: The model is offered a tool that cannot be called safely.
  fix: Leave each tool with an invalid `x-mcp-header` out of the list, and keep the others.
client/json-with-charset:
  layer: protocol
  impact: Servers on common web frameworks cannot be used.
  fix: Compare only the media type, without its parameters.
client/keeps-to-revision:
  layer: protocol
  impact: The server refuses the request, or serves it by the wrong rules.
  fix: Choose methods and `_meta` by the revision that was agreed on.
client/last-page:
  layer: protocol
  impact: Listing repeats pages, or never ends.
  fix: Stop when a page has no `nextCursor`.
client/late-response-dropped:
  layer: protocol
  impact: One slow call breaks the connection, or its result goes to another call.
  fix: Ignore a response whose id is no longer pending.
client/legacy-task-followed:
  layer: protocol
  impact: A call made as a task never finishes with servers that send no status notifications.
  fix: Poll `tasks/get`, and fetch the outcome with `tasks/result`.
client/legacy-task-input:
  layer: protocol
  impact: The user is never asked, so the task waits until it expires.
  fix: Call `tasks/result` as soon as the status is `input_required`.
client/legacy-task-not-cancelled-as-request:
  layer: protocol
  impact: The task keeps running after the user has stopped it.
  fix: Stop a task with `tasks/cancel`.
client/legacy-task-poll-interval:
  layer: protocol
  impact: Polling loads the server, and may get the user rate-limited.
  fix: Wait for the task's `pollInterval` between calls of `tasks/get`.
client/listening-stream:
  layer: protocol
  impact: The server's own requests go unanswered, or it is reconnected to too soon.
  fix: Handle the GET stream as any other, with a `retry` and a last event id of its own.
client/long-messages:
  layer: protocol
  impact: Large results, such as images, hang the client or end the connection.
  fix: Raise the limit of the line reader, and decode text only once a line is whole.
client/lost-request-is-new:
  layer: protocol
  impact: The repeated request is confused with the lost one, or never served.
  fix: Send a lost request again as a POST with a new id.
client/modern-error-is-modern:
  layer: protocol
  impact: The user sees a failed handshake in place of the real error, which a retry could have cured.
  fix: Take -32020, -32021 and -32022 as signs of a modern server, and correct the request.
client/next-page:
  layer: application
  impact: Tools after the first page are missing.
  fix: Ask for pages until one has no `nextCursor`.
client/no-early-requests:
  layer: protocol
  impact: Servers refuse the early requests, so lists come up empty.
  fix: Hold requests back until the `initialize` result has arrived.
client/no-reconnect-storm:
  layer: protocol
  impact: The client floods the server, and uses a whole processor.
  fix: Wait before reopening a stream, and wait longer each time.
client/no-responses:
  layer: protocol
  impact: The server ignores the answer, and the call never finishes.
  fix: Put answers in the `inputResponses` of a retry.
client/no-session-needed:
  layer: protocol
  impact: Servers without sessions cannot be used.
  fix: Send `Mcp-Session-Id` only if the result of `initialize` came with one.
client/no-stream-accepted:
  layer: protocol
  impact: Servers without a GET stream are flooded, or cannot be used.
  fix: After HTTP 405 for the GET, go on without that stream.
client/notifications-first:
  layer: protocol
  impact: Calls fail as soon as a server reports progress or logs.
  fix: Read on until the message with the id of the request comes.
client/odd-ids-answered:
  layer: protocol
  impact: The server waits for ever for its answer.
  fix: Tell requests by their `method`, and return `id` unchanged, also 0 and the empty string.
client/old-codes-mean-nothing:
  layer: protocol
  impact: Users are told of a timeout or a closed connection when the server meant something else.
  fix: Pass on errors from -32000 to -32019 with the server's own message.
client/old-not-found-code:
  layer: protocol
  impact: A missing resource on an older server looks like a general failure.
  fix: Treat -32002 from `resources/read` as you treat -32602.
client/older-version-followed:
  layer: protocol
  impact: Older servers refuse every request with HTTP 400.
  fix: Send the version of the result of `initialize`, not the one that was asked for.
client/page-of-unknown-type:
  layer: protocol
  impact: A result that means something else is used as a list.
  fix: Refuse any result whose `resultType` is unknown, for every method.
client/pages-followed:
  layer: application
  impact: Users see only the first page of a server's tools, resources or prompts.
  fix: Repeat the request with `cursor` until there is no `nextCursor`.
client/ping-answered:
  layer: protocol
  impact: Servers take the client for dead and drop the session.
  fix: Answer `ping` with an empty result.
client/private-not-shared:
  layer: protocol
  impact: One user sees data that was fetched for another.
  fix: Make the credentials part of the cache key of a `private` result.
client/progress-token-unique:
  layer: protocol
  impact: Progress is shown on the wrong call.
  fix: Give each request its own `progressToken`, such as its id.
client/ref-not-fetched:
  layer: protocol
  impact: A server can make the client fetch internal addresses.
  fix: Turn off the retrieval of remote `$ref`s in the schema validator.
client/repeated-cursor:
  layer: protocol
  impact: One faulty server keeps the client busy for ever.
  fix: Stop at a cursor that has come before, or limit the number of pages.
client/request-meta:
  layer: protocol
  impact: Servers refuse the request with -32602.
  fix: Put `io.modelcontextprotocol/protocolVersion` and `io.modelcontextprotocol/clientCapabilities` in each request's `_meta`.
client/resubscribes:
  layer: protocol
  impact: After a restart of the server, changes go unnoticed.
  fix: Send `subscriptions/listen` again to each new process.
client/result-type-absent:
  layer: protocol
  impact: Every result of an older server is rejected.
  fix: Read a missing `resultType` as `complete`.
client/result-type-unknown:
  layer: protocol
  impact: An unfinished result is given to the model as the final one.
  fix: Fail the request when its `resultType` is not one that the client knows.
client/result-validated:
  layer: protocol
  impact: Malformed content reaches the model, or crashes the code that shows it.
  fix: Check a tool's result against `CallToolResult` before using it.
client/resumed-answer:
  layer: protocol
  impact: A call hangs although its response arrived after the reconnection.
  fix: Match the messages of a resumed stream with the pending requests.
client/retries-with-state:
  layer: protocol
  impact: Tools that ask the user or the model for input never finish.
  fix: On `input_required`, repeat the request with `inputResponses` and the same `requestState`.
client/retries-with-state-alone:
  layer: protocol
  impact: Tools that work in several rounds never finish.
  fix: Retry with the `requestState` also when there are no `inputRequests`.
client/retry-field:
  layer: protocol
  impact: Clients reconnect faster than the server can bear.
  fix: Wait for the milliseconds of the stream's last `retry` field before reconnecting.
client/retry-id:
  layer: protocol
  impact: The server may take the retry for a duplicate of the first request.
  fix: Give each retry a new JSON-RPC id.
client/retry-inputs:
  layer: protocol
  impact: The server asks the same questions again, or gives up.
  fix: Put an answer in `inputResponses` under each key of `inputRequests`.
client/retry-not-cached:
  layer: protocol
  impact: A result that depended on one answer is reused without asking again.
  fix: Do not cache the result of a request that has `inputResponses` or `requestState`.
client/retry-only:
  layer: protocol
  impact: An unrelated call is refused, or runs with the state of another.
  fix: Keep `requestState` and `inputResponses` with their request, not with the connection.
client/retry-state:
  layer: protocol
  impact: The server refuses the retry, and the user's answers are lost.
  fix: Echo `requestState` byte for byte, and leave it out if the result had none.
client/roots-answered:
  layer: application
  impact: Servers that ask for the user's folders hang, or get an error that they do not expect.
  fix: Answer `roots/list` with the roots if you declare them, and with -32601 if not.
client/roots-are-files:
  layer: application
  impact: Servers reject the roots, and cannot find the user's folders.
  fix: Convert each path to a `file://` URI.
client/roots-change-announced:
  layer: application
  impact: Servers keep working in folders that the user has closed.
  fix: Send `notifications/roots/list_changed` after each change, or stop declaring `roots.listChanged`.
client/roots-without-traversal:
  layer: application
  impact: A server may be given more of the disk than the user meant.
  fix: Resolve each path before making it a root.
client/sampling-served:
  layer: application
  impact: Tools that rely on the declared sampling fail.
  fix: Register a handler for `sampling/createMessage`, or stop declaring `sampling`.
client/sampling-tool-result-missing:
  layer: protocol
  impact: The model's provider gets a broken conversation, and the server an unclear error.
  fix: Refuse with -32602 when a tool use has no result in the next message.
client/sampling-tools-refused:
  layer: protocol
  impact: The server gets a sample that ignored its tools.
  fix: Answer with an error, or declare `sampling.tools`.
client/sampling-with-tools:
  layer: application
  impact: Tools that run a model with tools of their own fail.
  fix: Accept `tools` and `toolChoice` in `sampling/createMessage`, or stop declaring `sampling.tools`.
client/server-exit-noticed:
  layer: protocol
  impact: A call seems to run forever after the server has crashed.
  fix: Fail all pending requests when the server's stdout closes.
client/server-request-unanswered:
  layer: protocol
  impact: A server of a stateless revision gets a message that it may refuse, or end the connection over.
  fix: Drop a server's requests once a stateless revision is in use.
client/server-restarted:
  layer: application
  impact: One crash leaves the user without the server until they restart the client.
  fix: Start the process again when it exits unexpectedly.
client/session-deleted:
  layer: application
  impact: Abandoned sessions hold the server's memory until they expire.
  fix: Send DELETE with `Mcp-Session-Id` when closing.
client/session-id-opaque:
  layer: protocol
  impact: The server does not know the session, and answers HTTP 404.
  fix: Return the header byte for byte.
client/session-not-reused:
  layer: protocol
  impact: After a restart of the server, every request fails with 404.
  fix: Forget the session id on 404, and make the next request in a new session.
client/session-renewed:
  layer: protocol
  impact: After a session expires, the user has to reconnect by hand.
  fix: On 404, send `initialize` again without a session id.
client/sse-endpoint:
  layer: protocol
  impact: Messages to an HTTP+SSE server are lost.
  fix: POST to the URI of the `endpoint` event, with its query.
client/stale-page:
  layer: protocol
  impact: Users see outdated items from the later pages of a list.
  fix: Track `ttlMs` for each page, and fetch a stale page again by its cursor.
client/standard-headers:
  layer: protocol
  impact: Servers refuse tool calls, prompts or reads with -32020.
  fix: Send `Mcp-Method` with each request, and `Mcp-Name` with `tools/call`, `prompts/get` and `resources/read`.
client/stays-modern:
  layer: protocol
  impact: The connection fails with servers that have no handshake.
  fix: After a successful `server/discover`, send stateless requests and no `initialize`.
client/stderr-drained:
  layer: protocol
  impact: A server that logs 64 KiB blocks, and the client with it.
  fix: Read the server's stderr all the time, or let it be inherited or discarded.
client/stderr-is-no-failure:
  layer: application
  impact: Servers that merely log are shown as broken.
  fix: Read stderr as a log, and judge a server by its responses and its exit.
client/stray-notifications-ignored:
  layer: protocol
  impact: A late notification breaks the connection.
  fix: Ignore notifications about ids and tokens that are unknown.
client/stream-end-noticed:
  layer: protocol
  impact: A call seems to run forever after its connection has dropped.
  fix: Fail the request when its stream ends without a response and cannot be resumed.
client/stream-resumed:
  layer: protocol
  impact: Long calls lose their result when a proxy or the server closes the connection.
  fix: Reconnect with a GET that has the last event's id in `Last-Event-ID`.
client/structured-content-validated:
  layer: protocol
  impact: Code that trusts a tool's `outputSchema` gets data that does not fit it.
  fix: Validate `structuredContent` against the listed `outputSchema`.
client/subscription-narrowed:
  layer: protocol
  impact: The client fails with servers that offer only some notifications.
  fix: Go on with the filter that the acknowledgment holds.
client/subscriptions-kept-apart:
  layer: protocol
  impact: Listeners get each other's notifications.
  fix: Route each notification by `io.modelcontextprotocol/subscriptionId` in its `_meta`.
client/task-allowed:
  layer: protocol
  impact: The server refuses a call that would have worked plainly.
  fix: Add `task` only if the server declares `tasks.requests.tools.call` and the tool's `taskSupport` allows it.
client/task-cursor-opaque:
  layer: protocol
  impact: Tasks after the first page are missing.
  fix: Send the `nextCursor` of `tasks/list` back unchanged.
client/task-followed:
  layer: protocol
  impact: The model gets a task's handle in place of the tool's result.
  fix: When `resultType` is `task`, poll `tasks/get` until the task has ended.
client/task-input:
  layer: protocol
  impact: The user is never asked, so the task waits until it expires.
  fix: Answer the task's `inputRequests` with `tasks/update`, and keep polling.
client/task-input-once:
  layer: protocol
  impact: The user is asked the same question at every poll.
  fix: Remember the keys of `inputRequests` that have been answered.
client/task-messages-on-any-stream:
  layer: protocol
  impact: A task's questions go unanswered when they come on the GET stream.
  fix: Handle a task's messages alike on every stream.
client/task-not-cancelled-as-request:
  layer: protocol
  impact: The task keeps running after the user has stopped it.
  fix: Stop a task with `tasks/cancel`.
client/task-open-keys:
  layer: protocol
  impact: The server ignores the answer, and the task keeps waiting.
  fix: Use the keys of the task's `inputRequests` in `inputResponses`.
client/task-out-of-place:
  layer: protocol
  impact: A task's handle is taken for an empty result.
  fix: Fail a request whose method has no tasks when its `resultType` is `task`.
client/task-poll-interval:
  layer: protocol
  impact: Polling loads the server, and may get the user rate-limited.
  fix: Wait for the task's `pollIntervalMs` between calls of `tasks/get`.
client/task-required:
  layer: protocol
  impact: Tools that work only as tasks always fail.
  fix: Add `task` to the call when the tool's `execution.taskSupport` is `required`.
client/time-limit:
  layer: protocol
  impact: A stuck tool blocks the conversation without end.
  fix: Fail the request when its time limit is up.
client/timeout-cancels:
  layer: protocol
  impact: The server keeps working on a call that nobody waits for.
  fix: On a timeout, send `notifications/cancelled`, or close the request's stream on stateless HTTP.
client/tool-choice:
  layer: application
  impact: The server gets an answer that its loop over tools cannot use.
  fix: Pass `toolChoice` on to the model's provider.
client/ttl-absent:
  layer: protocol
  impact: Users see outdated lists from servers that give no lifetime.
  fix: Treat a missing `ttlMs` as 0.
client/ttl-expires:
  layer: protocol
  impact: Users see outdated results, or the server is polled for nothing.
  fix: Compare the result's age with `ttlMs` when it is next needed, and fetch it only then.
client/ttl-fresh:
  layer: protocol
  impact: Users wait for requests whose answers the client already had.
  fix: Serve a result from the cache until its `ttlMs` has passed.
client/ttl-negative:
  layer: protocol
  impact: A result may stay cached without end, or be rejected.
  fix: Treat a negative `ttlMs` as 0.
client/ttl-zero:
  layer: protocol
  impact: Results that must not be cached are reused.
  fix: Treat a `ttlMs` of 0 as stale, not as unset.
client/undeclared-left-alone:
  layer: application
  impact: Users see errors from servers that have no prompts.
  fix: Look at the server's capabilities before listing prompts.
client/undeclared-mode-refused:
  layer: protocol
  impact: The server cannot tell that the user never saw its question.
  fix: Answer -32602 to an elicitation in a mode that you did not declare.
client/undeclared-not-served:
  layer: application
  impact: Correct servers never use a feature that the client has.
  fix: Declare each feature that the client serves in `initialize`.
client/undeclared-resources:
  layer: application
  impact: Users see errors from servers that have no resources.
  fix: Look at the server's capabilities before listing resources.
client/unknown-dialect-refused:
  layer: protocol
  impact: Data passes as valid under rules that the schema did not mean.
  fix: Report an error when `$schema` names a dialect that the validator lacks.
client/unknown-members-ignored:
  layer: protocol
  impact: The client breaks whenever a server adds a field or an extension.
  fix: Let the parsers of results accept unknown members.
client/unknown-method-refused:
  layer: protocol
  impact: A server that tries a feature waits for an answer without end.
  fix: Answer a request for an unknown method with -32601.
client/unknown-version-refused:
  layer: protocol
  impact: The two sides go on under different rules, and fail in unclear ways.
  fix: Disconnect when the `initialize` result names a version that the client lacks.
client/unresolved-ref-refused:
  layer: protocol
  impact: Any data passes for a schema that the client could not read.
  fix: Report an error for a `$ref` that cannot be resolved.
client/url-not-fetched:
  layer: application
  impact: A server can make the user's machine visit any address without consent.
  fix: Show the full URL, and open it only after the user agrees.
client/uses-only-declared:
  layer: application
  impact: The server answers with errors, or ignores the message.
  fix: Check the declared capabilities before using a feature.
client/version-chosen:
  layer: protocol
  impact: The client cannot use a server that also has newer versions.
  fix: Choose the newest of `supportedVersions` that the client has.
client/version-retry:
  layer: protocol
  impact: Users cannot connect although both sides share a version.
  fix: On -32022, retry with a version from the error's `data.supported`.
client/whole-lines:
  layer: protocol
  impact: Large results, or text with Unicode line separators, break the connection.
  fix: Buffer stdout as bytes, and split it at `\n` only.
client/schema-preserved:
  layer: protocol
  impact: The model sees a weaker schema, and sends arguments that the tool refuses.
  fix: Keep `inputSchema` as plain JSON, and do not read it into a type that drops unknown keywords.
client/numbers-kept:
  layer: protocol
  impact: A server that validates its arguments refuses the call.
  fix: Send each argument with the JSON type that the caller gave it.
