"""Arrays in every form give the oracle's answer."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

import howard
from howard import Mdp, ModelError
from models import assert_holds, optimum, random_arrays

FLOATS = ["f2", "f4", "f8", ">f4", ">f8", np.longdouble, object]
WHOLE = ["i1", "u1", "i2", ">i4", "u4", "i8", "u8", "f8"]
SPARSE = [
    getattr(sparse, f"{form}_{kind}")
    for form in ("csr", "csc", "coo", "lil", "dok", "bsr", "dia")
    for kind in ("array", "matrix")
]


def disguised(array, types, rng):
    """The same numbers in another type and layout."""
    array = np.asarray(array).astype(types[rng.integers(len(types))])
    match rng.integers(5):
        case 0:
            return np.asfortranarray(array)
        case 1:
            return np.repeat(array, 2, axis=-1)[..., ::2]
        case 2:
            return array[::-1].copy()[::-1]
        case 3:
            return array.tolist()
    return array


def any_sparse(matrix, rng):
    return SPARSE[rng.integers(len(SPARSE))](matrix.astype(rng.choice(["f4", "f8"])))


@pytest.mark.parametrize("seed", range(60))
def test_every_form_of_one_model(seed):
    R, Q = random_arrays(seed)
    rng = np.random.default_rng(seed)
    P = Q.transpose(1, 0, 2)
    s, a = np.unravel_index(rng.permutation(R.size), R.shape)
    by_outcome = np.broadcast_to(R.T[:, :, None], P.shape)
    finite = np.where(np.isinf(R), -1e4, R)

    def pairs(matrix):
        return Mdp.from_pairs(
            disguised(s, WHOLE, rng), disguised(a, WHOLE, rng), disguised(R[s, a], FLOATS, rng), matrix
        )

    models = [
        Mdp.from_arrays(R=disguised(R, FLOATS, rng), Q=disguised(Q, FLOATS, rng)),
        Mdp.from_arrays(R=disguised(R, FLOATS, rng), P=disguised(P, FLOATS, rng)),
        Mdp.from_arrays(R=R, P=[any_sparse(matrix, rng) for matrix in P]),
        Mdp.from_arrays(R=R, Q=sparse.coo_array(Q)),
        Mdp.from_arrays(R=R, P=sparse.coo_array(P)),
        Mdp.from_arrays(R=by_outcome, P=P),
        Mdp.from_arrays(R=by_outcome, P=[any_sparse(matrix, rng) for matrix in P]),
        Mdp.from_arrays(R=[any_sparse(finite[:, [k]] * (P[k] > 0), rng) for k in range(len(P))], P=P),
        pairs(disguised(Q[s, a], FLOATS, rng)),
        pairs(any_sparse(Q[s, a], rng)),
    ]
    truth = optimum(R, Q, 0.9)
    for mdp in models:
        best = howard.solve(mdp, discount=0.9)
        assert_holds(best, truth)
        np.testing.assert_allclose((R + 0.9 * Q @ truth)[np.arange(len(R)), best.action], truth, rtol=1e-5, atol=1e-5)


def test_a_large_sparse_model_with_repeated_and_unsorted_entries():
    R, Q = random_arrays(1, 300, 40)
    s, a = np.nonzero(np.isfinite(R))
    rows = sparse.csr_array(Q[s, a])
    halves = sparse.csr_array((np.repeat(rows.data / 2, 2), np.repeat(rows.indices, 2), 2 * rows.indptr), rows.shape)
    assert_holds(howard.solve(Mdp.from_pairs(s, a, R[s, a], halves), discount=0.9), optimum(R, Q, 0.9))


def test_a_model_keeps_none_of_its_arrays_and_changes_none():
    R, Q = random_arrays(2)
    truth, before = optimum(R, Q, 0.9), Q.copy()
    mdp = Mdp.from_arrays(R=R, Q=Q)
    np.testing.assert_array_equal(Q, before)
    R[:], Q[:] = 0, 0
    assert_holds(howard.solve(mdp, discount=0.9), truth)


def test_costs_are_minimised():
    R, Q = random_arrays(3, 5, 3)
    best = howard.solve(Mdp.from_arrays(R=-R, Q=Q, minimize=True), discount=0.9)
    assert_holds(best, -optimum(R, Q, 0.9))
    np.testing.assert_array_equal(best.q == np.inf, np.isinf(R))


@pytest.mark.parametrize("discount", [0.5, np.float32(0.5), np.array(0.5), Decimal("0.5"), Fraction(1, 2)])
def test_a_discount_of_any_type(discount):
    assert_holds(howard.solve(Mdp.from_arrays(R=[[3]], Q=[[[1]]]), discount=discount), np.array([6]))


@pytest.mark.parametrize("seed", range(20))
def test_other_rewards_in_every_form(seed):
    R, Q = random_arrays(seed, 6, 3, removed=0.2 * (seed % 2))
    rng = np.random.default_rng(seed)
    other = np.where(np.isinf(R), -np.inf, random_arrays(seed + 100, 6, 3, removed=0.3 * (seed % 3))[0])
    s, a = np.unravel_index(rng.permutation(R.size), R.shape)
    dense, paired = Mdp.from_arrays(R=R, Q=Q), Mdp.from_pairs(s, a, R[s, a], sparse.csr_array(Q[s, a]))
    first = howard.solve(dense, discount=0.9)
    for mdp in dense, paired:
        for rewards in other, other[mdp.pairs[:2]], lambda state, action: other[state, action]:
            assert_holds(
                howard.solve(mdp.with_rewards(rewards), discount=0.9, warm_start=first), optimum(other, Q, 0.9)
            )
    assert_holds(howard.solve(paired.with_rewards(other[s, a]), discount=0.9), optimum(other, Q, 0.9))
    by_state = np.where(np.isinf(R), R, other[:, :1])
    assert_holds(howard.solve(dense.with_rewards(other[:, 0]), discount=0.9), optimum(by_state, Q, 0.9))
    assert_holds(howard.solve(dense, discount=0.9), optimum(R, Q, 0.9))


def test_what_goes_by_pair_keeps_the_order_that_was_given():
    R, Q = random_arrays(5, 5, 3)
    s, a = np.unravel_index(np.random.default_rng(0).permutation(R.size), R.shape)
    mdp, kept = Mdp.from_pairs(s, a, R[s, a], Q[s, a]), np.isfinite(R[s, a])
    np.testing.assert_array_equal(mdp.pairs, (s[kept], a[kept], R[s, a][kept]))
    q = R + 0.9 * Q @ optimum(R, Q, 0.9)
    best = howard.solve(mdp, discount=0.9, tolerance=1e-10)
    np.testing.assert_allclose(best.pair_q, q[s, a][kept])
    np.testing.assert_allclose(best.q, q)


STAY = [[[1.0, 0]], [[0, 1.0]]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (
            lambda: Mdp.from_arrays(R=[[1], [1]], Q=[[[0.5, 0.4]], [[0, 1]]]),
            "state '0', action '0'.* 0.9.*normalize=True",
        ),
        (lambda: Mdp.from_arrays(R=[[1], [np.nan]], Q=STAY), "state '1', action '0': the reward is NaN"),
        (lambda: Mdp.from_arrays(R=[1, 2, 3], Q=STAY), r"R has the shape \[3\]"),
        (lambda: Mdp.from_arrays(R=[[1j], [1]], Q=STAY), "R must be an array of real numbers"),
        (lambda: Mdp.from_arrays(R=[[1], [1, 2]], Q=STAY), "rows of one length"),
        (lambda: Mdp.from_arrays(R=np.ma.array([1, 2], mask=[0, 1]), Q=STAY), "masked"),
        (lambda: Mdp.from_arrays(R=[1, 2]), "either Q"),
        (lambda: Mdp.from_arrays(R=[1, 2], P=[]), "P has the shape"),
        (lambda: Mdp.from_arrays(R=[1, 2], P=[sparse.eye(2), sparse.eye(3)]), "all of one size"),
        (lambda: Mdp.from_pairs([0, 1], [0], [1, 1], sparse.eye(2)), "a_indices"),
        (lambda: Mdp.from_pairs([0, -1], [0, 0], [1, 1], sparse.eye(2)), "pair 1: s_indices"),
        (lambda: Mdp.from_pairs([0, 0.5], [0, 0], [1, 1], sparse.eye(2)), "pair 1: s_indices"),
        (lambda: Mdp.from_pairs([0, 2], [0, 0], [1, 1], sparse.eye(2)), "has no column"),
        (
            lambda: Mdp.from_pairs([0, 0], [0, 1], [1, 1], sparse.eye(2)),
            "no actions.*terminal='1' or infer_terminal=True",
        ),
        (lambda: Mdp.from_pairs([], [], [], sparse.csr_array((0, 0))), "no states"),
        (lambda: Mdp.from_arrays(R=[1, 2], Q=STAY).with_rewards([1, 2, 3]), "must be"),
        (lambda: Mdp.from_arrays(R=[1, 2], Q=STAY).with_rewards([1, -np.inf]), "state '1' has no action left"),
        (
            lambda: Mdp.from_arrays(R=[[1, -np.inf]], Q=[[[1], [1]]]).with_rewards([[1, 2]]),
            "has no action '1' to earn 2",
        ),
    ],
)
def test_bad_arrays_are_refused_with_the_cause(make, message):
    with pytest.raises(ModelError, match=message):
        make()


def test_all_faults_are_listed():
    with pytest.raises(ValueError, match="the first of 2 faults") as refused:
        Mdp.from_arrays(R=[np.nan, np.nan], Q=STAY)
    assert len(refused.value.faults) == 2
