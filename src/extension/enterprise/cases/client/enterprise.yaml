# Enterprise-managed authorization. The identity provider is the `issuer` 2 of the transcript.

- id: enterprise/token-exchange
  about: A client exchanges its ID token for an ID-JAG that is meant for the server's authorization server.
  side: client
  covers: [ext/enterprise#4-token-exchange/request, ext/enterprise#4-token-exchange/1, ext/enterprise#4-token-exchange/2]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/enterprise-managed-authorization
  steps:
    - receive: {event: token, issuer: 2}
      as: asked
      expect:
        params:
          grant_type: "urn:ietf:params:oauth:grant-type:token-exchange"
          requested_token_type: "urn:ietf:params:oauth:token-type:id-jag"
          subject_token_type: "urn:ietf:params:oauth:token-type:id_token"
          audience: $asked.server_issuer
          resource: {$any: [$absent, $asked.server]}
        flaw: $absent

- id: enterprise/grant
  about: A client presents the ID-JAG in a JWT bearer grant, with its secret, and uses the token that it gets.
  side: client
  covers: [ext/enterprise#5-access-token-request/request]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/enterprise-managed-authorization
  steps:
    - {receive: {event: token, issuer: 2}, optional: true}
    - receive: {event: token, issuer: 1}
      expect:
        params: {grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer"}
        flaw: $absent
        client_id: mcproof-preset
        fails: {$not: {$some: client-authentication}}
      wanted: a JWT bearer grant with the ID-JAG and the client's credentials
    - {receive: {event: access, token: good}, wanted: a request with its token}
