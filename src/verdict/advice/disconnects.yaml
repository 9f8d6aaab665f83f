disconnects/at-any-point:
  layer: protocol
  impact: One client with a bad connection ends the service for all.
  fix: Handle errors of reading a request and of writing its response for that request alone.
disconnects/during-call:
  layer: protocol
  impact: A user who closes the host during a call ends the service for all.
  fix: Drop a result or notification whose stream is gone, and catch the error of sending it.
disconnects/stream-reopens:
  layer: protocol
  impact: After a network fault, the client hears of no more changes in that session.
  fix: Release the GET stream of a session when its connection closes.
