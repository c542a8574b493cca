"""Frames, functions, environments and files: their labels come back as they went in."""

import datetime
import enum
import gzip
from types import SimpleNamespace

import gymnasium
import numpy as np
import pandas as pd
import polars as pl
import pytest

import howard
from howard import Mdp, ModelError
from models import GOOD, MACHINE, WORN, assert_holds, machine, optimum, random_arrays

Mood = enum.Enum("Mood", "A B C D E F G H")
NAMES = {
    "numbers": lambda k: k,
    "spaced": lambda k: 10 * k - 20,
    "floats": lambda k: k / 4 + 1e-7 * (k == 1),
    "text": lambda k: ["NA", "é", "e\u0301x", "a,b", '<"b">', "1.0", "--normalize", "😀"][k],
    "dates": lambda k: datetime.date(2024, 1, 1 + k),
    "tuples": lambda k: (k, "x"),
    "enums": lambda k: list(Mood)[k],
}


def table_of(R, Q, name, rng):
    s, a, t = (column[order] for order in [rng.permutation(np.count_nonzero(Q))] for column in np.nonzero(Q))
    return {
        "state": [name(k) for k in s.tolist()],
        "action": [name(k) for k in a.tolist()],
        "next_state": [name(k) for k in t.tolist()],
        "probability": Q[s, a, t],
        "reward": R[s, a],
    }


def assert_optimal(mdp, R, Q, name):
    best, truth = howard.solve(mdp, discount=0.9), optimum(R, Q, 0.9)
    number = {name(k): k for k in range(8)}
    order = [number[state] for state in mdp.states]
    assert {type(label) for label in (*mdp.states, *mdp.actions)} == {type(name(0))}
    assert_holds(best, truth[order])
    for state, action in best.policy.items():
        assert (R + 0.9 * Q @ truth)[number[state], number[action]] == pytest.approx(truth[number[state]], abs=1e-4)
    return order


