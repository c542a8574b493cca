"""pymdptoolbox's forest: to wait, at the risk of a fire, or to cut."""

from mdptoolbox.example import forest

import howard

P, R = forest()
best = howard.solve(howard.Mdp.from_arrays(P=P, R=R), discount=0.9)

if __name__ == "__main__":
    print(best)
