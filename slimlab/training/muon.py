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
UPDATE_SIZE = 0.2  # the root mean square of a typical AdamW update (Liu et al. 2025)
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the polynomial's coefficients
# Five iterations. In bfloat16, rounding gives a Gram matrix negative eigenvalues, which each iteration
# multiplies by twelve, so it is computed afresh for each of several rounds.
_ITERATIONS_BY_ROUND = {torch.float32: (5,), torch.bfloat16: (2, 2, 1)}
BLOCK_ROWS = 128  # wide layers are orthogonalised in blocks of filters, at a fraction of the cost


class Muon(torch.optim.Optimizer):
    """For convolution kernels. Updates are scaled to AdamW's size, so both share one learning rate."""

    def __init__(self, groups: list[dict[str, Any]], dtype: torch.dtype) -> None:
        """Each group has `params`, `lr` and `weight_decay`. `dtype` is that of the forward pass."""
        super().__init__(groups, {})
        self.dtype = dtype if dtype in _ITERATIONS_BY_ROUND else torch.float32

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        """Updates each kernel that has a gradient."""
        for group in self.param_groups:
            self._step_group(group["params"], group["lr"], group["weight_decay"])

    def _step_group(self, kernels: Sequence[Tensor], learning_rate: float, weight_decay: float) -> None:
        # Blocks whose matrices have one shape are orthogonalised as one stack.
        blocks_by_shape = defaultdict(list)
        directions_by_shape = defaultdict(list)
        for kernel in kernels:
            if kernel.grad is None:
                continue
            direction = self._nesterov_direction(kernel, kernel.grad)
            for block, block_direction in zip(_blocks(kernel), _blocks(direction), strict=True):
                shape = (len(block), block.numel() // len(block))
                blocks_by_shape[shape].append(block)
                directions_by_shape[shape].append(block_direction.reshape(shape))

        stacks = [torch.stack(directions) for directions in directions_by_shape.values()]
        for shape, updates in zip(blocks_by_shape, orthogonalise(stacks), strict=True):
            step_size = learning_rate * UPDATE_SIZE * max(shape) ** 0.5
            for block, update in zip(blocks_by_shape[shape], updates.float(), strict=True):
                block.mul_(1 - learning_rate * weight_decay)
                block.sub_(update.view(block.shape), alpha=step_size)

    def _nesterov_direction(self, kernel: Tensor, gradient: Tensor) -> Tensor:
        """Also updates the kernel's momentum."""
        state = self.state[kernel]
        if "momentum" not in state:
            state["momentum"] = torch.zeros_like(kernel)
        state["momentum"].lerp_(gradient, 1 - MOMENTUM)
        return gradient.lerp(state["momentum"], MOMENTUM).to(self.dtype)


def _blocks(kernel: Tensor) -> tuple[Tensor, ...]:
    """Views (filters, height, width, inputs) of a kernel, with the channels last as they lie in memory."""
    return kernel.permute(0, 2, 3, 1).chunk(math.ceil(len(kernel) / BLOCK_ROWS))


def orthogonalise(stacks: Sequence[Tensor]) -> list[Tensor]:
    """Brings the singular values of each matrix near 1, by Newton-Schulz iteration.

    Each stack is (matrices, rows, columns), and comes back in that shape.
    """
    indices_by_short_side = defaultdict(list)
    for index, stack in enumerate(stacks):
        indices_by_short_side[min(stack.shape[1:])].append(index)

    results = list(stacks)
    for indices in indices_by_short_side.values():
        finished = _orthogonalise_together([stacks[index] for index in indices])
        for index, stack in zip(indices, finished, strict=True):
            results[index] = stack
    return results


def _orthogonalise_together(stacks: list[Tensor]) -> list[Tensor]:
    """For stacks with one short side. It iterates on all their small Gram matrices at once."""
    stack_sizes = [len(stack) for stack in stacks]
    for round_index, iterations in enumerate(_ITERATIONS_BY_ROUND[stacks[0].dtype]):
        grams = torch.cat([stack @ stack.mT if _is_wide(stack) else stack.mT @ stack for stack in stacks])
        factors = _newton_schulz_factors(grams, iterations, normalise=round_index == 0)
        stacks = [
            factor @ stack if _is_wide(stack) else stack @ factor.mT
            for stack, factor in zip(stacks, factors.split(stack_sizes), strict=True)
        ]
    return stacks


def _is_wide(stack: Tensor) -> bool:
    return stack.shape[1] <= stack.shape[2]


def _newton_schulz_factors(grams: Tensor, iterations: int, normalise: bool) -> Tensor:
    """What the iterations together multiply each matrix by. It and `grams` are (matrices, side, side)."""
    a, b, c = _NEWTON_SCHULZ
    scale = grams.norm(dim=(1, 2), keepdim=True).clamp(min=1e-20) if normalise else grams.new_ones(())
    grams = grams / scale
    product = scale.rsqrt()  # a number for each matrix, until the first iteration makes it a matrix
    for iteration in range(iterations):
        # factor = a * I + b * gram + c * gram^2
        factor = torch.baddbmm(grams, grams, grams, beta=b, alpha=c)
        factor.diagonal(dim1=1, dim2=2).add_(a)
        product = factor * product if iteration == 0 else factor @ product
        if iteration < iterations - 1:
            grams = factor @ grams @ factor
    return product
