#!/usr/bin/env python3
"""Fillets and shells random parts in OpenCASCADE and, from their STL files, in scorp, and compares the results.

Run it with a Python that has cadquery:

    python tools/cadcheck/cadcheck.py SCORP [--parts 300] [--keep FOLDER]

OpenCASCADE counts as having succeeded where its own checker passes the result, and the volume is possible: a fillet
changes no more than its edges' length allows, and walls hold no more than their area allows. Parts whose STL is not
printable are left out. OpenCASCADE works in a process of its own, since it can hang or crash.
"""
import argparse
import collections
import dataclasses
import json
import multiprocessing
import pathlib
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection

import cadquery as cq

TOLERANCE = 0.002  # of the STL files, and of scorp's new faces
WITHIN = 0.05  # of OpenCASCADE's change in volume
PRECISION = 1e-9  # of its volumes
TIME_LIMIT = 60


@dataclasses.dataclass
class Job:
    """One edit of one part, which OpenCASCADE has made."""

    kind: str
    file: str
    script: str
    change: float
    seconds: float


@dataclasses.dataclass
class Edit:
    """The same edit in both programs."""

    kind: str
    script: str
    run: Callable[[], cq.Shape]
    least: float  # of the volume that it can leave
    most: float


def primitive(rng: random.Random, size: float) -> cq.Solid:
    """A solid of about some size, round the origin."""
    def length() -> float:
        return round(rng.uniform(0.6, 1.4) * size, 1)

    def box() -> cq.Solid:
        x, y, z = length(), length(), length()
        return cq.Solid.makeBox(x, y, z, (-x / 2, -y / 2, -z / 2))

    def cylinder() -> cq.Solid:
        height = 1.3 * length()
        return cq.Solid.makeCylinder(0.4 * length(), height, (0, 0, -height / 2))

    def cone() -> cq.Solid:
        height, radius = 1.3 * length(), 0.5 * length()
        return cq.Solid.makeCone(radius, rng.uniform(0.4, 0.8) * radius, height, cq.Vector(0, 0, -height / 2))

    def sphere() -> cq.Solid:
        return cq.Solid.makeSphere(0.5 * length(), angleDegrees1=-90)

    return rng.choice([box, box, cylinder, cylinder, cone, sphere])()


def random_part(rng: random.Random) -> cq.Solid:
    """A primitive, with one to three others joined to it or cut from it. Some of those are tilted."""
    while True:
        part = primitive(rng, 30)
        for _ in range(rng.randint(1, 3)):
            tool = primitive(rng, rng.uniform(10, 24))
            angle = rng.choice([0, 90, 90, rng.uniform(10, 80)])
            tool = tool.rotate((0, 0, 0), rng.choice([(1, 0, 0), (0, 1, 0)]), angle)
            tool = tool.translate(cq.Vector(*[round(rng.uniform(-14, 14), 1) for _ in range(3)]))
            part = (part.fuse(tool) if rng.random() < 0.55 else part.cut(tool)).clean()
        if part.isValid() and len(part.Solids()) == 1 and len(part.Shells()) == 1 and len(part.Faces()) > 1:
            return part.Solids()[0]


def sharp_edges(part: cq.Solid) -> list[cq.Edge]:
    def is_sharp(edge: cq.Edge) -> bool:
        faces = edge.ancestors(part, "Face").Faces()
        if len(faces) != 2 or edge.Length() < 1e-3:
            return False
        middle = edge.positionAt(0.5)
        return bool(faces[0].normalAt(middle).dot(faces[1].normalAt(middle)) < 0.99)

    return [edge for edge in part.Edges() if is_sharp(edge)]


def near(point: cq.Vector) -> str:
    return f"near=({point.x:.5f}, {point.y:.5f}, {point.z:.5f})"


def point_on(face: cq.Face) -> cq.Vector:
    def size(corners: list[cq.Vector]) -> float:
        return float((corners[1] - corners[0]).cross(corners[2] - corners[0]).Length)

    points, triangles = face.tessellate(0.1)
    corners = max(([points[i] for i in t] for t in triangles), key=size)
    return (corners[0] + corners[1] + corners[2]) / 3


