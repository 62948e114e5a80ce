"""Search and DBSCAN, beside Faiss and scikit-learn.

Both sides return distances, which are compared: the peers' rounding reorders near ties.
"""

import ctypes
import json
import os
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from pathlib import Path

import faiss
import numpy as np
from duel import Arena, Contestants, Matrix, clustered
from sklearn.cluster import DBSCAN
from sklearn.datasets import load_digits
from sklearn.neighbors import BallTree, NearestNeighbors
from sklearn.preprocessing import MultiLabelBinarizer

POINTS = 100_003
QUERIES = 1000
EARTH_KM = 6371

Data = Callable[[], tuple[Matrix, Matrix]]


def generated(kind: str, dimension: int) -> tuple[Matrix, Matrix]:
    count = POINTS + QUERIES
    if kind == "gaussian":
        points = np.random.default_rng(1).standard_normal((count, dimension), dtype=np.float32)
    else:
        points = clustered(count, dimension, 1).astype(np.float32)
    return points[:POINTS], points[POINTS:]


def split_in_turn(points: Matrix) -> tuple[Matrix, Matrix]:
    """Every fifth point is a query."""
    is_query = np.arange(len(points)) % 5 == 0
    return points[~is_query].astype(np.float32), points[is_query].astype(np.float32)


def word_vectors(folder: Path) -> tuple[Matrix, Matrix]:
    words = json.loads((folder / "wordvecs1000.json").read_text())["vectors"]
    return split_in_turn(np.array(list(words.values())))


def our_index(arena: Arena, metric: str, points: Matrix) -> Callable[[Matrix, int], Matrix]:
    arena.call(f"{metric}_index", None, points, len(points), points.shape[1])

    def nearest(queries: Matrix, k: int) -> Matrix:
        distances = np.empty((len(queries), k), np.float32)
        arena.call(f"{metric}_nearest", None, queries, *queries.shape, k, distances)
        return distances

    return nearest


def faiss_index(metric: str, points: Matrix) -> Callable[[Matrix, int], Matrix]:
    def prepared(vectors: Matrix) -> Matrix:
        if metric == "euclidean":
            return vectors
        unit = vectors.copy()
        faiss.normalize_L2(unit)
        return unit

    index = (faiss.IndexFlatL2 if metric == "euclidean" else faiss.IndexFlatIP)(points.shape[1])
    index.add(prepared(points))

    def nearest(queries: Matrix, k: int) -> Matrix:
        values = index.search(prepared(queries), k)[0]
        distances: Matrix = np.sqrt(values) if metric == "euclidean" else 1 - values
        return distances

    return nearest


def against_faiss(arena: Arena, metric: str, data: Data, k: int) -> Contestants:
    points, queries = data()
    ours = partial(our_index(arena, metric, points), queries, k)
    peer = partial(faiss_index(metric, points), queries, k)
    return Contestants(ours, peer, len(points) * len(queries), tolerance=1e-3)


def one_by_one(arena: Arena, metric: str, data: Data) -> Contestants:
    points, queries = data()
    few = queries[:10, np.newaxis]

    def each_of(nearest: Callable[[Matrix, int], Matrix]) -> Matrix:
        return np.array([nearest(query, 10) for query in few])

    ours = partial(each_of, our_index(arena, metric, points))
    peer = partial(each_of, faiss_index(metric, points))
    return Contestants(ours, peer, len(points) * len(few), tolerance=1e-3)


def with_building(arena: Arena, metric: str, data: Data) -> Contestants:
    points, queries = data()
    return Contestants(
        lambda: our_index(arena, metric, points)(queries, 10),
        lambda: faiss_index(metric, points)(queries, 10),
        len(points) * len(queries),
        tolerance=1e-3,
    )


def against_scikit_learn(arena: Arena, data: Data) -> Contestants:
    points, queries = data()
    index = NearestNeighbors(n_neighbors=10, algorithm="brute").fit(points)
    ours = partial(our_index(arena, "euclidean", points), queries, 10)
    return Contestants(ours, lambda: index.kneighbors(queries)[0], len(points) * len(queries))


