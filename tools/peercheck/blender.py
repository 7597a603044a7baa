import json
import math
import sys

import bmesh
import bpy

folder, count = sys.argv[-2], int(sys.argv[-1])


def read(name):
    lines = [line.split() for line in open(f"{folder}/{name}.obj")]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(
        [[float(x) for x in line[1:4]] for line in lines if line[:1] == ["v"]],
        [],
        [[int(corner.split("/")[0]) - 1 for corner in line[1:]] for line in lines if line[:1] == ["f"]],
    )
    return mesh


def edited(mesh):
    edit = bmesh.new()
    edit.from_mesh(mesh)
    edit.normal_update()
    return edit


def measure(edit):
    return edit.calc_volume(signed=True), sum(face.calc_area() for face in edit.faces)


def bevel(name, segments):
    edit = edited(read(name))
    sharp = [edge for edge in edit.edges if edge.calc_face_angle() > math.radians(20)]
    bmesh.ops.bevel(edit, geom=sharp, offset=0.05, segments=segments, profile=0.5, affect="EDGES", loop_slide=True)
    return measure(edit)


def inset(name):
    edit = edited(read(name))
    faces = list(edit.faces)
    bmesh.ops.inset_individual(edit, faces=faces, thickness=0.05, use_even_offset=True)
    for face in bmesh.ops.extrude_discrete_faces(edit, faces=faces)["faces"]:
        face.normal_update()
        bmesh.ops.translate(edit, verts=list(face.verts), vec=face.normal * 0.05)
    return measure(edit)


def solidify(name):
    shell = bpy.data.objects.new(name, read(name))
    bpy.context.collection.objects.link(shell)
    modifier = shell.modifiers.new("", "SOLIDIFY")
    modifier.solidify_mode, modifier.thickness, modifier.offset = "NON_MANIFOLD", 0.05, -1
    return measure(edited(shell.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()))


results = [[bevel(str(i), 1), bevel(str(i), 4), inset(str(i)), solidify(f"{i}-open")] for i in range(count)]
json.dump(results, open(f"{folder}/results.json", "w"))
