package builtin

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/meshtest"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/planar"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/mesh/region"
	"github.com/scorp/scorp/scene"
)

// subjects are scripts that each leave one object. The last four are open, and one of those non-manifold.
var subjects = []string{
	`add_cube(size=(1, 1.3, 0.8))`,
	`add_prism(5)`,
	`add_cylinder(sides=12); triangulate()`,
	`add_sphere(levels=1)`,
	`add_uv_sphere(sides=7, rings=4)`,
	`add_cone(sides=7)`,
	`add_torus(rings=7, sides=5)`,
	`add_cube(); subdivide()`,
	`add_polygon([(0,0,0),(2,0,0),(2,1,0),(1,1,0),(1,2,0),(0,2,0)]); extrude(0.9)`,
	`add_cube(); select_faces(normal=(0,1,0)); inset(0.2); extrude(-0.3); select_faces(normal=(1,0,0), near=(1,0,0)); extrude(0.4)`,
	`add_cube(2); draw_circle((0.1, 1, 0.2), 0.4, 7); extrude(0.5)`,
	`add_cube(); bevel(0.2, 2); select_all(); scale((1, 0.7, 1.4)); rotate(20, (1, 2, 3)); scale((-1.1, 1, 0.9))`,
	`add_cube(); select_vertices(near=(1, 1, 1)); move((0.1, 0.2, 0.05))`,
	`add_cube(); add_prism(at=(2, 0.1, 0)); select_all(); join()`,
	`add_polygon([(1,0,0),(2,0,0),(2,1,0),(1.4,0.6,0),(1,1,0)])`,
	`add_plane(2, 3, 3)`,
	`add_uv_sphere(sides=6, rings=4); bisect((0, 0.1, 0), (0, 1, 0), cap=False)`,
	`add_mesh([(0,0,0),(0,1,0),(1,0,0),(1,1,0),(0,0,1),(0,1,1),(-1,0,0),(-1,1,0),(2,2,0),(2,1,1)], [[0,2,3,1],[0,1,5,4],[0,1,7,6],[3,8,9]])`,
}

// worldBound operations take a direction from the world and not from an argument, so turning the scene changes them.
var worldBound = strings.Fields("align drop_to_floor set_origin draw_rectangle draw_circle scale select_box set_transform select_faces select_edges select_vertices")

// trial is one call of an operation, in terms that can be carried to another place and size.
type trial struct {
	subject   *scene.Scene
	selection scene.Selection
	command   *command.Command
	seed      uint64
}

// painted gives every corner a UV, every face a material and every vertex a bone.
func painted(m *mesh.Mesh) *mesh.Mesh {
	d := m.Edit()
	for f := range m.Faces() {
		d.SetFaceData(f, mesh.FaceData{Material: 1 + int32(f)%2})
		for c := range m.Corners(f) {
			p := m.Position(m.VertOf(c))
			d.SetCornerData(c, mesh.CornerData{UV: mesh.UV{float32(p[0] + 9), float32(p[1] + p[2] + 9)}, Colour: mesh.Colour{1, 0, 0, 1}})
			d.SetWeights(m.VertOf(c), mesh.Weights{Bones: [4]uint16{uint16(m.VertOf(c)) % 3}, Shares: [4]float32{1}})
		}
	}
	return d.Commit()
}

func randomSelection(random *rand.Rand, m *mesh.Mesh, needs command.Need) scene.Selection {
	var modes []scene.Mode
	for mode := range scene.Mode(4) {
		if needs == 0 || needs&(1<<mode) != 0 {
			modes = append(modes, mode)
		}
	}
	mode := modes[random.IntN(len(modes))]
	if mode == scene.ObjectMode {
		return scene.SelectObjects(1)
	}
	all := everything(m, mode)
	count := []int{1, 2, 2, 4, all.Len() / 2, all.Len()}[random.IntN(6)]
	part := scene.Part{Object: 1, Faces: some(random, all.Faces, count), Edges: some(random, all.Edges, count), Verts: some(random, all.Verts, count)}
	if open := existing(all.Edges, func(e mesh.Edge) bool { return region.FacesAlong(m, e) == 1 }); len(open) > 0 && random.IntN(3) > 0 {
		part.Edges = some(random, open, count)
	}
	return scene.Select(mode, part)
}

