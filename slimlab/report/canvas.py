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
MAX_NAME = 28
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
    """Figures must be both drawn and saved inside it."""
    with matplotlib.rc_context(_STYLE | {"font.family": _families()}), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def new_axes(xlabel: str, ylabel: str = "", height: float = 3.0) -> Axes:
    axes = Figure((4.4, height), DPI, layout="constrained").subplots()
    FigureCanvasAgg(figure_of(axes))
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.grid()
    return axes


def figure_of(axes: Axes) -> Figure:
    assert isinstance(axes.figure, Figure)
    return axes.figure


def add_legend(axes: Axes) -> None:
    figure_of(axes).legend(loc="outside lower center", ncols=2, fontsize=7.5)


def shown(name: str) -> str:
    """A user's name for a label. The space keeps a legend from hiding one that starts with an underscore."""
    text = printable(name)
    return " " * text.startswith("_") + (
        text if len(text) <= MAX_NAME else f"{text[:12]}…{text[13 - MAX_NAME :]}"
    )


def as_svg(axes: Axes) -> bytes:
    figure = figure_of(axes)
    figure.savefig(output := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    figure.set_layout_engine("none")  # the layout is half of the time, and now holds for the PNG too
    return output.getvalue()


def as_png(axes: Axes) -> bytes:
    figure_of(axes).savefig(output := io.BytesIO(), format="png", pil_kwargs={"compress_level": 3})
    return output.getvalue()


@cache
def _families() -> list[str]:
    """Matplotlib's own font has no Chinese. Each glyph comes from the first family that has it."""
    if file := chinese_font_file():
        fontManager.addfont(file)
    return ["DejaVu Sans", *([get_font(file).family_name] if file else []), "sans-serif"]
