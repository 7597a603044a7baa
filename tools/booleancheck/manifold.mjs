import Module from "manifold-3d";
import fs from "fs";
const m = await Module();
m.setup();
const solid = (s) => new m.Manifold(new m.Mesh({numProp: 3, vertProperties: new Float32Array(s.Points.flat()), triVerts: new Uint32Array(s.Triangles.flat())}));
for (const line of fs.readFileSync(0, "utf8").trim().split("\n")) {
	const [a, b] = JSON.parse(line).map(solid);
	const results = [a.add(b), a.subtract(b), a.intersect(b)];
	console.log(JSON.stringify([results.map((r) => r.volume()), results.map((r) => r.surfaceArea())]));
	[a, b, ...results].forEach((r) => r.delete());
}
