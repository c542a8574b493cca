"""Naor's queue, in continuous time: how long a line should a shop let form?"""

import howard

ARRIVALS, SERVICE, FEE, WAITING, ROOM = 0.9, 1.0, 20, 1, 50  # Two rates, a reward, a cost in each hour, and places.

rows = []
for line in range(ROOM + 1):
    for action in ["refuse", "admit"][: 1 + (line < ROOM)]:
        admits = action == "admit"
        rows.append((line, action, line + admits, ARRIVALS, FEE * admits, -WAITING * line))
        rows.append((line, action, max(line - 1, 0), SERVICE, 0, -WAITING * line))
titles = ["state", "action", "next_state", "rate", "reward", "reward_rate"]

best = howard.solve(howard.Mdp.from_table(dict(zip(titles, zip(*rows, strict=True), strict=True))), criterion="average")
longest = min(line for line, action in best.policy.items() if action == "refuse")

if __name__ == "__main__":
    print(f"admit until {longest} are in line, and earn {best.value[0]:.4f} an hour")
