# Faults in how the reference client uses enterprise-managed authorization.

- name: enterprise/token-exchange
  about: Names the server as the audience, instead of its authorization server.
  message: {endpoint: token}
  set: {params.audience: $message.params.resource}

- name: enterprise/grant
  about: Presents something else than the ID-JAG.
  message: {endpoint: token}
  set: {params.assertion: $message.params.resource}

- {name: enterprise/no-secret, about: Does not authenticate., proves: enterprise/grant, waive: client-secret}
