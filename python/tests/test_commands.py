"""Each command's result, against the oracle or a sum by hand."""

import json
import xml.etree.ElementTree as ET

import numpy as np
import pandas as pd
import pytest

import howard
from howard import Mdp, ModelError
from models import GOOD, MACHINE, WORN, assert_holds, machine, optimum, random_arrays, value_of

RUN = {"good": "run", "worn": "run"}
# Never fixed, the machine is worth w = 4 / 0.1 when worn, and g = 10 + 0.9 (0.7 g + 0.3 w) when good.
NEVER_FIXED = np.array([20.8 / 0.37, 40])


@pytest.mark.parametrize("seed", range(10))
def test_a_mixed_policy_with_its_chain_and_visits(seed):
    R, Q = random_arrays(seed, 6, 3, removed=0)
    Q = 0.5 * Q + 0.5 / 6
    rng = np.random.default_rng(seed)
    shares, start = rng.dirichlet(np.ones(3), 6), rng.multinomial(20, np.full(6, 1 / 6)) / 20
    found = howard.evaluate(Mdp.from_arrays(R=R, Q=Q), shares, discount=0.9, start=start)
    truth, chain = value_of(shares, R, Q, 0.9), np.einsum("sa,sat->st", shares, Q)
    assert_holds(found, truth)
    assert found.status == "evaluated" and (found.action == -1).all()
    assert found.policy[2] == pytest.approx(dict(enumerate(shares[2])))
    assert found.start.value == pytest.approx(start @ truth, abs=1e-5)
    np.testing.assert_allclose(found.chain().toarray(), chain)
    np.testing.assert_allclose(found.long_run(), np.linalg.matrix_power(chain, 200)[0])
    np.testing.assert_allclose(found.visits(), start @ np.linalg.inv(np.eye(6) - 0.9 * chain))
    np.testing.assert_allclose(found.visits(start=4), np.linalg.inv(np.eye(6) - 0.9 * chain)[4])


def test_a_policy_in_every_form(tmp_path):
    mdp = machine()
    pd.DataFrame({"state": RUN.keys(), "action": RUN.values()}).to_csv(tmp_path / "policy.csv", index=False)
    earlier = howard.evaluate(mdp, RUN, discount=0.5)
    forms = [
        RUN,
        pd.Series(RUN)[::-1],
        lambda _: "run",
        [0, 0],
        np.eye(2)[[0, 0]],
        "always:run",
        tmp_path / "policy.csv",
        earlier,
    ]
    for policy in forms:
        assert_holds(howard.evaluate(mdp, policy, discount=0.9), NEVER_FIXED)
    assert howard.evaluate(mdp, "uniform", discount=0.9).policy == {"good": "run", "worn": {"run": 0.5, "fix": 0.5}}


def test_improving_and_iterating_by_hand():
    step = howard.improve(machine(), RUN, discount=0.9)
    assert (step.changed, step.policy["worn"], step.ties.tolist()) == (1, "fix", [True, False, True])
    assert_holds(step.before, NEVER_FIXED)
    assert_holds(step, np.array([GOOD, WORN]))
    assert step.before.q[1, 1] == pytest.approx(0.9 * NEVER_FIXED[0] - 6)

    iteration = howard.iterate(machine(), policy=RUN, discount=0.9)
    iteration.sweep()
    assert iteration.value.tolist() == [10, 4]
    iteration.evaluate()
    assert iteration.improve() == 1
    iteration.evaluate()
    assert iteration.improve() == 0 and iteration.solution().status == "optimal"


def test_comparing_explaining_and_sweeping(tmp_path):
    mdp = machine()
    found = howard.compare(mdp, RUN, discount=0.9, start="worn", report=tmp_path / "page.html")
    np.testing.assert_allclose(found.loss, [GOOD, WORN] - NEVER_FIXED, rtol=1e-4)
    assert found.mean_loss.lower <= WORN - 40 + 1e-12 and WORN - 40 - 1e-12 <= found.mean_loss.upper
    assert found.to_frame("best_single_changes")[["state", "to"]].values.tolist() == [["worn", "fix"]]
    assert "fix" in (tmp_path / "page.html").read_text()

    regret = found.optimum.explain().to_frame().set_index(["state", "action"]).regret
    assert regret["worn", "run"] == pytest.approx(WORN - 4 - 0.9 * WORN, rel=1e-4)

    swept = howard.sweep(mdp, [0.5, 0.9])
    assert swept.tables["policy_changes"] == {
        "after": [0.5],
        "at": [0.9],
        "state": ["worn"],
        "from": ["run"],
        "to": ["fix"],
    }
    assert_holds(swept.solutions[1], np.array([GOOD, WORN]))
    prices = howard.sweep(lambda price: mdp.with_rewards([10, 4, -price]), [6, 60], discount=0.9)
    assert_holds(prices.solutions[1], NEVER_FIXED)


def test_a_simulation_and_the_model_that_is_fitted_to_it():
    mdp = machine()
    runs = howard.simulate(mdp, "uniform", discount=0.9, runs=2000, keep=200, seed=1, start="good")
    # At random when worn: w = -1 + 0.45 (w + g), and g = 10 + 0.9 (0.7 g + 0.3 w).
    truth = np.linalg.solve([[0.37, -0.27], [-0.45, 0.55]], [10, -1])[0]
    assert runs.runs == 2000 and abs(runs.mean - truth) < 4 * runs.deviation / np.sqrt(2000)
    assert runs.interval[0] < runs.mean < runs.interval[1]

    log = runs.to_frame("trajectories")
    fitted = howard.fit(log[["state", "action", "next_state", "reward"]])
    assert fitted.pairs["count"].sum() == len(log)
    wear = howard.solve(fitted.mdp, discount=0.9).chain()[fitted.mdp.index("good"), fitted.mdp.index("worn")]
    assert wear == pytest.approx((log[log.state == "good"].next_state == "worn").mean())


