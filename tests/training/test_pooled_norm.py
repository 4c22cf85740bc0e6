import copy

import torch

from slimlab.training.pooled_norm import PooledNorms


def lively_norm():
    torch.manual_seed(0)
    norm = torch.nn.BatchNorm2d(5)
    norm.weight.data.uniform_(0.5, 2)
    norm.bias.data.normal_()
    return norm


def test_cmbn_normalises_by_the_mini_batches_so_far():
    norm, whole = lively_norm(), lively_norm()
    pooled = PooledNorms(4)
    for _ in range(2):  # a step starts afresh
        parts = [torch.randn(2, 5, 6, 6) * (1 + index) + index for index in range(4)]
        for index, part in enumerate(parts):
            with pooled:
                output = norm(part)
            torch.testing.assert_close(output, copy.deepcopy(whole)(torch.cat(parts[: index + 1]))[-2:])
        whole(torch.cat(parts))
        torch.testing.assert_close(list(norm.buffers())[:2], list(whole.buffers())[:2])


def test_a_mini_batchs_gradient_passes_through_the_pooled_statistics():
    norm, pooled = lively_norm(), PooledNorms(2)
    first, second, slope = torch.randn(3, 2, 5, 4, 4)
    second.requires_grad_()
    for part in (first, second):
        with pooled:
            output = norm(part)
    expected = norm(torch.cat([first, second]))[2:]
    torch.testing.assert_close(*(torch.autograd.grad(result, second, slope) for result in (output, expected)))
