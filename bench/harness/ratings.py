"""Fits ratings to the results of many matches at once, by maximum likelihood."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from harness.elo import Z_95

ELO_PER_LOGIT = 400 / math.log(10)
NEWTON_STEPS = 100
MAX_STEP_LOGITS = 1.0
# By about this much, one step of a ladder is expected to differ from the next.
BEND_ELO = 30


class Result(NamedTuple):
    first: str
    second: str
    points: float
    games: float


class Rating(NamedTuple):
    elo: float
    margin: float
    """Half the 95% interval, taking the anchors as exact and every game as decisive."""


def fit(
    results: Sequence[Result], anchors: Mapping[str, float], ladder: Sequence[str] = ()
) -> dict[str, Rating]:
    """The ratings of all but the anchors. A chain of matches must link each player to one.

    The players of a `ladder` differ little from one to the next, so each informs its neighbours.
    """
    names = sorted({name for r in results for name in (r.first, r.second)}.difference(anchors))
    sides = np.array([[(r.first == n) - (r.second == n) for n in names] for r in results], float)
    known = np.array([anchors.get(r.first, 0) - anchors.get(r.second, 0) for r in results])
    # One more drawn game in each match keeps a clean sweep from being infinite.
    points = np.array([r.points + 0.5 for r in results])
    games = np.array([r.games + 1 for r in results])
    rungs = np.eye(len(names))[[names.index(name) for name in ladder]]
    bends = np.diff(rungs, 2, axis=0) * ELO_PER_LOGIT / BEND_ELO
    prior = bends.T @ bends
    logits = np.full(len(names), np.mean(list(anchors.values())) / ELO_PER_LOGIT)
    for _ in range(NEWTON_STEPS):
        expected = 1 / (1 + np.exp(-(sides @ logits + known / ELO_PER_LOGIT)))
        covariance = np.linalg.inv(sides.T * (games * expected * (1 - expected)) @ sides + prior)
        step = covariance @ (sides.T @ (points - games * expected) - prior @ logits)
        logits += step / max(1.0, np.abs(step).max() / MAX_STEP_LOGITS)
    margins = Z_95 * np.sqrt(covariance.diagonal())
    return {
        name: Rating(float(logit * ELO_PER_LOGIT), float(margin * ELO_PER_LOGIT))
        for name, logit, margin in zip(names, logits, margins, strict=True)
    }