func some[T any](random *rand.Rand, all []T, count int) []T {
	all = slices.Clone(all)
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(len(all), max(1, count))]
}

// start works a similarity into the subject's vertices, or if that is stretched into its transform.
func (tr trial) start(motion mgl64.Mat4) *session {
	d := tr.subject.Edit(1)
	if _, similar := geom.UniformScale(new(d.World(1))); !similar {
		d.SetWorld(1, motion.Mul4(d.World(1)))
	} else if motion != mgl64.Ident4() {
		d.SetMesh(1, edit.Transformed(d.Object(1).Mesh, motion.Mul4(d.World(1))))
		d.SetWorld(1, mgl64.Ident4())
	}
	d.Select(tr.selection)
	s := newSession()
	s.History = s.History.Restart(meshtest.Commit(d))
	return s
}

// arguments are the defaults and some random ones, carried along by a similarity.
func (tr trial) arguments(motion mgl64.Mat4) command.Args {
	random, args := rand.New(rand.NewPCG(tr.seed, 2)), tr.command.Defaults()
	size, _ := geom.UniformScale(&motion)
	m, world := tr.subject.Object(1).Mesh, tr.subject.World(1)
	face := some(random, append(slices.Clone(tr.selection.Parts()[0].Faces), slices.Collect(m.Faces())[0]), 1)[0]
	centre, normal := geom.Point(&world, geom.Mean(m.AppendPoints(nil, face))), geom.Unit(geom.AreaMap(&world).Mul3x1(m.VectorArea(face)))
	plane := planar.FrameOf(centre, normal)
	near := func(turn float64) mgl64.Vec3 {
		sin, cos := math.Sincos(turn + random.Float64())
		return geom.Point(&motion, plane.Lift(planar.Point{cos, sin}.Mul(0.1+0.6*random.Float64())))
	}
	for i, p := range tr.command.Params {
		vector := p.Plain() == reflect.TypeFor[mgl64.Vec3]()
		switch {
		case p.Name == "path" && p.From != "":
			args[i] = command.Value([]mgl64.Vec3{geom.Point(&motion, centre), geom.Point(&motion, centre.Add(normal.Mul(3))), geom.Point(&motion, plane.Lift(planar.Point{1, 1}).Add(normal.Mul(6)))})
		case tr.command.Name == "assign_material":
			args[i] = starlark.String("paint")
		case p.Unit == "colour":
		case p.Name == "check":
			args[i] = starlark.String("open_edges")
		case p.Name == "distance" && tr.command.Name == "extrude":
			args[i] = starlark.Float((random.Float64() - 0.5) * 1.7 * size)
		case p.Name == "axes" || p.Name == "shear":
		case p.Type == reflect.TypeFor[[]mgl64.Vec3]():
			args[i] = command.Value([]mgl64.Vec3{near(0), near(2), near(4)})
		case p.From == "sight":
			args[i] = command.Value(geom.Direction(&motion, normal.Mul(-1)))
		case p.From == "plane":
			args[i] = command.Value(geom.Direction(&motion, normal))
		case p.Type == reflect.TypeFor[[][]int]():
			args[i] = command.Value([][]int{{0, 1, 2}})
		case p.Unit == "direction" && args[i] != starlark.None:
			args[i] = command.Value(geom.Direction(&motion, command.As[mgl64.Vec3](args[i])))
		case vector && (p.Name == "by" || p.Name == "offset"):
			args[i] = command.Value(geom.Direction(&motion, mgl64.Vec3{0.31, 0.12, -0.07}))
		case p.Name == "about" && args[i] != starlark.None:
			args[i] = command.Value(geom.Point(&motion, mgl64.Vec3{-3, 0, 0}))
		case vector && p.Unit == "length" && !p.Spread:
			args[i] = command.Value(near(3 * float64(i)))
		case p.Name == "about":
		case p.Unit == "length" && p.Type.Kind() == reflect.Float64:
			args[i] = starlark.Float(cmp.Or(command.As[float64](args[i]), 0.2) * (0.3 + 1.4*random.Float64()) * size)
		case p.Unit == "length" && p.Spread:
			args[i] = starlark.Float(size)
		case p.Type.Kind() == reflect.Float64 && p.Max < 1:
			args[i] = starlark.Float(1.6*random.Float64() - 0.8)
		case p.Unit == "angle" && random.IntN(2) == 0:
			args[i] = starlark.Float(70)
		case p.Type.Kind() == reflect.Bool:
			args[i] = starlark.Bool(command.As[bool](args[i]) != (random.IntN(3) == 0))
		case p.Type.Kind() == reflect.Int && command.As[int](args[i]) == 1 && p.Name != "levels":
			args[i] = starlark.MakeInt(1 + random.IntN(3))
		case p.Choices != nil:
			args[i] = starlark.String(p.Choices[random.IntN(len(p.Choices))])
		case p.Name == "object" || p.Name == "name" && p.Pointed || p.Name == "to" && p.Choices == nil:
			args[i] = starlark.String(tr.subject.Object(1).Name)
		case p.Rest:
			args[i] = command.Value([]string{tr.subject.Object(1).Name})
		}
	}
	return args
}

