"""Draws the spread of the sweep's ratios for each route, as SVG."""

import math
from statistics import quantiles

# The ratios, by route and then by build.
Spreads = dict[str, dict[str, list[float]]]

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
WIDTH, LEFT, RIGHT, TOP = 820, 170, 24, 76
BAR, GAP = 11, 10


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(start: tuple[float, float], end: tuple[float, float], colour: str, width: float) -> str:
    return (
        f'<path d="M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}" '
        f'stroke="{colour}" stroke-width="{width}"/>'
    )


def draw(spreads: Spreads) -> str:
    builds = list(next(iter(spreads.values())))
    every = [ratio for route in spreads.values() for ratios in route.values() for ratio in ratios]
    low, high = math.floor(math.log2(min(every))), math.ceil(math.log2(max(every)))
    step = BAR * len(builds) + GAP
    bottom = TOP + step * len(spreads)

    def x_of(ratio: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * (math.log2(ratio) - low) / (high - low)

    parts = [
        f'<rect width="{WIDTH}" height="{bottom + 30}" fill="white"/>',
        f'<rect x="{LEFT}" y="{TOP}" width="{x_of(1) - LEFT:.1f}" height="{bottom - TOP}" '
        'fill="#fbeaea"/>',
        text(LEFT, 20, "The baseline's time over ours: all cells, the middle half, and the median"),
        text(x_of(1) - 8, TOP - 8, "farness is slower", "end"),
        text(x_of(1) + 8, TOP - 8, "farness is faster"),
    ]
    for n, (build, colour) in enumerate(zip(builds, COLOURS, strict=False)):
        parts.append(text(LEFT + 130 * n, 42, f"■ {build}", colour=colour))
    for power in range(low, high + 1):
        x = x_of(2.0**power)
        parts.append(line((x, TOP), (x, bottom), "#ddd" if power else "#222", 1))
        parts.append(
            text(x, bottom + 18, f"1/{2**-power}" if power < 0 else f"{2**power}", "middle")
        )
    for row, (route, by_build) in enumerate(spreads.items()):
        top = TOP + row * step + GAP / 2
        parts.append(text(LEFT - 10, top + (step - GAP) / 2 + 4, route.replace("_", " "), "end"))
        for n, (ratios, colour) in enumerate(zip(by_build.values(), COLOURS, strict=False)):
            y = top + BAR * (n + 0.5)
            first, middle, third = map(x_of, quantiles(ratios * 2, method="inclusive"))
            parts.append(line((x_of(min(ratios)), y), (x_of(max(ratios)), y), colour, 1.5))
            parts.append(line((first, y), (third, y), colour, BAR - 3))
            parts.append(line((middle - 1, y), (middle + 1, y), "black", BAR - 1))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}" '
        'font-family="sans-serif" font-size="13">\n' + "\n".join(parts) + "\n</svg>\n"
    )
