"""How a solution shows itself, at a prompt and in a notebook."""

from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from howard._solution import Solution

MAX_ROWS = 10
MAX_POINTS = 600
MAX_LABEL_LENGTH = 14
TITLES = ("state", "action", "value", "lower", "upper")

# The plot, in pixels.
LEFT, WIDTH, HEIGHT, GAP = 110, 480, 110, 30


def text(solution: Solution) -> str:
    table = [TITLES, *rows(solution)]
    widths = [max(len(row[column]) for row in table) for column in range(len(TITLES))]
    lines = ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in table]
    return "\n".join([*(f"{name}: {fact}" for name, fact in facts(solution)), "", *lines])


def html(solution: Solution) -> str:
    def row(cells: tuple[str, ...], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    summary = "<br>".join(f"<b>{escape(name)}:</b> {escape(fact)}" for name, fact in facts(solution))
    table = row(TITLES, "th") + "".join(row(cells, "td") for cells in rows(solution))
    return f"<div><p>{summary}</p>{plot(solution)}<table>{table}</table></div>"


def facts(solution: Solution) -> list[tuple[str, str]]:
    return [*solution._summary["facts"].items(), *(("note", note) for note in solution.notes)]


def rows(solution: Solution) -> list[tuple[str, ...]]:
    states = solution.mdp.states
    mixed = set() if solution._share is None else set(solution.mdp.pairs.state.tolist())
    found: list[tuple[str, ...]] = []
    for state, action in enumerate(solution.action[:MAX_ROWS].tolist()):
        taken = str(solution.mdp.actions[action]) if action >= 0 else "mixed" if state in mixed else ""
        lower, upper = rounded(solution.lower[state], ROUND_FLOOR), rounded(solution.upper[state], ROUND_CEILING)
        found.append((str(states[state]), taken, rounded(solution.value[state], ROUND_HALF_EVEN), lower, upper))
    return found + [("...", "", "", "", "")] * (len(states) > MAX_ROWS)


def rounded(number: float, direction: str) -> str:
    """To nine digits. A bound is rounded outwards, and so stays true."""
    return f"{float(Context(9, direction).create_decimal(number)):.9g}"


def plot(solution: Solution) -> str:
    """The values above the policy, over the states in their order. Of many, it draws an even sample."""
    states, actions = solution.mdp.states, solution.mdp.actions
    shown = np.unique(np.linspace(0, len(states) - 1, MAX_POINTS).astype(int))
    x = LEFT + WIDTH * shown / max(1, len(states) - 1)
    action = np.where(solution.action[shown] < 0, np.nan, solution.action[shown])
    bottom = 2 * (HEIGHT + GAP) + 18
    drawn = "" if len(shown) == len(states) else f" ({len(shown)} of {len(states):,} drawn)"
    parts = [
        panel("value", GAP, x, solution.value[shown], lambda value: f"{value:.5g}"),
        panel("action", HEIGHT + 2 * GAP, x, action, lambda number: actions[int(number)]),
        label(states[0], LEFT, bottom, "start"),
        f'<text x="{LEFT + WIDTH / 2}" y="{bottom}" text-anchor="middle">state{drawn}</text>',
        label(states[-1], LEFT + WIDTH, bottom, "end"),
    ]
    size = f'width="{LEFT + WIDTH + 10}" height="{bottom + 8}"'
    style = 'font-family="sans-serif" font-size="12" fill="currentColor"'
    role = 'role="img" aria-label="The value and the action of each state"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {role} {size} {style}>{"".join(parts)}</svg>'


def panel(title: str, top: int, x: NDArray[Any], y: NDArray[Any], describe: Any) -> str:
    """A dot for each finite number."""
    frame = (
        f'<text x="{LEFT}" y="{top - 10}" font-weight="bold">{title}</text>'
        f'<rect x="{LEFT - 5}" y="{top - 5}" width="{WIDTH + 10}" height="{HEIGHT + 10}" fill="none" stroke="#999"/>'
    )
    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    if not y.size:
        return frame
    low, high = y.min(), y.max()
    # Halves, since the difference of two large numbers may overflow.
    height = top + HEIGHT * ((high / 2 - y / 2) / (high / 2 - low / 2) if high / 2 > low / 2 else np.full(y.size, 0.5))
    dots = "".join(f"M{across:.1f} {down:.1f}h0" for across, down in zip(x, height, strict=True))
    ticks = {low: height.max(), high: height.min()}
    return (
        frame
        + f'<path d="{dots}" stroke="#2b7bba" stroke-width="{7 if y.size < 60 else 3}" stroke-linecap="round"/>'
        + "".join(label(describe(number), LEFT - 10, place + 4, "end") for number, place in ticks.items())
    )


def label(item: object, x: float, y: float, anchor: str) -> str:
    name = str(item)
    name = name if len(name) <= MAX_LABEL_LENGTH else name[: MAX_LABEL_LENGTH - 1] + "…"
    return f'<text x="{x}" y="{y:.1f}" text-anchor="{anchor}">{escape(name)}</text>'