def test_the_other_criteria():
    R, Q = random_arrays(4, 5, 2, removed=0)
    value, plan = np.arange(5.0), []
    for _ in range(4):
        value, plan = (R + Q @ value).max(1), [(R + Q @ value).argmax(1), *plan]
    best = howard.solve(Mdp.from_arrays(R=R, Q=Q), horizon=4, final_values=range(5))
    assert_holds(best, value)
    np.testing.assert_array_equal(best.plan(), plan)

    # Of 13 steps, 10 are good and 3 are repairs; and the bias of a repair is that of good, less 6 and the gain.
    average = howard.solve(machine(), criterion="average")
    assert_holds(average, np.full(2, 82 / 13))
    assert average.bias[0] - average.bias[1] == pytest.approx(6 + 82 / 13)

    walk = Mdp.explore(3, lambda at: {"step": [(0.5, at - 1, 0), (0.5, at + 1, 0)]} if 0 < at < 10 else None)
    assert_holds(howard.solve(walk, criterion="reach", target=10), np.arange(11) / 10)
    timed = walk.with_label("walls", [0, 10]).with_rewards("steps")
    assert howard.solve(timed, criterion="total", target="walls").start.value == pytest.approx(21)
    assert walk.check().terminal == [0, 10]


def test_a_proof_holds_for_its_own_model_alone(tmp_path):
    best = howard.solve(machine(), discount=0.9)
    best.certificate(tmp_path / "proof")
    assert howard.verify(best) and howard.verify(machine(), tmp_path / "proof")
    assert howard.verify(machine().with_rewards([10, 9, -6]), tmp_path / "proof").result == "refuted"


def test_files_and_checkpoints(tmp_path):
    best = howard.solve(machine(), discount=0.9, checkpoint=tmp_path / "state")
    best.save(tmp_path / "best.json")
    best.report(tmp_path / "best.html")
    assert json.loads((tmp_path / "best.json").read_text())["states"][1]["value"] == pytest.approx(WORN)
    assert "worn" in (tmp_path / "best.html").read_text()
    with pytest.raises(ModelError, match="another"):
        howard.solve(machine(), discount=0.8, checkpoint=tmp_path / "state")


def test_a_notebook_gets_a_plot_in_which_labels_stay_text():
    names = {"good": "<script>", "worn": "a&b"}
    table = MACHINE | {column: [names[state] for state in MACHINE[column]] for column in ("state", "next_state")}
    page = ET.fromstring(howard.solve(Mdp.from_table(table), discount=0.9)._repr_html_().replace("<br>", " "))
    assert not list(page.iter("script")) and [cell.text for cell in page.iter("td")][::5] == ["<script>", "a&b"]
    assert [dots.get("d").count("M") for dots in page.iter("{http://www.w3.org/2000/svg}path")] == [2, 2]


def test_bounds_are_shown_rounded_outwards():
    shown = repr(howard.solve(Mdp.from_arrays(R=[[1]], Q=[[[1]]]), discount=0.7, tolerance=1e-12))
    assert shown.split()[-3:] == ["3.33333333", "3.33333333", "3.33333334"]


@pytest.mark.parametrize("limit", [{"max_rounds": 2}, {"time_limit": 0}])
def test_a_run_cut_short_warns_and_has_true_bounds(limit):
    R, Q = random_arrays(0, 30, 3)
    with pytest.warns(howard.StoppedEarly) as warned:
        early = howard.solve(Mdp.from_arrays(R=R, Q=Q), discount=0.99, method="value", **limit)
    truth = optimum(R, Q, 0.99)
    assert early.status.endswith("_limit") and warned[0].filename == __file__
    assert (early.lower <= truth).all() and (truth <= early.upper).all()


def test_a_long_solve_of_a_small_model_is_finished():
    swing = Mdp.from_arrays(R=[[1], [0]], Q=[[[0, 1]], [[1, 0]]])
    assert_holds(howard.solve(swing, horizon=400_001), np.array([200_001, 200_000]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "say what to optimise: discount=G"),
        ({"discount": 1.5}, "from 0 to 1"),
        ({"discount": float("nan")}, "from 0 to 1"),
        ({"discount": "much"}, "not 'much'"),
        ({"horizon": 2.5}, "horizon must be a whole number"),
        ({"criterion": "best"}, "criterion is one of discounted, total"),
        ({"discount": 0.9, "sweeps": 3}, "goes with the method"),
        ({"discount": 0.9, "minimize": "yes"}, "True or False"),
        ({"discount": 0.9, "start": "new"}, "no label or state 'new'"),
        ({"discount": 0.9, "start": {"good": 0.5}}, "sum to 1"),
        ({"discount": 0.9, "values": [1]}, "one number for each"),
        ({"discount": 0.9, "policy": [0, 5]}, "state 'worn' the action number 5"),
        ({"discount": 0.9, "policy": {"good": "fix", "worn": "fix"}}, "state 'good' has no action 'fix'"),
        ({"discount": 0.9, "policy": {"good": "run"}}, "no action for state 'worn'"),
        ({"discount": 0.9, "checkpoint_every": 5}, "goes with checkpoint"),
    ],
)
def test_bad_keywords_are_refused_with_the_cause(options, message):
    with pytest.raises(ModelError, match=message):
        howard.solve(machine(), **options)


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="no keyword 'beta'"):
        howard.solve(machine(), beta=0.9)
