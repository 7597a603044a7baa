# A chair, in metres: scorp examples/chair.star
seat, size, post = 0.45, 0.44, 0.04
corner = (size - post) / 2

def square(x, y, z):
    draw_rectangle((x - post / 2, y, z - post / 2), (x + post / 2, y, z + post / 2))

chair = add_cube(size=(size, post, size), at=(0, seat - post / 2, 0), name="chair")
for x in (-corner, corner):
    for z in (-corner, corner):
        square(x, seat - post, z)
        extrude(seat - post)
        scale((0.7, 1, 0.7))
    square(x, seat, -corner)
    for rise in (0.14, 0.05, 0.06, 0.05, 0.06, 0.08):
        extrude(rise, direction=(0, 1, -0.12))

# A slat joins the two posts at every other stage.
for y in (0.165, 0.275, 0.4):
    near = (0, seat + y, -corner - 0.12 * y)
    select_faces(normal=(1, 0, 0), near=near)
    select_faces(normal=(-1, 0, 0), near=near, mode="add")
    inset(0.008)
    bridge()

select(chair)
bevel(0.003, segments=2)
