#!/usr/bin/env python3
"""Fit the wrist predictor, and report its scores on takes and trackers that it has not seen.

Each recording of 85 Hz or more is thinned to 30 Hz, and to 60, and predicted at its own rate, as
src/tracking/ does it and predictor_model.py mirrors. That output is linear in the weights, so one
least-squares solve finds them. docs/tracking.md explains the model.
"""

import argparse
import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy  # type: ignore
from made_up_motion import Motion, made_up_motions
from predictor_model import VECTOR_COUNT, Array, Run, misses

# These mirror src/tracking/forecast.c.
FITTED_HERTZ = (30, 60)

LATENCIES_SECONDS = (0.0, 0.03)
STALL_SECONDS = 0.045
WARM_UP_SAMPLES = 4
# A longer run has enough variety when thinned in one phase alone.
LONG_RUN_FRAMES = 1200
# What an uneven step costs beside a miss, and what a large weight costs. The second was chosen for
# the scores with a whole tracker held out.
STEP_COST = 0.75
RIDGE = 0.02
# A tracker that sees bare hands with cameras, as headsets do, counts most. All families but the
# first two are altered or made-up motion. A tracker that is not named here counts as OTHER_SHARE.
FAMILY_SHARES = {
    "leap": 40,
    "cmu": 6,
    "noisy": 1,
    "smoothed": 0.3,
    "hurried": 0.2,
    "reach": 0.3,
    "abrupt": 0.3,
    "steady": 1.2,
    "sway": 0.3,
    "wobbly": 8,
    "swing": 3,
    "blow": 0.8,
    "shake": 3.5,
}
OTHER_SHARE = 20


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


def squares(forms: Array) -> Array:
    rows = forms.reshape(-1, forms.shape[-1])
    return rows.T @ rows


def measure(motion: Motion, hertz: int) -> Iterator[Track]:
    family, take, runs, noise = motion
    random = np.random.default_rng(zlib.crc32(take.encode()))
    parts: dict[float, list[tuple[Array, Array, Array, float, float]]] = defaultdict(list)
    for run in runs:
        stride = round(1 / hertz / float(np.median(np.diff(run.times))))
        for phase in range(stride if len(run.times) < LONG_RUN_FRAMES else 1):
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
        share = FAMILY_SHARES.get(track.family, OTHER_SHARE) / families.count(track.family)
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
    powers = weights[:-1].reshape(2, VECTOR_COUNT, -1)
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
