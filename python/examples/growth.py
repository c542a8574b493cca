"""The growth model of QuantEcon's lecture on discrete dynamic programming: how much of a stock to store."""

import numpy as np

import howard

MOST_OUTPUT, MOST_STORED, DISCOUNT = 10, 5, 0.9

stock = np.arange(MOST_OUTPUT + MOST_STORED + 1)
stored = np.arange(MOST_STORED + 1)
eaten = stock[:, None] - stored
R = np.where(eaten >= 0, np.sqrt(eaten.clip(0)), -np.inf)
# The next stock is what was stored, and an output that is uniform from 0 to its most.
output = stock - stored[:, None]
Q = np.broadcast_to(((output >= 0) & (output <= MOST_OUTPUT)) / (MOST_OUTPUT + 1), (*R.shape, stock.size))

best = howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), discount=DISCOUNT)

if __name__ == "__main__":
    print(best)
    print("the mean stock in the long run:", best.long_run() @ stock)
