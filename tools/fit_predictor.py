#!/usr/bin/env python3
"""Fit the weights of the wrist predictor, and report its scores on takes that it has not seen.

Each recording of 85 Hz or more is thinned to 30 Hz, and to 60, and predicted at its own rate, as
src/tracking/forecast.c and follower.c do it. That output is linear in the weights, so one
least-squares solve finds them. docs/tracking.md explains the model.
"""

import argparse
import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy  # type: ignore
from numpy.typing import NDArray

Array = NDArray[np.float64]

# These mirror src/tracking/forecast.c and follower.c.
VELOCITY_COUNT = 6
CHANGES_USED = 4
AGE_WEIGHT = 0.7
NEGLIGIBLE_SHARE = 0.01
CORRECTION_SECONDS = 0.021
FITTED_HERTZ = (30, 60)

LATENCIES_SECONDS = (0.0, 0.03)
STALL_SECONDS = 0.045
WARM_UP_SAMPLES = 4
# What an uneven step costs beside a miss, and what a large weight costs.
STEP_COST = 0.6
RIDGE = 1e-3
# A tracker counts 1, but one that sees bare hands with cameras, as headsets do, counts more. The
# other families are altered or made-up motion, which stands in for trackers not recorded.
FAMILY_SHARES = {
    "leap": 4,
    "noisy": 0.3,
    "smoothed": 0.3,
    "hurried": 0.2,
    "reach": 0.3,
    "abrupt": 0.15,
    "steady": 0.6,
    "sway": 0.3,
}


@dataclass
class Run:
    """Wrist positions with no dropout."""

    times: Array
    points: Array


class Motion(NamedTuple):
    family: str
    take: str
    runs: list[Run]
    noise: float = 0  # metres, added to the samples and not to the truth


@dataclass
class Track:
    """Sums of squares as quadratic forms in (weights, 1), beside linear extrapolation's."""

    family: str
    take: str
    latency: float
    error: Array
    step: Array
    pop: Array
    linear_error: float
    linear_pop: float


def summed_turns(quaternions: Array) -> Array:
    """A path whose steps are the wrist's turns, scaled to a point 0.1 m from it."""
    rotations = scipy.spatial.transform.Rotation.from_quat(quaternions)
    turns = (rotations[1:] * rotations[:-1].inv()).as_rotvec()
    return 0.1 * np.cumsum(np.concatenate([np.zeros((1, 3)), turns]), axis=0, dtype=np.float64)


def read_runs(path: Path, of_turns: bool) -> list[Run]:
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
    cells = [row.split(",") for row in text.splitlines() if ",wrist," in row]
    table = np.array([[float(row[column]) for column in (0, 11, *range(3, 10))] for row in cells])
    if len(table) < 2 or np.median(np.diff(table[:, 0])) > 1 / 85:
        return []
    breaks = (np.diff(table[:, 0]) > STALL_SECONDS) | (np.diff(table[:, 1]) != 0)
    pieces = np.split(table, np.flatnonzero(breaks) + 1)
    whole = [rows for rows in pieces if len(rows) >= 40 and rows[0, 1]]
    return [
        Run(rows[:, 0], summed_turns(rows[:, 5:]) if of_turns else rows[:, 2:5]) for rows in whole
    ]


def delayed(values: Array, samples: int) -> Array:
    return np.concatenate([np.zeros_like(values[:samples]), values[: len(values) - samples]])


def recent_power(vectors: Array, count: int) -> Array:
    squares: Array = (vectors**2).sum(axis=1)
    return np.array(sum(AGE_WEIGHT**age * delayed(squares, age) for age in range(count)))


def share_of(part: Array, rest: Array) -> Array:
    return part / (part + rest + 1e-12)


def forecast_terms(seen: Run, hertz: int) -> tuple[Array, Array]:
    """For each sample: its velocity, and its gated vectors."""
    intervals = np.diff(seen.times, prepend=seen.times[0] - 1 / hertz)
    velocity = np.diff(seen.points, axis=0, prepend=seen.points[:1]) / intervals[:, None]
    change = (velocity - delayed(velocity, 1)) * (2 / hertz / (intervals + delayed(intervals, 1)))[
        :, None
    ]
    change[:2] = 0
    jolt = change - delayed(change, 1)
    jolt[:3] = 0
    moving = recent_power(velocity, VELOCITY_COUNT)
    changing = recent_power(change, VELOCITY_COUNT - 1)
    jolting = recent_power(jolt, VELOCITY_COUNT - 2)
    speed_squared, change_squared = recent_power(velocity, 1), recent_power(change, 1)
    unsteady = np.sqrt(share_of(changing, moving))
    rough = share_of(jolting, changing)
    sudden = change_squared / (changing + 1e-12)
    gates = np.stack(
        [np.ones_like(rough), unsteady, rough, sudden]
        + [unsteady * rough, unsteady * sudden, rough * sudden, unsteady**2, rough**2],
        axis=1,
    )
    gates *= share_of(change_squared, NEGLIGIBLE_SHARE**2 * speed_squared)[:, None]
    gates *= share_of(speed_squared, NEGLIGIBLE_SHARE**2 * change_squared)[:, None]
    along = (
        velocity
        * ((change * velocity).sum(axis=1) / (speed_squared + change_squared + 1e-12))[:, None]
    )
    vectors = [velocity * unsteady[:, None], along] + [
        delayed(change, age) for age in range(CHANGES_USED)
    ]
    gated = np.einsum("ng,vnx->nxvg", gates, np.array(vectors)).reshape(len(rough), 3, -1)
    return velocity, gated


