# A wooden crate for a game, in metres: scorp examples/crate.star
size, frame, depth = 1.0, 0.1, 0.04
inner = size / 2 - frame

crate = add_cube(size=size, at=(0, size / 2, 0), name="crate")
select_faces()
inset(frame, each=True)
extrude(-depth, each=True)

# A brace runs across each side, from corner to corner.
z, b = size / 2 - depth, 0.06
outline = [(-inner, -inner), (b - inner, -inner), (inner, inner - b), (inner, inner), (inner - b, inner), (-inner, b - inner)]
add_polygon([(x, y + size / 2, z) for x, y in outline], name="brace")
extrude(0.75 * depth)
braces = radial_array(count=4)

select(crate, *braces)
join()
bevel(0.006)
