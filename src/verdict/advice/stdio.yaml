stdio/exits-at-end-of-input:
  layer: application
  impact: Hosts have to kill the server, and it stays behind when a host crashes.
  fix: Exit when stdin closes, after closing the timers, pools and child processes that keep it alive.
