import os
import sys
import time
import traceback

import bmesh
import bpy


def faces():
    return bmesh.from_edit_mesh(bpy.context.edit_object.data).faces


def measure():
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.delete()
    bpy.ops.wm.obj_import(filepath=sys.argv[-1])
    bpy.context.view_layer.objects.active = bpy.context.selected_objects[0]
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_mode(type="FACE")
    for i in range(3):
        bpy.ops.mesh.select_all(action="DESELECT")
        faces().ensure_lookup_table()
        count = len(faces())
        faces()[count // 2 + i].select_set(True)
        bpy.ops.ed.undo_push(message="select")
        start = time.perf_counter()
        # True asks for the undo step that a key press would push.
        bpy.ops.mesh.extrude_region_move("EXEC_DEFAULT", True, TRANSFORM_OT_translate={"value": (0, 0, 0.1)})
        middle = time.perf_counter()
        assert len(faces()) == count + 4
        bpy.ops.ed.undo()
        end = time.perf_counter()
        assert len(faces()) == count
        print("timed", bpy.app.version_string, middle - start, end - middle, flush=True)


def main():
    window = bpy.context.window_manager.windows[0]
    area = next(a for a in window.screen.areas if a.type == "VIEW_3D")
    region = next(r for r in area.regions if r.type == "WINDOW")
    try:
        with bpy.context.temp_override(window=window, area=area, region=region):
            measure()
    except Exception:
        traceback.print_exc()
    os._exit(0)


bpy.app.timers.register(main, first_interval=0.5)
