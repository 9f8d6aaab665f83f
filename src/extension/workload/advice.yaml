workload/grant:
  layer: protocol
  impact: The workload gets no token for the server.
  fix: Send the workload's JWT unchanged as the `assertion` of a JWT bearer grant, with the server as `resource`.
workload/refusal:
  layer: application
  impact: The cause of the refusal is hidden behind later errors.
  fix: Report the error of the token endpoint, and stop.
