# /// script
# requires-python = ">=3.11"
# dependencies = ["mcp[skills]>=2.4"]
# ///
"""Lets mcproof drive the client of the Python SDK. docs/drivers.md describes the protocol."""

import json
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

import anyio
import anyio.abc
import anyio.to_thread
import httpx2
import mcp_types as types
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.extensions.skills.client import SkillsClientExtension
from pydantic import BaseModel

Json = dict[str, Any]


async def list_roots(context: object) -> types.ListRootsResult:
    return types.ListRootsResult.model_validate({"roots": [{"uri": "file:///workspace"}]})


async def sample(context: object, params: object) -> types.CreateMessageResult:
    return types.CreateMessageResult(role="assistant", content=types.TextContent(text="Hello."), model="none")


async def elicit(context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
    if not isinstance(params, types.ElicitRequestFormParams):
        return types.ElicitResult(action="decline")
    fields = params.requested_schema["properties"].items()
    content = {name: field.get("default", field["type"] == "boolean" or "text") for name, field in fields}
    return types.ElicitResult(action="accept", content=content)


def plain(model: BaseModel) -> Json:
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


async def all_pages(fetch: Callable[..., Awaitable[BaseModel]], key: str) -> Json:
    page = plain(await fetch())
    items = page[key]
    while "nextCursor" in page:
        page = plain(await fetch(cursor=page["nextCursor"]))
        items += page[key]
    return {key: items}


class Driver:
    """The SDK's contexts must end in the task that entered them, so each has a task of its own."""

    client: Client

    def __init__(self, tasks: anyio.abc.TaskGroup) -> None:
        self.tasks = tasks
        self.closing, self.closed = anyio.Event(), anyio.Event()
        self.closed.set()
        self.counts: list[int] = []

    async def hold(self, server: Json, timeout: float | None, task_status: anyio.abc.TaskStatus[None]) -> None:
        self.closing, self.closed, self.counts = anyio.Event(), anyio.Event(), []
        connected = False
        try:
            async with AsyncExitStack() as stack:
                address, headers = server["address"], server.get("headers")
                transport: Any = address
                if server["transport"] == "stdio":
                    transport = StdioServerParameters(command=address)
                elif server["transport"] == "sse":
                    transport = sse_client(address, headers)
                elif headers:
                    http = await stack.enter_async_context(httpx2.AsyncClient(headers=headers))
                    transport = streamable_http_client(address, http_client=http)
                client = Client(
                    transport,
                    read_timeout_seconds=timeout,
                    list_roots_callback=list_roots,
                    sampling_callback=sample,
                    elicitation_callback=elicit,
                    extensions=[SkillsClientExtension()],
                )
                self.client = await stack.enter_async_context(client)
                connected = True
                task_status.started()
                await self.closing.wait()
        except Exception:
            if not connected:
                raise
        finally:
            self.closed.set()

    async def listen(self, wanted: Json, task_status: anyio.abc.TaskStatus[None]) -> None:
        async with self.client.listen(
            tools_list_changed=wanted.get("toolsListChanged", False),
            prompts_list_changed=wanted.get("promptsListChanged", False),
        ) as subscription:
            counts, position = self.counts, len(self.counts)
            counts.append(0)
            task_status.started()
            try:
                async for _ in subscription:
                    counts[position] += 1
            except Exception as error:  # noqa: BLE001 - a lost subscription must not end the driver
                print(repr(error), file=sys.stderr)

    async def perform(self, method: str, params: Json, timeout: float | None) -> Json | None:
        match method:
            case "connect":
                await self.tasks.start(self.hold, params, timeout)
            case "close":
                self.closing.set()
                await self.closed.wait()
            case "tools/list":
                return await all_pages(self.client.list_tools, "tools")
            case "prompts/list":
                return await all_pages(self.client.list_prompts, "prompts")
            case "resources/list":
                return await all_pages(self.client.list_resources, "resources")
            case "tools/call":
                return plain(await self.client.call_tool(params["name"], params.get("arguments"), timeout))
            case "prompts/get":
                return plain(await self.client.get_prompt(params["name"]))
            case "resources/read":
                return plain(await self.client.read_resource(params["uri"]))
            case "skills/list":
                return plain(await self.client.extension(SkillsClientExtension).list_skills())
            case "skills/read":
                skills = self.client.extension(SkillsClientExtension)
                await skills.read_file((await skills.get_skill(params["skill"])).skill, params["uri"])
            case "completion/complete":
                return plain(await self.client.complete(types.PromptReference(**params["ref"]), params["argument"]))
            case "subscriptions/listen":
                await self.tasks.start(self.listen, params["notifications"])
            case "subscriptions/received":
                return {"counts": self.counts}
            case "notifications/roots/list_changed":
                await self.client.send_roots_list_changed()
            case _:
                return None
        return {}


async def main() -> None:
    async with anyio.create_task_group() as tasks:
        driver = Driver(tasks)
        print(json.dumps({"mcproof": "ready"}), flush=True)
        while line := await anyio.to_thread.run_sync(sys.stdin.readline):
            command = json.loads(line)
            timeout = command["timeout"] / 1000 if "timeout" in command else None
            report: Json
            try:
                result = await driver.perform(command["method"], command.get("params", {}), timeout)
                report = {"unsupported": True} if result is None else {"result": result}
            except Exception as error:  # noqa: BLE001 - whatever the SDK raises is the report
                report = {
                    "error": {"code": error.code if isinstance(error, MCPError) else None, "message": repr(error)}
                }
            print(json.dumps(report), flush=True)
        tasks.cancel_scope.cancel()


if __name__ == "__main__":
    anyio.run(main)
