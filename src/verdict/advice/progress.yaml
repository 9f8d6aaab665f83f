progress/increases:
  layer: application
  impact: Progress bars stall or jump back.
  fix: Send a greater `progress` each time, counting across all the stages of the work.
progress/no-flood:
  layer: application
  impact: The host slows down while it handles the notifications.
  fix: Report progress a few times a second at most.
progress/on-own-stream:
  layer: protocol
  impact: Clients miss the progress, and may time out a call that is working.
  fix: Send progress through the request's own context, so that it goes on that request's stream.
progress/stops-at-response:
  layer: application
  impact: Clients report an unknown progress token after the call has ended.
  fix: Await each progress notification, and stop any timer, before returning.
progress/token-accepted:
  layer: protocol
  impact: Calls fail in hosts that ask for progress.
  fix: Accept a string or an integer as `_meta.progressToken` on any request.
progress/token-known:
  layer: application
  impact: The user sees no progress, and the client reports an unknown token.
  fix: Echo the request's `progressToken` unchanged, and send no progress if it had none.
progress/tool-with-any-token:
  layer: application
  impact: The tool works in some hosts and fails in others.
  fix: Treat `progressToken` as an opaque value that may be absent.
