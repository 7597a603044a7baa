"""Writes the window's embedded fonts: the icons that names.txt lists, and the part of Inter that the panels use.

Usage: fonts.py LUCIDE_FONT_FOLDER INTER_FOLDER

The first is font/ of npm's lucide-static 1.94.0, and the second holds Inter-Regular.otf and Inter-SemiBold.otf.
It needs fontTools and Shapely.
"""

import json
import sys
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import BasePen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont
from shapely.geometry import LineString
from shapely.geometry.polygon import orient
from shapely.ops import unary_union

Point = tuple[float, float]

ROOT = Path(__file__).resolve().parents[2]
FIRST_CODE = 0xE000
TEXT_RANGES = [(0x20, 0x24F), (0x370, 0x52F), (0x1E00, 0x1EFF), (0x2010, 0x22FF)]

# The icons that Lucide lacks, as it would draw them: SVG paths on a grid of 24, with round strokes 2 wide.
GRID = 24
OWN = {
    "array": "M2 9h4v6H2z M10 9h4v6h-4z M18 9h4v6h-4z",
    "bevel": "M3 21V12l3-6 6-3h9v18z M3 12h9V3",
    "chamfer": "M3 21V11l8-8h10v18z M3 4V3h1",
    "edge": "M6.5 17.5l11-11 M3 19a2 2 0 1 0 4 0a2 2 0 1 0-4 0 M17 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
    "face": "M8 5h14l-6 14H2z",
    "fillet": "M3 21v-7A11 11 0 0 1 14 3h7v18z M3 4V3h1",
    "inset": "M3 3h18v18H3z M8 8h8v8H8z M3 3l5 5 M21 3l-5 5 M21 21l-5-5 M3 21l5-5",
    "loop-cut": "M3 5h18v14H3z M12 2v3 M12 9v2 M12 14v1 M12 19v3",
    "offset": "M9 9h6v6H9z M8 3h8a5 5 0 0 1 5 5v8a5 5 0 0 1-5 5H8a5 5 0 0 1-5-5V8a5 5 0 0 1 5-5z",
    "radial-array": "M10 2h4v4h-4z M10 18h4v4h-4z M2 10h4v4H2z M18 10h4v4h-4z M12 12h.01",
    "revolve": "M12 2v10 M12 20v2 M17 8c3 .8 5 2.3 5 4c0 2.5-4.5 4.5-10 4.5S2 14.5 2 12c0-1.7 2-3.2 5-4"
    " M4 6l3 2-2 3",
    "sphere": "M2 12a10 10 0 1 0 20 0a10 10 0 1 0-20 0 M2 12c0 5.5 20 5.5 20 0",
    "surface": "M3 8c5-6 13-6 18 0v11c-5-6-13-6-18 0z",
    "vertex": "M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0 M12 9V3 M9.4 13.5L4 17 M14.6 13.5L20 17",
}


class Flattener(BasePen):  # type: ignore[misc]
    """Gathers a path as runs of points."""

    def __init__(self) -> None:
        super().__init__()
        self.runs: list[list[Point]] = []

    def _moveTo(self, to: Point) -> None:
        self.runs.append([to])

    def _lineTo(self, to: Point) -> None:
        self.runs[-1].append(to)

    def _curveToOne(self, first: Point, second: Point, to: Point) -> None:
        steps = 12
        controls = [self.runs[-1][-1], first, second, to]
        for step in range(1, steps + 1):
            t = step / steps
            weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3]
            x = sum(weight * point[0] for weight, point in zip(weights, controls))
            y = sum(weight * point[1] for weight, point in zip(weights, controls))
            self.runs[-1].append((x, y))

    def _closePath(self) -> None:
        self.runs[-1].append(self.runs[-1][0])


def draw_stroked(path: str, pen: TTGlyphPen, em: int) -> None:
    flattener = Flattener()
    parse_path(path, flattener)
    ink = unary_union([LineString(run).buffer(1, 4) for run in flattener.runs])
    for polygon in getattr(ink, "geoms", [ink]):
        oriented = orient(polygon.simplify(0.01))
        for ring in [oriented.exterior, *oriented.interiors]:
            points = [(round(x * em / GRID), round((GRID - y) * em / GRID)) for x, y in ring.coords[:-1]]
            pen.moveTo(points[0])
            for point in points[1:]:
                pen.lineTo(point)
            pen.closePath()


def write_icons(lucide_folder: Path) -> None:
    folder = ROOT / "internal/base/icons"
    names = (folder / "names.txt").read_text().split()
    lucide = TTFont(lucide_folder / "lucide.ttf")
    codes: dict[str, int] = json.loads((lucide_folder / "codepoints.json").read_text())
    em = lucide["head"].unitsPerEm
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for name in names:
        pen = TTGlyphPen(None)
        if name in OWN:
            draw_stroked(OWN[name], pen, em)
        else:
            lucide["glyf"][lucide.getBestCmap()[codes[name]]].draw(pen, lucide["glyf"])
        glyphs[name] = pen.glyph()
    font = FontBuilder(em, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({FIRST_CODE + i: name for i, name in enumerate(names)})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (em, getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=em, descent=0)
    font.setupNameTable({"familyName": "scorp icons", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(folder / "icons.ttf")


def write_text_font(source: Path) -> None:
    font = TTFont(source)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=[code for first, last in TEXT_RANGES for code in range(first, last + 1)])
    subsetter.subset(font)
    font.save(ROOT / "app/internal/panels/fonts" / source.name)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write_icons(Path(sys.argv[1]))
    for weight in ["Regular", "SemiBold"]:
        write_text_font(Path(sys.argv[2]) / f"Inter-{weight}.otf")


if __name__ == "__main__":
    main()
