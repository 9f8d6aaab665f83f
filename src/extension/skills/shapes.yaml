# The types of Skills. `spec/shapes/types.yaml` has the notation.

ClientRequest: ListSkillsRequest | GetSkillRequest | ReadResourceDirectoryRequest

Skill since 2026-07-28:
  uri: string
  frontmatter: {name: string, description: string}
  resources: SkillResource[] | DynamicResources
SkillResource since 2026-07-28: {uri: string, digest: string, size: count}
DynamicResources since 2026-07-28: =dynamic

ListSkillsRequest since 2026-07-28: {extends: PaginatedRequest, method: =skills/list}
ListSkillsResult since 2026-07-28: {extends: PaginatedResult CacheableResult, skills: [Skill]}
GetSkillRequest since 2026-07-28: {method: =skills/get, params: {extends: RequestParams, uri: string}}
GetSkillResult since 2026-07-28: {extends: CacheableResult, skill: Skill}
ReadResourceDirectoryRequest since 2026-07-28:
  {method: =resources/directory/read, params: {extends: RequestParams, uri: string, cursor?: string}}
ReadResourceDirectoryResult since 2026-07-28: {extends: PaginatedResult, resources: [Resource]}
