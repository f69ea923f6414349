"""Muon (Jordan et al., 2024), which needs far fewer samples than Adam here.

PyTorch's own takes only matrices and works in bfloat16, which is slow on most CPUs.
"""

import torch
from torch import Tensor


class Muon(torch.optim.SGD):
    """Nesterov momentum, with each weight's step made orthogonal and as large as AdamW's."""

    WEIGHT_DECAY = 0.05

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"]:
                average = self.state[weight].setdefault("average", torch.zeros_like(weight))
                average.lerp_(weight.grad, 1 - group["momentum"])
                matrix = weight.grad.lerp(average, group["momentum"]).flatten(1)
                update = orthogonalised(matrix) * (0.2 * max(matrix.shape) ** 0.5)
                weight.mul_(1 - group["lr"] * self.WEIGHT_DECAY).sub_(update.view_as(weight), alpha=group["lr"])


def orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T.contiguous()
    # The steps act on the small Gram matrix, and their product is applied once.
    unit = matrix / (matrix.norm() + 1e-12)
    gram = unit @ unit.T
    product = identity = torch.eye(len(gram))
    for _ in range(5):
        factor = 3.4445 * identity - 4.7750 * gram + 2.0315 * gram @ gram
        product, gram = factor @ product, factor @ gram @ factor
    return product @ unit
