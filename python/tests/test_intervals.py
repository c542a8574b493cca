"""Intervals, given or from counts. HOWARD_MODELS sets the number of random models."""

import os
import pickle
from decimal import Decimal

import numpy as np
import pytest

import howard
from oracle import HAIR, Table, assert_holds, exact, robust, shares_of

MODELS = int(os.environ.get("HOWARD_MODELS", "25"))


def sample(seed, goal):
    """Up to four states and two exits. Whole rewards make ties and idle cycles. Undiscounted, they have one sign."""
    random = np.random.default_rng(seed)
    states, sign, rows = list("abcd"[: random.integers(1, 5)]), random.choice([-1, 1]), []
    sign = 1 if goal == "until" and seed % 2 == 0 else sign  # A cycle of negative costs would be refused.
    for state in states:
        for action in ["x", "y"][: random.integers(1, 3)]:
            count, width = random.integers(1, 4), random.choice([0, 3, 20, 100])
            for middle in random.multinomial(100 - count, np.ones(count) / count) + 1:
                amount = random.integers(-5, 9) if goal == "discounted" else sign * random.choice([0, 0, 0, 1, 50])
                rows.append(
                    {
                        "state": state,
                        "action": action,
                        "next_state": str(random.choice([*states, "won", "lost"])),
                        "probability_low": max(goal != "discounted", middle - width) / 100,
                        "probability_high": min(100, middle + width) / 100,
                        "reward": int(amount),
                    }
                )
    rows += [
        rows[0] | {"state": "z", "next_state": to, "probability_low": 0.25, "probability_high": 0.75}
        for to in ("won", "lost")
    ]
    return Table(rows)


@pytest.mark.parametrize("goal", ["discounted", "reach", "total", "until"])
def test_random_models_agree_with_the_oracle(goal):
    for seed in range(MODELS):
        table = sample(seed, goal)
        # A target ends the process, and so does a state to avoid, whatever actions they have.
        acting = {"reach": ["won", "lost"], "until": ["won"]}.get(goal, []) if seed % 5 < 2 else []
        idle = [table.rows[-1] | {"state": state, "probability_high": 1} for state in acting]
        mdp = howard.Mdp.from_table(Table(table.rows + idle).frame(seed), infer_terminal=True)
        mdp = pickle.loads(pickle.dumps(mdp)) if seed % 3 == 0 else mdp
        reaching = Table([row | {"reward": int(row["next_state"] == "won")} for row in table.rows])
        minimize, nature = seed % 2 == 0, ["worst", "best"][seed // 2 % 2]
        options = {
            "discounted": {"discount": [0, 0.5, 0.95, 0.99999][seed // 4 % 4]},
            "reach": {"criterion": "reach", "target": "won", "avoid": "lost"},
            "total": {"criterion": "total"},
            "until": {"criterion": "total", "target": "won"},
        }[goal] | {"minimize": minimize, "nature": nature}

        def earned(policy, table=table, reaching=reaching, options=options):
            discount = exact(options.get("discount", 1 - HAIR))
            pick = max if options["minimize"] == (options["nature"] == "worst") else min
            values = robust(reaching if goal == "reach" else table, policy, discount, pick)
            chances = robust(reaching, policy, discount, pick) | {"won": Decimal(1)}
            if goal == "until":
                return {s: values[s] if chances[s] > 1 - HAIR.sqrt() else Decimal("Infinity") for s in values}
            return chances if goal == "reach" else values

        best = howard.solve(mdp, **options)
        assert best.status == "optimal", seed
        assert_holds(best, table.optimum(earned, minimize))
        assert_holds(best, earned(shares_of(best, table)))
        assert howard.verify(best).result == "proven", seed
        assert goal != "reach" or not ((best.upper > 0) & (best.upper < 1e-100)).any()
        mixed = howard.evaluate(mdp, "uniform", **options)
        assert mixed.status == "evaluated", seed
        assert_holds(mixed, earned({state: dict.fromkeys(actions, 1) for state, actions in table.pairs.items()}))


def bet(low=0.4, high=0.7, stake=-1):
    return {
        "state": ["play"] * 3,
        "action": ["bet", "bet", "stop"],
        "next_state": ["play", "play", "out"],
        "probability_low": [low, 1 - high, 1],
        "probability_high": [high, 1 - low, 1],
        "reward": [2, stake, 1],
    }


def test_the_analyses_see_what_nature_picks():
    best = howard.solve(howard.Mdp.from_table(bet(), terminal="out"), discount=0.9, start="play")
    assert best.start.value == pytest.approx((0.4 * 2 - 0.6) / 0.1)
    assert best.pair_q == pytest.approx([2, 1], rel=1e-5)
    assert howard.simulate(best.mdp, discount=0.9, runs=5000, start="play").mean == pytest.approx(2, abs=0.2)


def test_a_certificate_for_other_intervals_is_refuted(tmp_path):
    howard.solve(howard.Mdp.from_table(bet(), terminal="out"), discount=0.9).certificate(path := tmp_path / "proof")
    for low, verdict in [(0.4, "proven"), (0.39, "refuted"), (0.41, "refuted")]:
        assert howard.verify(howard.Mdp.from_table(bet(low), terminal="out"), path).result == verdict


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (bet(0.7, 0.4), {}, "the low one first"),
        (bet(), {"criterion": "average"}, "no proof for an average"),
        (bet(), {"criterion": "total"}, "both gains and losses"),
        (bet(0, stake=1), {"criterion": "total"}, "state 'play' has an interval that begins at 0"),
        (bet(), {"discount": 0.9, "subject_to": "steps<=3"}, "limits together with intervals"),
        (bet(), {"discount": 0.9, "confidence": 0.9}, "a column count"),
        (bet() | {"probability": [0.5, 0.5, 1]}, {}, "keep the one"),
    ],
)
def test_refusals(table, options, words):
    with pytest.raises(howard.ModelError, match=words):
        howard.solve(howard.Mdp.from_table(table, terminal="out"), **options)


def test_nature_needs_intervals():
    with pytest.raises(howard.ModelError, match="no intervals"):
        howard.solve(howard.Mdp.read("example:three-state"), nature="worst")


def test_confidence_doubts_a_state_that_was_never_seen_to_be_left():
    seen = [("loyal", "wait", "loyal", 2)] * 8 + [("loyal", "sell", "gone", 6)] * 500 + [("new", "wait", "gone", 0)]
    mdp = howard.fit(
        dict(zip(["state", "action", "next_state", "reward"], zip(*seen, strict=True), strict=True)), terminal="gone"
    ).mdp
    assert howard.solve(mdp, discount=0.95).policy["loyal"] == "wait"
    safe = howard.solve(mdp, discount=0.95, confidence=0.9, start="loyal")
    # Six outcomes, three of them unseen: one that came n times out of n has at least this probability.
    least = [(0.1 / 12) ** (1 / n) for n in (8, 500)]
    assert (safe.policy["loyal"], safe.start.value) == ("sell", pytest.approx(6 * least[1]))
    waiting = howard.evaluate(mdp, {"loyal": "wait", "new": "wait"}, discount=0.95, confidence=0.9, start="loyal")
    assert waiting.start.value == pytest.approx(2 * least[0] / (1 - 0.95 * least[0]))
    assert howard.verify(safe).result == "proven"
    assert howard.solve(mdp, criterion="reach", target="gone", confidence=0.9).status == "optimal"
