"""Matrices, beside scikit-learn's."""

from functools import partial

import numpy as np
from duel import Arena, Contestants, Matrix, clustered
from sklearn.metrics.pairwise import euclidean_distances, haversine_distances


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


def run(arena: Arena) -> None:
    for dtype in ("float32", "float64"):
        for dimension in (16, 67, 128, 301, 768):
            stage = partial(euclidean, arena, dtype, dimension)
            arena.duel(f"euclidean/{dtype}/{dimension}", "scikit-learn", 2, stage)
    arena.duel("haversine/float64", "scikit-learn", 25, partial(haversine, arena))
