def dovetail(width=0.4, depth=0.25, clearance=0.01, along=0.5):
    """Cut the selected part in two across x, with a dovetail that slides together from above."""
    part = selected()[0]
    size = measure(part)
    low, high = vec(size.min), vec(size.max)
    margin = (high - low).length() / 10
    x = low.x + (high.x - low.x) * along
    z = (low.z + high.z) / 2
    neck = width / 2 - depth * math.tan(math.radians(15))
    if neck <= 0 or width >= high.z - low.z or x + depth >= high.x:
        fail("a dovetail of that width and depth does not fit", part)

    # A block round the left half, with the tail on its right side.
    left, front, back = low.x - margin, high.z + margin, low.z - margin
    outline = [
        (left, front), (x, front), (x, z + neck), (x + depth, z + width / 2),
        (x + depth, z - width / 2), (x, z - neck), (x, back), (left, back),
    ]
    block = add_polygon([(a, low.y - margin, b) for a, b in outline])
    select_faces()
    extrude(high.y - low.y + 2 * margin)

    select(part)
    duplicate()
    socket = selected()[0]
    difference(socket, block, clearance=clearance, keep=True)
    intersection(part, block)
    select(part, socket)

operation(
    dovetail,
    needs="objects",
    group="Workshop",
    icon="puzzle",
    aliases=["joint", "split"],
    workspaces=["model", "print"],
    params={
        "width": {"unit": "length", "min": 0.001, "help": "that of the tail, at its end"},
        "depth": {"unit": "length", "min": 0.001, "help": "how far it reaches into the other half"},
        "clearance": {"unit": "length", "min": 0, "help": "the gap between the halves"},
        "along": {"min": 0.05, "max": 0.95, "help": "where to cut, as a share of the length"},
    },
)
