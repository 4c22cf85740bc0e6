"""Muon (Jordan et al. 2024): momentum whose update is orthogonalised, so that all directions learn alike.

torch's own takes only matrices and always computes in bfloat16, which many CPUs must emulate.
"""

import math
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 5
BLOCK_ROWS = 128  # wide layers are orthogonalised in blocks of filters, at a fraction of the cost


class Muon(torch.optim.Optimizer):
    """For convolution kernels. Updates are scaled to AdamW's size, so both share one learning rate."""

    def __init__(self, groups: list[dict[str, Any]]) -> None:
        """Each group has `params`, `lr` and `weight_decay`."""
        super().__init__(groups, {})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for kernel in group["params"]:
                if kernel.grad is None:
                    continue
                if "momentum" not in self.state[kernel]:
                    self.state[kernel]["momentum"] = torch.zeros_like(kernel)
                momentum = self.state[kernel]["momentum"].lerp_(kernel.grad, 1 - MOMENTUM)
                # Channels last, as they lie in memory, so that no step copies.
                direction = kernel.grad.lerp(momentum, MOMENTUM).permute(0, 2, 3, 1)
                blocks = direction.flatten(1).chunk(math.ceil(len(kernel) / BLOCK_ROWS))
                update = torch.cat([orthogonalise(block) for block in blocks])
                size = group["lr"] * 0.2 * max(blocks[0].shape) ** 0.5
                kernel.mul_(1 - group["lr"] * group["weight_decay"])
                kernel.sub_(update.view(direction.shape).permute(0, 3, 1, 2), alpha=size)


def orthogonalise(matrix: Tensor) -> Tensor:
    """Brings the singular values near 1 by Newton-Schulz iteration.

    It iterates on the small Gram matrix, and touches the wide `matrix` only twice.
    """
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    gram = matrix @ matrix.T
    scale = gram.norm().clamp(min=1e-20)
    gram /= scale
    product = scale.rsqrt()
    for iteration in range(_ITERATIONS):
        factor = torch.addmm(gram, gram, gram, beta=b, alpha=c)
        factor.diagonal().add_(a)
        product = factor @ product if iteration else factor * product
        if iteration < _ITERATIONS - 1:
            gram = factor @ gram @ factor
    return product @ matrix
