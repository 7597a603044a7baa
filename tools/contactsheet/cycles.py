"""Run by Blender. Renders glTF files from scorp's usual side, under a panorama, with Khronos's neutral tone mapping."""

import math
import sys

import bpy
from mathutils import Vector

YAW = 0.6
PITCH = 0.45
FIELD_OF_VIEW = math.pi / 4


def add_camera() -> None:
    meshes = [each for each in bpy.context.scene.objects if each.type == "MESH" and each.visible_get()]
    corners = [each.matrix_world @ Vector(corner) for each in meshes for corner in each.bound_box]
    low = Vector([min(axis) for axis in zip(*corners)])
    high = Vector([max(axis) for axis in zip(*corners)])
    back = Vector((math.sin(YAW) * math.cos(PITCH), -math.cos(YAW) * math.cos(PITCH), math.sin(PITCH)))
    distance = (high - low).length / 2 / math.sin(FIELD_OF_VIEW / 2)
    bpy.ops.object.camera_add(location=(low + high) / 2 + back * distance)
    camera = bpy.context.object
    camera.rotation_euler = back.to_track_quat("Z", "Y").to_euler()
    camera.data.angle = FIELD_OF_VIEW
    camera.data.clip_start = distance / 100
    camera.data.clip_end = distance * 10
    bpy.context.scene.camera = camera


def add_panorama(path: str) -> None:
    world = bpy.data.worlds.new("panorama")
    picture = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    picture.image = bpy.data.images.load(path)
    world.node_tree.links.new(picture.outputs["Color"], world.node_tree.nodes["Background"].inputs["Color"])
    bpy.context.scene.world = world


def render(panorama: str, model: str, output: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=model)
    scene = bpy.context.scene
    for each in scene.objects:
        each.hide_render = each.type == "LIGHT"
    add_camera()
    add_panorama(panorama)
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 32
    scene.cycles.use_denoising = False
    scene.view_settings.view_transform = "Khronos PBR Neutral"
    scene.render.film_transparent = True
    scene.render.resolution_x = 320
    scene.render.resolution_y = 320
    scene.render.filepath = output
    bpy.ops.render.render(write_still=True)


render(*sys.argv[-3:])
