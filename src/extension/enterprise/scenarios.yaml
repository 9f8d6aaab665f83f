# The scenario of enterprise-managed authorization, under its name in the official suite.

- <<: *usual
  name: auth/enterprise-managed-authorization
  auth:
    extension: enterprise
    preset: secret
    issuer:
      metadata:
        <<: *closed
        grant_types_supported: ["urn:ietf:params:oauth:grant-type:jwt-bearer", "urn:ietf:params:oauth:grant-type:token-exchange"]
        authorization_grant_profiles_supported: ["urn:ietf:params:oauth:grant-profile:id-jag"]
  shown_by: {event: token, $any: [{issuer: 2}, {params: {assertion: $present}}]}
  untested: the client does not use enterprise-managed authorization
