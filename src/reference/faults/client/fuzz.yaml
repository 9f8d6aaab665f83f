# Faults that only a hostile server reaches.

- name: client/panic-on-damaged-json
  about: Exits as a panic does when a message is not JSON.
  proves: fuzz/crash
  request: $absent
  line: {$regex: .}
  exit: 101

- name: client/deaf-after-stray-notification
  about: Hears nothing more once it has had a notification.
  proves: fuzz/hang
  request: {method: {$regex: ^notifications/}}
  hang: true
