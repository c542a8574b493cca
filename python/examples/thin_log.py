"""A policy from a thin log: a customer who was never seen to leave need not stay for ever."""

import howard

seen = {
    ("new", "call", "loyal", 0): 30,
    ("new", "call", "gone", 0): 30,
    ("new", "wait", "gone", 1): 50,
    ("loyal", "wait", "loyal", 2): 8,
}
rows = [row for row, count in seen.items() for _ in range(count)]
log = dict(zip(["state", "action", "next_state", "reward"], zip(*rows, strict=True), strict=True))

best = howard.solve(howard.fit(log, terminal="gone").mdp, discount=0.95, start="new")

if __name__ == "__main__":
    print(best.policy["new"], best.start.value, best.range)
