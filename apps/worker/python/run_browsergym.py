"""Holds one BrowserGym environment, with its tasks' own viewports, delays and rewards."""

import base64
import importlib
import os
from functools import partialmethod
from typing import Any

from calls import serve

environment: Any = None


def tasks(benchmark: str) -> list[str]:
    """Importing a benchmark registers its tasks as `browsergym/BENCHMARK.NAME`."""
    importlib.import_module(f"browsergym.{benchmark}")
    from gymnasium import registry

    prefix = f"browsergym/{benchmark}."
    return [each.removeprefix(prefix) for each in registry if each.startswith(prefix)]


def use_chromium(path: str) -> None:
    """BrowserGym launches a second browser for its chat, whose executable cannot be set."""
    from playwright.sync_api import BrowserType

    BrowserType.launch = partialmethod(
        BrowserType.launch, executable_path=path, chromium_sandbox=os.getuid() != 0
    )


def reset(benchmark: str, name: str, seed: int, proxy: dict[str, str] | None) -> str:
    """Returns the text of the goal."""
    global environment
    import gymnasium
    from browsergym.core.action.highlevel import HighLevelActionSet

    close()
    importlib.import_module(f"browsergym.{benchmark}")
    actions = HighLevelActionSet(subsets=["chat", "infeas", "coord", "nav"], strict=True)
    environment = gymnasium.make(
        f"browsergym/{benchmark}.{name}",
        action_mapping=actions.to_python_code,
        pw_context_kwargs={"proxy": proxy},
        # The lab reads the page itself.
        use_raw_page_output=True,
        disable_env_checker=True,
    )
    observation, _ = environment.reset(seed=seed)
    return "\n".join(part["text"] for part in observation["goal_object"] if part["type"] == "text")


def step(calls: list[list[Any]]) -> dict[str, Any]:
    """Each call is a function of the action set and its arguments. Together they are one step."""
    action = "\n".join(f"{name}({', '.join(map(repr, given))})" for name, *given in calls)
    observation, reward, terminated, truncated, _ = environment.step(action)
    error = observation["last_action_error"]
    return {"reward": float(reward), "done": bool(terminated or truncated), "error": error}


def evaluate(expression: str) -> Any:
    return environment.unwrapped.page.evaluate(expression)


def view(screenshot: bool) -> dict[str, Any]:
    page = environment.unwrapped.page
    return {
        **page.viewport_size,
        # Actions take the pixels of BrowserGym's own screenshot, which a task may enlarge.
        "scale": getattr(page, "_bgym_scale_factor", 1.0),
        "url": page.url,
        "title": page.title(),
        "image": base64.b64encode(page.screenshot()).decode() if screenshot else None,
    }


def close() -> None:
    global environment
    closing, environment = environment, None
    if closing:
        closing.close()


serve(tasks, use_chromium, reset, step, evaluate, view, close)
