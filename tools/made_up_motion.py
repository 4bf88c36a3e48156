"""Wrist motion with a known truth, which stands in for people and trackers that were not recorded."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy  # type: ignore
from predictor_model import Array, Run

HERTZ = 120


class Motion(NamedTuple):
    family: str
    take: str
    runs: list[Run]
    noise: float = 0  # metres, added to the samples and not to the truth


def reaches(eased: bool, seed: int) -> Run:
    """Straight moves between rests: of least jerk, or at one speed as scripts make them."""
    random = np.random.default_rng(seed)
    times = np.arange(0, 10, 1 / HERTZ)
    points = np.zeros((len(times), 3))
    start = 0.3
    while start < times[-1]:
        seconds = random.uniform(0.25, 0.9)
        share = np.clip((times - start) / seconds, 0, 1)
        if eased:
            share = share**3 * (10 - 15 * share + 6 * share**2)
        points += share[:, None] * random.normal(0, 0.15, 3) * random.uniform(0.2, 1.3)
        start += seconds + random.uniform(0.1, 0.3)
    return Run(times, points)


def sway(seed: int) -> Run:
    """A sum of waves, quicker for higher seeds."""
    random = np.random.default_rng(seed)
    times = np.arange(0, 8, 1 / HERTZ)
    hertz = random.uniform(0.3, 1.5 + seed / 2, (5, 3))
    waves = np.sin(
        2 * np.pi * hertz * times[:, None, None] + random.uniform(0, 2 * np.pi, hertz.shape)
    )
    return Run(times, (waves * 0.06 / np.maximum(hertz, 0.7) ** 1.5).sum(axis=1))


def swing(speed: float, seed: int) -> Run:
    """An arc whose speed rises and falls like a bell. An arm may brake faster than it speeds up."""
    random = np.random.default_rng(seed)
    times = np.arange(0, 1, 1 / HERTZ)
    from_peak = times - random.uniform(0.55, 0.6)
    rising = random.uniform(0.055, 0.12)
    widths = from_peak / np.where(from_peak < 0, rising, rising * random.uniform(0.6, 1.1))
    bells = (
        np.exp(-(widths**2) / 2),
        np.maximum(1 - widths**2 / 5, 0) ** 2,
        1 / np.cosh(widths / 1.2) ** 2,
        np.maximum(1 - widths**2 / 4, 0) ** 2,
    )
    radius = random.uniform(0.45, 0.8) * (1, 1, 1, 1, 5)[seed % 5]
    angle = np.cumsum(speed * bells[seed % 4]) / HERTZ / radius
    return Run(times, radius * np.stack([np.cos(angle), np.sin(angle), 0 * angle], axis=1))


def blows(seed: int) -> Run:
    """Quick strokes and slower returns, whose acceleration starts and ends all at once."""
    random = np.random.default_rng(seed)
    times = np.arange(0, 6, 1 / HERTZ)
    along = np.zeros_like(times)
    start = 0.3
    while start < times[-1] - 1:
        metres = random.uniform(0.2, 0.6)
        for way, seconds in ((1, random.uniform(0.15, 0.3)), (-1, random.uniform(0.3, 0.5))):
            share = np.clip((times - start) / seconds, 0, 1)
            along += way * metres * share**2 * (3 - 2 * share)
            start += seconds + random.uniform(0, 0.15)
    return Run(times, along[:, None] * np.array([0.0, 1.0, 0.0]))


def shake(hertz: float, seed: int) -> Run:
    """To and fro, wandering in pace and size, and starting and ending within a cycle or two."""
    random = np.random.default_rng(seed)
    times = np.arange(0, 3, 1 / HERTZ)
    wander = [np.sin(random.uniform(1, 5) * times + random.uniform(0, 7)) for _ in range(2)]
    phase = 2 * np.pi * hertz * np.cumsum(1 + 0.08 * wander[0]) / HERTZ
    envelope = np.clip(np.minimum(times - 0.3, 2.8 - times) / random.uniform(0.15, 0.6), 0, 1)
    size = random.uniform(0.03, 0.17) * envelope * (1 + 0.15 * wander[1])
    along = np.sin(phase) + random.uniform(0, 0.06) * np.sin(2 * phase + seed)
    across = random.uniform(0, 0.3) * np.cos(phase)
    bowing = random.uniform(0, 0.1) * np.cos(2 * phase)
    return Run(times, size[:, None] * np.stack([along, across, bowing], axis=1))


def wobbled(run: Run, seed: int) -> Run:
    """As cameras see a slow hand: with an error that drifts, and now and then slips."""
    random = np.random.default_rng(seed)
    shocks: Array = random.standard_t(3, run.points.shape) * random.uniform(0.0001, 0.0005)
    drift = scipy.signal.lfilter([1], [1, -random.uniform(0.7, 0.98)], shocks, axis=0)
    smoothing = random.uniform(0.2, 0.7)
    error = scipy.signal.lfilter([1 - smoothing], [1, -smoothing], drift, axis=0)
    return Run(run.times, run.points * random.uniform(0.1, 0.5) + error)


def made_up_motions() -> Iterator[Motion]:
    for seed, noise in enumerate((0, 0.0003, 0.001)):
        yield Motion("reach", f"reach {noise}", [reaches(True, seed)], noise)
        yield Motion("abrupt", f"abrupt {noise}", [reaches(False, seed + 10)], noise)
    for seed in range(6):
        yield Motion("sway", f"sway {seed}", [sway(seed)], (0.0001, 0.0007, 0)[seed % 3])
        slow = reaches(True, seed + 20) if seed % 2 else sway(seed)
        yield Motion("wobbly", f"wobbly {seed}", [wobbled(slow, seed)])
    for index, speed in enumerate((3, 4, 6, 8, 11, 15)):
        runs = [swing(speed, 12 * index + seed) for seed in range(12)]
        yield Motion("swing", f"swing {speed}", runs, (0.001, 0, 0.002)[index % 3])
    for seed in range(4):
        yield Motion("blow", f"blow {seed}", [blows(seed)], (0, 0.001)[seed % 2])
    for index, hertz in enumerate((2, 3, 3.7, 4.4, 5, 5.5)):
        runs = [shake(hertz, 4 * index + seed) for seed in range(4)]
        yield Motion("shake", f"shake {hertz}", runs, (0.001, 0)[index % 2])
    times = np.arange(0, 8, 1 / HERTZ)
    for pace, noise in (
        (0, 0.0003),
        (0, 0.001),
        (0, 0.003),
        (0.1, 0.001),
        (0.5, 0.001),
        (1.5, 0.002),
    ):
        yield Motion(
            "steady", f"steady {pace} {noise}", [Run(times, np.outer(times, [pace, 0, 0]))], noise
        )
