"""Blender's side of the contests that need no window. The last argument names one."""

import sys
import time
from collections.abc import Callable

import bmesh
import bpy

RAYS = 6


def timed(name: str, work: Callable[[], object]) -> None:
    began = time.perf_counter()
    used = time.process_time()
    work()
    print("figure", name, time.perf_counter() - began)
    print("figure", name + "-cpu", time.process_time() - used)


def clear() -> None:
    bpy.ops.wm.read_homefile(use_empty=True)


def load(path: str) -> "bpy.types.Object":
    bpy.ops.wm.obj_import(filepath=path)
    bpy.context.view_layer.objects.active = bpy.context.selected_objects[0]
    return bpy.context.selected_objects[0]


def files() -> None:
    for _ in range(3):
        clear()
        timed("read", lambda: load("torus.obj"))
        assert len(bpy.context.selected_objects[0].data.polygons) == 1_000_000
        plain = {"export_normals": False, "export_uv": False, "export_materials": False}
        timed("write", lambda: bpy.ops.wm.obj_export(filepath="out.obj", **plain))


def edit() -> None:
    """Only its peak memory counts."""
    clear()
    load("torus.obj")
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="DESELECT")
    faces = bmesh.from_edit_mesh(bpy.context.edit_object.data).faces
    faces.ensure_lookup_table()
    faces[0].select_set(True)
    bpy.ops.ed.undo_push(message="select")
    bpy.ops.mesh.extrude_region_move("EXEC_DEFAULT", True, TRANSFORM_OT_translate={"value": (0, 0, 0.1)})


def cage() -> None:
    subject = load("cage.obj")
    subject.modifiers.new("", "SUBSURF").levels = 2
    bpy.context.evaluated_depsgraph_get()

    def move() -> None:
        subject.data.vertices[0].co.x += 1e-4
        subject.data.update()
        assert len(subject.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.polygons) > 1500000

    for _ in range(3):
        timed("cage", move)


def unwrap() -> None:
    load("bumpy.obj")
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    timed("unwrap", lambda: (bpy.ops.uv.smart_project(), bpy.ops.uv.pack_islands(margin=0.01)))


def bake() -> None:
    fine = load("fine.obj")
    coarse = load("coarse.obj")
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


def props() -> None:
    for job in cage, unwrap, bake:
        clear()
        job()


{"files": files, "edit": edit, "props": props}[sys.argv[-1]]()
