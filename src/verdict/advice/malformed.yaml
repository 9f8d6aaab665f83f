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
malformed/answered-under-its-id:
  layer: protocol
  impact: A client that makes a mistake waits until its time is up, and never learns what was wrong.
  fix: Read the id before validating the parameters, and put it in the error.
malformed/no-invented-id:
  layer: protocol
  impact: A client may take the error for the answer to another request.
  fix: Give an error the id of its request, and none if that cannot be read.
malformed/wrong-parameters:
  layer: protocol
  impact: One bad request gets no answer, or ends the session.
  fix: Validate the parameters of every method before its handler runs, and answer -32602.
