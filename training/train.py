"""Trains both stages and writes a pack. Run it again to resume, or with more steps to go on."""

import argparse
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from detail_model import DetailModel
from examples import detail_batch, shape_batch
from export import export
from muon import Muon
from shape_model import ShapeModel


class Stage(NamedTuple):
    model: Callable[[], nn.Module]
    batch: Callable[[list[Path]], object]
    batch_size: int
    steps: int


STAGES = {"shape": Stage(ShapeModel, shape_batch, 16, 9000), "detail": Stage(DetailModel, detail_batch, 3, 4000)}
LEARNING_RATE = 3e-3
WARM_UP_STEPS = 40
# The rate holds, then falls to zero over this last share of the steps.
COOL_DOWN_SHARE = 0.5
STEPS_PER_CHECKPOINT = 100
CHECKPOINTS_PER_VALIDATION = 4


@torch.no_grad()
def validate(model: nn.Module, stage: Stage, paths: list[Path]) -> dict[str, float]:
    random.seed(0)
    torch.manual_seed(0)
    losses = [model(stage.batch(paths[i : i + 8])) for i in range(0, len(paths), 8)]
    return {name: round(sum(float(loss[name]) for loss in losses) / len(losses), 5) for name in losses[0]}


def train(stage: Stage, examples: Path, checkpoint: Path, steps: int, bfloat16: bool) -> None:
    torch.manual_seed(0)
    model = stage.model()
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.99))
    matrices = {p for name, p in model.named_parameters() if name.endswith("weight") and p.dim() > 1}
    matrices = {p for p in matrices if min(p.flatten(1).shape) >= 16}
    optimisers = [
        Muon([p for p in model.parameters() if p in matrices], momentum=0.9),
        torch.optim.Adam([p for p in model.parameters() if p not in matrices], betas=(0.9, 0.99)),
    ]
    parts: list[nn.Module | torch.optim.Optimizer] = [model, average, *optimisers]
    first, seconds = 0, -time.process_time()
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        first, seconds = saved["step"], seconds + saved["cpu_seconds"]
        for part, state in zip(parts, saved["parts"], strict=True):
            part.load_state_dict(state)

    for start in range(first, steps, STEPS_PER_CHECKPOINT):
        # Listed anew each time, so training can start while examples are still being made.
        paths = sorted((examples / "training").glob("*.gz"))
        random.seed(start)
        torch.manual_seed(start)
        end = min(start + STEPS_PER_CHECKPOINT, steps)
        total = 0.0
        for step in range(start, end):
            batch = stage.batch(random.choices(paths, k=stage.batch_size))
            with torch.autocast("cpu", enabled=bfloat16):
                loss = torch.stack(list(model(batch).values())).sum()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            rate = min((step + 1) / WARM_UP_STEPS, 1, (steps - step) / (steps * COOL_DOWN_SHARE))
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = LEARNING_RATE * rate
                optimiser.step()
                optimiser.zero_grad()
            average.update_parameters(model)
            total += loss.item()
        spent = seconds + time.process_time()
        state = {"parts": [part.state_dict() for part in parts], "weights": average.module.state_dict()}
        torch.save({**state, "step": end, "cpu_seconds": spent}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        print(f"step {end}: loss {total / (end - start):.4f}, {len(paths)} examples, {spent:.0f} CPU s", flush=True)
        if end == steps or end % (STEPS_PER_CHECKPOINT * CHECKPOINTS_PER_VALIDATION) == 0:
            print("  held out:", validate(average, stage, sorted((examples / "validation").glob("*.gz"))), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("checkpoints", type=Path)
    parser.add_argument("pack", type=Path)
    for name, stage in STAGES.items():
        parser.add_argument(f"--{name}-steps", type=int, default=stage.steps, help="default: %(default)s")
    parser.add_argument("--bfloat16", action="store_true", help="faster on a CPU with AVX-512 BF16, slower on others")
    arguments = parser.parse_args()
    if not all(any((arguments.examples / part).glob("*.gz")) for part in ("training", "validation")):
        parser.error(f"{arguments.examples} holds no examples")
    arguments.checkpoints.mkdir(parents=True, exist_ok=True)
    # Tiny gradients are common late in training, and a CPU is very slow on denormal numbers.
    torch.set_flush_denormal(True)
    for name, stage in STAGES.items():
        steps = getattr(arguments, f"{name}_steps")
        train(stage, arguments.examples, arguments.checkpoints / f"{name}.pt", steps, arguments.bfloat16)
    export(arguments.checkpoints, arguments.pack)