def misses(run: Run, seen: Run, hertz: int, latency: float) -> tuple[Array, Array, Array, Array]:
    """By frame: Palpa's miss as a form in (weights, 1), linear's, the newest sample and its age."""
    newest = np.searchsorted(seen.times + latency, run.times + 1e-7) - 1
    times, points, newest = run.times[newest >= 1], run.points[newest >= 1], newest[newest >= 1]
    velocity, gated = forecast_terms(seen, hertz)

    def path(at: Array, sample: NDArray[np.intp], truth: Array) -> Array:
        age = at - seen.times[sample]
        ahead = np.maximum(age, 0)
        linear = seen.points[sample] + velocity[sample] * age[:, None] - truth
        terms = [gated[sample] * factor[:, None, None] for factor in (ahead, ahead**2 * hertz)]
        return np.concatenate([*terms, linear[:, :, None]], axis=2)

    ours = path(times, newest, points)
    linear = ours[:, :, -1].copy()
    arrivals = np.flatnonzero(np.diff(newest)) + 1
    revised = path(times[arrivals - 1], newest[arrivals], points[arrivals - 1])
    for start, end, before in zip(arrivals, [*arrivals[1:], len(times)], revised):
        left = np.maximum(1 - (times[start:end] - times[start - 1]) / CORRECTION_SECONDS, 0)
        ours[start:end] += left[:, None, None] * (ours[start - 1] - before)
    return ours, linear, newest.astype(np.float64), times - seen.times[newest]


def squares(forms: Array) -> Array:
    rows = forms.reshape(-1, forms.shape[-1])
    return rows.T @ rows


def measure(motion: Motion, hertz: int) -> Iterator[Track]:
    family, take, runs, noise = motion
    random = np.random.default_rng(zlib.crc32(take.encode()))
    parts: dict[float, list[tuple[Array, Array, Array, float, float]]] = defaultdict(list)
    for run in runs:
        stride = round(1 / hertz / float(np.median(np.diff(run.times))))
        for phase in range(stride if len(run.times) < 900 else 1):
            points = run.points[phase::stride]
            seen = Run(run.times[phase::stride], points + random.normal(0, noise, points.shape))
            for latency in LATENCIES_SECONDS:
                ours, linear, newest, age = misses(run, seen, hertz, latency)
                warm = newest >= WARM_UP_SAMPLES
                unseen, arriving = warm & (age > 1e-6), warm[1:] & (np.diff(newest) > 0)
                steps = np.diff(ours, axis=0)
                pop = squares(steps[arriving])
                step = pop + squares(steps[warm[1:] & ~arriving])
                linear_pop = (np.diff(linear, axis=0)[arriving] ** 2).sum()
                parts[latency].append(
                    (squares(ours[unseen]), step, pop, (linear[unseen] ** 2).sum(), linear_pop)
                )
    for latency, rows in parts.items():
        yield Track(family, take, latency, *(np.sum(column, axis=0) for column in zip(*rows)))


def reaches(eased: bool, seed: int) -> Run:
    """Straight moves between rests: of least jerk, or at one speed as scripts make them."""
    random = np.random.default_rng(seed)
    times = np.arange(0, 10, 1 / 120)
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
    times = np.arange(0, 8, 1 / 120)
    hertz = random.uniform(0.3, 1.5 + seed / 2, (5, 3))
    waves = np.sin(
        2 * np.pi * hertz * times[:, None, None] + random.uniform(0, 2 * np.pi, hertz.shape)
    )
    return Run(times, (waves * 0.06 / np.maximum(hertz, 0.7) ** 1.5).sum(axis=1))