func (tr trial) run(motion mgl64.Mat4) (*session, error) {
	s := tr.start(motion)
	var named []starlark.Tuple
	for i, value := range tr.arguments(motion) {
		named = append(named, starlark.Tuple{starlark.String(tr.command.Params[i].Name), value})
	}
	args, err := tr.command.Bind(nil, named)
	if err == nil {
		_, err = s.Do(context.Background(), tr.command, args)
	}
	return s, err
}

func (tr trial) String() string {
	return fmt.Sprintf("%s on %v %v", tr.command.Record(tr.arguments(mgl64.Ident4())), tr.selection.Mode(), tr.selection.Parts())
}

// fault is what is wrong with a trial that succeeded.
func (tr trial) fault(t *testing.T, s *session) string {
	after, before := s.Scene(), s.History.Current().Parent
	for h, o := range after.Objects() {
		meshtest.Check(t, o.Mesh)
		for f := range o.Mesh.Faces() {
			first := o.Mesh.FirstCorner(f)
			if edit.Sliver(o.Mesh, f) {
				return fmt.Sprint("face ", f, " has no area")
			} else if h == 1 && (o.Mesh.FaceData(f).Material == 0 || o.Mesh.CornerData(first).UV[0] < 1 && tr.command.Group != "Surface" || o.Mesh.CornerData(first).Colour[3] < 0.999 || o.Mesh.Weights(o.Mesh.VertOf(first)).Shares[0] == 0) {
				return fmt.Sprint("face ", f, " has lost an attribute")
			}
		}
	}
	if again, _ := tr.run(mgl64.Ident4()); meshtest.Dump(again.Scene()) != meshtest.Dump(after) {
		return "a second run gives another result"
	}
	if before != nil && meshtest.Dump(before.Scene) != meshtest.Dump(tr.start(mgl64.Ident4()).Scene()) {
		return "undo gives another scene"
	}
	return ""
}

func alike(a, b *scene.Scene, size float64) bool {
	x, y := a.Totals(a.Handles()...), b.Totals(b.Handles()...)
	area := func(s *scene.Scene) (sum float64) {
		for h, o := range s.Objects() {
			sum += o.Mesh.Area(s.World(h))
		}
		return sum
	}
	return x.Counts == y.Counts && math.Abs(area(a)-area(b)/(size*size)) <= 1e-5*area(a) &&
		(!x.Closed() || math.Abs(x.Volume-y.Volume/(size*size*size)) <= 1e-5*max(1, math.Abs(x.Volume)))
}

var trialsEach = flag.Int("trials", 8, "conformance trials of each operation on each mesh")

