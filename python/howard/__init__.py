"""Solves finite Markov decision processes by policy iteration, with proven bounds.

    mdp = howard.Mdp.from_arrays(R=R, Q=Q)
    best = howard.solve(mdp, discount=0.95)
    best.action, best.value, best.lower, best.upper

All solving, checking and reading is done by howard's Java, which starts with the first call.
"""

from howard._analyses import (
    Comparison,
    Example,
    Fit,
    Frontier,
    Simulation,
    Sweep,
    Verdict,
    compare,
    examples,
    fit,
    frontier,
    simulate,
    sweep,
    verify,
)
from howard._errors import ModelError, StoppedEarly
from howard._findings import Findings
from howard._keywords import Options
from howard._mdp import Mdp, Pairs, Structure
from howard._solution import Cause, Constraint, Estimate, Improvement, Range, Round, Solution
from howard._solving import Iteration, evaluate, improve, iterate, solve

__all__ = [
    "Cause",
    "Comparison",
    "Constraint",
    "Estimate",
    "Example",
    "Findings",
    "Fit",
    "Frontier",
    "Improvement",
    "Iteration",
    "Mdp",
    "ModelError",
    "Options",
    "Pairs",
    "Range",
    "Round",
    "Simulation",
    "Solution",
    "StoppedEarly",
    "Structure",
    "Sweep",
    "Verdict",
    "compare",
    "evaluate",
    "examples",
    "fit",
    "frontier",
    "improve",
    "iterate",
    "simulate",
    "solve",
    "sweep",
    "verify",
]

# Pickles and tracebacks name them by where users find them, so the modules below may change.
for _name in __all__:
    globals()[_name].__module__ = __name__
