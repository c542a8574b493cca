"""Durations, rates, discounts by outcome and steps. HOWARD_MODELS sets the number of random models."""

import os
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import howard
from oracle import HAIR, Table, assert_holds, corner, exact, shares_of, timed

MODELS = int(os.environ.get("HOWARD_MODELS", "25"))


def sample(seed, form):
    """Up to four states, with repeated next states, endings, numbers for names, and times far apart."""
    random = np.random.default_rng(seed)
    states = list(range(random.integers(1, 5))) if seed % 2 else list("abcd"[: random.integers(1, 5)])
    spread, rows = random.choice([0, 1, 3]), []
    for state in states:
        for action in ["x", "y", "z"][: random.integers(1, 4)]:
            count, flow = random.integers(1, 4), int(random.integers(-3, 9))
            for hundredths in random.multinomial(100 - count, np.ones(count) / count) + 1:
                time = float(f"{random.integers(1, 30)}e{random.integers(-spread, spread + 1) - 1}")
                more = {
                    "duration": {"probability": hundredths / 100, "duration": time},
                    "rate": {"rate": time if random.random() < 0.9 else 0, "reward_rate": flow},
                    "discount": {"probability": hundredths / 100, "discount": random.choice([0, 0.5, 0.9, 0.999999])},
                }[form]
                to, reward = states[random.integers(len(states))], int(random.integers(-5, 10))
                ends = random.random() < 0.05
                rows.append(
                    {"state": state, "action": action, "next_state": to, "reward": reward, "terminal": ends} | more
                )
    return Table(rows)


def goals(seed, form):
    """Keywords, the force of interest, and what the discounted sum is multiplied by."""
    if form == "discount":
        return [({}, 0, 1)]
    discount = [1e-9, 0.5, 0.95, 0.99999][seed % 4]
    return [({"discount": discount}, -exact(discount).ln(), 1), ({"criterion": "average"}, HAIR, HAIR)]


@pytest.mark.parametrize("form", ["duration", "rate", "discount"])
def test_random_models_agree_with_the_oracle(form):
    for seed in range(MODELS):
        table = sample(seed, form)
        mdp = howard.Mdp.from_table(table.frame(seed))
        mdp = pickle.loads(pickle.dumps(mdp)) if seed % 3 == 0 else mdp
        for options, force, factor in goals(seed, form):
            minimize = seed % 5 == 0

            def earned(policy, table=table, force=force, factor=factor):
                return {state: factor * value for state, value in table.value(policy, timed(force)).items()}

            best = howard.solve(mdp, minimize=minimize, **options)
            assert best.status == "optimal", seed
            assert_holds(best, table.optimum(earned, minimize))
            assert_holds(best, earned(shares_of(best, table)))
            # The manual's exception: rewards may cancel on a cycle, but not as doubles once they are divided by time.
            cancels = options.get("criterion") == "average" and 0 in best.value
            assert howard.verify(best).result in ["proven"] + ["cannot_tell"] * cancels, seed
            uniform = {state: dict.fromkeys(actions, 1) for state, actions in table.pairs.items()}
            assert_holds(howard.evaluate(mdp, "uniform", **options), earned(uniform))


def repair(**more):
    """Up for 9 hours on average, then down for 1 if fixed at once, or for 4."""
    return {
        "state": ["up", "down", "down"],
        "action": ["run", "rush", "wait"],
        "next_state": ["down", "up", "up"],
        **more,
    }


SEMI = repair(probability=[1, 1, 1], duration=[9, 1, 4], reward=[90, -20, -4], spend=[0, 20, 4])
CONTINUOUS = repair(rate=[1 / 9, 1, 0.25], reward_rate=[10, -20, -1], spend_rate=[0, 20, 1])


