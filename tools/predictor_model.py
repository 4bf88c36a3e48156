"""The wrist predictor of src/tracking/, as a linear form in its weights.

This mirrors forecast.c, oscillation.c and the fading of corrections in follower.c. Change both.
It leaves out what is not linear in the weights: the limits, and the rules for glitches, onsets and
the reach of a shake.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

VELOCITY_COUNT = 6
CHANGES_USED = 4
VECTOR_COUNT = 2 + CHANGES_USED
AGE_WEIGHT = 0.7
NEGLIGIBLE_SHARE = 0.01
VIGOROUS_ACCELERATION = 25.0
OSCILLATION_FIT = (0.6, 0.95)
OSCILLATION_HERTZ = (8.5, 6.0)
OSCILLATION_ACCELERATION = (2.0, 8.0)
WIDEST_STEP_RADIANS = 1.7
CORRECTION_SECONDS = 0.022


class Run(NamedTuple):
    """Wrist positions with no dropout."""

    times: Array
    points: Array


class Oscillation(NamedTuple):
    confidence: Array
    frequency: Array
    velocity: Array
    acceleration: Array


class Forecasts(NamedTuple):
    """For each sample: its course with all weights at 0, and the vector that each weight scales."""

    rate: Array
    curve: Array
    frequency: Array
    gated: Array


class Misses(NamedTuple):
    """By frame."""

    ours: Array  # a form in (weights, 1)
    linear: Array
    newest: Indices
    age: Array


def delayed(values: Array, samples: int) -> Array:
    return np.concatenate([np.zeros_like(values[:samples]), values[: len(values) - samples]])


def dot(a: Array, b: Array) -> Array:
    return np.array((a * b).sum(axis=1))


def recent_sum(values: Array, count: int) -> Array:
    return np.array(sum(AGE_WEIGHT**age * delayed(values, age) for age in range(count)))


def share_of(part: Array, rest: Array | float) -> Array:
    return part / (part + rest + 1e-12)


def ramp(values: Array, ends: tuple[float, float]) -> Array:
    return np.clip((values - ends[0]) / (ends[1] - ends[0]), 0, 1)


def oscillation(velocity: Array, intervals: Array) -> Oscillation:
    spans = (intervals + delayed(intervals, 1)) / 2
    acceleration = (velocity - delayed(velocity, 1)) / spans[:, None]
    jerk = (acceleration - delayed(acceleration, 1)) * (2 / (spans + delayed(spans, 1)))[:, None]
    middle = delayed(velocity, 1)
    restoring, moving, jerking = (
        recent_sum(products, VELOCITY_COUNT - 2)
        for products in (-dot(jerk, middle), dot(middle, middle), dot(jerk, jerk))
    )
    restoring = np.maximum(restoring, 0)
    half_sine = np.sqrt(restoring / (moving + 1e-12)) * spans / 2
    angle = np.maximum(2 * np.arcsin(np.minimum(half_sine, np.sin(WIDEST_STEP_RADIANS / 2))), 1e-3)
    frequency = angle / spans
    confidence = (
        ramp(restoring**2 / (moving * jerking + 1e-12), OSCILLATION_FIT)
        * ramp(frequency / (2 * np.pi), OSCILLATION_HERTZ)
        * ramp(np.sqrt(restoring), OSCILLATION_ACCELERATION)
    )
    confidence[: VELOCITY_COUNT - 2] = 0

    # A step's mean velocity is that of its middle, less a little.
    newer, older = (
        steps / np.sinc(frequency * seconds / (2 * np.pi))[:, None]
        for steps, seconds in ((velocity, intervals), (middle, delayed(intervals, 1)))
    )
    near = (frequency * intervals / 2)[:, None]
    far = near + angle[:, None]
    sine = np.sin(angle)[:, None]
    return Oscillation(
        confidence,
        frequency,
        (newer * np.sin(far) - older * np.sin(near)) / sine,
        (newer * np.cos(far) - older * np.cos(near)) / sine * frequency[:, None],
    )


def gates_of(velocity: Array, change: Array, periodic: Array, hertz: int) -> tuple[Array, Array]:
    """The gates, and how unsteady the motion is."""
    jolt = change - delayed(change, 1)
    jolt[:3] = 0
    speed_squared, change_squared = dot(velocity, velocity), dot(change, change)
    changing = recent_sum(change_squared, VELOCITY_COUNT - 1)
    unsteady = np.sqrt(share_of(changing, recent_sum(speed_squared, VELOCITY_COUNT)))
    rough = share_of(recent_sum(dot(jolt, jolt), VELOCITY_COUNT - 2), changing)
    sudden = change_squared / (changing + 1e-12)
    vigour = share_of(changing, (VIGOROUS_ACCELERATION / hertz) ** 2)
    earlier = delayed(change, 1)
    sustained = dot(change, earlier) / np.sqrt(change_squared * dot(earlier, earlier) + 1e-12)
    sustained = vigour * np.maximum(sustained, 0) ** 2
    one = np.ones_like(rough)
    irregular = [one, unsteady, rough, sudden, unsteady * rough, unsteady * sudden]
    irregular += [rough * sudden, unsteady**2, rough**2]
    irregular += [vigour, vigour * unsteady, vigour * rough, vigour * sudden]
    irregular += [sustained, sustained * sudden]
    gates = np.stack(
        [gate * (1 - periodic) for gate in irregular]
        + [gate * periodic for gate in (one, unsteady, rough, sudden, vigour)],
        axis=1,
    )
    gates *= share_of(change_squared, NEGLIGIBLE_SHARE**2 * speed_squared)[:, None]
    gates *= share_of(speed_squared, NEGLIGIBLE_SHARE**2 * change_squared)[:, None]
    return gates, unsteady


def forecasts(velocity: Array, intervals: Array, hertz: int) -> Forecasts:
    scale = 2 / hertz / (intervals + delayed(intervals, 1))
    change = (velocity - delayed(velocity, 1)) * scale[:, None]
    change[:2] = 0
    wave = oscillation(velocity, intervals)
    gates, unsteady = gates_of(velocity, change, wave.confidence, hertz)
    along = dot(change, velocity) / (dot(velocity, velocity) + dot(change, change) + 1e-12)
    vectors = [velocity * unsteady[:, None], velocity * along[:, None]]
    vectors += [delayed(change, age) for age in range(CHANGES_USED)]
    periodic = wave.confidence[:, None]
    return Forecasts(
        velocity + periodic * (wave.velocity - velocity),
        periodic * wave.acceleration / 2,
        wave.frequency * np.sqrt(wave.confidence),
        np.einsum("ng,vnx->nxvg", gates, np.array(vectors)).reshape(len(along), 3, -1),
    )


def misses(run: Run, seen: Run, hertz: int, latency: float) -> Misses:
    newest = np.searchsorted(seen.times + latency, run.times + 1e-7) - 1
    times, points, newest = run.times[newest >= 1], run.points[newest >= 1], newest[newest >= 1]
    intervals = np.diff(seen.times, prepend=seen.times[0] - 1 / hertz)
    velocity = np.diff(seen.points, axis=0, prepend=seen.points[:1]) / intervals[:, None]
    ahead = forecasts(velocity, intervals, hertz)

    def path(at: Array, sample: Indices, truth: Array) -> Array:
        age = at - seen.times[sample]
        half_turns = age * ahead.frequency[sample] / np.pi
        first, second = age * np.sinc(half_turns), (age * np.sinc(half_turns / 2)) ** 2
        base = ahead.rate[sample] * first[:, None] + ahead.curve[sample] * second[:, None]
        base = np.where((age < 0)[:, None], velocity[sample] * age[:, None], base)
        terms = [
            ahead.gated[sample] * (factor * (age > 0))[:, None, None]
            for factor in (first, second * hertz)
        ]
        return np.concatenate([*terms, (seen.points[sample] + base - truth)[:, :, None]], axis=2)

    ours = path(times, newest, points)
    arrivals = np.flatnonzero(np.diff(newest)) + 1
    revised = path(times[arrivals - 1], newest[arrivals], points[arrivals - 1])
    for start, end, before in zip(arrivals, [*arrivals[1:], len(times)], revised):
        left = np.maximum(1 - (times[start:end] - times[start - 1]) / CORRECTION_SECONDS, 0)
        ours[start:end] += left[:, None, None] * (ours[start - 1] - before)
    age = times - seen.times[newest]
    linear = seen.points[newest] + velocity[newest] * age[:, None] - points
    return Misses(ours, linear, newest, age)
