"""Stage 1: signed distances on 32^3 voxels, folded into a 16^3 x 8 latent."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from examples import ShapeBatch
from flow import Denoiser, noised
from layers import AttentionBlock, Body, Coarser, ConvBlock, FurnitureBlock, box_sum, fold

FEATURES = 12


class ShapeEncoder(nn.Module):
    """Runs once a view, so it holds most of the weights and the steps stay cheap."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Linear(32, 32)
        self.from_grid = nn.Sequential(nn.Linear(4, 32), nn.SiLU(), nn.Linear(32, 32))
        bottom = [ConvBlock(128), AttentionBlock(128), FurnitureBlock(128), ConvBlock(128), AttentionBlock(128)]
        middle = [
            ConvBlock(64),
            FurnitureBlock(64),
            ConvBlock(64),
            Coarser(64, 128, *bottom, side=4),
            FurnitureBlock(64),
            ConvBlock(64),
            FurnitureBlock(64),
            ConvBlock(64),
        ]
        self.body = Body(
            ConvBlock(32),
            Coarser(32, 64, *middle, side=8),
            FurnitureBlock(32),
            ConvBlock(32),
            FurnitureBlock(32),
            nn.LayerNorm(32),
        )
        self.logits = nn.Linear(32, 8)
        self.features = nn.Linear(32, FEATURES)

    def forward(self, evidence: Tensor, grid: Tensor) -> tuple[Tensor, Tensor]:
        """From evidence on 32^3 voxels: the condition, and the logits of its estimate."""
        h = self.body(self.stem(fold(evidence)) * 3 + self.from_grid(grid).reshape(-1, 1, 1, 1, 32))
        logits = self.logits(h) * 2
        return torch.cat([torch.sigmoid(logits) * 2 - 1, self.features(h)], -1), logits


class ShapeDenoiser(Denoiser):
    def __init__(self) -> None:
        super().__init__(8, FEATURES, 16)
        self.body = Body(Coarser(16, 32, ConvBlock(32), FurnitureBlock(32), ConvBlock(32)), ConvBlock(16))

    def forward(self, x: Tensor, t: Tensor, condition: Tensor) -> Tensor:
        return self.predict(self.body(self.embed(x, t, condition)), x, t, condition)


class ShapeModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = ShapeEncoder()
        self.denoiser = ShapeDenoiser()

    def forward(self, batch: ShapeBatch) -> dict[str, Tensor]:
        """The losses."""
        latent = fold(batch.distances)
        condition, logits = self.encoder(batch.evidence, batch.grid)
        x, t = noised(latent, (len(latent), 1, 1, 1, 1))
        return {
            "estimate": binary_cross_entropy_with_logits(logits, (latent + 1) / 2),
            "flow": ((self.denoiser(x, t, condition) - latent) ** 2 * (0.25 + t)).mean(),
        }


def occupied_voxels(coarse: Tensor, seen: Tensor) -> Tensor:
    """1 where stage 2 runs: beside the coarse surface or a measured point."""
    not_air = (box_sum(torch.relu(0.6 - coarse) + seen) > 0).float()
    not_solid = (box_sum(torch.relu(coarse + 0.6) + seen) > 0).float()
    return not_air * not_solid
