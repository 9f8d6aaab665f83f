pagination/cursor-portable:
  layer: application
  impact: Behind a load balancer, the pages after the first fail.
  fix: Encode the position in the cursor itself, not in the state of a connection.
pagination/cursor-reusable:
  layer: application
  impact: A client that retries or refreshes a page gets an error or other items.
  fix: Make a cursor name a position, and do not consume it.
pagination/cursor-type:
  layer: protocol
  impact: A client with a bug gets the first page again and again.
  fix: Answer -32602 when `cursor` is no string.
pagination/cursors-advance:
  layer: application
  impact: Hosts that read the whole list never finish.
  fix: Make `nextCursor` point past the page, and leave it out on the last.
pagination/invalid-cursor:
  layer: protocol
  impact: A client with an outdated cursor gets the first page again, and lists items twice.
  fix: Answer -32602 to a cursor that you did not give out.
pagination/items-unique:
  layer: application
  impact: Users see an item twice, and may not reach one of the two.
  fix: Register each name or URI once, and let no pages overlap.
pagination/damaged-cursor:
  layer: application
  impact: A client with an outdated cursor gets an internal error, and cannot tell that it should list again.
  fix: Check the type and range of what a cursor decodes to, and answer -32602 if either is wrong.
