import json
import time

import bmesh
import bpy
import numpy


def read(path):
    bpy.ops.wm.obj_import(filepath=path, forward_axis="Y", up_axis="Z")
    return sorted(bpy.context.selected_objects, key=lambda o: o.name)


def timed(subject):
    began = time.perf_counter()
    mesh = subject.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    return time.perf_counter() - began, mesh


results = {}
a, b = read("pair.obj")
cut = a.modifiers.new("", "BOOLEAN")
cut.object, cut.solver = b, "EXACT"
results["Boolean"], mesh = timed(a)
edit = bmesh.new()
edit.from_mesh(mesh)
results["Volume"] = edit.calc_volume()
a.modifiers.clear()

(dense,) = read("dense.obj")
dense.modifiers.new("", "DECIMATE").ratio = 0.1
results["Decimate"], mesh = timed(dense)
points = numpy.array([v.co[:] for v in mesh.vertices])[numpy.array([f.vertices[:] for f in mesh.polygons])]
samples = numpy.concatenate([points, (points + numpy.roll(points, 1, 1)) / 2, points.mean(1, keepdims=True)], 1)
off = abs(numpy.hypot(numpy.hypot(samples[..., 0], samples[..., 2]) - 1, samples[..., 1]) - 0.4)
results["Worst"], results["Mean"] = off.max(), off.mean()
json.dump(results, open("blender.json", "w"))
