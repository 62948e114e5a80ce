"""Times farness and a Python peer by turns, in one process."""

import ctypes
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[Any]
Work = Callable[[], Matrix]

MOST_ROUNDS = 9
LEAST_ROUNDS = 3
SECONDS_FOR_A_DUEL = 3


@dataclass(frozen=True)
class Contestants:
    ours: Work
    peer: Work
    # Each time is divided by this.
    units: int
    tolerance: float = 1e-4


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


class Arena:
    def __init__(self, bridge: str, pattern: str) -> None:
        self.bridge = ctypes.CDLL(bridge)
        self.pattern = re.compile(pattern)

    def call(self, name: str, result: type | None, *arguments: Matrix | float) -> Any:  # noqa: ANN401
        """Calls the bridge. An int is passed as size_t, and a float as double."""

        def converted(argument: Matrix | float) -> object:
            if isinstance(argument, np.ndarray):
                return argument.ctypes
            if isinstance(argument, int):
                return ctypes.c_size_t(argument)
            return ctypes.c_double(argument)

        function = self.bridge[name]
        function.restype = result
        return function(*map(converted, arguments))

    def duel(
        self, name: str, peer: str, target: float | None, stage: Callable[[], Contestants]
    ) -> None:
        if not self.pattern.search(f"python/{name}"):
            return
        sides = stage()
        np.testing.assert_allclose(sides.ours(), sides.peer(), rtol=sides.tolerance)
        times: list[tuple[float, float]] = []
        while len(times) < MOST_ROUNDS and (
            len(times) < LEAST_ROUNDS or np.sum(times) < SECONDS_FOR_A_DUEL
        ):
            times.append((seconds(sides.ours), seconds(sides.peer)))
        ours_ns, peer_ns = np.min(times, axis=0) * 1e9 / sides.units
        ratio = peer_ns / ours_ns
        verdict = f" {target:7.2f}" + ("  missed" if ratio < target else "") if target else ""
        print(
            f"{name:66} {ours_ns:9.3f}  {peer:14} {peer_ns:9.3f} {ratio:7.2f}{verdict}", flush=True
        )


def clustered(count: int, dimension: int, seed: int) -> Matrix:
    """Positive points in twenty clusters, away from the origin."""
    centres = np.random.default_rng(0).random((20, dimension))
    random = np.random.default_rng(seed)
    points: Matrix = 1 + 4 * random.choice(centres, count) + random.random((count, dimension))
    return points
