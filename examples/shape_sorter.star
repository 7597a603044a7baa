# A toy to try in play mode (Shift+P), in millimetres. Each hole is 20% larger than its piece.
set_unit("mm")
radius, height, wall, sides = 100, 70, 4, 24
room = 1.2

def paint(name, colour):
    select(name)
    set_material(name, colour=colour)
    assign_material(name)

def block(x, z):
    return lambda k, tall: add_cube((k * x, tall, k * z))

def cylinder(k, tall):
    return add_cylinder(radius=15 * k, height=tall)

def triangle(k, tall):
    return add_cylinder(radius=20 * k, height=tall, sides=3)

def half_cylinder(k, tall):
    whole = add_cylinder(radius=20 * k, height=tall, sides=24, at=(0, 0, -9 * k))
    return intersection(whole, add_cube((50 * k, 2 * tall, 30 * k), at=(0, 0, 6 * k)))

def arch(k, tall):
    # A larger hole has a smaller tongue.
    return difference(add_cube((42 * k, tall, 24 * k)), add_cylinder(radius=12 / k, height=2 * tall, sides=16, at=(0, 0, 12)))

pieces = [
    ("cube", block(30, 30), (0.9, 0.2, 0.2)),
    ("block", block(42, 24), (0.2, 0.45, 0.9)),
    ("thin_block", block(40, 10), (0.95, 0.55, 0.1)),
    ("cylinder", cylinder, (0.2, 0.7, 0.3)),
    ("triangle", triangle, (0.6, 0.3, 0.8)),
    ("half_cylinder", half_cylinder, (0.1, 0.7, 0.75)),
    ("arch", arch, (0.9, 0.4, 0.65)),
]

def around(i, distance, y):
    angle = 2 * math.pi * i / len(pieces)
    return (distance * math.sin(angle), y, distance * math.cos(angle))

def hole(i):
    return around(i, 65, height)

tub = add_cylinder(radius=radius, height=height, sides=sides, at=(0, height / 2, 0), name="tub")
difference(tub, add_cylinder(radius=radius - wall, height=height, sides=sides, at=(0, height / 2 + wall, 0)))
paint(tub, (0.85, 0.83, 0.78))
set_body(mass=0.4)

# The lid has a plug, which keeps it on the tub.
lid = add_cylinder(radius=radius, height=wall, sides=sides, at=(0, height + wall / 2, 0), name="lid")
union(lid, add_cylinder(radius=radius - wall - 1, height=wall, sides=sides, at=(0, height - wall / 2, 0)))

for i, (name, make, colour) in enumerate(pieces):
    cutter = make(room, 30)
    move(hole(i))
    difference(lid, cutter)
    make(1, 30)
    move(around(i, 145, 15))
    rename(name)
    paint(name, colour)
    set_body(mass=0.02)

paint(lid, (0.95, 0.8, 0.25))
set_body(mass=0.15)
