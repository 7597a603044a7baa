package conform

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// trial is one call of an operation, in terms that can be carried to another place and size.
type trial struct {
	*Suite
	subject   *scene.Scene
	selection scene.Selection
	command   *command.Command
	seed      uint64
}

// Painted gives every corner a UV, every face a material and every vertex a bone.
func Painted(m *mesh.Mesh) *mesh.Mesh {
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
	part := scene.Part{Object: 1, Faces: Some(random, all.Faces, count), Edges: Some(random, all.Edges, count), Verts: Some(random, all.Verts, count)}
	if open := sorted.Where(all.Edges, func(e mesh.Edge) bool { return region.FacesAlong(m, e) == 1 }); len(open) > 0 && random.IntN(3) > 0 {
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

// start works a similarity into the subject's vertices, or if that is stretched into its transform.
func (tr trial) start(motion mgl64.Mat4) *command.Session {
	d := tr.subject.Edit(1)
	if _, similar := geom.UniformScale(new(d.World(1))); !similar {
		d.SetWorld(1, motion.Mul4(d.World(1)))
	} else if motion != mgl64.Ident4() {
		d.SetMesh(1, edit.Transformed(d.Object(1).Mesh, motion.Mul4(d.World(1))))
		d.SetWorld(1, mgl64.Ident4())
	}
	d.Select(tr.selection)
	start, _ := d.Commit() // the subjects and the motions are all sound
	return tr.at(start)
}

// arguments are the defaults and some random ones, carried along by a similarity.
func (tr trial) arguments(motion mgl64.Mat4) command.Args {
	random := rand.New(rand.NewPCG(tr.seed, 2))
	args := tr.command.Defaults()
	size, _ := geom.UniformScale(&motion)
	m := tr.subject.Object(1).Mesh
	world := tr.subject.World(1)
	face := Some(random, append(slices.Clone(tr.selection.Parts()[0].Faces), slices.Collect(m.Faces())[0]), 1)[0]
	centre := geom.Point(&world, geom.Mean(m.AppendPoints(nil, face)))
	normal := geom.Unit(geom.AreaMap(&world).Mul3x1(m.VectorArea(face)))
	plane := planar.FrameOf(centre, normal)
	near := func(turn float64) mgl64.Vec3 {
		sin, cos := math.Sincos(turn + random.Float64())
		return geom.Point(&motion, plane.Lift(planar.Point{cos, sin}.Mul(0.1+0.6*random.Float64())))
	}
	for i, p := range tr.command.Params {
		vector := p.Plain() == reflect.TypeFor[mgl64.Vec3]()
		switch {
		case p.IsPath():
		case p.Name == "frames" && p.Pointed:
			placed := tr.start(motion).Scene().World(1)
			args[i-1], args[i] = command.Value([]string{tr.subject.Object(1).Name}), command.Value([]mgl64.Vec3{placed.Col(0).Vec3(), placed.Col(1).Vec3(), placed.Col(2).Vec3(), near(0)})
		case p.Name == "path" && p.From != "":
			args[i] = command.Value([]mgl64.Vec3{geom.Point(&motion, centre), geom.Point(&motion, centre.Add(normal.Mul(3))), geom.Point(&motion, plane.Lift(planar.Point{1, 1}).Add(normal.Mul(6)))})
		case tr.command.Name == "assign_material":
			args[i] = starlark.String("paint")
		case p.Unit == "colour":
		case p.Name == "check":
			args[i] = starlark.String("open_edges")
		case p.Name == "distance" && tr.command.Name == "extrude":
			args[i] = starlark.Float((random.Float64() - 0.5) * 1.7 * size)
		case p.Name == "axes":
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
		if _, err := p.Accept(args[i]); err != nil && p.Default != nil {
			args[i] = p.Default
		}
	}
	return args
}

func (tr trial) run(ctx context.Context, motion mgl64.Mat4) (*command.Session, error) {
	s := tr.start(motion)
	var named []starlark.Tuple
	for i, value := range tr.arguments(motion) {
		named = append(named, starlark.Tuple{starlark.String(tr.command.Params[i].Name), value})
	}
	args, err := tr.command.Bind(nil, named)
	if err == nil {
		caller := s.Caller(ctx)
		caller.Preview = true
		_, err = caller.Do(tr.command, args)
	}
	return s, err
}

func (tr trial) String() string {
	return fmt.Sprintf("%s on %v %v", tr.command.Record(tr.arguments(mgl64.Ident4())), tr.selection.Mode(), tr.selection.Parts())
}

func everything(m *mesh.Mesh, mode scene.Mode) (all scene.Part) {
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
