# Faults in how the reference client uses its workload identity.

- name: workload/grant
  about: Changes its JWT.
  message: {endpoint: token}
  set: {params.assertion: "${message.params.assertion}A"}

- {name: workload/refusal, about: Falls back to the authorization-code grant., waive: one-grant}
