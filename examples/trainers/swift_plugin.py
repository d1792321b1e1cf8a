"""Tandem's rewards for ms-swift: `--external_plugins swift_plugin.py --reward_funcs tandem`.

Keep tandem_rewards.py beside it: ms-swift puts a plugin's folder on the import path.
"""

from typing import Any

from swift.rewards import ORM, orms
from tandem_rewards import tandem_reward


class TandemReward(ORM):
    def __call__(self, completions: list[str], reference: list[str], **_: Any) -> list[float]:
        return tandem_reward(completions, reference)


orms["tandem"] = TandemReward
