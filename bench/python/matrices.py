"""Matrices, beside scikit-learn's."""

import ctypes
from functools import partial

import numpy as np
from duel import Arena, Contestants, Matrix, clustered
from scipy.spatial.distance import directed_hausdorff
from sklearn.metrics.pairwise import (
    euclidean_distances,
    haversine_distances,
    nan_euclidean_distances,
)


def our_matrix(arena: Arena, metric: str, x: Matrix, y: Matrix) -> Matrix:
    kind = np.ctypeslib.ndpointer(x.dtype, shape=(len(x), len(y)))
    result: Matrix = arena.call(f"{metric}_{x.dtype}", kind, x, len(x), y, len(y), x.shape[1])
    return result


def euclidean(arena: Arena, dtype: str, dimension: int) -> Contestants:
    x = clustered(1999, dimension, 1).astype(dtype)
    y = clustered(2003, dimension, 2).astype(dtype)
    ours = partial(our_matrix, arena, "euclidean", x, y)
    return Contestants(ours, partial(euclidean_distances, x, y), len(x) * len(y))


def haversine(arena: Arena) -> Contestants:
    a = (clustered(1999, 2, 1) - 3.5) * (35, 72)
    b = (clustered(2003, 2, 2) - 3.5) * (35, 72)
    peer = partial(haversine_distances, np.radians(a), np.radians(b))
    return Contestants(partial(our_matrix, arena, "haversine", a, b), peer, len(a) * len(b))


def nan_euclidean(arena: Arena) -> Contestants:
    x, y = clustered(1999, 93, 1), clustered(2003, 93, 2)
    for points in (x, y):
        points[np.random.default_rng(len(points)).random(points.shape) < 0.1] = np.nan
    ours = partial(our_matrix, arena, "nan_euclidean", x, y)
    return Contestants(ours, partial(nan_euclidean_distances, x, y), len(x) * len(y))


def hausdorff(arena: Arena, count: int, dimension: int) -> Contestants:
    x, y = clustered(count, dimension, 1), clustered(count, dimension, 2)

    def ours() -> Matrix:
        return np.array(
            arena.call("directed_hausdorff", ctypes.c_double, x, count, y, count, dimension)
        )

    return Contestants(ours, lambda: np.array(directed_hausdorff(x, y)[0]), count)


def run(arena: Arena) -> None:
    for dtype in ("float32", "float64"):
        for dimension in (16, 67, 128, 301, 768):
            stage = partial(euclidean, arena, dtype, dimension)
            arena.duel(f"euclidean/{dtype}/{dimension}", "scikit-learn", 2, stage)
    arena.duel("haversine/float64", "scikit-learn", 25, partial(haversine, arena))
    arena.duel("further/nan_euclidean/93", "scikit-learn", None, partial(nan_euclidean, arena))
    for count, dimension in ((20_011, 3), (2003, 93)):
        stage = partial(hausdorff, arena, count, dimension)
        arena.duel(f"further/hausdorff/{count}/{dimension}", "SciPy", None, stage)