@pytest.mark.parametrize("kind", NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_frames_with_labels_of_any_type(kind, seed):
    R, Q = random_arrays(seed)
    table = table_of(R, Q, NAMES[kind], np.random.default_rng(seed))
    frames = [table, pd.DataFrame(table)]
    if kind not in ("tuples", "enums"):
        frames += [pl.DataFrame(table), pl.LazyFrame(table), pd.DataFrame(table).astype({"action": "category"})]
    if kind in ("numbers", "text"):
        frames += [pd.DataFrame(table).set_index(["state", "action"]), pd.DataFrame(table).convert_dtypes()]
    for frame in frames:
        order = assert_optimal(Mdp.from_table(frame), R, Q, NAMES[kind])
        assert len(order) == len(R) and (kind != "numbers" or order == sorted(order))


@pytest.mark.parametrize("kind", NAMES)
def test_a_function_with_labels_of_any_type(kind):
    R, Q = random_arrays(7, 8, 3)
    name = NAMES[kind]
    table = {
        name(s): {name(a): [(p, name(t), R[s, a]) for t, p in enumerate(Q[s, a])] for a in (2, 0, 1)} for s in range(8)
    }
    order = assert_optimal(Mdp.explore([name(5), name(1)], table.get), R, Q, name)
    assert order == list(range(8)) if kind == "numbers" else order[:2] == [5, 1]


def test_states_of_several_columns_are_tuples():
    frame = pd.DataFrame(
        {
            "state_x": [0, 1],
            "state_y": ["a,b", "c"],
            "action": True,
            "next_x": [1, 2],
            "next_y": ["c", "d"],
            "p": 1,
            "cost": [2, 3],
        }
    )
    best = howard.solve(Mdp.from_table(frame, terminal=(2, "d")), criterion="total", start=(0, "a,b"))
    assert best.policy == {(0, "a,b"): True, (1, "c"): True, (2, "d"): None}
    assert best.start.value == pytest.approx(5) and best.mdp.has_costs


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_gaps_mark_endings_and_leave_whole_numbers_whole(kind):
    table = {
        "state": [5, 7],
        "action": [1, 1],
        "next_state": [7, None],
        "p": [1, 1],
        "reward": [1, 2],
        "done": [False, True],
        "remark": ["a", "b"],
    }
    best = howard.solve(Mdp.from_table(kind(table)), criterion="total")
    assert best.to_frame()[["state", "action"]].to_dict("list") == {"state": [5, 7], "action": [1, 1]}
    assert [type(state) for state in best.mdp.states] == [int, int]
    assert_holds(best, np.array([3, 2]))
    assert best.notes == ["columns not read: remark"] and "remark" in repr(best)


def test_objects_that_print_alike_stay_apart():
    mdp = Mdp.explore(1, lambda state: {"go": [(1, "1", 5)]} if state == 1 else {})
    assert howard.solve(mdp, criterion="reach", target="1").policy == {1: "go", "1": None}
    with pytest.raises(ModelError, match="give both one type"):
        Mdp.from_table({"state": [1, "1"], "action": ["a", "b"], "next_state": [1, 1], "p": [1, 1], "reward": [0, 0]})


def test_an_environments_start_is_its_distribution():
    P = [[[(1.0, 0, reward, True)]] for reward in (1, 10, 100)]
    mdp = Mdp.from_gymnasium(SimpleNamespace(P=P, initial_state_distrib=np.array([0.25, 0, 0.75])))
    assert howard.solve(mdp, discount=0.9).start.value == pytest.approx(75.25)


def test_the_cliff_is_thirteen_steps_long():
    best = howard.solve(Mdp.from_gymnasium(gymnasium.make("CliffWalking-v1")), criterion="total")
    assert best.start.value == pytest.approx(-13) and best.mdp.states == range(48)


@pytest.mark.parametrize("ending", ["csv", "parquet", "npz", "drn", "umb", "tra"])
def test_files_that_howard_writes_and_reads(ending, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    machine().write(f"modèle.{ending}")
    assert_holds(howard.solve(Mdp.read(tmp_path / f"modèle.{ending}"), discount=0.9), np.array([GOOD, WORN]))


def test_a_file_with_numbered_states_in_another_order_and_encoding(tmp_path):
    text = "state;action;next_state;probability;reward\n1;é;0;1;1\n0;é;0;1;2\n"
    (tmp_path / "m.csv.gz").write_bytes(gzip.compress(text.encode("cp1252")))
    best = howard.solve(Mdp.read(tmp_path / "m.csv.gz", encoding="windows-1252"), discount=0.5)
    assert_holds(best, np.array([4, 3]))
    assert best.policy == {0: "é", 1: "é"}


def test_models_in_java(tmp_path):
    assert "gambler" in howard.examples()
    (tmp_path / "One.java").write_text("""
        import dev.howard.model.*;
        public class One implements Problem<String, String> {
            public double pay = 1;
            public Mdp<String, String> mdp() { return Mdp.explore("s", (s, all) -> all.add("a").to(s, 1, pay)); }
            public Objective objective() { return Objective.discounted(0.75); }
        }""")
    assert_holds(howard.solve(Mdp.read(tmp_path / "One.java", set={"pay": 3})), np.array([12]))
    jack = howard.solve(Mdp.read("example:jacks-car-rental"))
    assert len(jack.mdp.states) == 21 * 21 and jack.status == "optimal"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Mdp.from_table(MACHINE | {"reward": [1, 2, None, 4]}), "row 3, state 'worn'.*reward"),
        (lambda: Mdp.from_table(MACHINE | {"reward": [1]}), "one length"),
        (lambda: Mdp.from_table({"state": [1]}), "no column action"),
        (lambda: Mdp.from_table("machine.csv"), "Mdp.read"),
        (
            lambda: Mdp.from_table(MACHINE | {"next_state": ["good", "--sheet", "worn", "good"]}),
            "next state '--sheet' has no",
        ),
        (lambda: Mdp.read("no such file.csv"), "no such file"),
        (lambda: Mdp.read("model.npz", encoding="latin1"), "encoding is for text files"),
        (lambda: Mdp.read("model.drn", infer_terminal=True), "no exits to infer"),
        (lambda: Mdp.read("example:gambler", normalize=True), "has no effect"),
        (lambda: Mdp.explore(0, lambda state: [(1, 0, 0)]), "state 0: its actions must come as"),
        (lambda: Mdp.explore(0, lambda state: {"a": (1, 0, 0)}), "action 'a': 1 is no outcome"),
        (lambda: Mdp.explore(0, lambda state: {"a": [(1, [0], 0)]}), "keys of a dict"),
        (lambda: Mdp.explore(0, lambda state: {"a": [(0.5, 0, 0)]}), "sum to 0.5"),
        (lambda: Mdp.explore(0, lambda state: {"a": [(1, state + 1, 0)]}, max_states=50), "raise max_states"),
        (lambda: Mdp.from_gymnasium(gymnasium.make("CartPole-v1")), "has no table P"),
    ],
)
def test_bad_models_are_refused_with_the_cause(make, message):
    with pytest.raises(ModelError, match=message):
        make()