func TestEveryOperationConforms(t *testing.T) {
	turn := geom.Rotation(37, geom.Unit(mgl64.Vec3{1, 2, -1})).Mat4()
	motions := []mgl64.Mat4{geom.Translation(mgl64.Vec3{3, -2, 5}).Mul4(turn), mgl64.Scale3D(1e-4, 1e-4, 1e-4).Mul4(turn), geom.Translation(mgl64.Vec3{1e6, -1e6, 1e6})}
	var scenes []*scene.Scene
	for _, script := range subjects {
		d := run(t, strings.ReplaceAll(script, "; ", "\n")).Scene().Edit(1)
		d.SetMesh(1, painted(d.Object(1).Mesh))
		d.AddMaterial(scene.NewMaterial("paint"))
		scenes = append(scenes, meshtest.Commit(d))
	}
	for _, c := range command.Builtin.All() {
		if c.Kind != command.Edit || len(c.Params) > 0 && c.Params[0].Unit == "file" {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			var tried, refused [2]int // of all; on solids, with a selection that fits
			each := *trialsEach
			if slices.Contains([]string{"inset", "extrude", "bevel"}, c.Name) {
				each *= 4
			} else if c.Needs == 0 || c.Group == "Select" {
				each /= 4
			}
			for n := range each * len(scenes) {
				subject, random := scenes[n%len(scenes)], rand.New(rand.NewPCG(uint64(n), 1))
				tr := trial{subject, randomSelection(random, subject.Object(1).Mesh, c.Needs), c, uint64(n)}
				fits := subject.Totals(1).Closed() && (c.Name != "extrude" || tr.selection.Mode() == scene.FaceMode)
				s, err := tr.run(mgl64.Ident4())
				for k := range 1 + oneIf(fits) {
					tried[k], refused[k] = tried[k]+1, refused[k]+oneIf(err != nil)
				}
				if err != nil {
					if strings.Contains(err.Error(), "crashed") || s.History.Current().Parent != nil {
						t.Errorf("%s: %v: %v", subjects[n%len(scenes)], tr, err)
					} else if fits && each > *trialsEach {
						t.Logf("%s: %v: %v", subjects[n%len(scenes)], tr, err)
					}
					continue
				}
				if fault := tr.fault(t, s); fault != "" {
					t.Errorf("%s: %v: %s", subjects[n%len(scenes)], tr, fault)
				}
				motion := motions[n/len(scenes)%len(motions)]
				if slices.Contains(worldBound, c.Name) && motion.Mat3() != mgl64.Ident3() {
					continue
				}
				size, _ := geom.UniformScale(&motion)
				if moved, err := tr.run(motion); (err != nil || !alike(s.Scene(), moved.Scene(), size)) && !fixedSize(c) {
					t.Errorf("%s: %v: moved by %d it gives another result (%v)", subjects[n%len(scenes)], tr, n/len(scenes)%len(motions), err)
				}
			}
			t.Logf("refused %d of %d, and on solids %d of %d", refused[0], tried[0], refused[1], tried[1])
			if each > *trialsEach && refused[1]*100 > tried[1] {
				t.Error("it must succeed 99% of the time")
			} else if refused[0] == tried[0] && !slices.Contains(needsTwoObjects, c.Name) {
				t.Error("it never succeeds")
			}
		})
	}
}

var needsTwoObjects = strings.Fields("align set_parent difference intersection")

// fixedSize reports an operation that adds something whose size is not a parameter.
func fixedSize(c *command.Command) bool { return c.Name == "add_prism" }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func TestNoOperationCrashesOnAnObjectWithNoFaces(t *testing.T) {
	for _, c := range command.Builtin.All() {
		if c.Kind != command.Edit {
			continue
		}
		s := run(t, "a = add_cube(); difference(a, add_cube()); duplicate(); select_all()")
		if _, err := s.Do(context.Background(), c, c.Defaults()); err != nil && strings.Contains(err.Error(), "crashed") {
			t.Error(err)
		}
	}
}
