"""The compact planner's training step, written the way that is quickest in eager PyTorch."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from lines import Message, serve
from torch import Tensor

FORBIDDEN = -1e4
RELATION_GAIN = 8
ENCODER_WIDTH = 384
HEADS = ("action", "value", "style")

torch.set_num_threads(1)
torch.set_flush_denormal(True)


@dataclass
class Example:
    """An example as arrays, which is how the other side holds it before it is batched."""

    items: int
    values: int
    # Of its items and of its values: each row's length, then all their features and strengths.
    item_bags: tuple[Any, Any, Any]
    value_bags: tuple[Any, Any, Any]
    meanings: Any
    links: Any
    ends: Any
    allowed: dict[str, Any]
    targets: dict[str, tuple[Any, Any]]


def table(rows: list[list[int]], columns: int) -> Any:
    return np.array(rows, np.int64).reshape(-1, columns).T


def read_example(given: Message) -> Example:
    def bags(rows: list[list[list[float]]]) -> tuple[Any, Any, Any]:
        entries = np.array([entry for row in rows for entry in row]).reshape(-1, 2)
        lengths = np.array([len(row) for row in rows], np.int64)
        return lengths, entries[:, 0].astype(np.int64), entries[:, 1].astype(np.float32)

    def targets(head: str) -> tuple[Any, Any]:
        own = [target for target in given["targets"] if target["head"] == head]
        cells = table([[target["item"], target["column"]] for target in own], 2)
        return cells, np.array([target["weight"] for target in own], np.float32)

    meanings = np.zeros((len(given["items"]), ENCODER_WIDTH), "f")
    for item, vector in given["meanings"]:
        meanings[item] = vector
    return Example(
        len(given["items"]),
        len(given["values"]),
        bags(given["items"]),
        bags(given["values"]),
        meanings,
        table(given["links"], 3),
        table(given["ends"], 3),
        {head: table(given["allowed"][head], 2) for head in HEADS},
        {head: targets(head) for head in HEADS},
    )


def normalise(x: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:])


class Planner:
    def __init__(self, request: Message) -> None:
        self.weights = {
            name: torch.tensor(weight["data"]).view(weight["shape"]).requires_grad_()
            for name, weight in request["weights"].items()
        }
        self.layers = request["network"]["layers"]
        self.optimiser = torch.optim.AdamW(
            self.weights.values(),
            lr=request["learningRate"],
            betas=(0.9, 0.98),
            eps=1e-6,
            weight_decay=0.05,
            fused=True,
        )

    def embed(self, bags: list[tuple[Any, Any, Any]], rows: int) -> Tensor:
        lengths = np.zeros((len(bags), rows), np.int64)
        for index, bag in enumerate(bags):
            lengths[index, : len(bag[0])] = bag[0]
        return F.embedding_bag(
            torch.from_numpy(np.concatenate([bag[1] for bag in bags])),
            self.weights["embedding"],
            torch.from_numpy(lengths.cumsum() - lengths.ravel()),
            mode="sum",
            per_sample_weights=torch.from_numpy(np.concatenate([bag[2] for bag in bags])),
        ).view(len(bags), rows, -1)

    def attend(self, name: str, x: Tensor, relations: Tensor, padding: Tensor) -> Tensor:
        batch, items, width = x.shape
        gains = RELATION_GAIN * self.weights[f"{name}.relations"]
        normal = normalise(x)
        query, key, value = (
            (normal @ self.weights[f"{name}.{part}"])
            .view(batch, items, len(gains), -1)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        bias = torch.bmm(gains.expand(batch, -1, -1), relations).view(batch, -1, items, items)
        affinity = (query * query.shape[-1] ** -0.5) @ key.mT
        mixed = (affinity + bias + padding).softmax(-1) @ value
        return x + mixed.transpose(1, 2).reshape(batch, items, width) @ self.weights[f"{name}.out"]

    def loss(self, examples: list[Example]) -> Tensor:
        weights = self.weights
        batch = len(examples)
        items = max(example.items for example in examples)
        values = max(1, *(example.values for example in examples))
        columns = {"value": values} | {
            head: weights[f"{head}.out"].shape[1] for head in ("action", "style")
        }
        relations = np.zeros((batch, weights["layer0.relations"].shape[1], items, items), "f")
        padding = np.zeros((batch, 1, 1, items), "f")
        meanings = np.zeros((batch, items, ENCODER_WIDTH), "f")
        ends = np.zeros((2, batch, values, items), "f")
        masks = {head: np.full((batch, items, columns[head]), FORBIDDEN, "f") for head in HEADS}
        wanted = {head: np.zeros((batch, items, columns[head]), "f") for head in HEADS}
        for index, example in enumerate(examples):
            relations[index, *example.links] = 1
            meanings[index, : example.items] = example.meanings
            padding[index, ..., example.items :] = FORBIDDEN
            ends[0, index, example.ends[0], example.ends[1]] = 1
            ends[1, index, example.ends[0], example.ends[2]] = 1
            for head in HEADS:
                masks[head][index, *example.allowed[head]] = 0
                cells, shares = example.targets[head]
                wanted[head][index, *cells] = shares

        x = self.embed([example.item_bags for example in examples], items)
        x = x + torch.from_numpy(meanings) @ weights["meanings.in"]
        linked = torch.from_numpy(relations).flatten(2)
        for name in (f"layer{layer}" for layer in range(self.layers)):
            x = self.attend(name, x, linked, torch.from_numpy(padding))
            x = x + (normalise(x) @ weights[f"{name}.up"]).relu() @ weights[f"{name}.down"]
        x = normalise(x)

        first, last = torch.from_numpy(ends)
        spelled = first @ x @ weights["value.first"] + last @ x @ weights["value.last"]
        choices = self.embed([example.value_bags for example in examples], values) + spelled
        logits = {
            "action": x @ weights["action.out"],
            "value": (x @ weights["value.query"] * x.shape[-1] ** -0.5) @ choices.mT,
            "style": x @ weights["style.out"],
        }
        total = torch.zeros(())
        for head in HEADS:
            masked = logits[head] + torch.from_numpy(masks[head])
            chances = (masked.flatten(1) if head == "action" else masked).log_softmax(-1)
            total = total - chances.flatten() @ torch.from_numpy(wanted[head]).flatten()
        return total

    def step(self, examples: list[Example], part_size: int) -> float:
        by_size = sorted(examples, key=lambda example: (example.values > 0, example.items))
        total = 0.0
        for start in range(0, len(examples), part_size):
            loss = self.loss(by_size[start : start + part_size]) / len(examples)
            loss.backward()
            total += loss.item()
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return total


def train(request: Message) -> Message:
    planner = Planner(request)
    examples = [read_example(given) for given in request["examples"]]
    start = time.perf_counter()
    losses = [
        planner.step([examples[index] for index in batch], request["partSize"])
        for batch in request["batches"]
    ]
    return {"seconds": time.perf_counter() - start, "losses": losses}


serve(train)
