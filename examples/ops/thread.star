# Copy this into ops/, beside your config. It builds its mesh face by face.

def add_thread(diameter=1.0, pitch=0.15, turns=8, sides=32, at=(0.0, 0.0, 0.0)):
    """Add a rod with a right-handed screw thread of the ISO metric profile."""
    crest = diameter / 2
    root = crest - 5 / 8 * math.sqrt(3) / 2 * pitch
    if root <= 0:
        fail("the pitch is too coarse for the diameter")

    # One pitch of the profile: how far up each corner is, and its radius.
    profile = [(0, root), (4 / 16, root), (9 / 16, crest), (11 / 16, crest)]
    count = len(profile)
    rows = count * turns

    def point(side, row):
        rise, radius = profile[row % count]
        angle = 2 * math.pi * side / sides
        y = pitch * (row // count + rise + side / sides - (turns + 1) / 2)
        return (at[0] + radius * math.sin(angle), at[1] + y, at[2] + radius * math.cos(angle))

    rod = add_polygon([point(0, 0), point(1, 0), point(1, 1)], name="thread")
    m = mesh_of(rod)
    m.delete_face(m.faces()[0])
    known = {}

    def vertex(side, row):
        # After a whole turn a row goes on as the one a pitch higher.
        key = (0, row + count) if side == sides else (side, row)
        if key not in known:
            known[key] = m.add_vertex(point(*key))
        return known[key]

    for side in range(sides):
        for row in range(rows):
            m.add_face([vertex(side, row), vertex(side + 1, row), vertex(side + 1, row + 1), vertex(side, row + 1)])

    # Each end is a turn of the helix and a pitch of the profile. They are capped roughly, and then cut off square.
    for row, way in ((0, -1), (rows, 1)):
        rim = [vertex(side, row) for side in range(sides)] + [vertex(0, row + count - i) for i in range(count)]
        middle = m.add_vertex((at[0], at[1] + way * pitch * (turns + 1) / 2, at[2]))
        for a, b in zip(rim, rim[1:] + rim[:1]):
            m.add_face([middle, a, b][::way])
    for way in (-1, 1):
        bisect((at[0], at[1] + way * pitch * (turns - 1.1) / 2, at[2]), (0, way, 0))
    set_origin(at=at)
    return rod

operation(add_thread, group="Add", verb="added", params={
    "diameter": {"min": 1e-6, "unit": "length", "help": "over the crests"},
    "pitch": {"min": 1e-6, "unit": "length", "help": "from one crest to the next"},
    "turns": {"min": 2, "max": 500, "help": "how many, of which about one is cut off"},
    "sides": {"min": 8, "max": 256, "help": "in one turn"},
    "at": {"unit": "length", "help": "its centre"},
})
