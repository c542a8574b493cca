"""Values of tiny models with time, steps or intervals: every policy is tried, in decimals of 100 digits."""

import itertools
from collections import defaultdict
from decimal import Decimal, getcontext

import pandas as pd

getcontext().prec = 100

HAIR = Decimal("1e-35")
"""A sum is the limit of discounted ones, and an average that of such a sum times the leak. This leak stands for 0."""


def exact(number):
    return Decimal(str(number))


def linear(states, equations):
    """Solves v(s) = r + sum of weight * v(next), given (r, [(weight, next)]) by state. Any other state is worth 0."""
    places = {state: place for place, state in enumerate(states)}
    rows = [[Decimal(state == other) for other in states] + [Decimal(0)] for state in states]
    for state, (reward, terms) in equations.items():
        rows[places[state]][-1] += reward
        for weight, later in terms:
            if later is not None:
                rows[places[state]][places[later]] -= weight
    for place, pivot in enumerate(rows):
        pivot[:] = [cell / pivot[place] for cell in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [cell - row[place] * other for cell, other in zip(row, pivot, strict=True)]
    return {state: row[-1] for state, row in zip(states, rows, strict=True)}


class Table:
    """Rows as dicts. A row with `terminal` leads nowhere."""

    def __init__(self, rows):
        self.rows = rows
        self.states = sorted({row[key] for row in rows for key in ("state", "next_state")})
        self.pairs = defaultdict(dict)
        for row in rows:
            self.pairs[row["state"]].setdefault(row["action"], []).append(row)

    def frame(self, seed):
        return pd.DataFrame(self.rows).sample(frac=1, random_state=seed)

    def policies(self):
        for actions in itertools.product(*self.pairs.values()):
            yield {state: {action: 1} for state, action in zip(self.pairs, actions, strict=True)}

    def optimum(self, evaluate, minimize):
        found = list(map(evaluate, self.policies()))
        return {state: (min if minimize else max)(values[state] for values in found) for state in self.states}

    def value(self, policy, equation):
        """`equation` gives (r, [(weight, next)]) for the rows of a pair."""
        equations = {}
        for state, shares in policy.items():
            total = sum(map(exact, shares.values()))
            mixed = [(exact(share) / total, *equation(self.pairs[state][a])) for a, share in shares.items()]
            terms = [(share * weight, later) for share, _, own in mixed for weight, later in own]
            equations[state] = sum(share * reward for share, reward, _ in mixed), terms
        return linear(self.states, equations)


def goes_to(row):
    return None if row.get("terminal") else row["next_state"]


def timed(force):
    """The equation of a pair with durations, rates or discounts, where a time t has the weight exp(-force * t)."""

    def equation(rows):
        if "rate" in rows[0]:
            if not any(row["rate"] for row in rows):  # As the manual has it: the action is chosen again and again.
                rows = [rows[0] | {"rate": 1, "next_state": rows[0]["state"], "reward": 0, "terminal": False}]
            total = force + sum(exact(row["rate"]) for row in rows)
            lumps = sum(exact(row["rate"]) * exact(row["reward"]) for row in rows)
            return (exact(rows[0]["reward_rate"]) + lumps) / total, [
                (exact(r["rate"]) / total, goes_to(r)) for r in rows
            ]
        weights = [
            exact(row["discount"]) if "discount" in row else (-force * exact(row["duration"])).exp() for row in rows
        ]
        chances = [exact(row["probability"]) for row in rows]
        reward = sum(chance * exact(row["reward"]) for chance, row in zip(chances, rows, strict=True))
        return reward, [(p * weight, goes_to(row)) for p, weight, row in zip(chances, weights, rows, strict=True)]

    return equation


def vertices(rows):
    """The corners of a pair's probabilities: fill the intervals in each order."""
    for order in itertools.permutations(range(len(rows))):
        chances = [exact(row.get("probability_low", row.get("probability"))) for row in rows]
        for place in order:
            high = exact(rows[place].get("probability_high", rows[place].get("probability")))
            chances[place] += min(high - chances[place], 1 - sum(chances))
        yield chances


def corner(rows, values, discount, pick):
    """The corner that nature picks against some values, as (q, r, [(weight, next)])."""
    found = []
    for chances in vertices(rows):
        reward = sum(chance * exact(row["reward"]) for chance, row in zip(chances, rows, strict=True))
        terms = [(chance * discount, goes_to(row)) for chance, row in zip(chances, rows, strict=True)]
        found.append((reward + sum(weight * values.get(later, 0) for weight, later in terms), reward, terms))
    return pick(found, key=lambda each: each[0])


def robust(table, policy, discount, pick):
    """Nature's own policy iteration."""
    values = {}
    for _ in range(100):
        old, values = values, table.value(policy, lambda rows, old=values: corner(rows, old, discount, pick)[1:])
        if old and all(abs(values[state] - old[state]) < Decimal("1e-25") for state in values):
            return values
    raise AssertionError("the oracle does not converge")


def assert_holds(solution, truth):
    for state, value in truth.items():
        place = solution.mdp.index(state)
        value = value * Decimal("Infinity") if abs(value) > 10**25 else value
        slack = Decimal("1e-20")
        assert Decimal(solution.lower[place]) - slack <= value <= Decimal(solution.upper[place]) + slack, (state, value)


def shares_of(solution, table):
    taken = {state: solution.policy[state] for state in table.pairs}
    return {state: action if isinstance(action, dict) else {action: 1} for state, action in taken.items()}
