"""A stand-in for the worker, with a task that only the pixels can solve."""

import base64
import io
import math

import torch
from PIL import Image

from tandem_trainer.orders import Question, orders
from tandem_trainer.serve import Host

COLOURS = ["red", "blue"]
GPU = torch.cuda.is_available()


def prompt(colour, text="Which colour?", size=(56, 56)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    image = {"type": "image", "data": base64.b64encode(file.getvalue()).decode()}
    return [{"role": "user", "content": [image, {"type": "text", "text": text}]}]


def weights(base, adapter=None):
    return {"base": base, "processor": {}, "adapter": adapter}


def order(kind, base, folder, adapter=None, **changes):
    usual = {"steps": 40, "batchSize": 2, "microBatch": 8, "learningRate": 0.005}
    if kind == "reinforce":
        usual |= {"steps": 12, "learningRate": 0.001, "groupSize": 6, "passes": 2, "maxTokens": 3}
        usual |= {"temperature": 1, "clip": 0.2, "kl": 0.01, "sharedFolder": None}
    if kind == "update":
        usual |= {"steps": 4, "learningRate": 0.001, "passes": 1, "temperature": 1}
        usual |= {"clip": 0.2, "kl": 0.01, "reference": adapter, "optimiser": None}
    return orders.validate_python(
        {
            "kind": kind,
            "weights": weights(base, adapter),
            "lora": {"rank": 8, "alpha": 16},
            "gpu": GPU,
            "folder": folder,
            "checkpointInterval": 100,
            "seed": 0,
            **usual,
            **changes,
        }
    )


class StoppedError(Exception):
    pass


class ScriptedWorker:
    def __init__(self, example, reward=None, stop_at=None):
        self.example, self.reward, self.stop_at = example, reward, stop_at
        self.draws, self.steps, self.groups, self.start = [], [], [], None

    def ask(self, kind, **fields):
        if kind == "example":
            self.draws.append(fields["draw"])
            return self.example(fields["draw"])
        if kind == "advantages":
            self.groups += fields["groups"]
            rewards = [[self.reward(text) for text in group["texts"]] for group in fields["groups"]]
            return [[each - sum(group) / len(group) for each in group] for group in rewards]
        if kind == "started":
            self.start = fields["step"]
        if kind == "step":
            if fields["step"] == self.stop_at:
                raise StoppedError
            self.steps.append(fields)
        return None


def ask(base, adapter, prompts, host=None, **changes):
    usual = {"temperature": 0, "maxTokens": 4, "seed": 0, "rivals": 20}
    question = {"weights": weights(base, adapter), "prompts": prompts, **usual, **changes}
    return (host or Host(gpu=GPU)).answer(Question.model_validate(question))


def chance_of(word, answer):
    others = answer["tokens"][0]["rivals"]
    return sum(math.exp(each["logprob"]) for each in others if each["text"] == word)
