"""Tandem's rewards for TRL's GRPOTrainer: `reward_funcs=tandem_reward`.

Needs TANDEM_URL and TANDEM_TOKEN, and rows from `tandem export --grpo`. TANDEM_GROUNDERS may list
the lab's grounders that reward a planner, separated by commas.
"""

import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.request
from typing import Any

BATCH = 256
# Seconds to wait before each further try: together, enough for a lab to restart.
PAUSES = (1, 2, 4, 8, 15, 30, 60, 60, 60, 60)
# A lab that asks for more patience has reached a daily cap.
LONGEST_WAIT = 300


def _post(completions: list[dict[str, Any]]) -> list[float]:
    body: dict[str, Any] = {"completions": completions}
    if names := os.environ.get("TANDEM_GROUNDERS"):
        body["grounders"] = [{"model": name.strip()} for name in names.split(",")]
    request = urllib.request.Request(
        f"{os.environ['TANDEM_URL'].rstrip('/')}/api/v1/rewards",
        data=json.dumps(body).encode(),
        headers={"Authorization": f"Bearer {os.environ['TANDEM_TOKEN'].strip()}"},
    )
    pauses = list(PAUSES)
    while True:
        asked = 0
        try:
            with urllib.request.urlopen(request, timeout=600) as response:
                return [float(reward) for reward in json.load(response)["rewards"]]
        except urllib.error.HTTPError as error:
            reason = error.read().decode(errors="replace")
            after = error.headers.get("Retry-After", "")
            asked = int(after) if after.isdigit() else 0
            may_pass = (error.code == 429 or error.code >= 500) and asked <= LONGEST_WAIT
        except (OSError, http.client.HTTPException) as error:
            reason, may_pass = str(error), True
        if not (may_pass and pauses):
            raise RuntimeError(f"Tandem gave no rewards: {reason}")
        pause = max(pauses.pop(0), asked)
        print(f"Tandem gave no rewards. Trying again in {pause} s: {reason}", file=sys.stderr)
        time.sleep(pause)


def _text(completion: str | list[dict[str, Any]]) -> str:
    """TRL gives messages for conversational data, and ms-swift gives strings."""
    if isinstance(completion, str):
        return completion
    message = completion[-1]
    content = message.get("content") or ""
    prose = content if isinstance(content, str) else "".join(part["text"] for part in content)
    # TRL takes the calls that it can parse out of the content.
    calls = [
        f"<tool_call>\n{json.dumps(call.get('function', call))}\n</tool_call>"
        for call in message.get("tool_calls") or []
    ]
    return "\n".join(part for part in [prose, *calls] if part)


def tandem_reward(completions: list[Any], reference: list[str], **_: Any) -> list[float]:
    asked = [
        {**json.loads(own), "text": _text(completion)}
        for completion, own in zip(completions, reference, strict=True)
    ]
    starts = range(0, len(asked), BATCH)
    return [reward for start in starts for reward in _post(asked[start : start + BATCH])]
