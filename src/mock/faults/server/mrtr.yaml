# Faults in round trips, for suites/server/mrtr.yaml and mrtr-state.yaml.

- name: mrtr/retry-completes
  about: Refuses the good answers of a second round.
  request: {params: {inputResponses: {step2: $present}}}
  answer: {error: {code: -32602, message: That answer will not do}}

- name: mrtr/starts-afresh
  about: Uses the answer of an earlier request instead of asking.
  since: {params: {name: test_input_required_result_elicitation, inputResponses: $present}}
  request: {params: {name: test_input_required_result_elicitation, inputResponses: $absent}}
  rewrite: {params.inputResponses: $earlier.params.inputResponses}

- name: mrtr/retry-elsewhere
  about: Knows nothing of the round that a retry belongs to.
  request: {params: {inputResponses: $present, _meta: {progressToken: $absent}}}
  answer: {error: {code: -32602, message: No such round}}

- name: mrtr/declined
  about: Fails with an internal error when the user cancels the second round.
  request: {params: {inputResponses: {step2: {action: cancel}}}}
  answer: {error: {code: -32603, message: The content is missing}}

- name: mrtr/answers-missing
  about: Answers a retry that lacks an answer with an error.
  waive: ask-again

- name: mrtr/answers-extra
  about: Refuses answers that it did not ask for.
  request: {params: {inputResponses: {mcproof-roots: $present}}}
  answer: {error: {code: -32602, message: That was not asked for}}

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
  about: Checks the signature of a requestState in the first round only.
  proves: mrtr/state-tampered
  request: {params: {inputResponses: {step2: $present}}}
  waive: state-signature

- name: mrtr/state-other-request
  about: Accepts the requestState of another tool.
  waive: state-subject

- name: mrtr/state-other-arguments
  about: Accepts a requestState that was issued for other arguments.
  waive: state-arguments
