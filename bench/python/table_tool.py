"""The CSV tool from file to file, beside a script on NumPy and scikit-learn.

Starting the tool is counted, and starting Python is not.
"""

import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from duel import Arena, Contestants, Matrix, clustered
from sklearn.cluster import DBSCAN
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import NearestNeighbors

TOOL = "build/demo/examples/csv/farness-csv"


@dataclass(frozen=True)
class Job:
    arguments: str
    rows: int
    script: Callable[[Matrix], Matrix]
    # The columns of the tool's output that hold what the script gives.
    results: range


def nearest(points: Matrix) -> Matrix:
    distances: Matrix = NearestNeighbors(n_neighbors=5).fit(points).kneighbors()[0]
    return distances.ravel()


def within(points: Matrix) -> Matrix:
    index = NearestNeighbors(radius=0.7).fit(points)
    return np.concatenate(index.radius_neighbors(sort_results=True)[0])


JOBS = (
    Job("matrix", 1009, pairwise_distances, range(1, 1010)),
    Job("nearest -k 5", 20_011, nearest, range(5, 6)),
    Job("within --radius 0.7", 20_011, within, range(5, 6)),
    Job("dbscan --eps 0.8", 20_011, DBSCAN(eps=0.8).fit_predict, range(2, 3)),
)


def stage(job: Job, folder: Path) -> Contestants:
    subprocess.run(["./dev", "csv", "--help"], stdout=subprocess.DEVNULL, check=True)  # builds it
    table, our_file, peer_file = (folder / name for name in ("table.csv", "ours.csv", "peer.csv"))
    header = ",".join(f"x{k}" for k in range(13))
    np.savetxt(table, clustered(job.rows, 13, 1), "%.6f", ",", header=header, comments="")

    def ours() -> Matrix:
        with our_file.open("w") as out:
            command = [TOOL, *job.arguments.split(), str(table)]
            subprocess.run(command, stdout=out, stderr=subprocess.DEVNULL, check=True)
        return np.empty(0)

    def peer() -> Matrix:
        found = job.script(np.loadtxt(table, delimiter=",", skiprows=1))
        np.savetxt(peer_file, found, "%.17g", ",")
        return np.empty(0)

    ours()
    peer()
    np.testing.assert_allclose(
        np.loadtxt(our_file, delimiter=",", skiprows=1, usecols=job.results),
        np.loadtxt(peer_file, delimiter=","),
        rtol=1e-6,
    )
    return Contestants(ours, peer, job.rows)


def run(arena: Arena) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for job in JOBS:
            name = f"csv/{job.arguments.split()[0]}/{job.rows}"
            arena.duel(name, "NumPy script", 0.9, partial(stage, job, Path(folder)))
