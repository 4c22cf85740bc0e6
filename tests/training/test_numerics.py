import pytest
import torch

from slimlab.training.muon import orthogonalise
from slimlab.training.winograd import WinogradConvs


@pytest.mark.parametrize("size", [(16, 16), (13, 26)])
def test_winograd_equals_direct_convolution_with_its_gradients(size):
    torch.manual_seed(0)
    convs = [torch.nn.Conv2d(64, channels, 3, padding=1, bias=False) for channels in (32, 48)]
    x, weights = torch.randn(4, 64, *size, requires_grad=True), torch.randn(4, 80, *size)

    def run():
        y = torch.cat([conv(x) for conv in convs], dim=1)
        return y, *torch.autograd.grad((y * weights).sum(), [x, *(conv.weight for conv in convs)])

    with WinogradConvs():
        fast = run()
    for ours, direct in zip(fast, run(), strict=True):
        assert 0 < (ours - direct).abs().max() < 1e-4 * direct.abs().max()  # 0 would mean that it never ran


@pytest.mark.parametrize("shape", [(32, 288), (96, 16)])
def test_orthogonalising_evens_out_the_singular_values_and_keeps_the_directions(shape):
    matrix = 1e-3 * torch.randn(shape, generator=torch.Generator().manual_seed(0))
    left, _, right = torch.linalg.svd(matrix, full_matrices=False)
    core = left.T @ orthogonalise(matrix) @ right.T
    assert ((core.diagonal() > 0.6) & (core.diagonal() < 1.25)).all()
    assert (core - core.diagonal().diag()).abs().max() < 0.01


def test_a_zero_gradient_gives_a_zero_update():
    assert not orthogonalise(torch.zeros(8, 27)).any()