@pytest.mark.parametrize("table", [SEMI, CONTINUOUS])
def test_the_long_run_and_the_action_values_are_in_time(table):
    best = howard.solve(howard.Mdp.from_table(table), criterion="average")
    assert best.value == pytest.approx([7, 7])
    assert best.long_run() == pytest.approx([0.9, 0.1])
    # h(up) = 90 - 7 * 9 + h(down), and the mean of h over time is 0.
    assert best.bias == pytest.approx([2.7, -24.3])
    assert best.pair_q == pytest.approx(
        [2.7, -24.3, -4 - 7 * 4 + 2.7], abs=9 * 7e-6
    )  # The gain's tolerance, for 9 hours.
    assert howard.evaluate(best.mdp, "uniform", discount=0.9).long_run() == pytest.approx(np.array([9, 2.5]) / 11.5)


@pytest.mark.parametrize("table", [SEMI, CONTINUOUS])
def test_a_limit_is_for_each_unit_of_time(table):
    name = "spend" if "spend" in table else "spend_rate"
    best = howard.solve(howard.Mdp.from_table(table), criterion="average", subject_to=f"{name}<=1")
    # By how often each pair is taken in an hour.
    program = linprog([-90, 20, 4], [[0, 20, 4]], [1], [[1, -1, -1], [9, 1, 4]], [0, 1])
    assert best.start.value == pytest.approx(-program.fun)
    assert best.policy["down"]["rush"] == pytest.approx(program.x[1] / program.x[0], rel=1e-5)
    assert howard.verify(best).result == "proven"


def test_discounted_limits_visits_and_soft_choices():
    mdp, weight = howard.Mdp.from_table(SEMI), 0.9 ** np.array([9, 1, 4])
    best = howard.solve(mdp, discount=0.9, start="up", subject_to="spend<=5")
    balance = [[1, -weight[1], -weight[2]], [-weight[0], 1, 1]]
    program = linprog([-90, 20, 4], [[0, 20, 4]], [5], balance, [1, 0])
    assert best.start.value == pytest.approx(-program.fun)
    assert best.visits() == pytest.approx([program.x[0], program.x[1:].sum()])
    soft = howard.solve(mdp, discount=0.9, temperature=5)
    up, down = soft.value
    assert up == pytest.approx(90 + weight[0] * down)
    assert down == pytest.approx(5 * np.logaddexp((-20 + weight[1] * up) / 5, (-4 + weight[2] * up) / 5))
    assert {howard.verify(best).result, howard.verify(soft).result} == {"proven"}


@pytest.mark.parametrize("form", ["duration", "rate", "discount"])
def test_simulations_meet_the_computed_values(form):
    table = {"duration": SEMI, "rate": CONTINUOUS | {"reward": [3, 0, 1]}}.get(form)
    mdp = howard.Mdp.from_table(table or repair(probability=[1, 1, 1], discount=[0.9, 0.8, 0.1], reward=[9, -2, 4]))
    for options in [{"discount": 0.9}, {"criterion": "average", "steps": 2000}] if table else [{}]:
        runs = howard.simulate(mdp, policy="uniform", runs=2000, seed=1, start="up", **options)
        low, high = runs.interval
        assert low - (high - low) / 2 <= runs.solution.start.value <= high + (high - low) / 2
        assert high - low < 0.1 * abs(runs.mean)


def test_a_trajectory_has_its_times():
    runs = howard.simulate(howard.Mdp.from_table(SEMI), discount=0.9, runs=1, keep=1, start="up")
    assert list(runs.tables["trajectories"]["time"][:3]) in ([0, 9, 10], [0, 9, 13])


def in_steps(seed, intervals):
    """The state "late" has rows from step 1 on, and the state "a" has the same at all steps."""
    random = np.random.default_rng(seed)

    def rows(state, step):
        for action in ["x", "y"][: random.integers(1, 3)]:
            for to, chance in zip(random.choice(["a", "b", "late"], 2), [0.25, 0.75], strict=True):
                odds = {"probability_low": chance - 0.25, "probability_high": chance + 0.125}
                row = {"state": state, "action": action, "next_state": str(to), "reward": int(random.integers(-5, 9))}
                yield row | {"step": step} | (odds if intervals else {"probability": chance})

    steps = range(random.integers(2, 5))
    return [*rows("a", None), *(row for t in steps for s in ["b", "late"][: t + 1] for row in rows(s, t))], len(steps)


