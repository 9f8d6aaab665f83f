changes/cancel-spares-others:
  layer: protocol
  impact: When one listener leaves, the others stop hearing of changes.
  fix: Keep subscriptions by their request id, and remove only the one that was cancelled.
changes/list-still-served:
  layer: application
  impact: After a change, hosts cannot refresh the list and lose its items.
  fix: Keep the list valid while items are added and removed.
changes/prompts-announced:
  layer: application
  impact: Users keep seeing the old prompts until they reconnect.
  fix: Send `notifications/prompts/list_changed` to every listener after each change.
changes/resource-updated:
  layer: application
  impact: Subscribers go on working with the old contents.
  fix: Send `notifications/resources/updated` with the URI whenever the resource changes.
changes/resources-announced:
  layer: application
  impact: Users keep seeing the old resources until they reconnect.
  fix: Send `notifications/resources/list_changed` to every listener after each change.
changes/subscribe-served:
  layer: application
  impact: Hosts that try to follow a resource get an error.
  fix: Handle `resources/subscribe` and `resources/unsubscribe`, or stop declaring `resources.subscribe`.
changes/tools-announced:
  layer: application
  impact: The model keeps calling removed tools, and never learns of new ones.
  fix: Send `notifications/tools/list_changed` to every listener after each change.
changes/unsubscribe-ends-updates:
  layer: application
  impact: Clients keep getting updates for a resource that they have dropped.
  fix: Remove the URI from the session's subscriptions in the `resources/unsubscribe` handler.