def places(count: int, seed: int) -> Matrix:
    """Degrees: nine in ten about 300 towns of varied size, and the rest anywhere in the country."""
    towns = np.random.default_rng(0).random((300, 3)) * (22, 20, 0.2) + (8, 70, 0.02)
    random = np.random.default_rng(seed)
    home = random.choice(towns, count)
    in_town = home[:, :2] + home[:, 2:] * random.standard_normal((count, 2))
    anywhere = random.random((count, 2)) * (22, 20) + (8, 70)
    return np.where(random.random((count, 1)) < 0.9, in_town, anywhere)


def nearest_places(arena: Arena) -> Contestants:
    points, queries, k = places(200_000, 1), places(20_000, 2), 5

    def ours() -> Matrix:
        km = np.empty((len(queries), k))
        arena.call("nearest_places", None, points, len(points), queries, len(queries), k, km)
        return km

    def peer() -> Matrix:
        tree = BallTree(np.radians(points), metric="haversine")
        km: Matrix = tree.query(np.radians(queries), k)[0] * EARTH_KM
        return km

    return Contestants(ours, peer, len(points))


def zones(arena: Arena, km: float) -> Contestants:
    points, min_samples = places(200_000, 1), 10

    def ours() -> Matrix:
        labels = np.empty(len(points), ctypes.c_int)
        arena.call("dbscan_places", None, points, len(points), km, min_samples, labels)
        return labels

    model = DBSCAN(km / EARTH_KM, min_samples=min_samples, metric="haversine")
    return Contestants(ours, lambda: model.fit_predict(np.radians(points)), len(points), 0)


def groceries(arena: Arena, folder: Path) -> Contestants:
    """We start from the text, and scikit-learn from a table of flags."""
    text = (folder / "groceries.csv").read_text()
    flags = MultiLabelBinarizer().fit_transform(line.split(",") for line in text.splitlines()) > 0
    characters = np.frombuffer(text.encode(), np.uint8)

    def ours() -> Matrix:
        distances = np.empty((len(flags), 10))
        arena.call("nearest_baskets", None, characters, len(characters), 10, distances)
        return distances

    index = NearestNeighbors(n_neighbors=10, metric="jaccard", algorithm="brute")
    return Contestants(ours, lambda: index.fit(flags).kneighbors()[0], len(flags) ** 2)


def run_vectors(arena: Arena, name: str, data: Data, *, large: bool) -> None:
    for metric, k in product(("euclidean", "cosine"), (1, 10, 1000 if large else 100)):
        target = 3 if k == 10 else None
        stage = partial(against_faiss, arena, metric, data, k)
        arena.duel(f"search/{metric}/{name}/top{k}", "Faiss", target, stage)
    if not large:
        return
    for metric in ("euclidean", "cosine"):
        stage = partial(one_by_one, arena, metric, data)
        arena.duel(f"search/{metric}/{name}/one_query", "Faiss", 3, stage)
    stage = partial(with_building, arena, "euclidean", data)
    arena.duel(f"search/euclidean/{name}/with_building", "Faiss", None, stage)
    stage = partial(against_scikit_learn, arena, data)
    arena.duel(f"search/euclidean/{name}/brute", "scikit-learn", None, stage)


def run(arena: Arena) -> None:
    for kind, dimension in product(("gaussian", "clustered"), (128, 301, 768)):
        data = cache(partial(generated, kind, dimension))
        run_vectors(arena, f"{kind}/{dimension}", data, large=True)
    run_vectors(arena, "digits", lambda: split_in_turn(load_digits().data), large=False)
    if folder := os.environ.get("FARNESS_DATA"):
        run_vectors(arena, "words", partial(word_vectors, Path(folder)), large=False)
        arena.duel("further/groceries", "scikit-learn", 10, partial(groceries, arena, Path(folder)))

    arena.duel("search/places/top5", "scikit-learn", 10, partial(nearest_places, arena))
    for km in (1.0, 5.0):
        arena.duel(f"search/places/dbscan/{km:g}km", "scikit-learn", 10, partial(zones, arena, km))
