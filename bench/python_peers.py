"""Times farness beside scikit-learn, by turns in one process, on one thread.

Usage: python_peers.py PATH_TO_THE_BRIDGE_LIBRARY
"""

import ctypes
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import sklearn
from numpy.typing import NDArray
from sklearn.metrics.pairwise import euclidean_distances, haversine_distances
from threadpoolctl import threadpool_info, threadpool_limits

Matrix = NDArray[np.floating[Any]]
ROUNDS = 9


def call_bridge(bridge: ctypes.CDLL, metric: str, x: Matrix, y: Matrix) -> Matrix:
    function = bridge[f"{metric}_{x.dtype}"]
    function.restype = np.ctypeslib.ndpointer(x.dtype, shape=(len(x), len(y)))
    size = ctypes.c_size_t
    result: Matrix = function(x.ctypes, size(len(x)), y.ctypes, size(len(y)), size(x.shape[1]))
    return result


def seconds(work: Callable[[], Matrix]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def duel(name: str, ours: Callable[[], Matrix], peer: Callable[[], Matrix], target: float) -> None:
    expected = peer()
    np.testing.assert_allclose(ours(), expected, rtol=1e-4)
    times = np.array([(seconds(ours), seconds(peer)) for _ in range(ROUNDS)])
    ours_ns, peer_ns = times.min(axis=0) * 1e9 / expected.size
    ratio = peer_ns / ours_ns
    print(
        f"{name:46} {ours_ns:9.3f}  {'scikit-learn':14} {peer_ns:9.3f} {ratio:7.2f} {target:7.2f}"
        + ("  missed" if ratio < target else "")
    )


def clustered(count: int, dimension: int, seed: int) -> Matrix:
    centres = np.random.default_rng(0).random((20, dimension))
    random = np.random.default_rng(seed)
    points: Matrix = 1 + 4 * random.choice(centres, count) + random.random((count, dimension))
    return points


def main() -> None:
    bridge = ctypes.CDLL(sys.argv[1])
    threadpool_limits(1)
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    print(f"scikit-learn {sklearn.__version__}, BLAS kernel {', '.join(kernels)}")

    for dtype in ("float32", "float64"):
        for dimension in (16, 67, 128, 301, 768):
            x: Matrix = clustered(1999, dimension, 1).astype(dtype)
            y: Matrix = clustered(2003, dimension, 2).astype(dtype)
            ours = partial(call_bridge, bridge, "euclidean", x, y)
            duel(f"euclidean/{x.dtype}/{dimension}", ours, partial(euclidean_distances, x, y), 2)

    a = (clustered(1999, 2, 1) - 3.5) * (35, 72)
    b = (clustered(2003, 2, 2) - 3.5) * (35, 72)
    peer = partial(haversine_distances, np.radians(a), np.radians(b))
    duel("haversine/float64", partial(call_bridge, bridge, "haversine", a, b), peer, 25)


if __name__ == "__main__":
    main()
