"""Models and solutions survive pickling with all that they know."""

import copy
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import howard
from howard import Mdp, ModelError
from models import GOOD, WORN, assert_holds, machine, optimum, random_arrays


def again(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("seed", range(10))
def test_a_solution_answers_as_before(seed):
    R, Q = random_arrays(seed)
    best = howard.solve(Mdp.from_arrays(R=R, Q=Q), discount=0.9, start=1)
    for twin in again(best), copy.deepcopy(best):
        for name in "value", "lower", "upper", "action", "start", "rounds", "status":
            np.testing.assert_array_equal(getattr(twin, name), getattr(best, name))
        np.testing.assert_allclose(twin.q, R + 0.9 * Q @ optimum(R, Q, 0.9), rtol=1e-5, atol=1e-5)
        np.testing.assert_allclose(twin.visits(), best.visits())
        assert howard.verify(twin)
        assert_holds(howard.solve(twin.mdp, discount=0.8, warm_start=again(best)), optimum(R, Q, 0.8))


@pytest.mark.parametrize("name", sorted(howard.examples()))
def test_an_example_keeps_its_objective_and_parts(name, tmp_path):
    mdp = Mdp.read(f"example:{name}")
    one, other = howard.solve(mdp), howard.solve(again(mdp))
    assert (one.lower <= other.upper).all() and (other.lower <= one.upper).all()
    assert repr(one).splitlines()[:3] == repr(other).splitlines()[:3] and one.mdp.check() == other.mdp.check()
    one.save(tmp_path / "one.csv")
    other.save(tmp_path / "other.csv")
    assert len({(tmp_path / f"{name}.csv").read_text().splitlines()[0] for name in ("one", "other")}) == 1


def test_an_environment_keeps_its_endings_start_and_rewards_by_outcome():
    mdp = Mdp.from_gymnasium(gymnasium.make("FrozenLake-v1"))
    one, other = (howard.simulate(model, discount=0.99, runs=50, keep=50) for model in (mdp, again(mdp)))
    assert one.to_frame("trajectories").equals(other.to_frame("trajectories"))
    assert set(one.tables["trajectories"]["reward"]) == {0, 1}
    assert again(one).mean == one.mean


def test_an_improvement_and_an_error_keep_their_parts():
    step = again(howard.improve(machine(), "always:run", discount=0.9))
    assert (step.changed, step.before.policy["worn"]) == (1, "run")
    assert again(ModelError("first", ["first", "second"])).faults == ["first", "second"]


def test_a_copy_of_a_run_cut_short_is_not_written_as_another(tmp_path):
    with pytest.warns(howard.StoppedEarly):
        early = howard.solve(machine(), discount=0.9, method="value", max_rounds=1)
    with pytest.raises(ModelError, match="stopped early"):
        again(early).save(tmp_path / "early.csv")


def test_a_pickle_of_format_1_opens():
    best = pickle.loads(Path(__file__).with_name("machine-1.pickle").read_bytes())
    assert best.policy == {"good": "run", "worn": "fix"} and best.q[1, 1] == pytest.approx(WORN)
    assert_holds(howard.solve(best.mdp, discount=0.9), np.array([GOOD, WORN]))
