"""Times reading the torus: its STL in VTK, or its OBJ in Blender."""

import sys
import time
from collections.abc import Callable


def timed(name: str, work: Callable[[], object]) -> None:
    began = time.perf_counter()
    used = time.process_time()
    work()
    print("figure", name, time.perf_counter() - began)
    print("figure cpu", time.process_time() - used)


def in_vtk() -> None:
    from vtkmodules.vtkIOGeometry import vtkSTLReader

    reader = vtkSTLReader()
    reader.SetFileName("torus.stl")
    timed("stl", reader.Update)
    assert reader.GetOutput().GetNumberOfPoints() == 1_000_000


def in_blender() -> None:
    import bpy

    bpy.ops.wm.read_homefile(use_empty=True)
    timed("read", lambda: bpy.ops.wm.obj_import(filepath="torus.obj"))
    assert len(bpy.context.selected_objects[0].data.polygons) == 1_000_000


for _ in range(3):
    {"vtk": in_vtk, "blender": in_blender}[sys.argv[-1]]()
