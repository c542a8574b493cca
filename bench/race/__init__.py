"""Races howard against other solvers, and against its own other settings, at the same verified accuracy."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "target" / "bench"
TOLERANCE = 1e-6
