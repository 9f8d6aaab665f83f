# The scenarios of DPoP, under their names in the official suite.

- &dpop
  <<: *usual
  name: auth/dpop
  auth: {extension: dpop}
  shown_by: {$any: [{has_proof: true}, {scheme: DPoP}]}
  untested: the client does not use DPoP

- {<<: *dpop, name: auth/dpop-nonce, after: auth/dpop, auth: {extension: dpop-nonce}}
