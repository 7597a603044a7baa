# Writes mount.stl, a plate for a stepper motor. Like any STL, it holds only triangles.
set_unit("mm")
plate = add_cube((76, 4, 42), anchor="base")
select_edges(direction=(0, 1, 0))
fillet(4)
drill((-17, 4, 0), diameter=22)
for x in (-32.5, -1.5):
    for z in (-15.5, 15.5):
        drill((x, 4, z), diameter=3.2)
for z in (-13, 13):
    drill((31, 4, z), diameter=5.5)
union(plate, add_cylinder(3, 12, at=(31, 6, 0)))
export("mount.stl")
