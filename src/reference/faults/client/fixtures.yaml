# Faults in the official scenarios.

- name: client/schema-preserved
  about: Drops the keywords that it does not know from a tool's schema.
  message: {method: tools/call}
  remove: [params.arguments.schema.if, params.arguments.schema.then, params.arguments.schema.else]

- name: client/numbers-kept
  about: Sends an argument that is a number as text.
  message: {method: tools/call}
  set: {params.arguments.b: "${message.params.arguments.b}"}
