"""The work on a game prop, in Blender."""

import time
from collections.abc import Callable

import bpy


def timed(name: str, work: Callable[[], object]) -> None:
    began = time.perf_counter()
    work()
    print("figure", name, time.perf_counter() - began)


def read(path: str) -> "bpy.types.Object":
    bpy.ops.wm.obj_import(filepath=path)
    bpy.context.view_layer.objects.active = bpy.context.selected_objects[0]
    return bpy.context.selected_objects[0]


def cage() -> None:
    subject = read("cage.obj")
    subject.modifiers.new("", "SUBSURF").levels = 2
    bpy.context.evaluated_depsgraph_get()

    def move() -> None:
        subject.data.vertices[0].co.x += 1e-4
        subject.data.update()
        assert len(subject.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.polygons) > 1500000

    for _ in range(3):
        timed("cage", move)


def unwrap() -> None:
    read("bumpy.obj")
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    timed("unwrap", lambda: (bpy.ops.uv.smart_project(), bpy.ops.uv.pack_islands(margin=0.01)))


def bake() -> None:
    fine = read("fine.obj")
    coarse = read("coarse.obj")
    fine.select_set(True)
    material = bpy.data.materials.new("baked")
    coarse.data.materials.clear()
    coarse.data.materials.append(material)
    target = material.node_tree.nodes.new("ShaderNodeTexImage")
    target.image = bpy.data.images.new("map", 2048, 2048)
    material.node_tree.nodes.active = target
    target.select = True
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    # scorp takes one sample for a normal, and as many rays as this for occlusion.
    for name, kind, samples in [("normals", "NORMAL", 1), ("occlusion", "AO", RAYS)]:
        scene.cycles.samples = samples
        timed(name, lambda: bpy.ops.object.bake(type=kind, use_selected_to_active=True, cage_extrusion=0.1))


RAYS = 6

for job in (cage, unwrap, bake):
    bpy.ops.wm.read_homefile(use_empty=True)
    job()
