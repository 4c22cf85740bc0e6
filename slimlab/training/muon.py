"""Muon (Jordan et al. 2024): momentum whose update is orthogonalised, so that all directions learn alike.

torch's own takes only matrices and always computes in bfloat16, which many CPUs must emulate.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
# Five iterations. In bfloat16, rounding gives a Gram matrix negative eigenvalues, which each iteration
# multiplies by twelve, so it is computed afresh on the way.
_LEGS = {torch.float32: (5,), torch.bfloat16: (2, 2, 1)}
BLOCK_ROWS = 128  # wide layers are orthogonalised in blocks of filters, at a fraction of the cost


class Muon(torch.optim.Optimizer):
    """For convolution kernels. Updates are scaled to AdamW's size, so both share one learning rate."""

    def __init__(self, groups: list[dict[str, Any]], dtype: torch.dtype) -> None:
        """Each group has `params`, `lr` and `weight_decay`. `dtype` is that of the forward pass."""
        super().__init__(groups, {})
        self.dtype = dtype if dtype in _LEGS else torch.float32

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            blocks, directions = defaultdict(list), defaultdict(list)
            for kernel in (kernel for kernel in group["params"] if kernel.grad is not None):
                if "momentum" not in self.state[kernel]:
                    self.state[kernel]["momentum"] = torch.zeros_like(kernel)
                momentum = self.state[kernel]["momentum"].lerp_(kernel.grad, 1 - MOMENTUM)
                pair = _blocks(kernel), _blocks(kernel.grad.lerp(momentum, MOMENTUM).to(self.dtype))
                for block, direction in zip(*pair, strict=True):
                    blocks[shape := (len(block), block.numel() // len(block))].append(block)
                    directions[shape].append(direction.reshape(shape))

            updates = orthogonalise([torch.stack(alike) for alike in directions.values()])
            for (shape, alike), stack in zip(blocks.items(), updates, strict=True):
                for block, update in zip(alike, stack.float(), strict=True):
                    block.mul_(1 - group["lr"] * group["weight_decay"])
                    block.sub_(update.view(block.shape), alpha=group["lr"] * 0.2 * max(shape) ** 0.5)


def _blocks(kernel: Tensor) -> tuple[Tensor, ...]:
    """Views with the channels last, as they lie in memory."""
    return kernel.permute(0, 2, 3, 1).chunk(math.ceil(len(kernel) / BLOCK_ROWS))


def orthogonalise(stacks: Sequence[Tensor]) -> list[Tensor]:
    """Brings the singular values of each matrix in each stack near 1, by Newton-Schulz iteration.

    It iterates on the small Gram matrices, all of one size at once, and touches the wide ones only between.
    """
    results, by_side = list(stacks), defaultdict(list)
    for index, stack in enumerate(stacks):
        by_side[min(stack.shape[1:])].append(index)
    for side, places in by_side.items():
        for leg, iterations in enumerate(_LEGS[stacks[0].dtype]):
            some = [results[index] for index in places]
            grams = torch.cat([x @ x.mT if x.shape[1] == side else x.mT @ x for x in some])
            factors = _factors(grams, iterations, normalise=not leg).split([len(x) for x in some])
            for index, x, factor in zip(places, some, factors, strict=True):
                results[index] = factor @ x if x.shape[1] == side else x @ factor.mT
    return results


def _factors(grams: Tensor, iterations: int, normalise: bool) -> Tensor:
    """What the iterations together multiply each matrix by."""
    a, b, c = _NEWTON_SCHULZ
    scale = grams.norm(dim=(1, 2), keepdim=True).clamp(min=1e-20) if normalise else grams.new_ones(())
    grams, product = grams / scale, scale.rsqrt()
    for iteration in range(iterations):
        factor = torch.baddbmm(grams, grams, grams, beta=b, alpha=c)
        factor.diagonal(dim1=1, dim2=2).add_(a)
        product = factor @ product if iteration else factor * product
        if iteration < iterations - 1:
            grams = factor @ grams @ factor
    return product
