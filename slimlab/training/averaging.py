"""The moving average of a model's weights, which is what a training validates and returns."""

from torch import nn

AVERAGED_SHARE = 0.1  # the average reaches back over about this share of the steps so far


class WeightAverage:
    def __init__(self, average: nn.Module, model: nn.Module) -> None:
        """`average` is a copy of `model`, which `update` changes in place."""
        lags = _statistics_lags(model)
        means = average.state_dict()
        self._entries = [
            (means[name], live, lags.get(name, 0.0))
            for name, live in model.state_dict().items()
            if live.is_floating_point()
        ]

    def update(self, steps: int) -> None:
        for mean, live, lag in self._entries:
            mean.lerp_(live, 1 / max(1.0, AVERAGED_SHARE * steps - lag))


def _statistics_lags(model: nn.Module) -> dict[str, float]:
    """By how many steps each batch-norm statistic trails the weights, being a moving average itself.

    Averaged as long as the weights are, it would describe older weights than those it is used with.
    """
    lags = {}
    for name, layer in model.named_modules():
        if isinstance(layer, nn.BatchNorm2d) and layer.momentum:
            for statistic in ("running_mean", "running_var"):
                lags[f"{name}.{statistic}"] = (1 - layer.momentum) / layer.momentum
    return lags
