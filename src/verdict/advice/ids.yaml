ids/digit-string:
  layer: protocol
  impact: Clients that send ids such as "1" never match the response.
  fix: Keep the id as the JSON value that came, without parsing it as a number.
ids/empty-string:
  layer: protocol
  impact: The request is taken for a notification, so its client waits without end.
  fix: Test whether `id` is present, not whether it is truthy.
ids/free-after-answer:
  layer: protocol
  impact: Clients that reuse ids get errors or old results.
  fix: Forget an id once its response is sent.
ids/huge:
  layer: protocol
  impact: Clients that use timestamps or random numbers as ids never match the response.
  fix: Hold a numeric id in 64 bits, and write it back as an integer.
ids/kept-in-errors:
  layer: protocol
  impact: The error matches no request, so the call hangs and its cause is lost.
  fix: Copy the request's `id` into error responses too.
ids/negative:
  layer: protocol
  impact: Clients that use negative ids get no response that they can match.
  fix: Hold a numeric id in a signed type.
ids/unusual-string:
  layer: protocol
  impact: Clients with long or non-ASCII ids never match the response.
  fix: Echo a string id through the JSON serializer, without cutting or cleaning it.
ids/zero:
  layer: protocol
  impact: Clients that count from 0 hang on their first request.
  fix: Test whether `id` is present, not whether it is truthy.
ids/look-alike-in-flight:
  layer: protocol
  impact: One of two requests gets the wrong answer, or none.
  fix: Keep running requests by the type and value of their id, not by its text.
ids/duplicate-in-flight:
  layer: protocol
  impact: A client that repeats an id by mistake waits for its first call for ever.
  fix: Refuse a request whose id is in use, and leave the running one alone.
