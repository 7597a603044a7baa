# A wooden crate for a game, in metres: scorp run examples/crate.star -D out=crate.glb
size, frame, depth = 1.0, 0.1, 0.04
inner = size / 2 - frame + 0.02  # the braces reach into the frame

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

set_material("wood", texture=beside("planks.png"), roughness=0.9)
set_material("steel", colour=(0.42, 0.44, 0.48), metallic=1, roughness=0.5)
project_uvs("box")
assign_material("steel")
select_faces(inside=((-0.495, 0.005, -0.495), (0.495, 0.995, 0.495)))
assign_material("wood")
select(crate)
if param("out", ""):
    export(param("out", ""))
