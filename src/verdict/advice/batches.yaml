batches/empty:
  layer: protocol
  impact: A client that sends `[]` gets no error that tells it what was wrong.
  fix: Answer an empty array with one error -32600 whose id is null.
batches/served:
  layer: protocol
  impact: A client of 2025-03-26 that batches its requests gets no results for them.
  fix: Answer each request of an array, or stop agreeing to 2025-03-26.
batches/survived:
  layer: protocol
  impact: One array from an older client takes the server down.
  fix: Answer an array with error -32600, and go on reading.
