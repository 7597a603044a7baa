#!/usr/bin/env python3
"""Times fillets and a shell in OpenCASCADE and, from its STL file, in scorp, on a part of about 10,000 triangles.

Run it with a Python that has cadquery:

    python tools/cadcheck/cadbench.py SCORP

Each time is the mean of several edits, without reading the part or recognising its surfaces. scorp's includes its
checks and an undo. OpenCASCADE's does not include making triangles of the result, which is given beside it.
"""
import argparse
import json
import pathlib
import subprocess
import tempfile
import time
from collections.abc import Callable

import cadquery as cq

TOLERANCE = 0.01
REPEATS = 10


def bossed_plate() -> cq.Solid:
    """A plate with a grid of bosses, each with a hole."""
    places = [(x, y) for x in range(-60, 61, 24) for y in range(-36, 37, 24)]
    plate = cq.Workplane().box(150, 100, 8).edges("|Z").fillet(6)
    bosses = cq.Workplane().workplane(offset=4).pushPoints(places).circle(7).extrude(9)
    holes = cq.Workplane().workplane(offset=-9).pushPoints(places).circle(3).extrude(30)
    return plate.union(bosses).cut(holes).val().Solids()[0]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def time_scorp(scorp: str, file: str, selection: str, edit: str) -> float:
    def run(repeats: int) -> float:
        script = f'set_unit("mm"); import_file({json.dumps(file)}, up="y"); {selection}\n'
        script += f"{edit}; undo()\n" * repeats
        return seconds(lambda: subprocess.run([scorp, "run", "-c", script], check=True, capture_output=True))

    return (run(1 + REPEATS) - run(1)) / REPEATS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scorp")
    scorp = parser.parse_args().scorp

    part = bossed_plate()
    foot = cq.Workplane(obj=part).edges(cq.selectors.BoxSelector((4, 4, 3.9), (20, 20, 4.1))).vals()
    level = [edge for edge in part.Edges() if edge.BoundingBox().zlen < 1e-3]
    bottom = cq.Workplane(obj=part).faces("<Z").vals()
    edits: list[tuple[str, str, str, Callable[[], cq.Shape]]] = [
        ("fillet one chain", "select_chains(near=(19, 12, 4))", "fillet(1)", lambda: part.fillet(1, foot)),
        ("fillet every edge", "", "fillet(1)", lambda: part.fillet(1, level)),
        ("shell", "select_surfaces(near=(0, 0, -4))", "shell(1.5)", lambda: part.hollow(bottom, -1.5)),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        file = pathlib.Path(scratch) / "part.stl"
        part.copy().exportStl(str(file), TOLERANCE, 0.25, relative=False)
        print(f"{(file.stat().st_size - 84) // 50} triangles")
        for name, selection, edit, peer in edits:
            ours = time_scorp(scorp, str(file), selection, edit)
            theirs = sum(seconds(peer) for _ in range(REPEATS)) / REPEATS
            result = peer().copy()
            meshed = str(file.with_name("result.stl"))
            meshing = seconds(lambda: result.exportStl(meshed, TOLERANCE, 0.5, relative=False))
            print(f"{name}: scorp {1000 * ours:.0f} ms; OpenCASCADE {1000 * theirs:.0f} ms, "
                  f"and {1000 * meshing:.0f} ms for its triangles")


if __name__ == "__main__":
    main()
