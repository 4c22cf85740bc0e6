import pytest
import torch

from slimlab.training.cpu_kernels import CpuKernels
from slimlab.training.hardware import fast_arithmetic
from slimlab.training.muon import orthogonalise


@pytest.mark.parametrize("size", [(16, 16), (13, 26)])
def test_winograd_equals_direct_convolution_with_its_gradients(size):
    torch.manual_seed(0)
    convs = [torch.nn.Conv2d(64, channels, 3, padding=1, bias=False) for channels in (32, 48)]
    x, weights = torch.randn(4, 64, *size, requires_grad=True), torch.randn(4, 80, *size)

    def run():
        y = torch.cat([conv(x) for conv in convs], dim=1)
        return y, *torch.autograd.grad((y * weights).sum(), [x, *(conv.weight for conv in convs)])

    with CpuKernels():
        fast = run()
    for ours, direct in zip(fast, run(), strict=True):
        assert 0 < (ours - direct).abs().max() < 1e-4 * direct.abs().max()  # 0 would mean that it never ran


@pytest.mark.parametrize(("kernel", "stride"), [(3, 2), (5, 1), (5, 2), (7, 2)])
@pytest.mark.parametrize("size", [(1, 1), (2, 2), (8, 1), (3, 4)])
def test_a_bfloat16_kernel_on_a_tiny_map_gets_its_whole_gradient(kernel, stride, size):
    torch.manual_seed(0)
    conv, x = torch.nn.Conv2d(160, 32, kernel, stride, kernel // 2), torch.randn(4, 160, *size)
    (expected,) = torch.autograd.grad(conv(x).square().sum(), conv.weight)
    for _ in range(3):  # memory that is left unwritten is zero at first
        with fast_arithmetic(torch.device("cpu"), torch.bfloat16):
            loss = conv.to(memory_format=torch.channels_last)(x).float().square().sum()
        assert (torch.autograd.grad(loss, conv.weight)[0] - expected).norm() < 0.02 * expected.norm()


def test_a_strided_1x1_on_few_channels_trains():
    conv, x = torch.nn.Conv2d(3, 8, 1, 2), torch.rand(8, 3, 64, 64).to(memory_format=torch.channels_last)
    with CpuKernels():
        output = conv(x)
    output.sum().backward()
    torch.testing.assert_close(output, conv(x))


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 0.01), (torch.bfloat16, 0.08)])
def test_orthogonalising_evens_out_the_singular_values_and_keeps_the_directions(dtype, tolerance):
    torch.manual_seed(0)
    stacks = [1e-3 * torch.randn(shape) for shape in [(2, 32, 288), (1, 96, 16), (3, 16, 64)]]
    for stack, result in zip(stacks, orthogonalise([stack.to(dtype) for stack in stacks]), strict=True):
        left, _, right = torch.linalg.svd(stack, full_matrices=False)
        diagonals = (cores := left.mT @ result.float() @ right.mT).diagonal(dim1=1, dim2=2)
        assert ((diagonals > 0.6) & (diagonals < 1.25)).all()
        assert (cores - diagonals.diag_embed()).abs().max() < tolerance


def test_a_gradient_of_low_rank_does_not_blow_up_in_bfloat16():
    torch.manual_seed(0)
    (result,) = orthogonalise([(torch.randn(200, 16, 1) * torch.randn(200, 1, 27)).bfloat16()])
    assert torch.linalg.matrix_norm(result.float(), 2).max() < 1.25


def test_a_zero_gradient_gives_a_zero_update():
    assert not orthogonalise([torch.zeros(1, 8, 27)])[0].any()
