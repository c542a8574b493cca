"""PRISM models and their properties, against closed forms."""

import pickle

import pytest

import howard

WALK = """
mdp
const int N;
module m
  x : [0..N] init 1;
  [walk] x > 0 & x < N -> 0.5 : (x'=x+1) + 0.5 : (x'=x-1);
  [jump] x > 0 & x < N -> 0.3 : (x'=N) + 0.7 : (x'=0);
endmodule
rewards true : x; endrewards
"""


@pytest.fixture
def walk(tmp_path):
    (path := tmp_path / "walk.prism").write_text(WALK)
    return lambda **options: howard.Mdp.read(path, set={"N": 4}, **options)


@pytest.mark.parametrize(
    ("asked", "value", "holds"),
    [
        ("Pmax=? [ F x=N ]", 0.3, None),
        ("Pmax=? [ G x<N ]", 0.9, None),
        ("Rmax=? [ I=1 ]", 1.2, None),
        ("filter(max, Pmin=? [ F x=N ], x<N)", 0.3, None),
        ("P>0.2 [ F x=N ]", 0.1, False),
    ],
)
def test_a_property_is_the_start_and_survives_a_pickle(walk, asked, value, holds):
    mdp = walk(property=asked)
    for best in howard.solve(mdp), howard.solve(pickle.loads(pickle.dumps(mdp))):
        assert (best.start.value, best.holds) == (pytest.approx(value), holds)


def test_a_target_may_be_an_expression(walk):
    best = howard.solve(walk(), criterion="reach", target="x > 3")
    assert best.value[best.mdp.index(2)] == pytest.approx(8 / 15)


def test_a_property_says_the_objective(walk):
    with pytest.raises(howard.ModelError, match="the property says what to optimise"):
        howard.solve(walk(property="Pmax=? [ F x=N ]"), minimize=True)
