"""Sorts the sweep's cells worst first, sums them up by route, and draws them.

Usage: report.py FOLDER, where each NAME.json is one run. It writes cells.txt and sweep.svg there.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from chart import Spreads, draw

WORST_SHOWN = 30


@dataclass(frozen=True)
class Cell:
    build: str
    name: str
    peer: str
    ours_ns: float
    ratio: float
    target: float

    @property
    def route(self) -> str:
        return self.name.split("/")[0]

    def __str__(self) -> str:
        return (
            f"{self.ratio:7.2f} {self.target:7.2f}  {self.peer:10} {self.ours_ns:9.2f}  "
            f"{self.build:13} {self.name}"
        )


def read(run: Path) -> list[Cell]:
    cells = []
    for duel in json.loads(run.read_text())["benchmarks"]:
        name = duel["name"].removeprefix("sweep/").split("/iterations")[0]
        if "ratio" in duel:
            figures = (duel[key] for key in ("label", "ours_ns", "ratio", "target"))
            cells.append(Cell(run.stem, name, *figures))
        else:
            print(f"Not timed, since the answers differ: {run.stem} {name}")
    return cells


def print_summary(cells: list[Cell], builds: list[str], routes: list[str]) -> None:
    print("\nLowest, median and highest ratio, and how many cells miss their target\n")
    print("| Route | Cells |", " | ".join(builds), "|")
    print("|---" * (len(builds) + 2) + "|")
    for route in routes:
        groups = [[c for c in cells if (c.route, c.build) == (route, build)] for build in builds]
        entries = []
        for group in groups:
            ratios = [cell.ratio for cell in group]
            missed = sum(cell.ratio < cell.target for cell in group)
            entries.append(f"{min(ratios):.2f}, {median(ratios):.2f}, {max(ratios):.1f}; {missed}")
        print(f"| {route} | {len(groups[0])} |", " | ".join(entries), "|")


def main() -> None:
    folder = Path(sys.argv[1])
    cells = [cell for run in sorted(folder.glob("*.json")) for cell in read(run)]
    builds = list(dict.fromkeys(cell.build for cell in cells))
    routes = list(dict.fromkeys(cell.route for cell in cells))
    cells.sort(key=lambda cell: cell.ratio / cell.target)

    lines = ["  ratio  target  peer          our ns  build         cell", *map(str, cells)]
    (folder / "cells.txt").write_text("\n".join(lines) + "\n")
    print("\n".join(lines[: WORST_SHOWN + 1]))
    print_summary(cells, builds, routes)

    spreads: Spreads = {route: {build: [] for build in builds} for route in routes}
    for cell in cells:
        spreads[cell.route][cell.build].append(cell.ratio)
    (folder / "sweep.svg").write_text(draw(spreads))
    print(f"\nEvery cell is in {folder / 'cells.txt'}, and the chart in {folder / 'sweep.svg'}")


if __name__ == "__main__":
    main()
