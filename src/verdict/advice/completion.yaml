completion/answered:
  layer: application
  impact: Users get an error while they type an argument.
  fix: Answer `completion/complete` for every argument, with empty `values` if you have no suggestion.
completion/at-most-100:
  layer: application
  impact: Strict clients reject the suggestions altogether.
  fix: Return the first 100 values, and set `hasMore`.
completion/malformed:
  layer: protocol
  impact: A client's mistake looks like an absence of suggestions.
  fix: Answer -32602 when `ref` or `argument` is missing or of an unknown kind.
completion/total-consistent:
  layer: application
  impact: Hosts show a wrong number of matches, or hide that there are more.
  fix: Make `total` at least the number of values, and set `hasMore` when it is greater.
completion/unknown-prompt:
  layer: application
  impact: A wrong prompt name looks like an absence of suggestions.
  fix: Look the prompt up first, and answer -32602 if there is none.
completion/unsupported:
  layer: protocol
  impact: Clients cannot tell that there are no completions, and keep asking.
  fix: Answer `completion/complete` with -32601 when `completions` is not declared.
