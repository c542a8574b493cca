"""The results of analyses: figures and tables."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

from howard._calls import Reply, part
from howard._errors import in_keywords, warn_unless_complete
from howard._labels import Labels

if TYPE_CHECKING:
    import pandas as pd

type Table = dict[str, Any]
"""Columns by their titles, as `pandas.DataFrame` and `polars.DataFrame` take them."""

type Naming = tuple[Labels, Labels]

STATE_COLUMNS = {"state", "next_state"}
ACTION_COLUMNS = {"action", "best_action", "from", "to"}
NOT_FINITE = {"inf": float("inf"), "-inf": float("-inf"), "NaN": float("nan")}


class Findings:
    """What a command found, under the names that its JSON has."""

    def __init__(self, reply: Reply, namings: Iterable[Naming]) -> None:
        self.figures: dict[str, Any] = {name: numeric(value) for name, value in reply["fields"].items()}
        self.status: str = self.figures.pop("status")
        self.notes: list[str] = list(map(in_keywords, self.figures.pop("notes")))
        self.tables: dict[str, Table] = tables_of(reply, list(namings))
        self._text: str = reply["text"]
        warn_unless_complete(self.status)

    def to_frame(self, table: str | None = None) -> pd.DataFrame:
        """One of the tables; by default the first."""
        import pandas as pd

        return pd.DataFrame(self.tables[table or next(iter(self.tables))])

    def __repr__(self) -> str:
        return "\n".join([self._text.rstrip(), *(f"note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"


def tables_of(reply: Reply, namings: list[Naming]) -> dict[str, Table]:
    """With the user's own objects for states and actions, from the first naming that has them."""

    def restorer(title: str) -> Callable[[Any], Any]:
        if title not in STATE_COLUMNS | ACTION_COLUMNS:
            return lambda column: column
        labels = [naming[title in ACTION_COLUMNS] for naming in namings]
        return lambda column: [next((own.named(name) for own in labels if own.has(name)), name) for name in column]

    return {
        name: {title: restorer(title)(reply[f"{name}:{title}"]) for title in titles}
        for name, titles in part(reply, "table:").items()
    }


def numeric(figure: Any) -> Any:
    """JSON has an infinity as text."""
    if isinstance(figure, Mapping):
        return {name: numeric(item) for name, item in figure.items()}
    if isinstance(figure, list):
        return list(map(numeric, figure))
    return NOT_FINITE.get(figure, figure) if isinstance(figure, str) else figure
