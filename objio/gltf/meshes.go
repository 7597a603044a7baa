package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

var triangleModes = []gltf.PrimitiveMode{
	gltf.PrimitiveTriangles, gltf.PrimitiveTriangleStrip, gltf.PrimitiveTriangleFan,
}

// vertices is those of a primitive.
type vertices struct {
	points  []mgl64.Vec3
	corners []mesh.CornerData
	weights []mesh.Weights // nil unless it has a skin or morph targets
	columns []column       // on their way to the corners' layers
}

// mesh joins a mesh's primitives, and welds the vertices that were split. It is in the rest pose: with its morph
// targets at their shares, and taken by the rests of its skin, if it has one.
func (f *file) mesh(i int, morphs []scene.Morph, rests []mgl64.Mat4) *mesh.Mesh {
	var d mesh.Data
	primitives := at(f.Meshes, i, "mesh").Primitives
	for k := range primitives {
		p := at(primitives, k, "primitive")
		_, hasPositions := p.Attributes[gltf.POSITION]
		if !hasPositions || !slices.Contains(triangleModes, p.Mode) {
			f.source.LeaveOut("points and lines")
			continue
		}
		f.unpackPrimitive(p)
		material := f.material(p.Material, f.owners.Meshes[i].Primitives[k])
		verts := f.vertices(p, rests, material.base)
		f.morph(p, morphs, verts)
		verts.packLayers()
		if rests != nil {
			verts.toRest(rests)
		}
		_, hasNormals := p.Attributes[gltf.NORMAL]
		isFlat := !hasNormals && f.Asset.Generator != generator // which once wrote none for what nobody had shaded
		verts.appendTo(&d, f.triangles(p, len(verts.points)), mesh.FaceData{Material: material.number, Flat: isFlat})
	}
	soup.Complete(&d)
	soup.WeldIfOpen(&d)
	m, err := soup.Build(d)
	if err != nil {
		unwind.Fail(fmt.Sprintf("mesh %d: %v", i, err))
	}
	return m
}

// appendTo adds triangles to a mesh, with the vertices that they use.
func (verts *vertices) appendTo(d *mesh.Data, triangles [][3]int, face mesh.FaceData) {
	numbers := slices.Repeat([]mesh.Vert{-1}, len(verts.points))
	for _, t := range triangles {
		for _, v := range t {
			if numbers[v] < 0 {
				numbers[v] = mesh.Vert(len(d.Positions))
				d.Positions = append(d.Positions, verts.points[v])
				if verts.weights != nil {
					d.Weights = append(soup.Extend(d.Weights, int(numbers[v])), verts.weights[v])
				}
			}
			soup.SetCorner(d, len(d.Corners), verts.corners[v])
			d.Corners = append(d.Corners, numbers[v])
		}
		d.FaceSizes = append(d.FaceSizes, 3)
		if face != (mesh.FaceData{}) {
			d.Faces = append(soup.Extend(d.Faces, len(d.FaceSizes)-1), face)
		}
	}
}

func (f *file) triangles(p *gltf.Primitive, verts int) (triangles [][3]int) {
	count := verts
	index := func(i int) int { return i }
	if p.Indices != nil {
		indices, _ := f.numbers(*p.Indices, 1)
		count = len(indices)
		index = func(i int) int { return within(indices[i], verts, "the index of a vertex") }
	}
	if p.Mode == gltf.PrimitiveTriangleStrip {
		strip := make([]int, count)
		for i := range strip {
			strip[i] = index(i)
		}
		return slices.Collect(soup.Strip(strip))
	}
	for i := 2; i < count; i++ {
		switch {
		case p.Mode == gltf.PrimitiveTriangleFan:
			triangles = append(triangles, [3]int{index(i - 1), index(i), index(0)})
		case i%3 == 2:
			triangles = append(triangles, [3]int{index(i - 2), index(i - 1), index(i)})
		}
	}
	return triangles
}

// attribute is the numbers of one, or none if the primitive lacks it.
type attribute struct {
	values []float64
	width  int
}

func (a attribute) of(v int) []float64 { return a.values[v*a.width:][:a.width] }

// jointSet is four of the joints of each vertex, with their weights.
type jointSet struct{ joints, weights attribute }

