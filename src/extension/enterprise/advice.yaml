enterprise/grant:
  layer: protocol
  impact: Users of the enterprise's sign-on cannot get into the server.
  fix: Send the ID-JAG as the `assertion` of a JWT bearer grant, with the client's credentials.
enterprise/token-exchange:
  layer: protocol
  impact: The identity provider refuses, or gives a grant that the authorization server refuses.
  fix: Exchange the ID token for the type `id-jag`, with the authorization server's issuer as the `audience`.
