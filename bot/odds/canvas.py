"""The look that all charts share. Only a worker imports this."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
from matplotlib.figure import Figure

from bot.odds.chart_result import MOST_ALT, Chart

# A chart brings its own background, so it reads the same in Discord's dark and light themes.
PAPER, INK, FAINT_INK, GRID = "#1e1f22", "#f2f3f5", "#b5bac1", "#3f4147"
BLUE, ORANGE, GREEN, PINK = "#56b4e9", "#e69f00", "#2fbf91", "#cc79a7"  # apart for color-blind readers too
# A phone shows about 330 points of width, so at this size 12-point text stays about 12 points.
WIDTH_INCHES = 4.6
DOTS_PER_INCH = 200


@contextmanager
def canvas(height_inches: float) -> Iterator[Figure]:
    """Draw and `finish` inside the block: matplotlib reads its settings at both times."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcdefaults()  # whatever the host's own matplotlibrc says
        matplotlib.rc("text", color=INK, parse_math=False)
        matplotlib.rc("font", size=12)
        matplotlib.rc("axes", facecolor=PAPER, edgecolor=GRID, labelcolor=FAINT_INK, axisbelow=True)
        matplotlib.rc("axes", titlelocation="left", titlesize=12, titleweight="bold")
        matplotlib.rc("axes.spines", top=False, right=False, left=False)
        for ticks in ("xtick", "ytick"):
            matplotlib.rc(ticks, color=GRID, labelcolor=FAINT_INK, labelsize=11)
        matplotlib.rc("figure.constrained_layout", w_pad=0.1, h_pad=0.08)
        matplotlib.rc("grid", color=GRID)
        yield Figure((WIDTH_INCHES, height_inches), DOTS_PER_INCH, facecolor=PAPER, layout="constrained")


def finish(figure: Figure, alt: str) -> Chart:
    png = io.BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    return Chart(png.getvalue(), clipped(alt, MOST_ALT))


def clipped(text: str, length: int) -> str:
    text = "".join(character for character in " ".join(text.split()) if character.isprintable())
    return text if len(text) <= length else text[: length - 1] + "…"


def wrapped(text: str, width: int, lines: int) -> str:
    return textwrap.fill(clipped(text, width * lines), width, max_lines=lines, placeholder="…")