def made_up_motions() -> Iterator[Motion]:
    for seed, noise in enumerate((0, 0.0003, 0.001)):
        yield Motion("reach", f"reach {noise}", [reaches(True, seed)], noise)
        yield Motion("abrupt", f"abrupt {noise}", [reaches(False, seed + 10)], noise)
    for seed in range(6):
        yield Motion("sway", f"sway {seed}", [sway(seed)], (0.0001, 0.0007, 0)[seed % 3])
    times = np.arange(0, 8, 1 / 120)
    for speed, noise in (
        (0, 0.0003),
        (0, 0.001),
        (0, 0.003),
        (0.1, 0.001),
        (0.5, 0.001),
        (1.5, 0.002),
    ):
        yield Motion(
            "steady", f"steady {speed} {noise}", [Run(times, np.outer(times, [speed, 0, 0]))], noise
        )


def recorded_motions(paths: list[Path], of_turns: bool) -> Iterator[Motion]:
    for path in paths:
        runs = read_runs(path, of_turns)
        if not runs:
            continue
        # Both hands of a take are held out together.
        take = path.name.split(".")[0].removesuffix("_left").removesuffix("_right")
        yield Motion(take.split("_")[0], take, runs)
        longest = max(runs, key=lambda run: len(run.times))
        times, points = longest.times[:1500], longest.points[:1500] - longest.points[0]
        yield Motion(
            "smoothed", take, [Run(times, scipy.signal.lfilter([0.3], [1, -0.7], points, axis=0))]
        )
        if len(times) >= 1000:
            yield Motion("noisy", take, [Run(times, points)], 0.001)
            yield Motion("hurried", take, [Run(times * 0.75, points)])


def fit(tracks: list[Track]) -> Array:
    """Weights, then 1. Within a family, every track counts equally."""
    families = [track.family for track in tracks]
    cost = np.zeros_like(tracks[0].error)
    for track in tracks:
        share = FAMILY_SHARES.get(track.family, 1) / families.count(track.family)
        cost += share * (track.error + STEP_COST * track.step) / track.linear_error
    weights = np.linalg.solve(cost[:-1, :-1] + RIDGE * np.eye(len(cost) - 1), -cost[:-1, -1])
    return np.append(weights, 1)


def ratios(scored: list[tuple[Track, Array]]) -> str:
    error = sum(w @ track.error @ w for track, w in scored) / sum(
        track.linear_error for track, _ in scored
    )
    pop = sum(w @ track.pop @ w for track, w in scored) / sum(
        track.linear_pop for track, _ in scored
    )
    return f"{error**0.5:.3f} / {pop**0.5:.3f}"


def report(tracks: list[Track]) -> None:
    weights = fit(tracks)
    without_take = {
        take: fit([t for t in tracks if t.take != take]) for take in {t.take for t in tracks}
    }
    print(f"{'error / pop':17}{'fitted':16}{'take held out':16}family held out")
    for family, latency in sorted({(track.family, track.latency) for track in tracks}):
        members = [track for track in tracks if (track.family, track.latency) == (family, latency)]
        takes = {track.take for track in members}
        without_family = fit([track for track in tracks if track.take not in takes])
        print(
            f"{family:9}{latency * 1000:3.0f} ms  {ratios([(track, weights) for track in members]):16}"
            f"{ratios([(track, without_take[track.take]) for track in members]):16}"
            f"{ratios([(track, without_family) for track in members])}"
        )


def table_text(weights: Array) -> str:
    powers = weights[:-1].reshape(2, 2 + CHANGES_USED, -1)
    rows = [
        ",\n  ".join("{" + ", ".join(f"{w:.4f}F" for w in row) + "}" for row in power)
        for power in powers
    ]
    return "{{" + "},\n {".join(rows) + "}},\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", nargs="+", type=Path, help="named TRACKER_TAKE_SIDE.csv[.gz]")
    parser.add_argument(
        "--write", type=Path, metavar="FILE", help="src/tracking/forecast_weights.inc"
    )
    arguments = parser.parse_args()
    try:
        moves, turns = (
            list(recorded_motions(arguments.recordings, of_turns)) for of_turns in (False, True)
        )
    except (OSError, ValueError, IndexError) as problem:
        parser.exit(1, f"cannot read the recordings: {problem}\n")
    if not moves:
        parser.exit(1, "none of the recordings has a wrist at 85 Hz or more\n")
    text = "// Written by tools/fit_predictor.py. Each table is by power of the horizon, vector and gate.\n"
    for hertz in FITTED_HERTZ:
        for name, recorded in (("Position", moves), ("Rotation", turns)):
            tracks = [
                track
                for motion in (*recorded, *made_up_motions())
                for track in measure(motion, hertz)
            ]
            print(f"\n{name} at {hertz} Hz")
            report(tracks)
            text += f"// {name} at {hertz} Hz\n{table_text(fit(tracks))}"
    if arguments.write:
        temporary = arguments.write.with_suffix(".tmp")
        temporary.write_text(text)
        temporary.replace(arguments.write)


if __name__ == "__main__":
    main()
