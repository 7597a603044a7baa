import Module from "manifold-3d";
import fs from "fs";

const m = await Module();
m.setup();

const points = [], objects = [];
for (const line of fs.readFileSync(process.argv[1], "utf8").split("\n")) {
	const [kind, ...words] = line.split(" ");
	if (kind == "o") objects.push({first: points.length / 3, corners: []});
	if (kind == "v") points.push(...words.map(Number));
	if (kind == "f") objects.at(-1).corners.push(...words.map((w) => parseInt(w) - 1 - objects.at(-1).first));
}
const solid = (o, i) => new m.Manifold(new m.Mesh({
	numProp: 3, triVerts: new Uint32Array(o.corners), vertProperties: new Float32Array(points.slice(3 * o.first, 3 * (objects[i + 1]?.first ?? Infinity))),
}));

// Making the solids is not timed. A result is worked out only when something is asked of it.
for (let round = 0; round < 5; round++) {
	const [a, b] = objects.map(solid);
	const began = performance.now();
	const result = a.subtract(b);
	result.numTri();
	console.log("figure boolean", (performance.now() - began) / 1000);
	console.log("figure volume", result.volume());
	[a, b, result].forEach((each) => each.delete());
}
