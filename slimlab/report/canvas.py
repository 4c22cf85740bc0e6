"""How every figure looks, and how it becomes SVG and PNG."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font

from slimlab.core.text import printable
from slimlab.report.drawing import COLOURS
from slimlab.report.fonts import chinese_font_file

DPI = 200
MAX_NAME = 28  # characters in a label
_NAME_START = 12  # of a longer name, these are kept
_NAME_END = MAX_NAME - _NAME_START - 1
PALETTE = [COLOURS[index] for index in (4, 5, 3, 2, 1, 0, 7, 6)]  # the darker ones first, for white paper
_STYLE = {
    "font.size": 8.5,
    "text.parse_math": False,  # a $ in a name is a $
    "svg.fonttype": "none",  # text stays text, so a viewer finds a font for any script
    "svg.hashsalt": "slimlab",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={PALETTE})",
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
}


@contextmanager
def styled() -> Iterator[None]:
    """The style of all figures. They must be both drawn and saved inside this block."""
    style = _STYLE | {"font.family": _font_families()}
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def new_axes(xlabel: str, ylabel: str = "", height: float = 3.0) -> Axes:
    """The axes of a new figure, which is `height` inches high."""
    axes = Figure((4.4, height), DPI, layout="constrained").subplots()
    FigureCanvasAgg(figure_of(axes))
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.grid()
    return axes


def figure_of(axes: Axes) -> Figure:
    assert isinstance(axes.figure, Figure)
    return axes.figure


def add_legend(axes: Axes) -> None:
    """Puts the legend under the axes, where it hides nothing."""
    figure_of(axes).legend(loc="outside lower center", ncols=2, fontsize=7.5)


def name_label(name: str) -> str:
    """A user's name as a label, with its middle left out if it is long."""
    text = printable(name)
    if len(text) > MAX_NAME:
        text = f"{text[:_NAME_START]}…{text[-_NAME_END:]}"
    if text.startswith("_"):  # which a legend would hide
        text = " " + text
    return text


def as_svg(axes: Axes) -> bytes:
    """Without a date, so that equal figures give equal files."""
    figure = figure_of(axes)
    output = io.BytesIO()
    figure.savefig(output, format="svg", metadata={"Date": None, "Creator": None})
    figure.set_layout_engine("none")  # the layout is half of the time, and now holds for the PNG too
    return output.getvalue()


def as_png(axes: Axes) -> bytes:
    output = io.BytesIO()
    figure_of(axes).savefig(output, format="png", pil_kwargs={"compress_level": 3})
    return output.getvalue()


@cache
def _font_families() -> list[str]:
    """Matplotlib's own font has no Chinese. Each glyph comes from the first family that has it."""
    file = chinese_font_file()
    if not file:
        return ["DejaVu Sans", "sans-serif"]
    fontManager.addfont(file)
    return ["DejaVu Sans", get_font(file).family_name, "sans-serif"]
