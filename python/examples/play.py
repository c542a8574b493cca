"""FrozenLake and Taxi, solved and then played in Gymnasium."""

import gymnasium
import numpy as np

import howard

DISCOUNT = 0.99


def solve_and_play(name, episodes=2000):
    """The return that howard predicts, and that of each episode."""
    # P says nothing of Gymnasium's limit on steps, so that is lifted.
    env = gymnasium.make(name, max_episode_steps=-1)
    best = howard.solve(howard.Mdp.from_gymnasium(env), discount=DISCOUNT)
    returns = np.zeros(episodes)
    for episode in range(episodes):
        state, _ = env.reset(seed=episode)
        weight, done = 1.0, False
        while not done:
            state, reward, done, _, _ = env.step(best.action[state])
            returns[episode] += weight * reward
            weight *= DISCOUNT
    return best.start.value, returns


if __name__ == "__main__":
    for name in ("FrozenLake8x8-v1", "Taxi-v4"):
        predicted, returns = solve_and_play(name)
        print(f"{name}: predicted {predicted:.3f}, earned {returns.mean():.3f}")
