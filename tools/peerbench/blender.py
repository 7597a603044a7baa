# The jobs that Blender can do without a window.
import sys
import time

import bmesh
import bpy
import numpy


def timed(name, work):
    began = time.perf_counter()
    result = work()
    print("figure", name, time.perf_counter() - began)
    return result


def clear():
    bpy.ops.wm.read_homefile(use_empty=True)


def read(path):
    bpy.ops.wm.obj_import(filepath=path, forward_axis="Y", up_axis="Z")
    return sorted(bpy.context.selected_objects, key=lambda o: o.name)


def modified(name, subject):
    return timed(name, lambda: subject.evaluated_get(bpy.context.evaluated_depsgraph_get()).data)


def bulk():
    for _ in range(3):
        clear()
        timed("read", lambda: read("torus.obj"))
        timed("write", lambda: bpy.ops.wm.obj_export(filepath="out.obj", export_normals=False, export_uv=False, export_materials=False))

        clear()
        (small,) = read("small.obj")
        small.modifiers.new("", "SUBSURF").levels = 2
        assert len(modified("subdivide", small).polygons) == 1000000

        clear()
        a, b = read("pair.obj")
        cut = a.modifiers.new("", "BOOLEAN")
        cut.object, cut.solver = b, "EXACT"
        result = bmesh.new()
        result.from_mesh(modified("boolean", a))
        print("figure volume", result.calc_volume())

    clear()
    (dense,) = read("dense.obj")
    dense.modifiers.new("", "DECIMATE").ratio = 0.1
    mesh = modified("decimate", dense)
    points = numpy.array([v.co[:] for v in mesh.vertices])[numpy.array([f.vertices[:] for f in mesh.polygons])]
    samples = numpy.concatenate([points, (points + numpy.roll(points, 1, 1)) / 2, points.mean(1, keepdims=True)], 1)
    off = abs(numpy.hypot(numpy.hypot(samples[..., 0], samples[..., 2]) - 1, samples[..., 1]) - 0.4)
    print("figure worst", off.max())
    print("figure mean", off.mean())


def edit():
    clear()
    (bpy.context.view_layer.objects.active,) = read("torus.obj")
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="DESELECT")
    faces = bmesh.from_edit_mesh(bpy.context.edit_object.data).faces
    faces.ensure_lookup_table()
    faces[0].select_set(True)
    bpy.ops.ed.undo_push(message="select")
    bpy.ops.mesh.extrude_region_move("EXEC_DEFAULT", True, TRANSFORM_OT_translate={"value": (0, 0, 0.1)})


globals()[sys.argv[-1]]()
