# A box for a circuit board, in millimetres: scorp run examples/enclosure.star -D length=100 -D out=box.stl
set_unit("mm")
length, width, height = param("length", 80.0), param("width", 50.0), param("height", 25.0)
wall, radius = param("wall", 2.0), param("radius", 5.0)

def rounded(size, radius, y):
    name = add_cube(size=size, at=(0, y, 0), name="enclosure")
    select_edges(direction=(0, 1, 0))
    bevel(width=radius, segments=8)
    return name

box = rounded((length, height, width), radius, height / 2)
difference(box, rounded((length - 2 * wall, height - wall, width - 2 * wall), radius - wall, (height + wall) / 2))

# A boss for a screw near each corner.
for x in (8 - length / 2, length / 2 - 8):
    for z in (8 - width / 2, width / 2 - 8):
        union(box, add_cylinder(radius=3, height=6, at=(x, wall + 3, z)))
        difference(box, add_cylinder(radius=1.25, height=6, at=(x, wall + 3, z)))

# A port at each end.
difference(box, add_cube(size=(2 * wall, 4, 10), at=((length - wall) / 2, 12, 0)))
difference(box, add_cylinder(radius=4, height=2 * wall, axis="x", at=((wall - length) / 2, 14, 0)))

if param("label", ""):
    difference(box, add_text(param("label", ""), size=8, depth=wall / 2, facing="front", at=(0, height / 2, width / 2)))
if param("out", ""):
    export(param("out", ""))
