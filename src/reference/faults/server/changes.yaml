- name: changes/unannounced
  about: Announces no change of a list.
  proves: [changes/tools-announced, changes/prompts-announced, changes/resources-announced]
  waive: announce-changes

- name: changes/unannounced-to-sessions
  about: Announces no change of a list to a session.
  proves: changes/tools-announced
  revision: 2025-11-25
  transport: http
  request: {method: initialize}
  waive: announce-changes

- name: changes/announced-once
  about: Announces only the first change of its prompts.
  proves: changes/prompts-announced
  revision: 2025-11-25
  message: {method: notifications/prompts/list_changed}
  from: 2
  drop: true

- name: changes/list-still-served
  about: Cannot list its prompts once they have changed.
  request: {method: prompts/list}
  since: {params: {name: test_trigger_prompt_change}}
  answer: {error: {code: -32603, message: Internal error}}

- name: changes/oldest-subscription-left-out
  about: Leaves its oldest subscription out when it first announces a change.
  proves: [changes/cancel-spares-others, changes/tools-announced]
  message: {method: notifications/tools/list_changed}
  times: 1
  drop: true

- name: changes/resource-updated
  about: Tells no subscriber that a resource has changed.
  waive: announce-updates

- name: changes/unsubscribe-ends-updates
  about: Goes on sending updates after resources/unsubscribe.
  waive: unsubscribe

- name: changes/subscribe-served
  about: Declares subscribe, but fails on resources/unsubscribe.
  request: {method: resources/unsubscribe}
  answer: {error: {code: -32603, message: Internal error}}
