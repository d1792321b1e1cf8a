"""Eight of OpenEnv's own clients, each with an episode open while the others play. Even seeds press
the button that they are told to, and odd ones the other. Prints how each episode went."""

import asyncio
import json
import os
import re

from openenv import GenericEnvClient

CLIENTS = 8


async def play(seed: int, all_open: asyncio.Barrier) -> dict[str, object]:
    async with GenericEnvClient(
        base_url=f"{os.environ['TANDEM_URL']}/api/v1/openenv/miniwob",
        headers={"Authorization": f"Bearer {os.environ['TANDEM_TOKEN']}"},
        message_timeout_s=180,
    ) as env:
        seen = (await env.reset(task="click-test-2", seed=seed)).observation
        await all_open.wait()
        name, other = ("ONE", "TWO") if "ONE" in seen["instruction"] else ("TWO", "ONE")
        ref = re.findall(rf'button "{other if seed % 2 else name}".*ref=(\w+)', seen["text"])[0]
        result = await env.step({"type": "click", "element": ref})
        return {"reward": result.reward, "done": result.done, **await env.state()}


async def main() -> None:
    all_open = asyncio.Barrier(CLIENTS)
    print(json.dumps(await asyncio.gather(*(play(seed, all_open) for seed in range(CLIENTS)))))


asyncio.run(main())
