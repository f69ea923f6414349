"""Rectified flow from noise at t = 0 to data at t = 1: x = (1 - t) noise + t data."""

import torch
from torch import Tensor, nn

from layers import zero_linear

# Shape is settled early, so steps crowd there: t = u / (1 + (TIME_SHIFT - 1)(1 - u)).
TIME_SHIFT = 3.0


def noised(data: Tensor, time_shape: tuple[int, ...]) -> tuple[Tensor, Tensor]:
    u = torch.rand(time_shape) * 0.98
    t = u / (1 + (TIME_SHIFT - 1) * (1 - u))
    return (1 - t) * torch.randn_like(data) + t * data, t


class Denoiser(nn.Module):
    """Predicts the clean state. A condition starts with its own estimate of that state.

    The network gives a mean and a spread for each number, and the prediction is the posterior
    mean of that Gaussian given x. So it is exact at t = 1, and where the condition is sure it
    overrules whatever earlier steps did.
    """

    def __init__(self, channels: int, features: int, width: int) -> None:
        super().__init__()
        self.channels = channels
        self.from_surprise = nn.Linear(channels, width)
        self.from_condition = nn.Linear(channels + features, width)
        self.from_time = nn.Sequential(nn.Linear(1, 32), nn.SiLU(), nn.Linear(32, width))
        self.shift = zero_linear(width, channels)
        self.spread = zero_linear(width, channels)

    def embed(self, x: Tensor, t: Tensor, condition: Tensor) -> Tensor:
        surprise = (x - t * condition[..., : self.channels]) * t.sqrt() / (1 - 0.7 * t)
        return self.from_surprise(surprise) + self.from_condition(condition) + self.from_time(t * 4)

    def predict(self, hidden: Tensor, x: Tensor, t: Tensor, condition: Tensor) -> Tensor:
        mean = condition[..., : self.channels] + self.shift(hidden)
        variance = torch.sigmoid(self.spread(hidden) - 4)
        return mean + t * variance / (t * t * variance + (1 - t) * (1 - t)) * (x - t * mean)


def velocity(clean: Tensor, x: Tensor, t: Tensor) -> Tensor:
    return (clean - x) / (1 - t)
