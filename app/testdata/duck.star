# Writes scan.ply, a duck with the faults of a scan: noise, holes, faces that look inward, and specks.
def blob(at, size):
    name = add_sphere(1, levels=6, at=at)
    scale(size)
    return name

union(blob((0, 14, 0), (26, 17, 19)), blob((13, 36, 0), 12), blob((25, 34, 0), (8, 2.5, 6)), blob((-22, 22, 0), (9, 5, 7)), blob((-3, 17, 0), (15, 8, 21)))
triangulate()
m, points, faces = mesh_of(), [], []
number = {v: i for i, v in enumerate(m.vertices())}
for v in m.vertices():
    x, y, z = m.position(v)
    points.append((x + 0.2 * math.sin(y + 1.3 * z), y + 0.2 * math.sin(z + 1.7 * x), z + 0.2 * math.sin(x + 1.1 * y)))

def within(face, radius, *places):
    return any([math.hypot(math.hypot(c[0] - p[0], c[1] - p[1]), c[2] - p[2]) < radius for c in [m.centre(face)] for p in places])

for f in m.faces():
    corners = [number[v] for v in m.corners(f)]
    if not within(f, 3, (17, 44, 8), (19, 12, 13), (0, -3, 0), (-8, 30, 3)):
        faces.append(corners[::-1] if within(f, 3, (8, 25, 13)) else corners)
for x, y, z in [(30, 20, 14), (-12, 42, 6), (2, 6, 28)]:
    faces.append([len(points), len(points) + 1, len(points) + 2])
    points += [(x, y, z), (x + 0.9, y, z), (x, y + 0.9, z)]
delete()
add_mesh(points, faces)
export("scan.ply")
