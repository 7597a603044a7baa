"""The jobs for which Blender needs a window. It has no undo without one."""

import os
import sys
import time
import traceback

import bmesh
import bpy
import mathutils


def load(path: str) -> None:
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.delete()
    bpy.ops.wm.obj_import(filepath=path)
    bpy.context.view_layer.objects.active = bpy.context.selected_objects[0]


def faces() -> "bmesh.types.BMFaceSeq":
    return bmesh.from_edit_mesh(bpy.context.edit_object.data).faces


def edit() -> None:
    load("torus.obj")
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_mode(type="FACE")
    for i in range(3):
        bpy.ops.mesh.select_all(action="DESELECT")
        faces().ensure_lookup_table()
        count = len(faces())
        faces()[count // 2 + i].select_set(True)
        bpy.ops.ed.undo_push(message="select")
        began = time.perf_counter()
        # True asks for the undo step that a key press would push.
        bpy.ops.mesh.extrude_region_move("EXEC_DEFAULT", True, TRANSFORM_OT_translate={"value": (0, 0, 0.1)})
        assert len(faces()) == count + 4
        bpy.ops.ed.undo()
        print("figure edit", time.perf_counter() - began, flush=True)
        assert len(faces()) == count


def orbit() -> None:
    load("orbit.obj")
    bpy.ops.view3d.view_selected()
    bpy.ops.object.select_all(action="DESELECT")
    view = {name: getattr(bpy.context, name) for name in ("window", "area", "region")}
    for frame in range(12):
        view["area"].spaces.active.region_3d.view_rotation.rotate(mathutils.Euler((0, 0, 0.5)))
        began = time.perf_counter()
        with bpy.context.temp_override(**view):
            bpy.ops.wm.redraw_timer(type="DRAW_SWAP", iterations=1)
        if frame > 2:
            print("figure orbit", time.perf_counter() - began, flush=True)


def started() -> None:
    print("figure start", (time.time_ns() - int(os.environ["LAUNCHED"])) / 1e9, flush=True)
    os._exit(0)


def in_the_view() -> None:
    window = bpy.context.window_manager.windows[0]
    area = next(a for a in window.screen.areas if a.type == "VIEW_3D")
    region = next(r for r in area.regions if r.type == "WINDOW")
    try:
        with bpy.context.temp_override(window=window, area=area, region=region):
            {"edit": edit, "orbit": orbit}[sys.argv[-1]]()
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


bpy.context.preferences.view.show_splash = False
bpy.context.preferences.view.smooth_view = 0
if sys.argv[-1] == "start":
    bpy.types.SpaceView3D.draw_handler_add(started, (), "WINDOW", "POST_PIXEL")
else:
    bpy.app.timers.register(in_the_view, first_interval=0.5)
