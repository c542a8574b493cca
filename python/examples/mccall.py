"""McCall's search for a job, with the numbers of QuantEcon's lecture: which offer to accept."""

import numpy as np
from scipy.stats import betabinom

import howard

BENEFIT, DISCOUNT = 25, 0.99

wages = np.linspace(10, 60, 51).tolist()
chances = betabinom(50, 200, 100).pmf(range(51))


def actions(state):
    has, wage = state
    work = [(1, ("job", wage), wage)]
    search = [(chance, ("offer", other), BENEFIT) for chance, other in zip(chances, wages, strict=True)]
    return {"accept": work, "reject": search} if has == "offer" else {"accept": work}


mdp = howard.Mdp.explore(("offer", wages[0]), actions)
best = howard.solve(mdp, discount=DISCOUNT)
# The wage for life that is worth as much as searching on.
reservation_wage = (1 - DISCOUNT) * best.q[mdp.index(("offer", wages[0])), mdp.actions.index("reject")]

if __name__ == "__main__":
    print(f"accept from a wage of {reservation_wage:.4f}")
