"""The moving average of a model's weights, which is what a training validates and returns."""

from torch import nn

AVERAGED_SHARE = 0.1  # the average reaches back over about this share of the steps so far


class WeightAverage:
    """Keeps `average`, a copy of `model`, at the moving average of the model's weights and statistics."""

    def __init__(self, average: nn.Module, model: nn.Module) -> None:
        lags = _statistics_lags(model)
        averaged_state = average.state_dict()
        self._entries = []
        for name, current in model.state_dict().items():
            if current.is_floating_point():
                self._entries.append((averaged_state[name], current, lags.get(name, 0.0)))

    def update(self, steps: int) -> None:
        """Takes in the model as it is after that many steps."""
        for averaged, current, lag in self._entries:
            window_steps = max(1.0, AVERAGED_SHARE * steps - lag)
            averaged.lerp_(current, 1 / window_steps)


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
