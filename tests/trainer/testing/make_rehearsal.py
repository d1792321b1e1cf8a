"""Writes the papers' three datasets in their published formats, and two tiny random models.

Its argument is a folder, and its input the words that the models' tokenizers are to know.
No two screens have the same size, and an episode's steps have histories of different lengths.
"""

import json
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from make_fixtures import image, message, node, write_tfrecord
from qwen3 import save_random_qwen3

from tandem_trainer.random_model import save_random_model

EPISODES = {"train": range(6), "validation": range(6, 7), "test": range(7, 9)}
SPLITS = json.dumps({split: list(numbers) for split, numbers in EPISODES.items()})
ALL = range(9)
GOAL = "Find a train"
# Every target is this box, which a random model can learn in a few steps.
RIGHT, BOTTOM = 84, 56

sizes = ((112 + 28 * (n % 3), 84 + 28 * (n % 4) + n // 12) for n in count())


def write_mind2web(folder: Path) -> None:
    def candidate(tag: str, node_id: str, rectangle: str) -> str:
        attributes = json.dumps({"bounding_box_rect": rectangle})
        return json.dumps({"tag": tag, "backend_node_id": node_id, "attributes": attributes})

    def rows(episodes: range) -> Iterator[dict[str, object]]:
        operations = [("CLICK", ""), ("TYPE", "Oslo"), ("CLICK", "")]
        for episode in episodes:
            for index, (op, value) in enumerate(operations):
                width, height = next(sizes)
                # Taller than a tile.
                if index == 2:
                    height += 1500
                yield {
                    "raw_html": "<html></html>",
                    "cleaned_html": '<div><input backend_node_id="1" placeholder="Train"/>'
                    '<a backend_node_id="2"><text>Home</text></a></div>',
                    "operation": json.dumps({"op": op, "value": value}),
                    "pos_candidates": [candidate("input", "1", f"0,0,{RIGHT},{BOTTOM}")],
                    "neg_candidates": [candidate("a", "2", f"0,{BOTTOM},{RIGHT},20")],
                    "website": f"site-{episode % 2}",
                    "annotation_id": f"task-{episode}",
                    "confirmed_task": GOAL,
                    "screenshot": {"bytes": image(width, height, "JPEG"), "path": "page.jpg"},
                    "action_reprs": [f"[textbox] Train -> {name}" for name, _ in operations],
                    "target_action_index": str(index),
                }

    for split, episodes in {"train": EPISODES["train"], "test_task": EPISODES["test"]}.items():
        table = pa.Table.from_pylist(list(rows(episodes)))
        pq.write_table(table, folder / f"{split}-00000-of-00001.parquet")


def write_aitw(folder: Path) -> None:
    tap, typing, complete = 4, 3, 10

    def step(episode: int, index: int, kind: int) -> dict[str, object]:
        width, height = next(sizes)
        tall, wide = BOTTOM / height, RIGHT / width
        touch = [tall / 2, wide / 2] if kind == tap else [-1.0, -1.0]
        return {
            "episode_id": [str(episode)],
            "step_id": [index],
            "goal_info": [GOAL],
            "image/encoded": [bytes([0, 128, 128]) * width * height],
            "image/width": [width],
            "image/height": [height],
            "image/channels": [3],
            "image/ui_annotations_positions": [0.0, 0.0, tall, wide, 0.9, 0.85, 0.1, 0.15],
            "image/ui_annotations_text": ["Train", ""],
            "image/ui_annotations_ui_types": ["TEXT", "ICON_HOME"],
            "results/action_type": [kind],
            "results/type_action": ["Oslo" if kind == typing else ""],
            "results/yx_touch": touch,
            "results/yx_lift": touch,
        }

    kinds = [tap, typing, complete]
    steps = [step(episode, index, kind) for episode in ALL for index, kind in enumerate(kinds)]
    write_tfrecord(str(folder / "general-00000-of-00001"), steps)
    (folder / "standard.json").write_text(SPLITS)


def write_androidcontrol(folder: Path) -> None:
    click = {"action_type": "click", "x": RIGHT // 2, "y": BOTTOM // 2}
    actions = [click, {"action_type": "input_text", "text": "Oslo"}, click]
    nodes = [
        node((0, 0, RIGHT, BOTTOM), "EditText", hint="Train", editable=True, clickable=True),
        node((0, BOTTOM, RIGHT, BOTTOM + 20), "Button", text="Home", clickable=True),
    ]
    forest = message("Forest", windows=[{"tree": {"nodes": nodes}}]).SerializeToString()

    def episode(number: int) -> dict[str, object]:
        # The last screen has no action.
        screens = [next(sizes) for _ in range(len(actions) + 1)]
        return {
            "episode_id": [number],
            "goal": [GOAL],
            "screenshots": [image(width, height) for width, height in screens],
            "accessibility_trees": [forest] * len(screens),
            "screenshot_widths": [width for width, _ in screens],
            "screenshot_heights": [height for _, height in screens],
            "actions": [json.dumps(action) for action in actions],
            "step_instructions": ["Tap Train", "Type Oslo", "Tap Train"],
        }

    write_tfrecord(str(folder / "android_control-00000-of-00001"), [episode(n) for n in ALL])
    (folder / "splits.json").write_text(SPLITS)


if __name__ == "__main__":
    root, corpus = Path(sys.argv[1]), sys.stdin.read()
    for write in (write_mind2web, write_aitw, write_androidcontrol):
        folder = root / write.__name__.removeprefix("write_")
        folder.mkdir()
        write(folder)
    # Their names say nothing of their dialects.
    save_random_model(root / "older", corpus)
    save_random_qwen3(root / "newer", corpus)
