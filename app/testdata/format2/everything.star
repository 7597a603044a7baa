# What made the other files here, in a window that then deselected and undid that. They are never made again.
# first.scorp is the document of format 1, and the config has an operation of its own called crease.
# starter.scorp is the starter scene with one more cube, and bare.scorp is that without its history.
open("first.scorp")

# A branch on which a file is read with no unit.
last = step()
go_to_step(0)
import_file("flag.gltf")
switch_branch()
go_to_step(last)

import_file("flag.gltf")
link_instances(["flag", "twin"])
add_reference("blue.png", 30)
soft_selection(0)

# A part with parameters, and every kind of known shape.
set_tolerance(0.02)
set_parameter("length", 40, min=20, max=100)
set_parameter("bore", "length / 5")
add_cube(("length", 10, 30), at=(100, 0, 0), anchor="corner", name="plate")
drill((110, 10, 15), "bore")
drill((130, 10, 15), size="M3", head="countersink")
select_chains(near=(114, 10, 15))
fillet(1)
select("plate")
set_data("maker", {"batch": 7})
crease()
add_sphere(4, at=(100, 0, 50), name="bead")
loft_ends = [sketch(["point c 200 0", "point a 203 0", "point b 200 3", "point d 197 0", "point e 200 -3",
                     "spline s a b d e a"], offset=y) for y in (0, 9)]
move((2, 0, 1))
select(*loft_ends)
loft(combine="new")
sketch(["point a 300 0", "circle rim a 5", "circle eye a 2", "point p 310 0", "point q 310 9", "line g p q guide",
        "point lone 320 0", "diameter rim 10"], name="washer")

# A step that is in doubt, and one that is out of its first place.
set_parameter("facets", 4)
add_cylinder(5, 10, "facets", at=(0, 5, 100), name="nut")
draw_circle((2.5, 5, 102.5), 1)
set_parameter("facets", 5)
add_cone(name="late", at=(0, 0, 200))
move_step(step(), step() - 2)

# A prop.
add_sphere(6, levels=3, at=(0, 0, 150), name="rock")
add_cube(10, at=(0, 0, 150), name="cage", uvs=True)
set_material("skin", texture="blue.png", unlit=True)
assign_material("skin")
set_symmetry("x")
snap_to_surface("rock")
set_subdivision(1)
select("cage")
paint([(0, 6, 150), (0, -6, 150), (0, 0, 144), (6, 0, 150)], colour=(1, 0, 0), radius=3)
select_vertices(near=(0, 6, 156))
pin_uvs()
select("late")
shade("auto", 40)
select_faces(normal=(0, -1, 0))
shade("flat")
hide_selected()
select_edges(near=(0.5, -0.5, 200))
builtin.mark_sharp()
select("bead")
select_faces(near=(100, 4, 51))
lay_flat(bed=(250, 210, 220))
go_to_assembly()
select("plate")
select_surfaces(kind="cylinder", diameter="bore")

look_from("top", orthographic=True)
save_camera("above")
shading("steel")
environment("night")
