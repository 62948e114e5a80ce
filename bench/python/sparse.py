"""Sparse rows, beside scikit-learn. Both sides return distances, which are compared."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from duel import Arena, Contestants, Matrix
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import NearestNeighbors

POINTS = 50_021
QUERIES = 500

Rows = Callable[[int], csr_matrix]


def drawn(count: int, columns: int, draws: int, exponent: float) -> csr_matrix:
    """Counts of about `draws` items a row. An item's chance falls as a power of its rank."""
    random = np.random.default_rng(1)
    lengths = 1 + random.lognormal(np.log(draws), 0.5, count).astype(int)
    chances = np.arange(1, columns + 1) ** -exponent
    items = random.choice(random.permutation(columns), lengths.sum(), p=chances / chances.sum())
    owners = np.repeat(np.arange(count), lengths)
    return csr_matrix((np.ones(len(items)), (owners, items)), shape=(count, columns))


def text(count: int, words: int, length: int, exponent: float = 1.0) -> csr_matrix:
    """TF-IDF of documents whose words follow Zipf's law."""
    return TfidfTransformer().fit_transform(drawn(count, words, length, exponent))


def ratings(count: int) -> csr_matrix:
    stars = drawn(count, 5000, 150, 0.7)
    stars.data = np.random.default_rng(2).integers(1, 6, stars.nnz).astype(float)
    return stars


SHAPES: dict[str, Rows] = {
    "text": partial(text, words=100_000, length=100),
    "titles": partial(text, words=1_000_000, length=8),
    "books": partial(text, words=1_000_000, length=3000),
    "ratings": ratings,
    "scattered": partial(text, words=1_000_000, length=10, exponent=0.0),
}


def split(rows: Rows, dtype: str, first: int, second: int) -> tuple[csr_matrix, csr_matrix]:
    both = rows(first + second).astype(dtype)
    both.sort_indices()
    return both[:first], both[first:]


def described(rows: csr_matrix) -> Matrix:
    """The bridge's `csr`, which refers to the matrix."""
    assert rows.indptr.dtype == rows.indices.dtype == np.intc
    arrays = (rows.indptr, rows.indices, rows.data)
    return np.array([*(array.ctypes.data for array in arrays), *rows.shape], np.uintp)


def our_index(arena: Arena, metric: str, points: csr_matrix) -> Callable[[csr_matrix], Matrix]:
    arena.call(f"sparse_{metric}_index", None, described(points))

    def nearest(queries: csr_matrix) -> Matrix:
        distances = np.empty((queries.shape[0], 10), np.float32)
        arena.call(f"sparse_{metric}_nearest", None, described(queries), 10, distances)
        return distances

    return nearest


def their_index(metric: str, points: csr_matrix) -> Callable[[csr_matrix], Matrix]:
    index = NearestNeighbors(n_neighbors=10, metric=metric, algorithm="brute").fit(points)
    return lambda queries: index.kneighbors(queries)[0]


def top_ten(arena: Arena, metric: str, rows: Rows, count: int, queries: int) -> Contestants:
    x, q = split(rows, "float32", count, queries)
    ours, peer = our_index(arena, metric, x), their_index(metric, x)
    return Contestants(partial(ours, q), partial(peer, q), count * queries)


def with_building(arena: Arena, rows: Rows) -> Contestants:
    x, q = split(rows, "float32", POINTS, QUERIES)
    return Contestants(
        lambda: our_index(arena, "cosine", x)(q),
        lambda: their_index("cosine", x)(q),
        POINTS * QUERIES,
    )


def matrix(arena: Arena, metric: str, dtype: str, rows: Rows, count: int) -> Contestants:
    x, y = split(rows, dtype, count, count + 4)
    their_x, their_y = x, y
    if metric == "jaccard":
        # scikit-learn takes flags only in a dense table.
        x, y = x.sign(), y.sign()
        their_x, their_y = x.toarray() > 0, y.toarray() > 0
    kind = np.ctypeslib.ndpointer(dtype, shape=(count, count + 4))

    def ours() -> Matrix:
        result: Matrix = arena.call(f"sparse_{metric}_{dtype}", kind, described(x), described(y))
        return result

    peer = partial(pairwise_distances, their_x, their_y, metric)
    return Contestants(ours, peer, count * (count + 4))


def run(arena: Arena) -> None:
    def duel(name: str, stage: Callable[[], Contestants], target: float | None = None) -> None:
        arena.duel(f"sparse/{name}", "scikit-learn", target, stage)

    for shape, maker in SHAPES.items():
        rows = cache(maker)
        points, side = (2003, 499) if shape == "books" else (POINTS, 1999)
        stage = partial(top_ten, arena, "cosine", rows, points, QUERIES)
        duel(f"{shape}/top10/cosine", stage, 3 if shape == "text" else None)
        duel(
            f"{shape}/matrix/cosine/float32",
            partial(matrix, arena, "cosine", "float32", rows, side),
        )
        for metric in ("cosine", "euclidean", "manhattan"):
            stage = partial(matrix, arena, metric, "float64", rows, side)
            duel(f"{shape}/matrix/{metric}/float64", stage)

    rows = cache(SHAPES["text"])
    duel("text/top10/cosine/with_building", partial(with_building, arena, rows))
    duel("text/top10/cosine/one_query", partial(top_ten, arena, "cosine", rows, POINTS, 1))
    duel("text/top10/manhattan", partial(top_ten, arena, "manhattan", rows, POINTS, 50))
    duel("ratings/matrix/jaccard", partial(matrix, arena, "jaccard", "float64", ratings, 499))
