"""Reads the examples that `src/experiments/training-example.ts` lays out, and batches them."""

import gzip
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from layers import halve

VERSION = 1
SPACE, COLORS = (64, 64, 64, 4), (32, 32, 32, 4)
SHAPES = [(64, 64, 64, 1), COLORS, SPACE, COLORS, SPACE, COLORS]
# How often the condition is one frame's and not all frames'.
SINGLE_VIEW_SHARE = 0.3


class ShapeBatch(NamedTuple):
    distances: Tensor
    evidence: Tensor
    grid: Tensor


class DetailBatch(NamedTuple):
    distances: Tensor
    true_colors: Tensor
    evidence: Tensor
    colors: Tensor


@dataclass
class Symmetry:
    """One of the eight that keep up pointing up."""

    flips: list[int]
    swap: bool

    @staticmethod
    def draw() -> "Symmetry":
        return Symmetry([axis for axis in (0, 2) if random.random() < 0.5], random.random() < 0.5)

    def __call__(self, volume: Tensor) -> Tensor:
        """Also turns bytes into numbers from 0 to 1."""
        flipped = volume.flip(self.flips)
        return (flipped.transpose(0, 2) if self.swap else flipped).contiguous() / 255


def read(path: Path) -> tuple[Tensor, list[Tensor]]:
    data = torch.frombuffer(bytearray(gzip.decompress(path.read_bytes())), dtype=torch.uint8)
    header, *parts = data.split([20] + [torch.Size(shape).numel() for shape in SHAPES])
    floats = header.clone().view(torch.float32)
    if floats[0] != VERSION:
        raise SystemExit(f"{path} is not a version {VERSION} example: make the examples again.")
    return floats[1:], [part.reshape(shape) for part, shape in zip(parts, SHAPES, strict=True)]


@cache
def read_coarse(path: Path) -> tuple[Tensor, list[Tensor]]:
    """Kept in memory, at 0.3 MB an example."""
    grid, (distances, _, merged, _, single, _) = read(path)
    return grid, [halve(volume[None].float())[0].round().byte() for volume in (distances, merged, single)]


def shape_batch(paths: list[Path]) -> ShapeBatch:
    rows = []
    for path in paths:
        grid, (distances, merged, single) = read_coarse(path)
        turn = Symmetry.draw()
        evidence = single if random.random() < SINGLE_VIEW_SHARE else merged
        rows.append((turn(distances) * 2 - 1, turn(evidence), grid[[2, 1, 0, 3]] if turn.swap else grid))
    return ShapeBatch(*map(torch.stack, zip(*rows, strict=True)))


def detail_batch(paths: list[Path]) -> DetailBatch:
    rows = []
    for path in paths:
        _, (distances, true_colors, *views) = read(path)
        turn = Symmetry.draw()
        evidence, colors = views[2:] if random.random() < SINGLE_VIEW_SHARE else views[:2]
        # The meshes are mostly brown and grey, and the model must not come to expect that.
        hue = [*random.sample(range(3), 3), 3]
        rows.append((turn(distances) * 2 - 1, turn(true_colors)[..., hue], turn(evidence), turn(colors)[..., hue]))
    return DetailBatch(*map(torch.stack, zip(*rows, strict=True)))
