import json
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer still uses it


def points():
    graph = bpy.context.evaluated_depsgraph_get()
    for each in bpy.context.scene.objects:
        if each.type == "MESH":
            posed = each.evaluated_get(graph)
            for vertex in posed.data.vertices:
                x, y, z = posed.matrix_world @ vertex.co
                yield x, z, -y


jobs = json.load(open(sys.argv[-1]))
for job in jobs:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=job["Path"])
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        if owner.animation_data:
            owner.animation_data.action = None
            for track in owner.animation_data.nla_tracks:
                if track.name == job["Clip"] or job["Only"]:
                    owner.animation_data.action = track.strips[0].action
    job["Points"] = []
    for seconds in job["Times"]:
        frame = seconds * bpy.context.scene.render.fps
        bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
        job["Points"].append(list(points()))
json.dump(jobs, open(sys.argv[-1], "w"))
