"""The figures that show where a file is right and wrong. Each takes its rows by their labels."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from slimlab.report.canvas import add_legend, name_label, new_axes
from slimlab.results.row import Row

MAX_CLASSES = 20  # in one figure
_GROUP_HEIGHT = 0.8  # of the distance between two groups of bars


def precision_recall(rows: Mapping[str, Row]) -> Axes:
    """A curve for each row, which is the mean of its classes' curves."""
    axes = new_axes("recall", "precision at IoU 0.5, mean over classes")
    for name, row in rows.items():
        curves = [figures.precisions for figures in row.per_class.values() if figures.precisions]
        if curves:
            recalls = np.linspace(0, 1, len(curves[0]))
            axes.plot(recalls, np.mean(curves, axis=0), label=name_label(name))
    axes.set(xlim=(0, 1), ylim=(0, 1.02))
    add_legend(axes)
    return axes


def ap_by_class(rows: Mapping[str, Row]) -> Axes:
    series = {}
    for name, row in rows.items():
        series[name] = {class_name: figures.ap50 for class_name, figures in row.per_class.items()}
    return bars("test AP50", series, scale=100)


def ap_by_size(rows: Mapping[str, Row]) -> Axes:
    series = {}
    for name, row in rows.items():
        series[name] = {"small": row.ap_small, "medium": row.ap_medium, "large": row.ap_large}
    return bars("test AP50-95", series, scale=100)


def bars(label: str, series: Mapping[str, Mapping[str, float | None]], scale: float = 1) -> Axes:
    """A group of bars for each key that has a value, up to `MAX_CLASSES`, with a bar for each series."""
    all_keys = _keys_with_a_value(series)
    keys = all_keys[:MAX_CLASSES]
    if len(keys) < len(all_keys):
        label += f" (the first {len(keys)} of {len(all_keys)})"
    inches_per_group = max(0.2, 0.09 * len(series))
    axes = new_axes(label, height=max(3, 1.2 + len(keys) * inches_per_group))

    bar_height = _GROUP_HEIGHT / len(series)
    group_starts = np.arange(len(keys)) - _GROUP_HEIGHT / 2
    for index, (name, values) in enumerate(series.items()):
        centres = group_starts + (index + 0.5) * bar_height
        lengths = [scale * (values.get(key) or 0) for key in keys]
        axes.barh(centres, lengths, bar_height, label=name_label(name))
    axes.set_yticks(range(len(keys)), [name_label(key) for key in keys])
    axes.invert_yaxis()
    axes.grid(False, axis="y")
    add_legend(axes)
    return axes


def _keys_with_a_value(series: Mapping[str, Mapping[str, float | None]]) -> list[str]:
    keys = []
    for values in series.values():
        keys += [key for key, value in values.items() if value is not None]
    return list(dict.fromkeys(keys))


def confusion(row: Row) -> Axes:
    """The confusion matrix of the commonest classes. Its last row and column are for no object."""
    names = list(row.per_class)
    whole = np.array(row.confusion)
    labels_per_class = whole[:-1].sum(axis=1)
    commonest = np.sort(np.argsort(-labels_per_class, kind="stable")[:MAX_CLASSES])
    kept = [*commonest, -1]
    matrix = whole[np.ix_(kept, kept)]
    side = len(matrix)

    axes = new_axes("found", "labelled", height=max(3, 0.2 * side))
    axes.grid(False)
    shades = _shades(matrix)
    axes.pcolormesh(np.arange(side), np.arange(side), shades, cmap="Blues", vmin=0, vmax=1.1)
    font_size = min(9, 70 / side)
    for (y, x), count in np.ndenumerate(matrix):
        if count:
            colour = "white" if shades[y, x] > 0.55 else "black"
            axes.text(x, y, str(count), ha="center", va="center", color=colour, fontsize=font_size)

    # Columns go by the rows' numbers, because long names would not fit.
    column_labels = [str(index + 1) for index in commonest]
    row_labels = [f"{name_label(names[index])} ({index + 1})" for index in commonest]
    axes.set_xticks(range(side), [*column_labels, "none"])
    axes.set_yticks(range(side), [*row_labels, "none"])
    axes.invert_yaxis()
    return axes


def _shades(matrix: np.ndarray) -> np.ndarray:
    """Each count's share of its row. False detections have no total, and go by the largest row's."""
    row_totals = matrix.sum(axis=1, keepdims=True).clip(1)
    shades = matrix / row_totals
    shades[-1] = matrix[-1] / row_totals.max()
    return shades