func (f *file) vertices(p *gltf.Primitive, bones []mgl64.Mat4, base placement) *vertices {
	positions, _ := f.numbers(p.Attributes[gltf.POSITION], 3)
	count := len(positions) / 3

	// Take the attributes that we have a use for.
	used := []string{gltf.POSITION}
	take := func(name string, widths ...int) (a attribute) {
		used = append(used, name)
		if i, ok := p.Attributes[name]; ok {
			a.values, a.width = f.numbers(i, widths...)
		}
		if len(a.values) < a.width*count {
			unwind.Fail("the attribute " + name + " is shorter than the positions")
		}
		return a
	}
	normals := take(gltf.NORMAL, 3)
	uvs := take(uvName(base.set), 2)
	colours := take(gltf.COLOR_0, 3, 4)
	var sets [4]jointSet
	for i := range sets {
		sets[i].joints = take(fmt.Sprint("JOINTS_", i), 4)
		sets[i].weights = take(fmt.Sprint("WEIGHTS_", i), 4)
	}

	// Convert them.
	verts := &vertices{points: make([]mgl64.Vec3, count), corners: make([]mesh.CornerData, count)}
	if bones != nil || len(p.Targets) > 0 {
		verts.weights = make([]mesh.Weights, count)
	}
	for v := range count {
		if bones != nil {
			verts.weights[v] = f.weightsOf(v, sets[:], len(bones))
		}
		verts.points[v] = mgl64.Vec3(positions[3*v:])
		corner := &verts.corners[v]
		if normals.width > 0 {
			n := geom.Unit(mgl64.Vec3(normals.of(v)))
			corner.Normal = mesh.Normal{words.Single(n[0]), words.Single(n[1]), words.Single(n[2])}
		}
		if uvs.width > 0 {
			uv := base.transform.Mul3x1(mgl64.Vec2(uvs.of(v)).Vec3(1))
			corner.UV = mesh.UV{words.Single(uv[0]), words.Single(1 - uv[1])} // glTF's v runs down
		}
		if colours.width > 0 {
			corner.Colour = colourOf(colours.of(v))
		}
	}

	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		if !slices.Contains(used, name) {
			f.addColumn(verts, name, name, p.Attributes[name])
		}
	}
	return verts
}

func (f *file) weightsOf(v int, sets []jointSet, bones int) mesh.Weights {
	var influences []soup.Influence
	for _, set := range sets {
		if set.joints.width == 0 {
			continue
		}
		for k, share := range set.weights.of(v) {
			if share > 0 {
				bone := within(set.joints.of(v)[k], bones, "a joint")
				influences = append(influences, soup.Influence{Bone: bone, Share: share})
			}
		}
	}
	weights, whole := soup.Strongest(influences)
	f.leaveOutIf(!whole, "all but the four strongest bones of a vertex")
	return weights
}

// colourOf takes three or four linear channels.
func colourOf(channels []float64) mesh.Colour {
	colour := mesh.Colour{3: 1}
	for k, x := range channels {
		x = mgl64.Clamp(x, 0, 1)
		if k < 3 {
			x = picture.SRGB(x)
		}
		colour[k] = words.Single(x)
	}
	return soup.NonZeroColour(colour)
}

// morph gives the vertices their shifts, and moves them by the shares that those have at rest.
func (f *file) morph(p *gltf.Primitive, morphs []scene.Morph, verts *vertices) {
	points, weights := verts.points, verts.weights
	if morphs == nil || weights == nil {
		return
	}
	shifts := make([][]mesh.Shift, len(points))
	for target, attributes := range p.Targets {
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			if name != gltf.POSITION {
				f.addColumn(verts, morphedName(target, name), name, attributes[name])
			}
		}
		i, moves := attributes[gltf.POSITION]
		if !moves {
			continue
		}
		values, _ := f.numbers(i, 3)
		for v := range min(len(points), len(values)/3) {
			if by := mgl64.Vec3(values[3*v:]); by != (mgl64.Vec3{}) {
				points[v] = points[v].Add(by.Mul(morphs[target].Share))
				shifts[v] = append(shifts[v], mesh.Shift{Target: uint16(target), By: geom.Singles(by)})
			}
		}
	}
	for v := range points {
		weights[v].Shifts = mesh.ShiftsOf(shifts[v]...)
	}
}

// toRest takes vertices from where they were bound to where they rest.
func (verts *vertices) toRest(rests []mgl64.Mat4) {
	points, corners, weights := verts.points, verts.corners, verts.weights
	for v := range points {
		pose := rig.Blend(rests, weights[v])
		points[v] = geom.Point(&pose, points[v])
		weights[v].Shifts = weights[v].Shifts.Mapped(pose.Mat3())
		corners[v].More = mesh.Layers(layers.Set(corners[v].More).Mapped(&pose))
		if n := geom.Unit(geom.AreaMap(&pose).Mul3x1(geom.Doubles(corners[v].Normal))); geom.Finite(n) {
			corners[v].Normal = geom.Singles(n)
		}
	}
}

func (f *file) keepMesh(i int) keptMesh {
	primitives := at(f.Meshes, i, "mesh").Primitives
	kept := keptMesh{owner: f.keep(f.owners.Meshes[i].owner, targetNamesKey)}
	f.spend(len(primitives))
	for k := range primitives {
		p := at(primitives, k, "primitive")
		for _, target := range p.Targets {
			kept.Morphed = slices.AppendSeq(kept.Morphed, maps.Keys(target))
			slices.Sort(kept.Morphed)
			kept.Morphed = slices.Compact(kept.Morphed)
		}
		own := f.keep(f.owners.Meshes[i].Primitives[k])
		if own.Extras == nil && own.Extensions == nil {
			continue
		}
		material := *cmp.Or(p.Material, new(-1))
		if kept.Primitives == nil {
			kept.Primitives = map[int]owner{}
		}
		if first, isTaken := kept.Primitives[material]; isTaken {
			f.leaveOutIf(string(first.Extras) != string(own.Extras), "the extras of primitives that share a material")
		} else {
			kept.Primitives[material] = own
		}
	}
	return kept
}
