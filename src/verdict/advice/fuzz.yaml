fuzz/crash:
  layer: application
  impact: One input, which a model may well produce, ends the process and all calls in flight.
  fix: Replay the reproducer, and validate that input or catch the error where it is handled.
fuzz/hang:
  layer: application
  impact: One input freezes the process, for everyone who shares it.
  fix: Replay the reproducer, and bound the loop, the regular expression or the blocking call that it reaches.
fuzz/unanswered:
  layer: application
  impact: The call seems to run until the host gives up.
  fix: Replay the reproducer, and make every path of its handler end in a result or an error.
fuzz/leak:
  layer: application
  impact: The server grows until the system kills it, or it can open nothing more.
  fix: Release what a request or session holds when it ends, also after an error, and bound every cache.
