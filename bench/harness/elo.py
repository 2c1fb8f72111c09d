"""Turns game results into a score and an Elo difference with error bars."""

import math
import statistics
from collections.abc import Sequence

# The normal quantile for a 95% confidence interval.
Z_95 = statistics.NormalDist().inv_cdf(0.975)


def elo(score: float) -> float:
    """The rating difference at which `score`, from 0 to 1, is expected."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def elo_interval(samples: Sequence[Sequence[float]]) -> tuple[float, float]:
    """The 95% interval, from the points won in each independent group of games.

    The two games of an opening are one group, since a lopsided opening decides both.
    """
    means = [statistics.fmean(sample) for sample in samples]
    sizes = [len(sample) for sample in samples]
    if len(set(means)) < 2:
        return -math.inf, math.inf  # No spread has been seen yet, which does not mean none exists.
    score = statistics.fmean(means, sizes)
    margin = Z_95 * statistics.stdev(means) / math.sqrt(len(means))
    return elo(score - margin), elo(score + margin)


def describe_result(samples: Sequence[Sequence[float]]) -> str:
    """For example `200 games, +120 =40 -40, 70.0%, Elo +147 (95%: +103 to +196)`."""
    games = [points for sample in samples for points in sample]
    if not games:
        return "no games"
    score = statistics.fmean(games)
    low, high = elo_interval(samples)
    return (
        f"{len(games)} games, +{games.count(1)} ={games.count(0.5)} -{games.count(0)}, "
        f"{score:.1%}, Elo {elo(score):+.0f} (95%: {low:+.0f} to {high:+.0f})"
    )
