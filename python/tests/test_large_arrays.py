"""Arrays that are large enough to be built on several threads."""

import numpy as np
import pytest
from scipy import sparse

import howard
from howard import Mdp, ModelError
from models import assert_holds, optimum

STATES, ACTIONS = 300, 8


def arrays(seed, repeats):
    rng = np.random.default_rng(seed)
    weights = rng.random((STATES * ACTIONS, STATES)) * (rng.random((STATES * ACTIONS, STATES)) < 0.4)
    weights = weights[rng.integers(50, size=len(weights))] if repeats else weights
    Q = (weights / weights.sum(1, keepdims=True)).reshape(STATES, ACTIONS, STATES)
    return rng.normal(size=(STATES, ACTIONS)), Q


def pairs(R, Q):
    return *np.divmod(np.arange(R.size), ACTIONS), R.ravel(), sparse.csr_array(Q.reshape(-1, STATES))


def shuffled(R, Q):
    order = np.random.default_rng(1).permutation(R.size)
    return Mdp.from_pairs(*(array[order] for array in pairs(R, Q)))


def untidy(R, Q):
    """Each row backwards, with its zeros, and with wide indices."""
    columns = np.tile(np.arange(STATES)[::-1], R.size)
    rows = sparse.csr_array((Q[:, :, ::-1].ravel(), columns, np.arange(R.size + 1) * STATES))
    return Mdp.from_pairs(*pairs(R, Q)[:3], rows)


FORMS = {
    "sparse": lambda R, Q: Mdp.from_pairs(*pairs(R, Q)),
    "dense pairs": lambda R, Q: Mdp.from_pairs(*pairs(R, Q)[:3], Q.reshape(-1, STATES)),
    "Q": lambda R, Q: Mdp.from_arrays(R=R, Q=Q),
    "P": lambda R, Q: Mdp.from_arrays(R=R, P=Q.transpose(1, 0, 2)),
    "shuffled": shuffled,
    "untidy": untidy,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("removes", [False, True])
def test_each_form_gives_the_optimum(form, repeats, removes):
    R, Q = arrays(0, repeats)
    if removes:
        R[::7, 1:3] = -np.inf
    assert_holds(howard.solve(FORMS[form](R, Q), discount=0.9), optimum(R, Q, 0.9))


@pytest.mark.parametrize("form", ["sparse", "dense pairs", "Q", "P"])
def test_the_first_fault_is_told_first_and_all_are_counted(form):
    R, Q = arrays(1, False)
    Q[20, 1] /= 2
    Q[290, 7] /= 4
    with pytest.raises(ModelError, match="state '20', action '1'.*sum to 0.5.*first of 2 faults"):
        FORMS[form](R, Q)


def test_a_sum_far_from_the_start_is_scaled_with_a_note():
    R, Q = arrays(2, True)
    counts = Q.copy()
    counts[299, 0] *= 3
    mdp = Mdp.from_pairs(*pairs(R, counts), normalize=True)
    assert "1 choice" in mdp.notes[0]
    assert_holds(howard.solve(mdp, discount=0.9), optimum(R, Q, 0.9))


@pytest.mark.parametrize("place", [1, STATES * ACTIONS // 2, STATES * ACTIONS - 1])
@pytest.mark.parametrize("start", [-5, 10**9])
def test_a_bad_start_of_a_row_is_named(place, start):
    *columns, rows = pairs(*arrays(3, False))
    rows.indptr[place] = start
    with pytest.raises(ModelError, match=rf"indptr\[{place}\] is out of order"):
        Mdp.from_pairs(*columns, rows)
