package conform

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// subjectScripts each leave one object. The last four are open, and one of those non-manifold.
var subjectScripts = []string{
	`add_cube(size=(1, 1.3, 0.8))`,
	`add_prism(5)`,
	`add_cylinder(sides=12); triangulate()`,
	`add_sphere(levels=1)`,
	`add_uv_sphere(sides=7, rings=4)`,
	`add_cone(sides=7)`,
	`add_torus(rings=7, sides=5)`,
	`add_cube(); subdivide()`,
	`add_polygon([(0,0,0),(2,0,0),(2,1,0),(1,1,0),(1,2,0),(0,2,0)]); extrude(0.9)`,
	`add_cube(); select_faces(normal=(0,1,0)); inset(0.2); extrude(-0.3); ` +
		`select_faces(normal=(1,0,0), near=(1,0,0)); extrude(0.4)`,
	`add_cube(2); draw_circle((0.1, 1, 0.2), 0.4, 7); extrude(0.5)`,
	`add_cube(); bevel(0.2, 2); select_all(); scale((1, 0.7, 1.4)); rotate(20, (1, 2, 3)); scale((-1.1, 1, 0.9))`,
	`add_cube(); select_vertices(near=(1, 1, 1)); move((0.1, 0.2, 0.05))`,
	`add_cube(); add_prism(at=(2, 0.1, 0)); select_all(); join()`,
	`add_polygon([(1,0,0),(2,0,0),(2,1,0),(1.4,0.6,0),(1,1,0)])`,
	`add_plane(2, 3, 3)`,
	`add_uv_sphere(sides=6, rings=4); bisect((0, 0.1, 0), (0, 1, 0), cap=False)`,
	`add_mesh([(0,0,0),(0,1,0),(1,0,0),(1,1,0),(0,0,1),(0,1,1),(-1,0,0),(-1,1,0),(2,2,0),(2,1,1)], ` +
		`[[0,2,3,1],[0,1,5,4],[0,1,7,6],[3,8,9]])`,
}

// partnerScript adds a second object, for the operations that take two. It overlaps each closed subject.
const partnerScript = `add_cube(0.83, at=(0.41, 0.23, 0.29), name="partner")`

// The object and the material of a subject.
const (
	subjectHandle scene.Handle = 1
	materialName               = "paint"
)

// subject is something to try operations on.
type subject struct {
	script        string
	alone, paired *scene.Scene
}

func (suite *Suite) build(code string) (*scene.Scene, error) {
	s := suite.sessionAt(new(scene.Scene))
	if err := script.RunOwn(s.Caller(context.Background()), script.Source{Text: code}); err != nil {
		return nil, err
	}
	d := s.Scene().Edit(1)
	for _, h := range d.Handles() {
		d.SetMesh(h, Painted(d.Object(h).Mesh))
	}
	d.AddMaterial(scene.NewMaterial(materialName))
	return d.Commit()
}

// paintedUVs is added to every UV of a painted mesh, so that one which has been lost stands out.
const paintedUVs = 9

// Painted gives every corner a UV and a colour, every face a material and every vertex a bone.
func Painted(m *mesh.Mesh) *mesh.Mesh {
	d := m.Edit()
	for f := range m.Faces() {
		d.SetFaceData(f, mesh.FaceData{Material: 1 + int32(f)%2})
		for c := range m.Corners(f) {
			v := m.VertOf(c)
			p := m.Position(v)
			uv := PaintedUV(p)
			d.SetCornerData(c, mesh.CornerData{UV: uv, Colour: mesh.Colour{1, 0, 0, 1}})
			d.SetWeights(v, mesh.Weights{Bones: [4]uint16{uint16(v) % 3}, Shares: [4]float32{1}})
		}
	}
	return d.Commit()
}

func randomSelection(random *rand.Rand, s *scene.Scene, needs command.Need) scene.Selection {
	var modes []scene.Mode
	for _, mode := range []scene.Mode{scene.ObjectMode, scene.FaceMode, scene.EdgeMode, scene.VertexMode} {
		if needs == 0 || needs&(1<<mode) != 0 {
			modes = append(modes, mode)
		}
	}
	mode := modes[random.IntN(len(modes))]
	m := s.Object(subjectHandle).Mesh
	if mode == scene.ObjectMode {
		parts := scene.SelectObjects(s.Handles()...).Parts()
		if needs != 0 && random.IntN(3) == 0 { // a click also marks a face
			clicked := scene.Part{Object: subjectHandle, Faces: Some(random, everything(m, scene.FaceMode).Faces, 1)}
			parts = append([]scene.Part{clicked}, parts...)
		}
		return scene.Select(mode, parts...)
	}
	all := everything(m, mode)
	counts := []int{1, 2, 2, 4, all.Len() / 2, all.Len()}
	count := counts[random.IntN(len(counts))]
	part := scene.Part{
		Object: subjectHandle,
		Faces:  Some(random, all.Faces, count),
		Edges:  Some(random, all.Edges, count),
		Verts:  Some(random, all.Verts, count),
	}
	open := sorted.Where(all.Edges, func(e mesh.Edge) bool { return region.FacesAlong(m, e) == 1 })
	if len(open) > 0 && random.IntN(3) > 0 {
		part.Edges = Some(random, open, count)
	}
	return scene.Select(mode, part)
}

// Some picks a few at random, and at least one.
func Some[T any](random *rand.Rand, all []T, count int) []T {
	all = slices.Clone(all)
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(len(all), max(1, count))]
}

func everything(m *mesh.Mesh, mode scene.Mode) scene.Part {
	var all scene.Part
	switch mode {
	case scene.FaceMode:
		all.Faces = slices.Collect(m.Faces())
	case scene.VertexMode:
		all.Verts = slices.Collect(m.Verts())
	default:
		for f := range m.Faces() {
			for c := range m.Corners(f) {
				all.Edges = append(all.Edges, m.EdgeAt(c))
			}
		}
	}
	return scene.Select(mode, all).Parts()[0]
}

// PaintedUV is that which Painted gives a point. No face along an axis has a line for its UVs.
func PaintedUV(p mgl64.Vec3) mesh.UV {
	return mesh.UV{float32(p[0] + 0.37*p[2] + paintedUVs), float32(p[1] + 0.61*p[2] + paintedUVs)}
}
