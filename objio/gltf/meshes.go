package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/picture"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
)

// mesh joins a mesh's primitives, and welds the vertices that were split. bones poses it, if it has a skin.
func (f *file) mesh(i int, bones []mgl64.Mat4) *mesh.Mesh {
	var d mesh.Data
	primitives := at(f.Meshes, i, "mesh").Primitives
	for k := range primitives {
		p := at(primitives, k, "primitive")
		f.leaveOutIf(len(p.Targets) > 0, "morph targets")
		if _, placed := p.Attributes[gltf.POSITION]; !placed || p.Mode != gltf.PrimitiveTriangles && p.Mode != gltf.PrimitiveTriangleStrip && p.Mode != gltf.PrimitiveTriangleFan {
			f.source.LeaveOut("points and lines")
			continue
		}
		points, looks := f.vertices(p, bones)
		material, numbers := f.material(p.Material), slices.Repeat([]mesh.Vert{-1}, len(points))
		for _, t := range f.triangles(p, len(points)) {
			for _, v := range t {
				if numbers[v] < 0 {
					numbers[v], d.Positions = mesh.Vert(len(d.Positions)), append(d.Positions, points[v])
				}
				soup.Dress(&d, len(d.Corners), looks[v])
				d.Corners = append(d.Corners, numbers[v])
			}
			d.FaceSizes = append(d.FaceSizes, 3)
			soup.Paint(&d, material)
		}
	}
	soup.Complete(&d)
	soup.WeldIfOpen(&d)
	m, err := mesh.Build(d)
	if err != nil {
		fail(fmt.Sprintf("mesh %d: %v", i, err))
	}
	return m
}

func (f *file) triangles(p *gltf.Primitive, verts int) (triangles [][3]int) {
	count, index := verts, func(i int) int { return i }
	if p.Indices != nil {
		indices, _ := f.numbers(*p.Indices, 1)
		count, index = len(indices), func(i int) int { return within(indices[i], verts, "the index of a vertex") }
	}
	for i := 2; i < count; i++ {
		switch {
		case p.Mode == gltf.PrimitiveTriangleFan:
			triangles = append(triangles, [3]int{index(i - 1), index(i), index(0)})
		case p.Mode == gltf.PrimitiveTriangleStrip:
			triangles = append(triangles, [3]int{index(i - 2), index(i - 1 + i%2), index(i - i%2)})
		case i%3 == 2:
			triangles = append(triangles, [3]int{index(i - 2), index(i - 1), index(i)})
		}
	}
	return triangles
}

func (f *file) vertices(p *gltf.Primitive, bones []mgl64.Mat4) (points []mgl64.Vec3, looks []mesh.CornerData) {
	positions, _ := f.numbers(p.Attributes[gltf.POSITION], 3)
	points, looks = make([]mgl64.Vec3, len(positions)/3), make([]mesh.CornerData, len(positions)/3)
	used := []string{gltf.POSITION, gltf.TANGENT, gltf.JOINTS_0, gltf.WEIGHTS_0}
	// attribute gives the numbers of each vertex, which are none if the primitive lacks it.
	attribute := func(name string, widths ...int) func(v int) []float64 {
		var values []float64
		width := 0
		if i, ok := p.Attributes[name]; ok {
			if values, width = f.numbers(i, widths...); len(values) < width*len(points) {
				fail("the attribute " + name + " is shorter than the positions")
			}
		}
		used = append(used, name)
		return func(v int) []float64 { return values[v*width:][:width] }
	}
	set, onTexture := f.mapping(p.Material)
	normals, uvs, colours := attribute(gltf.NORMAL, 3), attribute(fmt.Sprint("TEXCOORD_", set), 2), attribute(gltf.COLOR_0, 3, 4)
	joints, weights := attribute(gltf.JOINTS_0, 4), attribute(gltf.WEIGHTS_0, 4)
	for v := range points {
		pose := poseOf(bones, joints(v), weights(v))
		if points[v] = geom.Point(&pose, mgl64.Vec3(positions[3*v:])); len(normals(v)) > 0 {
			n := geom.Unit(geom.Direction(&pose, mgl64.Vec3(normals(v))))
			looks[v].Normal = mesh.Normal{words.Single(n[0]), words.Single(n[1]), words.Single(n[2])}
		}
		if uv := uvs(v); len(uv) > 0 {
			at := onTexture.Mul3x1(mgl64.Vec3{uv[0], uv[1], 1})
			looks[v].UV = mesh.UV{words.Single(at[0]), words.Single(1 - at[1])}
		}
		for k, x := range colours(v) {
			if x = mgl64.Clamp(x, 0, 1); k < 3 {
				x, looks[v].Colour[3] = picture.SRGB(x), 1
			}
			looks[v].Colour[k] = words.Single(x)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		f.leaveOutIf(!slices.Contains(used, name), fmt.Sprintf("the attribute %q", name))
	}
	return points, looks
}

func poseOf(bones []mgl64.Mat4, joints, weights []float64) (pose mgl64.Mat4) {
	total := 0.0
	for k := 0; k < min(len(joints), len(weights)) && bones != nil; k++ {
		if weights[k] > 0 {
			pose, total = pose.Add(bones[within(joints[k], len(bones), "a joint")].Mul(weights[k])), total+weights[k]
		}
	}
	if total == 0 {
		return mgl64.Ident4()
	}
	return pose.Mul(1 / total)
}
