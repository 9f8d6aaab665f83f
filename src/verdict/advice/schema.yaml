schema/error-shape:
  layer: protocol
  impact: Clients cannot read the details that would let them recover.
  fix: Give the error's `data` the members that the schema requires for its code.
schema/message-shape:
  layer: application
  impact: The peer rejects the request or drops the notification.
  fix: Correct the member that the finding names, and omit optional members rather than sending null.
schema/method-in-revision:
  layer: application
  impact: The peer does not know the method, and refuses or drops the message.
  fix: Look at the version in use before sending a method that only some revisions have.
schema/result-shape:
  layer: application
  impact: Clients that validate, as the official SDKs do, reject the whole result.
  fix: Correct the member that the finding names, and send only what the version in use defines.
