isolation/own-result:
  layer: application
  impact: One user gets another user's data, and the other waits in vain.
  fix: Give each session its own server and transport object, and never keep requests by their id alone.
isolation/own-progress:
  layer: application
  impact: One user sees the progress messages of another's call.
  fix: Send progress through the context of its request, and not to every session or by token alone.
isolation/own-logs:
  layer: application
  impact: One user reads what another has passed to a tool.
  fix: Send the log of a call through the context of its request, and not to every session.
isolation/own-cancellation:
  layer: application
  impact: A user who stops a call also stops someone else's.
  fix: Look a cancelled id up within the session that sent the cancellation.
isolation/own-subscription:
  layer: application
  impact: A client stops hearing of changes once another one subscribes.
  fix: Keep subscriptions by their connection or stream, and not by request id alone.
isolation/tool-does-not-block:
  layer: application
  impact: During a long call the host cannot cancel it, and may take the server for dead.
  fix: Await slow work, or move it to a thread, so that the server keeps reading.
isolation/no-leak:
  layer: application
  impact: The server runs out of processes or file descriptors after hours of use.
  fix: Close the files and wait for the child processes of a request or session when it ends, also after an error.
