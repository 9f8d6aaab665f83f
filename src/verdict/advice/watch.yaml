watch/crash:
  layer: application
  impact: The request in flight is lost, and the user has no tools until the host restarts the server.
  fix: Find the last request in the evidence, and catch the error that its handler lets escape.