@pytest.mark.parametrize("intervals", [False, True])
def test_steps_agree_with_backward_induction(intervals):
    for seed in range(MODELS):
        rows, steps = in_steps(seed, intervals)
        mdp = pickle.loads(pickle.dumps(howard.Mdp.from_table(pd.DataFrame(rows))))
        horizon = steps - seed % 2
        final = {"a": 1, "b": 2, "late": 30}
        options = {"discount": 0.75, "final_values": final} | ({"horizon": horizon} if seed % 2 else {})
        found = howard.solve(mdp, **options), howard.evaluate(mdp, "uniform", **options)
        for solution, choose in zip(found, [max, lambda q: sum(q) / len(q)], strict=True):
            values = {state: Decimal(value) for state, value in final.items()}
            for step in reversed(range(horizon)):
                pairs = Table([row for row in rows if row["step"] in (step, None)]).pairs
                q = {s: [corner(own, values, Decimal("0.75"), min)[0] for own in pairs[s].values()] for s in pairs}
                values = {state: choose(q[state]) for state in q}
            assert_holds(solution, values)
        assert (found[0].status, howard.verify(found[0]).result) == ("optimal", "proven")
        if not intervals and seed < 6:
            runs = howard.simulate(mdp, policy="uniform" if seed % 3 else None, runs=4000, start="b", **options)
            assert runs.mean == pytest.approx(runs.solution.start.value, abs=0.6)


@pytest.mark.parametrize("table", [SEMI, CONTINUOUS, pd.DataFrame(in_steps(0, True)[0])])
@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_a_written_table_gives_the_same_answer(table, ending, tmp_path):
    mdp = howard.Mdp.from_table(table)
    mdp.write(path := tmp_path / f"model.{ending}")
    first, again = (howard.solve(each, discount=0.9) for each in (mdp, howard.Mdp.read(path)))
    assert dict(zip(again.mdp.states, again.value, strict=True)) == pytest.approx(
        dict(zip(mdp.states, first.value, strict=True))
    )
    with pytest.raises(howard.ModelError, match="only a table"):
        mdp.write(tmp_path / "model.npz")


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (SEMI, {"horizon": 3}, "a horizon counts steps"),
        (SEMI | {"duration": [9, 0, 4]}, {"criterion": "average"}, "state 'down', action 'rush' takes no time"),
        (SEMI | {"duration": [9, -1, 4]}, {}, "row 2, state 'down', action 'rush': the duration is -1"),
        (SEMI | {"discount": [1, 1, 1]}, {}, "durations and discounts"),
        (SEMI | {"reward_rate": [1, 1, 1]}, {}, "a reward rate goes with a column rate"),
        (CONTINUOUS | {"action": ["run", "fix", "fix"]}, {}, "give each state and action only one"),
        (CONTINUOUS | {"cost": [1, 1, 1]}, {}, "rewards and another costs"),
        (repair(probability=[1, 1, 1], reward=[1, 1, 1], discount=[0.5] * 3), {"discount": 0.9}, "its own discount"),
        (repair(probability=[1, 1, 1], reward=[1, 1, 1], step=[1, 2, 2]), {}, "no rows for step 0"),
        (repair(probability=[1, 1, 1], reward=[1, 1, 1], step=[0, 1, 0]), {}, "'up' has no rows for step 1"),
        (repair(probability=[1, 1, 1], reward=[1, 1, 1], step=[0, 1, 1]), {"horizon": 3}, "ends after its 2 steps"),
    ],
)
def test_refusals(table, options, words):
    with pytest.raises(howard.ModelError, match=words):
        howard.solve(howard.Mdp.from_table(table), **options)


def test_a_second_table_adds_its_rewards(tmp_path):
    pd.DataFrame(SEMI).assign(reward=[80, -20, 0]).to_csv(tmp_path / "model.csv", index=False)
    (tmp_path / "more.csv").write_text("state,action,reward\nup,run,10\ndown,rush,0\ndown,wait,-4\n")
    mdp = howard.Mdp.read(tmp_path / "model.csv", rewards=tmp_path / "more.csv")
    assert howard.solve(mdp, criterion="average").value == pytest.approx([7, 7])
