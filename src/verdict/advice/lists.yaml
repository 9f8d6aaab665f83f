lists/answered:
  layer: application
  impact: Hosts show none or only some of the server's tools, resources or prompts.
  fix: Make the list's handler succeed for every page, with an empty list if there is nothing.
lists/repeatable:
  layer: application
  impact: Hosts cache a list that is no longer true.
  fix: Build the list from the server's state, not from what the connection did before.
lists/same-for-every-client:
  layer: application
  impact: Users get different tools in different hosts, by a name that any client can claim.
  fix: Choose what to list by credentials, not by `clientInfo`.
lists/same-for-every-connection:
  layer: application
  impact: The tools that a user has depend on which connection or replica serves them.
  fix: Keep what is listed out of the state of a connection.
lists/undeclared-answered:
  layer: protocol
  impact: Hosts that ask for every list hang at start-up.
  fix: Answer a method that you lack with -32601.
