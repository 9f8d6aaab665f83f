# Faults in round trips, for suites/server/mrtr.yaml and mrtr-state.yaml.

- name: mrtr/retry-completes
  about: Refuses the good answers of a retry that has a state.
  request: {params: {inputResponses: $present, requestState: $present}}
  answer: {error: {code: -32602, message: That answer will not do}}

- name: mrtr/starts-afresh
  about: Has a tool that stops asking once any request has answered it.
  since: {params: {name: test_input_required_result_elicitation, inputResponses: $present}}
  request: {params: {name: $earlier.params.name, inputResponses: $absent}}
  answer: {result: {resultType: complete, content: []}}

- name: mrtr/retry-elsewhere
  about: Refuses a retry unless this process has served a first round.
  until: {method: {$any: [tools/call, prompts/get, resources/read]}, params: {inputResponses: $absent}}
  request: {params: {inputResponses: $present}}
  answer: {error: {code: -32602, message: No such round}}

- name: mrtr/declined
  about: Fails with an internal error when the user cancels.
  level: should
  request: {params: {inputResponses: {$some: {action: cancel}}}}
  answer: {error: {code: -32603, message: The content is missing}}

- name: mrtr/declined-crash
  about: Exits when the user declines.
  proves: mrtr/declined
  request: {params: {inputResponses: {$some: {action: decline}}}}
  exit: 1

- name: mrtr/answers-missing
  about: Answers a retry that lacks an answer with an error.
  waive: ask-again

- name: mrtr/answers-partial
  about: Answers a retry that has only some of the answers with an error.
  request: {params: {name: test_input_required_result_multiple_inputs, inputResponses: {$length: 2}}}
  waive: ask-again

- name: mrtr/answers-extra
  about: Refuses answers that it did not ask for.
  waive: extra-answers

- name: mrtr/answers-not-a-map
  about: Serves a retry whose inputResponses is no object.
  request: {params: {inputResponses: {$type: string}}}
  waive: params

- name: mrtr/answers-malformed
  about: Takes any value as an answer.
  waive: input-responses

- name: mrtr/form-content-checked
  about: Takes content that does not fit its form.
  waive: elicited-content

- name: mrtr/roots-gone
  about: Fails with an internal error when there are no roots.
  request: {params: {inputResponses: {$some: {roots: []}}}}
  answer: {error: {code: -32603, message: There is no first root}}

- name: mrtr/state-tampered
  about: Accepts a requestState that was changed.
  waive: state-signature

- name: mrtr/state-tampered-later
  about: Checks the signature of a requestState only in the tool that promises to.
  proves: mrtr/state-tampered
  level: should
  request: {params: {name: {$not: test_input_required_result_tampered_state}}}
  waive: state-signature

- name: mrtr/state-other-request
  about: Accepts the requestState of another tool.
  waive: state-subject

- name: mrtr/state-other-arguments
  about: Accepts a requestState that was issued for other arguments.
  waive: state-arguments

- name: mrtr/state-damaged
  about: Fails on a requestState that has the form of its own, but is none of them.
  request: {params: {requestState: {$regex: '\.'}}}
  message: {error: {code: -32602}}
  set: {error.code: -32603}
