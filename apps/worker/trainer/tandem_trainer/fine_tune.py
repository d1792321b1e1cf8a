from trl import SFTConfig, SFTTrainer

from .examples import examples
from .link import Worker
from .orders import FineTuning
from .training import arguments, load_trainee, train


def fine_tune(order: FineTuning, worker: Worker) -> None:
    model, processor = load_trainee(order)
    trainer = SFTTrainer(
        model=model,
        processing_class=processor,
        train_dataset=examples(worker, processor, order.steps, order.batch_size),
        args=SFTConfig(
            **arguments(order, order.batch_size),
            # Cutting a sequence short would cut into its image.
            max_length=None,
            completion_only_loss=True,
            train_sampling_strategy="sequential",
        ),
    )
    # Qwen-VL says that it does not, but TRL computes the loss. Without it each micro-batch's tokens
    # are averaged apart, and the gradient would depend on the micro-batch and the number of GPUs.
    trainer.model_accepts_loss_kwargs = True
    train(trainer, order, worker)
