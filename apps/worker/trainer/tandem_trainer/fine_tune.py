from trl import SFTConfig, SFTTrainer

from .link import Worker
from .orders import FineTuning
from .training import arguments, examples, load_trainee, train


def fine_tune(order: FineTuning, worker: Worker) -> None:
    model, processor = load_trainee(order)
    trainer = SFTTrainer(
        model=model,
        processing_class=processor,
        train_dataset=examples(worker, processor, order.steps * order.batch_size),
        args=SFTConfig(
            **arguments(order, order.batch_size),
            # Cutting a sequence short would cut into its image.
            max_length=None,
            completion_only_loss=True,
            train_sampling_strategy="sequential",
        ),
    )
    train(trainer, order, worker)
