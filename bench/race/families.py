"""The families of models. `scale` multiplies the number of transitions, roughly, and `rng` draws the parameters."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy import sparse, stats
from scipy.sparse.csgraph import minimum_spanning_tree

from race.pairs import Array, Model, pack


def all_pairs(states: int, actions: int) -> tuple[Array, Array]:
    return np.divmod(np.arange(states * actions), actions)


def capped_poisson(mean: float, cap: int) -> Array:
    """The law of min(Poisson(mean), cap)."""
    return np.append(stats.poisson.pmf(np.arange(cap), mean), stats.poisson.sf(cap - 1, mean))


def garnet(scale: float, rng: Generator) -> Model:
    """Random successors: no structure, mixes at once, bound by memory traffic."""
    states = int(200_000 * scale)
    s, a = all_pairs(states, 5)
    weight = rng.random((s.size, 20))
    successor = rng.integers(states, size=weight.shape)
    return pack(s, a, rng.normal(size=s.size), successor, weight / weight.sum(1)[:, None], 0.95)


def maze(scale: float, rng: Generator) -> Model:
    """A slippery grid with walls and one goal: values must travel a long way."""
    side = int(400 * scale**0.5)
    wall = rng.random(side * side) < 0.2
    exit_row, exit_column = rng.integers(side // 8, side // 4, size=2)
    wall.reshape(side, side)[exit_row] = False
    s, a = all_pairs(side * side, 4)
    heading = (a[:, None] + [0, 1, 3]) % 4
    row = np.clip(s[:, None] // side + np.array([-1, 0, 1, 0])[heading], 0, side - 1)
    column = np.clip(s[:, None] % side + np.array([0, 1, 0, -1])[heading], 0, side - 1)
    successor = row * side + column
    goal = s == exit_row * side + exit_column
    successor = np.where(wall[successor] | goal[:, None], s[:, None], successor)
    return pack(s, a, np.where(goal, 0, -1), successor, np.array([0.8, 0.1, 0.1]), 0.999)


def queue(scale: float, rng: Generator) -> Model:
    """Two queues in tandem, each served at one of three rates: slow mixing."""
    side = int(300 * scale**0.5)
    s, a = all_pairs(side * side, 9)
    first, second = np.divmod(s, side)
    rates = np.array([0.15, 0.25, 0.35])
    arrive = np.full(s.size, rng.uniform(0.24, 0.26))
    serve1, serve2 = rates[a // 3], rates[a % 3]
    successor = np.stack(
        [
            np.where(first < side - 1, s + side, s),
            np.where((first > 0) & (second < side - 1), s - side + 1, s),
            np.where(second > 0, s - 1, s),
            s,
        ],
        axis=1,
    )
    probability = np.stack([arrive, serve1, serve2, 1 - arrive - serve1 - serve2], axis=1)
    cost = 0.01 * first + 0.015 * second + 20 * (serve1**2 + serve2**2)
    return pack(s, a, -cost, successor, probability, 0.999)


def inventory(scale: float, rng: Generator) -> Model:
    """Lost sales with a lead time of three periods."""
    orders = int(16 * scale ** (1 / 5))
    shelf = 4 * orders
    s, a = all_pairs(shelf * orders**2, orders)
    stock, due_next, due_later = np.unravel_index(s, (shelf, orders, orders))
    demand = np.arange(3 * orders // 2 + 1)
    probability = capped_poisson(orders * rng.uniform(0.48, 0.52), demand[-1])
    left = np.maximum(stock[:, None] - demand, 0)
    lost = np.maximum(demand - stock[:, None], 0)
    on_shelf = np.minimum(left + due_next[:, None], shelf - 1)
    successor = (on_shelf * orders + due_later[:, None]) * orders + a[:, None]
    cost = (left + 19 * lost) @ probability + 10 * (a > 0)
    return pack(s, a, -cost, successor, probability, 0.995)


def car_rental(scale: float, rng: Generator) -> Model:
    """Jack's car rental with larger lots: dense rows, many of them equal."""
    lot = int(32 * scale ** (1 / 4))

    def one_day(requests: float, returns: float) -> tuple[Array, Array]:
        law, rented = np.zeros((lot + 1, lot + 1)), np.zeros(lot + 1)
        for cars in range(lot + 1):
            for out, p in enumerate(capped_poisson(requests, cars)):
                rented[cars] += p * out
                law[cars, cars - out :] += p * capped_poisson(returns, lot - cars + out)
        return law, rented

    busy = lot / 20 * rng.uniform(0.95, 1.05)
    (law1, rented1), (law2, rented2) = one_day(3 * busy, 3 * busy), one_day(4 * busy, 2 * busy)
    s, a = all_pairs((lot + 1) ** 2, 17)
    first, second = np.divmod(s, lot + 1)
    allowed = (a - 8 <= first) & (8 - a <= second)
    s, a, moved = s[allowed], a[allowed], a[allowed] - 8
    first, second = np.minimum(first[allowed] - moved, lot), np.minimum(second[allowed] + moved, lot)
    probability = (law1[first][:, :, None] * law2[second][:, None, :]).reshape(s.size, -1)
    successor = np.tile(np.arange((lot + 1) ** 2), (s.size, 1))
    reward = 10 * (rented1[first] + rented2[second]) - 2 * abs(moved)
    return pack(s, a, reward, successor, probability, 0.99)


