"""Stage 2: for each occupied voxel of stage 1, eight finer distances and a colour."""

import torch
from torch import Tensor, nn
from torch.nn.functional import silu

from examples import DetailBatch
from flow import Denoiser, noised
from layers import Body, Coarser, ConvBlock, box_sum, convolve, fold, halve, unfold, zero_linear
from shape_model import occupied_voxels

CHANNELS = 11
FEATURES = 9
CROP = 12


def spread_colors(colors: Tensor) -> Tensor:
    """Push-pull: gives every voxel the colour of the nearest seen ones, from -1 to 1."""

    def fill(level: Tensor) -> Tensor:
        weight = level[..., 3:]
        if int(level.shape[1]) == 1:
            return (level[..., :3] + 0.5e-6) / (weight + 1e-6)
        coarse = unfold(torch.cat([fill(halve(level))] * 8, -1))
        smooth = box_sum(coarse) / box_sum(torch.ones_like(weight))
        trust = 0.2 / (32 // int(level.shape[1])) ** 3
        return (level[..., :3] + smooth * trust * 0.1) / (weight + trust * 0.1)

    return fill(colors) * 2 - 1


def trilinear_kernel() -> Tensor:
    """From a voxel's 27 neighbours to the centres of its eight children."""
    taps = torch.tensor([[0.25, 0.75, 0.0], [0.0, 0.75, 0.25]])
    return torch.einsum("ai,bj,ck->abcijk", taps, taps, taps).reshape(8, 1, 3, 3, 3)


@torch.autocast("cpu", enabled=False)
def first_guess(coarse: Tensor, colors: Tensor) -> Tensor:
    """What needs no learning: interpolated distances and spread colours."""
    return torch.cat([convolve(coarse - 1, trilinear_kernel()) + 1, spread_colors(colors)], -1)


class DetailEncoder(nn.Module):
    """Purely local, so it trains on crops and runs on the whole grid."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Linear(32 + CHANNELS + 1, 24)
        self.body = Body(ConvBlock(24), Coarser(24, 48, ConvBlock(48), ConvBlock(48)), ConvBlock(24), nn.LayerNorm(24))
        self.correction = zero_linear(24, CHANNELS)
        self.features = nn.Linear(24, FEATURES)

    def forward(self, folded_evidence: Tensor, guess: Tensor, seen: Tensor) -> Tensor:
        h = self.body(self.stem(torch.cat([folded_evidence, guess, seen], -1)) * 2)
        return torch.cat([guess + self.correction(h), self.features(h)], -1)


class DetailDenoiser(Denoiser):
    """Sparse: a row a voxel, with the rows of its six neighbours (its own where there is none)."""

    def __init__(self) -> None:
        super().__init__(CHANNELS, FEATURES, 24)
        self.message = nn.Linear(24, 8)
        self.from_neighbours = nn.Linear(6 * 8, 24)

    def forward(self, x: Tensor, t: Tensor, condition: Tensor, neighbours: Tensor) -> Tensor:
        h = self.embed(x, t, condition)
        messages = self.message(silu(h)).index_select(0, neighbours).reshape(-1, 6 * 8)
        return self.predict(silu(h + self.from_neighbours(messages)), x, t, condition)


class DetailModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = DetailEncoder()
        self.denoiser = DetailDenoiser()

    def forward(self, batch: DetailBatch) -> dict[str, Tensor]:
        """The losses."""
        coarse = as_if_generated(halve(batch.distances))
        seen = batch.colors[..., 3:]
        volumes = [
            fold(batch.evidence),
            first_guess(coarse, batch.colors),
            seen,
            torch.cat([fold(batch.distances), spread_colors(batch.true_colors)], -1),
            occupied_voxels(coarse, seen),
        ]
        evidence, guess, seen, truth, occupied = crops_on_surface(volumes, volumes[-1])
        rows = occupied[..., 0] > 0
        condition, state = self.encoder(evidence, guess, seen)[rows], truth[rows]
        x, t = noised(truth, (len(truth), 1, 1, 1, 1))
        t = t.expand_as(occupied)[rows]
        clean = self.denoiser(x[rows], t, condition, neighbour_rows(rows))
        return {
            "estimate": (condition[:, :CHANNELS] - state).abs().mean(),
            "flow": ((clean - state) ** 2 * (0.5 + 2 * t)).mean(),
        }


def as_if_generated(coarse: Tensor) -> Tensor:
    """Blurs and ripples the true coarse shape, as stage 1's errors do."""
    batch = len(coarse)
    blurred = box_sum(coarse - 1) / 27 + 1
    softened = torch.lerp(coarse, blurred, torch.rand(batch, 1, 1, 1, 1) * 0.7)
    noise = torch.randn_like(coarse)
    ripple = (box_sum(noise) / 27**0.5 + noise * 0.5) * torch.rand(batch, 1, 1, 1, 1) * 0.3
    return (softened + ripple * (1.05 - blurred**2)).clamp(-1, 1)


def crops_on_surface(volumes: list[Tensor], occupied: Tensor, per_example: int = 4) -> list[Tensor]:
    side = occupied.shape[1]
    picks = torch.multinomial(occupied.flatten(1) + 1e-9, per_example)
    corners = (torch.stack(torch.unravel_index(picks, (side,) * 3), -1) - CROP // 2).clamp(0, side - CROP)
    windows = [(i, *(slice(c, c + CROP) for c in at)) for i, many in enumerate(corners.tolist()) for at in many]
    return [torch.stack([volume[window] for window in windows]) for volume in volumes]


def neighbour_rows(rows: Tensor) -> Tensor:
    """In the engine's order: -x, +x, -y, +y, -z, +z."""
    own = torch.arange(int(rows.sum()))
    index = torch.full(rows.shape, -1).masked_scatter(rows, own)
    padded = torch.nn.functional.pad(index, (1,) * 6, value=-1)
    found = [padded.roll(-step, axis)[:, 1:-1, 1:-1, 1:-1][rows] for axis in (3, 2, 1) for step in (-1, 1)]
    return torch.stack([torch.where(row < 0, own, row) for row in found], 1).flatten()
