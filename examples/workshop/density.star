load("lib/faces.star", "chosen_faces", "sides")

def uv_area(uvs):
    return abs(total([a[0] * b[1] - a[1] * b[0] for a, b in sides(uvs)])) / 2

def total(numbers):
    sum = 0
    for x in numbers:
        sum += x
    return sum

def uv_density(tile=1.0):
    """Scale the UVs of each selected object so that one tile of its texture has the same size on all."""
    for m in meshes():
        faces = chosen_faces(m)
        covered = total([uv_area(m.uvs(face)) for face in faces])
        if covered == 0:
            fail(m.name(), "has no UVs, so unwrap it first")
        factor = math.sqrt(total([m.area(face) for face in faces]) / covered) / tile
        for face in faces:
            m.set_uvs(face, [(u * factor, v * factor) for u, v in m.uvs(face)])

operation(
    uv_density,
    needs=["objects", "faces"],
    traits="writes_uvs",
    group="Workshop",
    icon="map",
    aliases=["texel density"],
    workspaces="texture",
    params={"tile": {"unit": "length", "min": 0.001, "help": "the width that the texture covers once"}},
)
