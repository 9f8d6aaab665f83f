# The scenarios of workload identity federation. The first has its name from the official suite.

- &workload
  <<: *usual
  name: auth/wif-jwt-bearer
  auth:
    extension: workload
    issuer: &jwt-bearer-only
      metadata:
        registration_endpoint: null
        grant_types_supported: ["urn:ietf:params:oauth:grant-type:jwt-bearer"]
        token_endpoint_auth_methods_supported: [none]
  shown_by: {event: token, params: {$any: [{grant_type: {$regex: jwt-bearer}}, {assertion: $present}]}}
  untested: the client does not use the JWT bearer grant

- <<: *workload
  name: auth/wif-refused
  alias: auth/wif-jwt-bearer
  after: auth/wif-jwt-bearer
  auth: {extension: workload-untrusted, issuer: *jwt-bearer-only}