def savings(scale: float, rng: Generator) -> Model:
    """A household picks next year's assets under income risk: hundreds of actions a state."""
    points, incomes = int(700 * scale**0.5), 7
    assets = np.linspace(0, 40, points)
    level = np.linspace(-0.9, 0.9, incomes)
    law = stats.norm.pdf(level - rng.uniform(0.88, 0.92) * level[:, None], scale=0.25)
    law /= law.sum(1)[:, None]
    s, a = all_pairs(points * incomes, points)
    consumed = 1.03 * assets[s // incomes] + np.exp(level[s % incomes]) - assets[a]
    s, a, consumed = s[consumed > 0], a[consumed > 0], consumed[consumed > 0]
    successor = a[:, None] * incomes + np.arange(incomes)
    return pack(s, a, np.log(consumed), successor, law[s % incomes], 0.96)


def maintenance(scale: float, rng: Generator) -> Model:
    """Four parts wear out; any subset may be replaced for one shared set-up cost."""
    ages, parts = int(16 * scale ** (1 / 4)), 4
    s, a = all_pairs(ages**parts, 2**parts)
    subsets = (np.arange(2**parts)[:, None] >> np.arange(parts)) & 1
    age = np.stack(np.unravel_index(s, (ages,) * parts), axis=1) * (1 - subsets[a])
    wear = rng.uniform(0.1, 0.3, parts)
    probability = np.where(subsets, wear, 1 - wear).prod(1)
    successor = sum(np.minimum(age[:, [k]] + subsets[:, k], ages - 1) * ages ** (parts - 1 - k) for k in range(parts))
    cost = 30 * (a > 0) + 10 * subsets[a].sum(1) + 8 * ((age / ages) ** 3).sum(1)
    return pack(s, a, -cost, np.asarray(successor), probability, 0.9999)


def pendulum(scale: float, rng: Generator) -> Model:
    """Swing-up control on an interpolated grid: nearly deterministic, nearly periodic."""
    side = int(300 * scale**0.5) | 1
    s, a = all_pairs(side * side, 11)
    angle, speed = s // side * 2 * np.pi / side, (s % side) * 16 / (side - 1) - 8
    torque = (a - 5) * 0.5
    next_speed = np.clip(speed + 0.02 * (torque - rng.uniform(9, 10) * np.sin(angle)), -8, 8)
    x, dx = np.divmod((angle + 0.02 * next_speed) * side / (2 * np.pi), 1)
    y, dy = np.divmod((next_speed + 8) * (side - 1) / 16, 1)
    corners = [(i, j) for i in (0, 1) for j in (0, 1)]
    successor = np.stack([(x + i) % side * side + np.minimum(y + j, side - 1) for i, j in corners], axis=1)
    probability = np.stack([(dx if i else 1 - dx) * (dy if j else 1 - dy) for i, j in corners], axis=1)
    cost = 0.02 * (2 * (angle - np.pi) ** 2 + 0.1 * speed**2 + 0.1 * torque**2)
    return pack(s, a, -cost, successor.astype(int), probability, 0.999)


def epidemic(scale: float, rng: Generator) -> Model:
    """Distancing against a disease whose immunity wanes: waves that spiral in on an endemic level."""
    people, levels = int(400 * scale**0.5), 5
    count = np.arange(people + 1)
    susceptible, infected = np.nonzero(count[:, None] + count <= people)
    number = np.zeros((people + 1, people + 1), int)
    number[susceptible, infected] = np.arange(susceptible.size)
    s, a = all_pairs(susceptible.size, levels)
    well, ill = susceptible[s, None], infected[s, None]
    immune, distancing = people - well - ill, a / levels
    caught, cured, waned = np.indices((3, 3, 2)).reshape(3, -1)
    contact = rng.uniform(2.8, 3.2) * (1 - distancing[:, None])
    probability = (
        stats.binom.pmf(caught, 2, contact * well * (ill + 1) / (people + 1) ** 2)
        * stats.binom.pmf(cured, 2, 0.8 * ill / people)
        * stats.binom.pmf(waned, 1, 0.2 * immune / people)
    )
    caught, cured, waned = np.minimum(caught, well), np.minimum(cured, ill), np.minimum(waned, immune)
    successor = number[well - caught + waned, ill + caught - cured]
    share = infected[s] / people
    cost = 10 * share + 100 * np.maximum(share - 0.1, 0) + 4 * distancing**2
    return pack(s, a, -cost, successor, probability, 0.999)


def perishable(scale: float, rng: Generator) -> Model:
    """Stock that keeps for four days and is sold oldest first."""
    orders, days = int(14 * scale ** (1 / 6)), 4
    s, a = all_pairs(orders**days, orders)
    demand = np.arange(3 * orders // 2 + 1)
    probability = capped_poisson(orders * rng.uniform(0.48, 0.52), demand[-1])
    unmet, left = np.tile(demand, (s.size, 1)), []
    for stock in np.unravel_index(s, (orders,) * days):
        left.append(np.maximum(stock[:, None] - unmet, 0))
        unmet = np.maximum(unmet - stock[:, None], 0)
    spoiled, *kept = left
    successor = np.ravel_multi_index((*kept, a[:, None]), (orders,) * days)
    cost = (7 * spoiled + 12 * unmet + 0.2 * sum(kept)) @ probability + 3 * a
    return pack(s, a, -cost, np.asarray(successor), probability, 0.99)


def replacement(scale: float, rng: Generator) -> Model:
    """A machine ages by the hour and is kept, serviced or replaced: one long, nearly periodic cycle."""
    ages, conditions = int(20_000 * scale), 10
    s, a = all_pairs(ages * conditions, 3)
    age, condition = np.divmod(s, conditions)
    serviced, replaced = a == 1, a == 2
    age, condition = np.where(replaced, 0, age), np.where(replaced, 0, np.maximum(condition - 3 * serviced, 0))
    older = np.minimum(age + 1, ages - 1) * conditions
    wear = np.full(s.size, rng.uniform(18, 22) / ages)
    fail = (age / ages) ** 2 * (1 + condition) / ages
    successor = np.stack([older + condition, older + np.minimum(condition + 1, conditions - 1), 0 * s], axis=1)
    probability = np.stack([1 - wear - fail, wear, fail], axis=1)
    cost = 4 * age / ages + 0.1 * condition + ages * (0.02 * serviced + 0.4 * replaced + fail)
    return pack(s, a, -cost, successor, probability, 0.9999)


def labyrinth(scale: float, rng: Generator) -> Model:
    """A deterministic maze with uneven costs: shortest paths of a thousand steps."""
    side = int(600 * scale**0.5)
    cell = np.arange(side * side).reshape(side, side)
    one = np.concatenate([cell[:-1].ravel(), cell[:, :-1].ravel()])
    other = np.concatenate([cell[1:].ravel(), cell[:, 1:].ravel()])
    walls = sparse.csr_array((rng.uniform(1, 2, one.size), (one, other)), (cell.size, cell.size))
    # A spanning tree joins all cells, and a few more doors give it loops.
    doors = minimum_spanning_tree(walls) + walls * (walls > 1.9)
    s, door = (doors + doors.T).tocsr().nonzero()
    goal = s == rng.integers(cell.size)
    a = np.arange(s.size) - np.searchsorted(s, s)
    reward = np.where(goal, 1, -rng.lognormal(size=s.size))
    return pack(s, a, reward, np.where(goal, s, door)[:, None], np.ones(1), 0.9999)


Family = Callable[[float, Generator], Model]
STANDARD: list[Family] = [garnet, maze, queue, inventory, car_rental, savings, maintenance, pendulum]
ADDED: list[Family] = [epidemic, perishable, replacement, labyrinth]
