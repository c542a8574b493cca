"""An irregular model with names in words, as the files that users bring.

A machine has a site and a wear level. Work wears it, other actions mend, move or sell it, and all of them cost money.
Once it is sold or scrapped, a new one is bought.
"""

import gzip
import json
from pathlib import Path

import numpy as np
import pandas as pd

LEVELS = 50
ACTIONS = np.array(["work", "service", "move", "overhaul", "sell"])
WEAR = np.array([1, -3, 0, -15, 0])

# Writing a larger workbook takes Python minutes.
MOST_IN_A_WORKBOOK = 250_000


def transitions(states: int) -> pd.DataFrame:
    """With states by number. The two after the machine's are `sold` and `scrapped`."""
    rng = np.random.default_rng(states)
    offered = rng.random((states, ACTIONS.size)) < [1, 0.7, 0.5, 0.2, 0.3]
    owner, taken = np.nonzero(offered)
    pair = np.repeat(np.arange(owner.size), rng.integers(2, 7, owner.size))
    state, action = owner[pair], taken[pair]
    site, wear = np.divmod(state, LEVELS)
    hop = np.where(rng.random(pair.size) < 0.02, states, 3)
    site = (site + (action == 2) * rng.integers(-hop, hop + 1)) % (states // LEVELS)
    wear = np.maximum(0, wear + WEAR[action] + rng.integers(0, 3, pair.size))
    following = np.where(wear < LEVELS, site * LEVELS + wear, states + 1)
    following = np.where(
        (action == 4) & (rng.random(pair.size) < 0.5), states + (rng.random(pair.size) < 0.2), following
    )
    weight = rng.integers(1, 20, pair.size)
    machine = pd.DataFrame(
        {
            "state": state,
            "action": action,
            "next_state": following,
            "probability": weight / np.bincount(pair, weight)[pair],
            "cost": np.round(
                (1 + 4 * action + wear / 10 + 200 * (following > states)) * rng.uniform(1, 2, pair.size), 2
            ),
        }
    )
    buying = {"state": [states, states + 1], "action": 0, "next_state": 0, "probability": 1.0, "cost": 100.0}
    return pd.concat([machine, pd.DataFrame(buying)], ignore_index=True)


def write(states: int, folder: Path) -> int:
    """Writes the model in each form that howard does not write itself, and a log. Returns the number of rows."""
    numbered = transitions(states)
    names = np.array([f"site {s // LEVELS}/wear {s % LEVELS}" for s in range(states)] + ["sold", "scrapped"], object)
    named = numbered.assign(
        state=names[numbered.state], action=ACTIONS[numbered.action], next_state=names[numbered.next_state]
    )
    text = named.to_csv(index=False)
    header, *rows = text.splitlines(keepends=True)
    rng = np.random.default_rng(0)
    (folder / "model.csv").write_text(text)
    (folder / "model.csv.gz").write_bytes(gzip.compress(text.encode(), compresslevel=1))
    (folder / "shuffled.csv").write_text(header + "".join(rows[k] for k in rng.permutation(len(rows))))
    (folder / "semicolons.csv").write_text(text.replace(",", ";").replace(".", ","))
    (folder / "columns.csv").write_text(
        "state_site,state_wear,action,next_site,next_wear,probability,cost\n"
        + "".join(rows).replace("site ", "").replace("/wear ", ",").replace("sold", "-,0").replace("scrapped", "-,1")
    )
    named.groupby(["state", "action"], sort=False).cost.mean().to_csv(folder / "rewards.csv")
    named.to_parquet(folder / "model.parquet")
    named.drop(columns="probability").sample(frac=1, random_state=0).to_csv(folder / "log.csv", index=False)
    if len(named) <= MOST_IN_A_WORKBOOK:
        named.to_excel(folder / "model.xlsx", index=False)
    write_gymnasium(numbered, folder / "model.json")
    write_cassandra(numbered, folder / "model.mdp")
    return len(named)


def write_gymnasium(numbered: pd.DataFrame, path: Path) -> None:
    table: dict[int, dict[int, list[tuple[float, int, float, bool]]]] = {}
    for state, action, following, probability, cost in numbered.itertuples(index=False):
        table.setdefault(state, {}).setdefault(action, []).append((probability, following, -cost, False))
    path.write_text(json.dumps(table))


def write_cassandra(numbered: pd.DataFrame, path: Path) -> None:
    """This format gives all states the same actions, and all have the first alone."""
    work = numbered[numbered.action == 0].groupby(["state", "next_state"], as_index=False)
    rows = work.agg({"probability": "sum", "cost": "mean"}).itertuples(index=False)
    lines = (f"T: * : {s} : {t} {p}\nR: * : {s} : {t} {cost}\n" for s, t, p, cost in rows)
    path.write_text(f"values: cost\nstates: {numbered.state.max() + 1}\nactions: 3\n" + "".join(lines))
