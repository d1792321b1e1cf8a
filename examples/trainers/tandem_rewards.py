"""Tandem's rewards for TRL's GRPOTrainer: `reward_funcs=tandem_reward`.

Needs TANDEM_URL and TANDEM_TOKEN, and rows from `tandem export --grpo`. TANDEM_GROUNDERS may list
the lab's grounders that reward a planner, separated by commas.
"""

import json
import os
import urllib.error
import urllib.request
from typing import Any

BATCH = 256


def _post(completions: list[dict[str, Any]]) -> list[float]:
    body: dict[str, Any] = {"completions": completions}
    if names := os.environ.get("TANDEM_GROUNDERS"):
        body["grounders"] = [{"model": name.strip()} for name in names.split(",")]
    request = urllib.request.Request(
        f"{os.environ['TANDEM_URL'].rstrip('/')}/api/v1/rewards",
        data=json.dumps(body).encode(),
        headers={"Authorization": f"Bearer {os.environ['TANDEM_TOKEN'].strip()}"},
    )
    try:
        with urllib.request.urlopen(request, timeout=600) as response:
            return [float(reward) for reward in json.load(response)["rewards"]]
    except urllib.error.HTTPError as error:
        raise RuntimeError(f"Tandem gave no rewards: {error.read().decode()}") from error


def _text(completion: str | list[dict[str, Any]]) -> str:
    """TRL gives messages for conversational data, and ms-swift gives strings."""
    content = completion if isinstance(completion, str) else completion[-1]["content"]
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def tandem_reward(completions: list[Any], reference: list[str], **_: Any) -> list[float]:
    asked = [
        {**json.loads(own), "text": _text(completion)}
        for completion, own in zip(completions, reference, strict=True)
    ]
    starts = range(0, len(asked), BATCH)
    return [reward for start in starts for reward in _post(asked[start : start + BATCH])]
