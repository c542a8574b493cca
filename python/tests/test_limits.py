"""Limits and frontiers, against SciPy's linear programs."""

import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import howard

CRITERIA = {"discounted": {"discount": 0.95}, "total": {"criterion": "total"}, "average": {"criterion": "average"}}


def sample(seed, criterion, states=12, actions=3):
    """A shuffled table, its matrices, and its three columns of rewards by pair. Whole rewards make ties."""
    random = np.random.default_rng(seed)
    going = random.dirichlet(np.full(states, 0.3), states * actions) * 0.98 + 0.02 / states
    going *= random.uniform(0.7, 0.97, (states * actions, 1)) if criterion == "total" else 1
    amounts = random.integers(0, 3, (4, states * actions)) if seed % 3 == 0 else random.normal(1, 1, (4, len(going)))
    rows = [
        (pair // actions, pair % actions, to, chance, False, *amounts[:, pair])
        for (pair, to), chance in np.ndenumerate(going)
    ]
    if criterion == "total":
        rows += [(k // actions, k % actions, 0, 1 - row.sum(), True, *amounts[:, k]) for k, row in enumerate(going)]
    titles = ["state", "action", "next_state", "probability", "terminal", "qaly", "spend", "beds", "staff"]
    return pd.DataFrame(rows, columns=titles).sample(frac=1, random_state=seed), going, amounts


def program(going, goal, criterion, rows=None, bounds=None):
    states = going.shape[1]
    leaving = np.kron(np.eye(states), np.ones(len(going) // states))
    balance, source = leaving - (0.95 if criterion == "discounted" else 1) * going.T, np.eye(states)[0]
    if criterion == "average":
        balance, source = np.vstack([balance[1:], np.ones(len(going))]), np.eye(states)[-1]
    return linprog(goal, rows, bounds, balance, source, options={"primal_feasibility_tolerance": 1e-10})


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(18))
def test_the_optimum_is_that_of_the_linear_program(seed, criterion):
    frame, going, amounts = sample(seed, criterion)
    count, sign = 1 + seed // 6, (-1) ** seed
    signs = np.array([1, -1, 1][:count])
    rows = signs[:, None] * amounts[1 : 1 + count]
    least = np.array([program(going, row, criterion).fun for row in rows])
    free = rows @ program(going, -sign * amounts[0], criterion).x
    bounds = least + (free - least) * np.random.default_rng(seed).uniform(0.2, 1.1, count)
    names = ["spend<=", "beds>=", "staff<="]
    limits = [f"{name}{bound}" for name, bound in zip(names, signs * bounds, strict=False)]
    mdp = howard.Mdp.from_table(frame, rewards="qaly", minimize=sign < 0)
    expected = program(going, -sign * amounts[0], criterion, rows, bounds)
    if expected.status == 2:
        with pytest.raises(howard.ModelError, match="can be reached"):
            howard.solve(mdp, start=0, subject_to=limits, **CRITERIA[criterion])
        return
    best = howard.solve(mdp, start=0, subject_to=limits, **CRITERIA[criterion])
    assert best.start.lower - 1e-8 <= -sign * expected.fun <= best.start.upper + 1e-8
    assert (best.action < 0).sum() <= count
    assert all(signs * [each.value for each in best.constraints] <= bounds + 1e-8)
    if seed % 3:
        assert [each.price for each in best.constraints] == pytest.approx(-expected.ineqlin.marginals, abs=1e-3)
    assert howard.verify(best)


def test_named_rewards_survive_changes_and_pickles():
    frame, _, amounts = sample(1, "discounted")
    mdp = howard.Mdp.from_table(frame, rewards="qaly").with_named_rewards("calls", np.arange(36.0).reshape(12, 3))
    assert mdp.notes == ["columns kept as named rewards, and not optimised: spend, beds, staff"]
    copy = pickle.loads(pickle.dumps(mdp.with_label("first", [0])))
    for name, expected in ("beds", amounts[2]), ("calls", np.arange(36)):
        state, action, reward = copy.with_rewards(name).pairs
        assert reward == pytest.approx(expected[3 * state + action])
    measured = howard.evaluate(copy, "uniform", discount=0.5, subject_to="steps<=1")
    assert measured.constraints[0].value == pytest.approx(2)
    assert np.isnan(measured.constraints[0].price)


def test_a_frontier_has_the_prices_of_its_limits(tmp_path):
    frame, going, amounts = sample(2, "discounted")
    mdp = howard.Mdp.from_table(frame.rename(columns={"spend": "<spend>"}), rewards="qaly")
    found = howard.frontier(mdp, "<spend>", discount=0.95, start=0, plot=tmp_path / "plot.svg")
    points = found.tables["points"]
    for k in range(1, len(found.solutions)):
        expected = program(going, -amounts[0], "discounted", amounts[1:2], [points["against"][k - 1 : k + 1].mean()])
        assert points["value"][k - 1 : k + 1].mean() == pytest.approx(-expected.fun, abs=1e-4)
        assert points["ratio"][k] == pytest.approx(-1 / expected.ineqlin.marginals[0], rel=1e-2)
    picture = ElementTree.parse(tmp_path / "plot.svg")
    assert len(picture.findall("{*}circle")) == len(found.solutions) > 5
    assert "<spend>" in [text.text for text in picture.findall("{*}text")]


def test_the_command_line_solves_and_verifies(tmp_path):
    frame, going, amounts = sample(4, "discounted")
    frame.to_csv(tmp_path / "care.csv", index=False)

    def run(command):
        words = [sys.executable, "-c", "import howard_runtime; howard_runtime.main()", *command.split()]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)

    solve = "solve care.csv --rewards qaly --discount 0.95 --start 0 --format json"
    answer = json.loads(run(f"{solve} --subject-to spend<=12 --certificate proof --report page.html").stdout)
    assert answer["start"]["value"] == pytest.approx(-program(going, -amounts[0], "discounted", amounts[1:2], [12]).fun)
    assert answer["constraints"][0]["value"] == pytest.approx(12)
    assert "more room is worth" in (tmp_path / "page.html").read_text()
    assert run("verify care.csv proof --rewards qaly").returncode == 0
    assert run("verify care.csv proof --rewards beds").returncode == 2
    assert "columns not read: spend" in run(f"{solve} --subject-to spent<=12").stderr
    frontier = run("frontier care.csv --rewards qaly --against spend --discount 0.95 --points 4 --format json")
    assert len(json.loads(frontier.stdout)["points"]) == 4
    assert "raise --points" in frontier.stderr


def test_treatment_under_a_budget_has_its_closed_form():
    from treatment import best, efficient

    # Treating with the probability p, a patient is well for 1 / (1 - 0.97 (0.8 + 0.15 p)) discounted years, and each
    # costs 2000 p. So a budget of 10,000 allows p = 5 (1 - 0.97 * 0.8) / (1 + 5 * 0.97 * 0.15).
    share = 1.12 / 1.7275
    price = 0.6 * 0.97 * 0.15 / 2000 / (1 - 0.97 * 0.8)
    assert best.policy["well"]["treat"] == pytest.approx(share)
    assert best.start.value == pytest.approx(0.4 / 0.03 + 0.6 / (1 - 0.97 * (0.8 + 0.15 * share)))
    assert best.constraints[0].price == pytest.approx(price)
    assert efficient.tables["points"]["ratio"][1] == pytest.approx(1 / price)


def test_a_frontier_has_a_report(tmp_path):
    mdp = howard.Mdp.from_arrays(R=[[1, 3]], Q=[[[1], [1]]]).with_named_rewards("<spend>", [[0, 100]])
    howard.frontier(mdp, "<spend>", discount=0.5, report=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    # Each sum is twice a step's, so 200 more buys 4 more.
    assert "above 50, take point 2 (value 6, &lt;spend&gt; 200)." in page
    assert "<spend>" not in page
    with pytest.raises(howard.ModelError, match="the same file"):
        howard.frontier(mdp, "<spend>", discount=0.5, report=tmp_path / "both", plot=tmp_path / "both")


def test_an_amount_in_a_terminal_state_is_not_dropped(tmp_path):
    path = tmp_path / "care.csv"
    path.write_text("state,action,next_state,probability,reward,spend\nill,wait,dead,1,1,2\ndead,,,,,5000\n")
    with pytest.raises(howard.ModelError, match="spend, since line 3 gives a terminal state some"):
        howard.Mdp.read(path, named_rewards="spend")
    with pytest.raises(howard.ModelError, match="no rewards named 'spend'"):
        howard.Mdp.from_table(pd.read_csv(path)).with_rewards("spend")


def test_a_reward_structure_of_a_model_checker_can_be_limited(tmp_path):
    header = "@type: MDP\n@parameters\n\n@reward_models\ngain time\n@nr_states\n1\n@nr_choices\n2\n@model\n"
    state = "state 0 [0, 0] init\n\taction a [1, 0]\n\t\t0 : 1\n\taction b [3, 1]\n\t\t0 : 1\n"
    (tmp_path / "model.drn").write_text(header + state)
    mdp = howard.Mdp.read(tmp_path / "model.drn", rewards="gain", named_rewards="time")
    assert howard.solve(mdp, discount=0.9, subject_to="time<=4").start.value == pytest.approx(6 * 1 + 4 * 3)
