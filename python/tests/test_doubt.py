"""The range that counts leave, against the models that the logs were drawn from."""

import pickle

import numpy as np
import pytest

import howard

STATES, ACTIONS = 5, 2
CRITERIA = {"discounted": {"discount": 0.9}, "total": {"criterion": "total"}, "average": {"criterion": "average"}}


def trial(seed, observations, criterion):
    """The true value of the fitted policy, and its range. The models have rare outcomes, and rewards with noise."""
    random = np.random.default_rng(seed)
    Q = random.dirichlet(np.full(STATES, random.choice([0.1, 1])), (STATES, ACTIONS)) * 0.995 + 0.001
    R, ending = random.normal(size=(STATES, ACTIONS)), 0.15 * (criterion == "total")
    pair = np.r_[np.arange(R.size), random.integers(R.size, size=observations - R.size)]
    state, action = np.divmod(pair, ACTIONS)
    log = {
        "state": state,
        "action": action,
        "next_state": (Q[state, action].cumsum(axis=1)[:, :-1] < random.random((observations, 1))).sum(axis=1),
        "reward": R[state, action] + random.integers(-1, 2, observations),
        "terminal": (random.random(observations) < ending).astype(int),
    }
    best = howard.solve(howard.fit(log).mdp, start=0, **CRITERIA[criterion])
    P, r = Q[range(STATES), best.action], R[range(STATES), best.action]
    if criterion == "average":
        return (np.linalg.matrix_power(P, 1 << 16) @ r)[0], best.range
    return np.linalg.solve(np.eye(STATES) - (0.9 if criterion == "discounted" else 1 - ending) * P, r)[0], best.range


@pytest.mark.parametrize(("criterion", "trials"), [("discounted", 1000), ("total", 100), ("average", 100)])
def test_the_range_holds_the_true_value_and_narrows(criterion, trials):
    widths = []
    for observations in 100, 10_000:
        found = [trial(seed, observations, criterion) for seed in range(trials)]
        assert np.mean([span.lower <= truth <= span.upper for truth, span in found]) >= 0.9
        widths.append(np.median([span.upper - span.lower for _, span in found]))
    assert widths[0] >= 5 * widths[1]


def test_with_many_observations_it_is_the_textbooks_interval():
    table = {"state": ["s", "s"], "action": ["a", "a"], "next_state": ["won", "lost"], "probability": [0.3, 0.7]}
    mdp = howard.Mdp.from_table(table | {"count": [300_000, 700_000]}, infer_terminal=True)
    span = howard.solve(mdp, criterion="reach", target="won", start="s").range
    radius = 1.96 * np.sqrt(0.3 * 0.7 / 1e6)
    assert (0.3 - span.lower, span.upper - 0.3) == pytest.approx((radius, radius), rel=0.01)


def test_a_state_that_was_never_left_is_blamed():
    from thin_log import best

    assert best.start.value == pytest.approx(0.5 * 0.95 * 2 / 0.05)
    # Eight stays in a row have a chance of one in four where 16% leave each time.
    assert best.range.lower < 0.5 * 0.95 * 2 / (1 - 0.95 * 0.84)
    assert best.range.causes[0][:3] == ("loyal", "wait", 8)
    assert pickle.loads(pickle.dumps(best)).range == best.range


def test_a_column_count_that_means_something_else_is_left_alone():
    table = {"state": [0, 0], "action": [0, 0], "next_state": [0, 0], "probability": [0.3, 0.7], "reward": [1, 2]}
    for other in [5, 5], ["few", "many"]:
        best = howard.solve(howard.Mdp.from_table(table | {"count": other}), discount=0.5)
        assert best.range is None
        assert "count is not read" in best.notes[0]