def edits_of(part: cq.Solid, rng: random.Random) -> Iterator[Edit]:
    edges = sharp_edges(part)
    volume = part.Volume(PRECISION)

    def fillet(kind: str, selection: str, radius: float, chosen: list[cq.Edge]) -> Edit:
        reach = radius ** 2 * sum(edge.Length() for edge in edges)
        script = f"{selection}fillet({radius})"
        return Edit(kind, script, lambda: part.fillet(radius, chosen), volume - reach, volume + reach)

    one = rng.choice(edges)
    yield fillet("fillet one", f"select_chains({near(one.positionAt(0.45))}); ", rng.choice([0.5, 1, 1.5, 2]), [one])
    yield fillet("fillet all", "", rng.choice([0.5, 1]), edges)

    wall = rng.choice([1, 1.5, 2])
    flat = [face for face in part.Faces() if face.geomType() == "PLANE"]
    if flat:
        face = max(flat, key=lambda f: float(f.Area()))
        script = f"select_surfaces({near(point_on(face))}); shell({wall})"
        yield Edit("shell", script, lambda: part.hollow([face], -wall), 0, 1.1 * wall * part.Area())


def make_jobs(seed: int, folder: pathlib.Path, out: Connection) -> None:
    rng = random.Random(seed)
    part = random_part(rng)
    file = str(folder / f"part{seed}.stl")
    part.copy().exportStl(file, TOLERANCE, 0.3, relative=False)
    for edit in edits_of(part, rng):
        started = time.perf_counter()
        try:
            result = edit.run()
        except Exception:  # its failures have many types
            continue
        seconds = time.perf_counter() - started
        change = result.Volume(PRECISION) - part.Volume(PRECISION)
        if result.isValid() and edit.least < result.Volume() < edit.most and abs(change) > 1e-6:
            out.send(Job(edit.kind, file, edit.script, change, seconds))


def jobs_of(seed: int, folder: pathlib.Path) -> list[Job]:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    worker = multiprocessing.get_context("fork").Process(target=make_jobs, args=(seed, folder, sender))
    worker.start()
    worker.join(TIME_LIMIT)
    worker.kill()
    jobs = []
    while receiver.poll():
        jobs.append(receiver.recv())
    return jobs


def try_in_scorp(scorp: str, job: Job, folder: pathlib.Path) -> tuple[str, str, float]:
    """Gives a verdict, what went wrong, and the seconds that the whole script took."""
    result = str(folder / "result.stl")
    script = (
        f'set_unit("mm"); import_file({json.dumps(job.file)}, up="y"); set_tolerance({TOLERANCE})\n'
        f"before = measure().volume; {job.script}\n"
        f"print(measure().volume - before); deselect(); export({json.dumps(result)})"
    )
    started = time.perf_counter()
    try:
        done = subprocess.run([scorp, "run", "-c", script], capture_output=True, text=True, timeout=TIME_LIMIT)
    except subprocess.TimeoutExpired:
        return "failed", "it ran out of time", TIME_LIMIT
    seconds = time.perf_counter() - started
    if done.returncode != 0:
        return "failed", done.stderr.strip(), seconds
    checked = subprocess.run([scorp, "check", result], capture_output=True, text=True)
    if checked.returncode != 0:
        return "unprintable", " ".join(checked.stdout.split()), seconds
    change = float(done.stdout.splitlines()[-1])
    if abs(change - job.change) > WITHIN * abs(job.change):
        return "differs", f"the volume changes by {change:.4g}, and not {job.change:.4g}", seconds
    return "agrees", "", seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scorp")
    parser.add_argument("--parts", type=int, default=300)
    parser.add_argument("--keep", type=pathlib.Path, help="a folder to leave the parts in")
    args = parser.parse_args()

    verdicts: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    times: dict[str, list[tuple[float, float]]] = collections.defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or pathlib.Path(scratch)
        for seed in range(args.parts):
            jobs = jobs_of(seed, folder)
            if jobs and subprocess.run([args.scorp, "check", jobs[0].file], capture_output=True).returncode != 0:
                continue
            for job in jobs:
                verdict, fault, seconds = try_in_scorp(args.scorp, job, pathlib.Path(scratch))
                verdicts[job.kind][verdict] += 1
                times[job.kind].append((seconds, job.seconds))
                if fault:
                    print(f"{verdict}: part {seed}, {job.script}: {fault}", flush=True)
    for kind, counts in verdicts.items():
        ours, theirs = (1000 * statistics.median(column) for column in zip(*times[kind]))
        print(f"{kind}: {counts['agrees'] / counts.total():.1%} of {counts.total()} agree; {dict(counts)}; "
              f"median {ours:.0f} ms with reading and writing, and {theirs:.0f} ms for OpenCASCADE's edit alone")


if __name__ == "__main__":
    main()
