# Workload identity federation.

- id: workload/grant
  about: A workload presents its valid JWT in a JWT bearer grant for the server, and uses the token that it gets.
  side: client
  covers: [ext/workload#flow-steps/request, ext/workload#jwt-format/1]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/wif-jwt-bearer
  steps:
    - receive: {event: token}
      as: asked
      expect:
        params:
          grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer"
          resource: {$any: [$asked.server, "${asked.server}/", $asked.origin, "${asked.origin}/"]}
        flaw: $absent
    - {receive: {event: access, token: good}, wanted: a request with its token}

- id: workload/refusal
  about: A workload whose JWT is refused neither tries another grant nor keeps asking.
  side: client
  level: note
  grading: The official suite warns of both, but the extension forbids neither. Each era's opening may take one request.
  when: {since: 2025-11-25, transport: http}
  scenario: auth/wif-refused
  steps:
    - {receive: {event: token, status: 400}, optional: true}
    - about: invalid_grant
      never: {$any: [{event: authorize}, {event: token, params: {assertion: $absent}}, {event: token, nth: 3}]}
      wanted: it to give up
