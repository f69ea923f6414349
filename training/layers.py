"""Building blocks. A volume is [batch, z, y, x, channel], as the engine's buffers are.

Only operators that onnxruntime-web's WebGPU provider has are used: there is no transposed
convolution, and resolution changes by folding 2x2x2 voxels into channels and back.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import silu


def fold(x: Tensor) -> Tensor:
    batch, side, _, _, channels = (int(n) for n in x.shape)
    half = side // 2
    blocks = x.reshape(batch * half, 2, half, 2, half, 2 * channels).permute(0, 2, 4, 1, 3, 5)
    return blocks.reshape(batch, half, half, half, 8 * channels)


def unfold(x: Tensor) -> Tensor:
    batch, half, _, _, channels = (int(n) for n in x.shape)
    blocks = x.reshape(batch * half, half, half, 2, 2, channels // 4).permute(0, 3, 1, 4, 2, 5)
    return blocks.reshape(batch, 2 * half, 2 * half, 2 * half, channels // 8)


def halve(x: Tensor) -> Tensor:
    """The mean of each 2x2x2 block."""
    batch, side, _, _, channels = (int(n) for n in x.shape)
    return fold(x).reshape(-1, 8, channels).mean(1).reshape(batch, side // 2, side // 2, side // 2, channels)


def convolve(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return torch.conv3d(x.permute(0, 4, 1, 2, 3), weight, bias, padding=1).permute(0, 2, 3, 4, 1)


def box_sum(x: Tensor) -> Tensor:
    """Sums each channel over a voxel and its 26 neighbours."""
    with torch.autocast("cpu", enabled=False):
        return convolve(x, torch.eye(int(x.shape[-1]))[:, :, None, None, None].repeat(1, 1, 3, 3, 3))


def zero_linear(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


class Body(nn.Sequential):
    """Blocks in a row. Their sum stays in float32: in bfloat16 a layer norm's own gradients come out wrong."""

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.float())


class ConvBlock(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(channels)
        self.conv = nn.Conv3d(channels, channels, 3)
        self.out = zero_linear(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.out(silu(convolve(self.norm(x), self.conv.weight, self.conv.bias)))


class FurnitureBlock(nn.Module):
    """Shows each voxel its three axis lines and its two mirror images.

    Furniture is mostly extruded and symmetric, which convolutions alone are slow to learn.
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        narrow = channels // 2
        self.norm = nn.LayerNorm(channels)
        self.narrow = nn.Linear(channels, narrow)
        self.mirrors = nn.Linear(3 * narrow, channels)
        self.lines = nn.ModuleList(nn.Linear(narrow, channels) for _ in range(3))
        self.out = zero_linear(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        h = silu(self.narrow(self.norm(x)))
        mixed = self.mirrors(torch.cat([h, h.flip(1), h.flip(3)], -1))
        for axis, line in enumerate(self.lines, 1):
            mixed = mixed + line(h.mean(axis, keepdim=True) * 3)
        return x + self.out(silu(mixed))


class AttentionBlock(nn.Module):
    HEADS = 4

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(channels)
        self.query, self.key, self.value = (nn.Linear(channels, channels) for _ in range(3))
        self.out = zero_linear(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        shape = [int(n) for n in x.shape]
        width = shape[-1] // self.HEADS
        h = self.norm(x)
        query, key, value = (
            layer(h).reshape(shape[0], -1, self.HEADS, width).transpose(1, 2)
            for layer in (self.query, self.key, self.value)
        )
        weights = (query @ key.transpose(2, 3) * width**-0.5).softmax(-1)
        return x + self.out((weights @ value).transpose(1, 2).reshape(shape))


class Coarser(nn.Module):
    """One level of a U-Net: runs `blocks` at half the resolution and adds the result."""

    def __init__(self, outer: int, inner: int, *blocks: nn.Module, side: int = 1) -> None:
        super().__init__()
        self.down = nn.Linear(8 * outer, inner)
        self.position = nn.Parameter(torch.randn(side, side, side, inner) * 0.1)
        self.blocks = nn.Sequential(*blocks, nn.LayerNorm(inner))
        self.up = nn.Linear(inner, 8 * outer)

    def forward(self, x: Tensor) -> Tensor:
        return x + unfold(self.up(self.blocks(self.down(fold(x)) + self.position)))
