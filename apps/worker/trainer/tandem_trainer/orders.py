"""What the worker sends. `src/models/vlm/protocol.ts` is the other side."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, TypeAdapter
from pydantic.alias_generators import to_camel


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", frozen=True)


class Text(Shape):
    type: Literal["text"]
    text: str


class Picture(Shape):
    type: Literal["image"]
    data: Base64Bytes


class Message(Shape):
    role: Literal["system", "user", "assistant"]
    content: list[Text | Picture]


class Example(Shape):
    prompt: list[Message]
    completion: str = ""
    cut_off: bool = False
    advantage: float = 0


class Weights(Shape):
    base: str
    """A Hugging Face name or a folder."""
    processor: dict[str, Any]
    adapter: Path | None


class Lora(Shape):
    rank: int
    alpha: float


class Training(Shape):
    weights: Weights
    lora: Lora
    """The size of a new adapter. One that is trained further keeps its own."""
    gpu: bool
    folder: Path
    """Takes the checkpoints, and at the end the adapter."""
    steps: int
    batch_size: int
    micro_batch: int
    learning_rate: float
    checkpoint_interval: int
    seed: int


class FineTuning(Training):
    kind: Literal["fine-tune"]


class Grpo(Training):
    passes: int
    temperature: float
    clip: float
    kl: float


class Updating(Grpo):
    kind: Literal["update"]
    reference: Path | None
    """The KL term's adapter. Without one, the base model."""
    optimiser: Path | None
    """The state that the update before this one left."""


class Reinforcing(Grpo):
    kind: Literal["reinforce"]
    group_size: int
    max_tokens: int
    shared_folder: Path | None
    """Where vLLM finds each new policy. Without one, this process samples."""


class Serving(Shape):
    kind: Literal["serve"]
    gpu: bool


Order = FineTuning | Reinforcing | Updating | Serving
orders: TypeAdapter[Order] = TypeAdapter(Annotated[Order, Field(discriminator="kind")])


class Question(Shape):
    weights: Weights
    prompts: list[list[Message]]
    temperature: float
    max_tokens: int
    seed: int
    rivals: int
    """How many of the likeliest tokens to list at each place."""


class Sample(Shape):
    """A completion that was written elsewhere: by vLLM, or in an episode."""

    text: str
    cut_off: bool
