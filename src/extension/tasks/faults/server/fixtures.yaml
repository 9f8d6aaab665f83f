# Faults in the official fixtures for tasks.

- name: fixtures/task-or-not
  about: Runs a tool that requires a task inline, for a client without the extension.
  waive: task-support

- name: fixtures/task-work
  about: Completes its tasks without content.
  message: {result: {status: completed}}
  set: {result.result.content: []}

- name: fixtures/task-input
  about: Ends a task that needs input as if it had got it.
  message: {result: {status: input_required}}
  merge: {result: {status: completed, inputRequests: $absent, result: {content: []}}}

- name: fixtures/task-envelope
  about: Puts a requestState in the state of each task.
  request: {method: tasks/get}
  set: {result.requestState: left-over}

- name: fixtures/task-after-round
  about: Makes its task before it has asked for the name.
  waive: task-after-input
