# A mug, in millimetres: scorp examples/mug.star
set_unit("mm")
radius = param("radius", 40.0)
height = param("height", 95.0)
wall = 4

mug = add_cylinder(radius=radius, height=height, sides=32, at=(0, height / 2, 0), name="mug")
rotate(180 / 32)  # so that a side, and not an edge, looks along x
select_faces(normal=(0, 1, 0))
inset(wall)
extrude(wall + 2 - height)

# Two patches of the side, for the ends of the handle.
low, high, grip = 0.25 * height, 0.78 * height, 5
for y in (low - grip, low + grip, high - grip, high + grip):
    bisect(point=(0, y, 0), normal=(0, 1, 0), keep="both", cap=False)

reach = (high - low) / 2
side = radius * math.cos(math.pi / 32)
arc = [(side + 6 + reach * math.sin(a * math.pi / 12), low + reach - reach * math.cos(a * math.pi / 12), 0) for a in range(12)]
select_faces(near=(side, low, 0))
sweep([(side, low, 0)] + arc + [(side + 6, high, 0), (side + 3, high, 0)])
select_faces(near=(side, high, 0), mode="add")
bridge()

select(mug)
bevel(1.5, segments=3)
