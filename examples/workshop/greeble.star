load("lib/faces.star", "chosen_faces", "sides")

def bridge_rings(m, lower, upper, like):
    for (a, b), (c, d) in zip(sides(lower), sides(upper)):
        m.add_face([a, b, d, c], like=like)

def raise_block(m, face, height, margin):
    """Stand a block on a face, and give its top. The new faces take their UVs from the old one."""
    outline = m.corners(face)
    centre = vec(m.centre(face))
    lift = vec(m.normal(face)) * height
    points = [centre + (m.position(v) - centre) * (1 - margin) for v in outline]
    foot = [m.add_vertex(p) for p in points]
    top = [m.add_vertex(p + lift) for p in points]
    bridge_rings(m, outline, foot, face)
    bridge_rings(m, foot, top, face)
    lid = m.add_face(top, like=face)
    m.delete_face(face)
    return lid

def is_convex(m, face):
    edges = [vec(m.position(b)) - m.position(a) for a, b in sides(m.corners(face))]
    return all([a.unit().cross(b.unit()).dot(m.normal(face)) > -1e-6 for a, b in sides(edges)])

def greeble(height=0.1, share=0.7, seed=1):
    """Cover convex faces with blocks of many heights, as on the hull of a starship."""
    dice = random(seed)
    for m in meshes():
        tops = []
        for face in chosen_faces(m):
            if dice.uniform() < share and is_convex(m, face):
                tops.append(raise_block(m, face, height * dice.uniform(0.3, 1), dice.uniform(0.1, 0.4)))
        m.select_faces(tops)

operation(
    greeble,
    needs=["faces", "objects"],
    keeps="closed",
    group="Workshop",
    icon="icons/greeble.png",
    aliases=["panels", "sci-fi"],
    workspaces=["model", "texture"],
    params={
        "height": {"unit": "length", "min": 0.001, "help": "that of the highest block"},
        "share": {"min": 0, "max": 1, "help": "how many of the faces get one"},
        "seed": {"help": "another number gives other blocks"},
    },
)