def test_the_functions_own_exception_comes_through():
    with pytest.raises(TypeError):
        Mdp.explore(0, lambda state: {"a": [(1, state + "x", 0)]})


def staying():
    """Three states that stay, and are worth 2, 4 and 6 at a discount of one half."""
    return Mdp.from_arrays(R=np.array([[1.0], [2], [3]]), Q=np.eye(3)[:, None, :])


@pytest.mark.parametrize(
    "start",
    [2, [2], pd.Series([2]), {2: 1}, np.array([0.0, 0, 1]), np.arange(3) == 2, pd.Series([1.0, 0, 0], [2, 0, 1])],
)
def test_each_form_of_a_start_means_the_same(start):
    assert howard.solve(staying(), discount=0.5, start=start).start.value == pytest.approx(6)


@pytest.mark.parametrize("start", [[0, 0, 1], np.array([0, 0, 1]), pd.Series([0, 0, 1])])
def test_whole_probabilities_are_not_taken_for_states(start):
    with pytest.raises(ModelError, match="more than once.*array of floats"):
        howard.solve(staying(), discount=0.5, start=start)


@pytest.mark.parametrize("mask", [[False, False, True], pd.Series([False, False, True])])
def test_true_and_false_are_not_taken_for_states_0_and_1(mask):
    with pytest.raises(ModelError, match="False is no state.*NumPy array"):
        staying().with_label("last", mask)
    with pytest.raises(ModelError, match="False is no state.*NumPy array"):
        howard.solve(staying(), discount=0.5, start=mask)


def test_true_and_false_may_be_states():
    mdp = Mdp.explore([False, True], lambda on: {"stay": [(1, on, 1 + on)]})
    assert howard.solve(mdp, discount=0.5, start=[True]).start.value == pytest.approx(4)


@pytest.mark.parametrize("name", [lambda k: k, lambda k: 10**7 * k - 5, lambda k: f"s{k}"])
def test_a_table_of_many_batches_and_groups_is_read_whole(name, tmp_path):
    """Each state earns its number and stays, or quits for 1000. At a discount of one half, it is worth the greater."""
    states = [name(k) for k in range(3000)]
    frame = pl.DataFrame(
        {
            "remark": ["x"] * 6000,
            "state": states * 2,
            "action": ["stay"] * 3000 + ["quit"] * 3000,
            "next_state": states + [None] * 3000,
            "probability": [1] * 6000,
            "reward": [float(k) for k in range(3000)] + [1000.0] * 3000,
            "terminal": [None, False] * 1500 + [True] * 3000,
        }
    )
    frame.write_parquet(tmp_path / "a.parquet", row_group_size=2500)
    for mdp in Mdp.from_table(frame), Mdp.read(tmp_path / "a.parquet"):
        best = howard.solve(mdp, discount=0.5)
        by_name = dict(zip(map(str, mdp.states), best.value, strict=True))
        np.testing.assert_allclose([by_name[str(s)] for s in states], np.maximum(2 * np.arange(3000), 1000), rtol=1e-6)
