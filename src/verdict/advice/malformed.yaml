malformed/deep-nesting:
  layer: protocol
  impact: One small message can take the server down.
  fix: Limit the parser's depth, and catch its recursion error.
malformed/invalid-id:
  layer: protocol
  impact: A request runs although its response cannot be matched.
  fix: Answer -32600 unless `id` is a string or an integer.
malformed/invalid-request:
  layer: protocol
  impact: A client with a bug gets no error that names it, or loses the connection.
  fix: Answer -32600 to JSON that is no valid request, and go on reading.
malformed/not-json:
  layer: protocol
  impact: A client whose message was damaged gets no error that says so, or loses the connection.
  fix: Catch the parse error, answer -32700, and go on reading.
malformed/not-utf8:
  layer: protocol
  impact: One byte in a wrong encoding takes the server down.
  fix: Decode each message by itself, and treat a failure as a parse error.
malformed/odd-json:
  layer: protocol
  impact: One unusual value, such as a lone surrogate or a huge number, takes the server down.
  fix: Catch errors of both parsing and serializing for each message.
malformed/params-type:
  layer: protocol
  impact: A client with a bug waits without end, or loses the connection.
  fix: Answer with an error under the request's id when `params` is no object.
malformed/stray-response:
  layer: protocol
  impact: A late response takes the server down, or starts an exchange of responses.
  fix: Ignore a response whose id is not pending.
