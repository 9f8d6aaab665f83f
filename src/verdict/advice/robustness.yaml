robustness/survives-the-run:
  layer: application
  impact: The server stops answering in the course of a longer conversation.
  fix: Read its stderr for what builds up across requests, such as open files, memory or an unhandled rejection.
