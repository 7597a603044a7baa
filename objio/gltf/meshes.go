package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// mesh joins a mesh's primitives, and welds the vertices that were split. It is in the rest pose: with its morph
// targets at their shares, and taken by the rests of its skin, if it has one.
func (f *file) mesh(i int, morphs []scene.Morph, rests []mgl64.Mat4) *mesh.Mesh {
	var d mesh.Data
	primitives := at(f.Meshes, i, "mesh").Primitives
	for k := range primitives {
		p := at(primitives, k, "primitive")
		if _, placed := p.Attributes[gltf.POSITION]; !placed || p.Mode != gltf.PrimitiveTriangles && p.Mode != gltf.PrimitiveTriangleStrip && p.Mode != gltf.PrimitiveTriangleFan {
			f.source.LeaveOut("points and lines")
			continue
		}
		points, looks, weights := f.vertices(p, rests)
		f.morph(p, morphs, points, weights)
		rest(rests, points, looks, weights)
		material := f.material(p.Material)
		numbers := slices.Repeat([]mesh.Vert{-1}, len(points))
		for _, t := range f.triangles(p, len(points)) {
			for _, v := range t {
				if numbers[v] < 0 {
					numbers[v] = mesh.Vert(len(d.Positions))
					d.Positions = append(d.Positions, points[v])
					if weights != nil {
						d.Weights = append(soup.Extend(d.Weights, int(numbers[v])), weights[v])
					}
				}
				soup.SetCorner(&d, len(d.Corners), looks[v])
				d.Corners = append(d.Corners, numbers[v])
			}
			d.FaceSizes = append(d.FaceSizes, 3)
			soup.SetMaterial(&d, material)
		}
	}
	soup.Complete(&d)
	soup.WeldIfOpen(&d)
	m, err := mesh.Build(d)
	if err != nil {
		unwind.Fail(fmt.Sprintf("mesh %d: %v", i, err))
	}
	return m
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

func (f *file) vertices(p *gltf.Primitive, bones []mgl64.Mat4) (points []mgl64.Vec3, looks []mesh.CornerData, weights []mesh.Weights) {
	positions, _ := f.numbers(p.Attributes[gltf.POSITION], 3)
	points, looks = make([]mgl64.Vec3, len(positions)/3), make([]mesh.CornerData, len(positions)/3)
	used := []string{gltf.POSITION, gltf.TANGENT}
	// attribute gives the numbers of each vertex, which are none if the primitive lacks it.
	attribute := func(name string, widths ...int) func(v int) []float64 {
		var values []float64
		width := 0
		if i, ok := p.Attributes[name]; ok {
			values, width = f.numbers(i, widths...)
			if len(values) < width*len(points) {
				unwind.Fail("the attribute " + name + " is shorter than the positions")
			}
		}
		used = append(used, name)
		return func(v int) []float64 { return values[v*width:][:width] }
	}
	set, onTexture := f.mapping(p.Material)
	normals, uvs, colours := attribute(gltf.NORMAL, 3), attribute(fmt.Sprint("TEXCOORD_", set), 2), attribute(gltf.COLOR_0, 3, 4)
	var joints, shares [4]func(v int) []float64
	for set := range joints {
		joints[set], shares[set] = attribute(fmt.Sprint("JOINTS_", set), 4), attribute(fmt.Sprint("WEIGHTS_", set), 4)
	}
	if bones != nil || len(p.Targets) > 0 {
		weights = make([]mesh.Weights, len(points))
	}
	for v := range points {
		var pulls []soup.Influence
		for set := 0; set < len(joints) && bones != nil; set++ {
			for k, share := range shares[set](v)[:min(len(shares[set](v)), len(joints[set](v)))] {
				if share > 0 {
					pulls = append(pulls, soup.Influence{Bone: within(joints[set](v)[k], len(bones), "a joint"), Share: share})
				}
			}
		}
		if whole := true; pulls != nil {
			weights[v], whole = soup.Strongest(pulls)
			f.leaveOutIf(!whole, "all but the four strongest bones of a vertex")
		}
		points[v] = mgl64.Vec3(positions[3*v:])
		if len(normals(v)) > 0 {
			n := geom.Unit(mgl64.Vec3(normals(v)))
			looks[v].Normal = mesh.Normal{words.Single(n[0]), words.Single(n[1]), words.Single(n[2])}
		}
		if uv := uvs(v); len(uv) > 0 {
			at := onTexture.Mul3x1(mgl64.Vec3{uv[0], uv[1], 1})
			looks[v].UV = mesh.UV{words.Single(at[0]), words.Single(1 - at[1])}
		}
		for k, x := range colours(v) {
			x = mgl64.Clamp(x, 0, 1)
			if k < 3 {
				x = picture.SRGB(x)
				looks[v].Colour[3] = 1
			}
			looks[v].Colour[k] = words.Single(x)
			looks[v].Colour = soup.NonZeroColour(looks[v].Colour)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		f.leaveOutIf(!slices.Contains(used, name), fmt.Sprintf("the attribute %q", name))
	}
	return points, looks, weights
}

// morph gives the vertices their shifts, and moves them by the shares that those have at rest.
func (f *file) morph(p *gltf.Primitive, morphs []scene.Morph, points []mgl64.Vec3, weights []mesh.Weights) {
	if morphs == nil || weights == nil {
		return
	}
	shifts := make([][]mesh.Shift, len(points))
	for target, attributes := range p.Targets {
		_, turns := attributes[gltf.NORMAL]
		f.leaveOutIf(turns, "the normals of morph targets")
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

// rest takes vertices from where they were bound to where they rest.
func rest(rests []mgl64.Mat4, points []mgl64.Vec3, looks []mesh.CornerData, weights []mesh.Weights) {
	for v := 0; v < len(points) && rests != nil; v++ {
		pose := rig.Blend(rests, weights[v])
		points[v] = geom.Point(&pose, points[v])
		weights[v].Shifts = weights[v].Shifts.Mapped(pose.Mat3())
		if n := geom.Unit(geom.AreaMap(&pose).Mul3x1(geom.Doubles(looks[v].Normal))); geom.Finite(n) {
			looks[v].Normal = geom.Singles(n)
		}
	}
}
