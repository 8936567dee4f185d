"""Charts of a roll's odds and of a playtest, each with alt text. Only a worker imports this."""

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.odds.canvas import BLUE, FAINT_INK, GREEN, INK, ORANGE, PINK, canvas, clipped, finish, wrapped
from bot.odds.chart_result import Chart
from bot.odds.distribution_result import RollOdds
from bot.odds.playtest import Estimate, Playtest, Trial

COLORS = (BLUE, ORANGE, GREEN, PINK)
LETTERS = "ABCD"
MEASURES = {"rounds": "Rounds", "splinters": "Splinters", "mangles": "Mangles", "destroyed": "Armor destroyed"}
MOST_SPACED_BARS = 60
AXIS_CHARACTERS = 34


def roll_chart(text: str, odds: RollOdds, at_least: int | None) -> Chart:
    facts = [f"Mean {odds.mean:,.2f}"]
    if at_least is not None and odds.chance is not None:
        facts.append(f"{at_least:,} or more (orange): {odds.chance:.1%}")
    if odds.samples:
        facts.append(f"Simulated from {odds.samples:,} rolls")
    with canvas(3.9) as figure:
        figure.suptitle(clipped(text, 28), x=0.03, ha="left", fontsize=14, fontweight="bold")
        axes = figure.subplots()
        axes.set_title("\n".join(clipped(fact, 38) for fact in facts), fontweight="normal")
        _draw_totals(axes, odds, at_least)
        return finish(figure, _describe_roll(text, odds, facts))


def _draw_totals(axes: Axes, odds: RollOdds, at_least: int | None) -> None:
    width, first = odds.bin_width, odds.values[0]
    span = odds.values[-1] + width - first
    gap = 0.08 * width if span <= MOST_SPACED_BARS * width else 0
    # Positions count from a round number near the data, since a float cannot tell huge neighboring totals apart.
    unit = 10 ** (len(str(span)) + 1)
    origin = first - first % unit
    edges = [(value - origin - 0.5 + gap, value - origin + width - 0.5 - gap) for value in odds.values]
    cut = edges[-1][1] if at_least is None else max(first, min(at_least, first + span)) - origin - 0.5
    for color, low, high in ((BLUE, edges[0][0], cut), (ORANGE, cut, edges[-1][1])):
        bars = [
            (max(left, low), min(right, high) - max(left, low), chance)
            for (left, right), chance in zip(edges, odds.chances, strict=True)
            if left < high and right > low
        ]
        if bars:
            lefts, widths, heights = zip(*bars, strict=True)
            # The outline keeps a bar visible when the totals are far apart.
            axes.bar(lefts, heights, widths, align="edge", color=color, edgecolor=color, linewidth=0.6)
    margin = max(1.0, span * 0.03)
    axes.set_xlim(edges[0][0] - margin, edges[-1][1] + margin)
    axes.axvline(odds.mean - origin, color=INK, linestyle="--", linewidth=1.2)
    longest = max(len(f"{total:,}") for total in (first, first + span))
    ticks = max(2, min(8, AXIS_CHARACTERS // (longest + 2)))
    axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda place, _: f"{origin + round(place):,}"))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda chance, _: f"{100 * chance:g}%"))
    axes.grid(axis="y")
    axes.set_xlabel("Total (dashes mark the mean)" if width == 1 else f"Total, {width:,} to a bar")


def _describe_roll(text: str, odds: RollOdds, facts: list[str]) -> str:
    chance = max(odds.chances)
    peak = odds.values[odds.chances.index(chance)]
    totals = f"{peak:,}" if odds.bin_width == 1 else f"{peak:,} to {peak + odds.bin_width - 1:,}"
    return (
        f"Bar chart of the totals of {clipped(text, 200)}. {'. '.join(facts)}. No bar is taller than {totals}, at "
        f"{chance:.1%}. The middle 90% of rolls run from {odds.middle[0]:,} to {odds.middle[1]:,}."
    )


def playtest_chart(result: Playtest) -> Chart:
    trials = result.trials
    labels = [wrapped(f"{letter}: {trial.label}", 36, 2) for letter, trial in zip(LETTERS, trials, strict=False)]
    row_inches = 0.72 if any("\n" in label for label in labels) else 0.52
    heights = [row_inches * len(trials), *[0.27 * len(trials)] * 2]
    with canvas(sum(heights) + 2.2) as figure:
        grid = figure.add_gridspec(3, 2, height_ratios=heights)
        _draw_wins(figure.add_subplot(grid[0, :]), trials, labels)
        for index, (measure, title) in enumerate(MEASURES.items()):
            axes = figure.add_subplot(grid[1 + index // 2, index % 2])
            _draw_measure(axes, title, [getattr(trial, measure) for trial in trials])
        figure.supxlabel("Means for one fight. Whiskers: 95% intervals.", color=FAINT_INK, fontsize=11)
        return finish(figure, " ".join([f"Bar charts of {_fights(trials)}.", *map(_describe_trial, trials)]))


def _draw_wins(axes: Axes, trials: list[Trial], labels: list[str]) -> None:
    thickness = 0.3
    _draw_bars(axes, [trial.wins for trial in trials], thickness, "{:.1%}")
    for row, label in enumerate(labels):
        axes.text(0, row - thickness / 2 - 0.04, label, va="bottom", fontsize=11, clip_on=True)
    axes.set(xlim=(0, 1.22), ylim=(len(trials) - 0.7, -0.8), yticks=[], title=f"Wins in {_fights(trials)}")
    axes.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])


def _draw_measure(axes: Axes, title: str, estimates: list[Estimate]) -> None:
    _draw_bars(axes, estimates, 0.66, "{:.2f}")
    longest = max(0.1, *(estimate.high for estimate in estimates))
    axes.set(xlim=(0, longest * 1.6), ylim=(len(estimates) - 0.5, -0.5), xticks=[], title=title)
    axes.set_yticks(range(len(estimates)), list(LETTERS[: len(estimates)]))
    axes.spines["bottom"].set_visible(False)


def _draw_bars(axes: Axes, estimates: list[Estimate], thickness: float, form: str) -> None:
    for row, (estimate, color) in enumerate(zip(estimates, COLORS, strict=False)):
        axes.barh(row, estimate.mean, thickness, color=color)
        axes.plot([estimate.low, estimate.high], [row, row], "|-", color=INK, linewidth=1.2, markersize=6)
        figure = form.format(estimate.mean)
        axes.annotate(figure, (estimate.high, row), (4, 0), textcoords="offset points", va="center", fontsize=11)


def _fights(trials: list[Trial]) -> str:
    fights = trials[0].fights
    return f"{fights:,} {'fight' if fights == 1 else 'fights'}{' each' if len(trials) > 1 else ''}"


def _describe_trial(trial: Trial) -> str:
    means = ", ".join(f"{title.lower()} {getattr(trial, measure).mean:.2f}" for measure, title in MEASURES.items())
    wins = trial.wins
    return f"{clipped(trial.label, 100)}: wins {wins.mean:.1%} ({wins.low:.1%} to {wins.high:.1%}), {means}."
