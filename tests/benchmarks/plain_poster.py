"""The peer for the poster benchmarks: the poster as a short script would make it, with svgwrite and CairoSVG.

Usage: plain_poster.py OUT.svg|OUT.png|OUT.pdf
"""

import random
import sys
from pathlib import Path

import cairosvg
import svgwrite

COLUMNS, ROWS, PAGE, MARGIN = 200, 287, (841, 1189), 20
STEPS = {1: (0, -1), 2: (1, 0), 4: (0, 1), 8: (-1, 0)}
TILES = [tile for tile in range(16) if tile.bit_count() in (2, 3)]


def rows_of_tiles():
    chance, above = random.Random(1), None
    for _ in range(ROWS):
        row = []
        for column in range(COLUMNS):
            fitting = [t for t in TILES if not above or t & 1 == above[column] >> 2 & 1]
            row.append(chance.choice([t for t in fitting if not row or t >> 3 == row[-1] >> 1 & 1]))
        yield (above := row)


def poster():
    size = min((side - 2 * MARGIN) / count for side, count in zip(PAGE, (COLUMNS, ROWS), strict=True))
    page = svgwrite.Drawing(size=[f"{side}mm" for side in PAGE], viewBox="0 0 {} {}".format(*PAGE), debug=False)
    page.add(page.rect(size=PAGE, fill="#f4efe6"))
    lines = page.add(page.g(fill="none", stroke="#1d3557", stroke_width=0.4 * size, stroke_linecap="round"))

    def point(x, y):
        return f"{MARGIN + (x + 0.5) * size:.2f} {MARGIN + (y + 0.5) * size:.2f}"

    for y, row in enumerate(rows_of_tiles()):
        for x, tile in enumerate(row):
            middle = point(x, y)
            ends = [point(x + right / 2, y + down / 2) for bit, (right, down) in STEPS.items() if tile & bit]
            spokes = "".join(f"M{middle}L{end}" for end in ends)
            lines.add(page.path(spokes if len(ends) > 2 else f"M{ends[0]}Q{middle} {ends[1]}"))
    return page.tostring().encode()


if __name__ == "__main__":
    target = Path(sys.argv[1])
    convert = {".svg": bytes, ".pdf": cairosvg.svg2pdf, ".png": lambda svg: cairosvg.svg2png(svg, dpi=300)}
    target.write_bytes(convert[target.suffix](poster()))
