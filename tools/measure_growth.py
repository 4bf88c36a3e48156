#!/usr/bin/env python3
"""Runs `palpa` on each kind of input at a usual size and at ten times that, and prints how much
more processor time and memory the larger took: tools/measure_growth.py [KIND...]

Ten is linear. Time is counted from that of the same command with next to no input. Memory is
counted in steps of the usual size, because a small input hides under the peak of starting up.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build/bin/palpa"
REPEATS = 3
# Less than these is lost in the noise.
LEAST_SECONDS = 0.004
LEAST_MEGABYTES = 0.5

Words = list[str]
Keys = dict[str, object]

FLOOR: Keys = {
    "name": "floor",
    "type": "static",
    "shape": {"box": [99, 1, 99]},
    "position": [0, -0.5, 0],
}


def run_scene(seconds: float, **keys: object) -> Words:
    Path("scene.json").write_text(json.dumps({"version": 1, **keys}))
    return ["run", "scene.json", f"--seconds={seconds}", "--threads=1", "--trace=/dev/null"]


def spread(count: int, height: float, **keys: object) -> list[Keys]:
    """Cubes on a square grid, each too far from the next to touch it."""
    side = math.isqrt(count) + 1
    return [
        {
            "name": str(index),
            "shape": {"box": [0.05, 0.05, 0.05]},
            "position": [0.4 * (index % side), height, 0.4 * (index // side)],
            **keys,
        }
        for index in range(count)
    ]


def recording(seconds: int) -> Words:
    header, *rows = (ROOT / "scenes/hands/pinch.csv").read_text().splitlines()
    with Path("hands.csv").open("w") as file:
        print(header, file=file)
        for sample in range(30 * seconds):
            file.writelines(f"{sample / 30},{row.partition(',')[2]}\n" for row in rows)
    return ["predict", "hands.csv", "--rate=30"]


def bodies(count: int) -> Words:
    return run_scene(0.1, bodies=[FLOOR, *spread(count, 0.026, velocity=[0, -1, 0])])


def breaking_bodies(count: int) -> Words:
    return run_scene(0.03, bodies=[FLOOR, *spread(count, 0.03, velocity=[0, -3, 0], breaks_at=1)])


def blocks(count: int) -> Words:
    grid = {"name": "grid", "unit": 0.05, "cells": [256, 2, 256], "position": [-0.025, 0, -0.025]}
    return run_scene(0.2, bodies=spread(count, 0.025, footprint=[[0, 0, 0]]), scaffolds=[grid])


def mechanisms(count: int) -> Words:
    levers = [{"name": str(index), "kind": "lever", "body": str(index)} for index in range(count)]
    return run_scene(1, bodies=spread(count, 1), mechanisms=levers)


def actions(count: int) -> Words:
    backward = [{"time": 1 - index / count, "do": "teleport"} for index in range(count)]
    return run_scene(1, actions=backward)


def links(count: int) -> Words:
    rope = {"name": "rope", "from": [0, 0.1, 0], "to": [0.05 * count, 0.1, 0], "links": count}
    return run_scene(3, bodies=[FLOOR], ropes=[rope])


def ropes(count: int) -> Words:
    lines = [
        {"name": str(index), "from": [0, 0.1, 0.2 * index], "to": [2, 0.1, 0.2 * index]}
        for index in range(count)
    ]
    return run_scene(0.5, bodies=[FLOOR], ropes=lines)


def particles(count: int) -> Words:
    side = 0.0025 * count ** (1 / 3)
    lump: Keys = {"name": "lump", "shape": {"box": [side] * 3}, "position": [0, side / 2, 0]}
    words = run_scene(0.2, bodies=[FLOOR], materials=[dict(lump, sleep=False)])
    return [*words, "--export=lump=lump.glb"]


def triangles(count: int) -> Words:
    side = math.isqrt(count // 2) + 2
    with Path("hills.obj").open("w") as file:
        for index in range(side * side):
            print("v", index % side / 50, math.sin(index) / 99, index // side / 50, file=file)
        for index in range(side * (side - 1)):
            if (index + 1) % side:
                print("f", index + 1, index + 1 + side, index + 2 + side, index + 2, file=file)
    return run_scene(0.1, bodies=[dict(FLOOR, shape={"mesh": "hills.obj"})])


def hull_points(count: int) -> Words:
    points = []
    for index in range(count + 4):
        height = 1 - 2 * (index + 0.5) / (count + 4)
        radius = math.sqrt(1 - height * height)
        points.append([radius * math.cos(2.4 * index), height, radius * math.sin(2.4 * index)])
    return run_scene(0.1, bodies=[{"name": "ball", "shape": {"hull": points}}])


def workshop_seconds(seconds: int) -> Words:
    scene = str(ROOT / "scenes/workshop.json")
    return ["run", scene, f"--seconds={seconds}", "--threads=1", "--trace=/dev/null"]


# Each with its least size, and its usual one.
KINDS: list[tuple[Callable[[int], Words], int, int]] = [
    (recording, 1, 30),
    (bodies, 1, 1000),
    (breaking_bodies, 1, 100),
    (blocks, 1, 400),
    (mechanisms, 1, 100),
    (actions, 1, 10000),
    (links, 1, 100),
    (ropes, 1, 20),
    (particles, 64, 30000),
    (triangles, 2, 30000),
    (hull_points, 1, 1000),
    (workshop_seconds, 0, 3),
]


def cost(words: Words) -> tuple[float, float]:
    """The least of a few runs' processor seconds, and their peak megabytes."""
    costs = []
    for _ in range(REPEATS):
        # A child's peak would include what it inherited from this large process, so it is timed.
        command = ["time", "--format=%M", "--output=peak", str(PROGRAM), *words]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"palpa {' '.join(words)} failed")
        costs.append((usage.ru_utime + usage.ru_stime, int(Path("peak").read_text()) / 1000))
    return min(costs)


def growth(first_step: float, ten_steps: float, noise: float) -> str:
    return "flat" if ten_steps < noise else f"x{ten_steps / max(first_step, noise):.1f}"


def main() -> None:
    names = [make.__name__ for make, _, _ in KINDS]
    for asked in sys.argv[1:]:
        if asked not in names:
            sys.exit(f"'{asked}' is not a kind of input; they are {', '.join(names)}")
    print(f"{'input':17} {'size':>7} {'seconds':>8} {'growth':>7} {'MB':>6} {'growth':>7}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for make, least, usual in KINDS:
            if sys.argv[1:] and make.__name__ not in sys.argv[1:]:
                continue
            sizes = (least, usual, 2 * usual, 10 * usual)
            seconds, megabytes = zip(*(cost(make(size)) for size in sizes))
            step = megabytes[2] - megabytes[1]
            print(
                f"{make.__name__:17} {10 * usual:7} {seconds[3]:8.2f}",
                f"{growth(seconds[1] - seconds[0], seconds[3] - seconds[0], LEAST_SECONDS):>7}",
                f"{megabytes[3]:6.0f}",
                f"{growth(step, megabytes[3] - megabytes[1] + step, LEAST_MEGABYTES):>7}",
                flush=True,
            )


if __name__ == "__main__":
    main()
