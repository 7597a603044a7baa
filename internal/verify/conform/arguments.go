package conform

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/scene"
)

// arguments are the defaults and some random ones, carried along by a similarity. They come from what each parameter
// declares of itself, and never from its name.
func (tr trial) arguments(motion mgl64.Mat4) command.Args {
	g := tr.generator(motion)
	args := tr.command.Defaults()
	for i, p := range tr.command.Params {
		value := g.byMeaning(&p, args[i])
		if value == nil {
			value = g.byType(&p, i, args[i])
		}
		if _, err := p.Accept(value); err != nil && p.Default != nil {
			value = p.Default
		}
		args[i] = value
	}
	return args
}

// generator makes up arguments round one face of the subject.
type generator struct {
	trial
	random *rand.Rand
	motion mgl64.Mat4
	size   float64 // by which the motion scales
	plane  planar.Frame
}

func (tr trial) generator(motion mgl64.Mat4) generator {
	random := rand.New(rand.NewPCG(tr.seed, 2))
	m := tr.scene.Object(subjectHandle).Mesh
	world := tr.scene.World(subjectHandle)
	faces := slices.Collect(m.Faces())[:1]
	if tr.selection.Mode() == scene.FaceMode {
		faces = slices.Concat(tr.selection.Parts()[0].Faces, faces)
	}
	face := Some(random, faces, 1)[0]
	centre := geom.Point(&world, geom.Mean(m.AppendPoints(nil, face)))
	normal := geom.Unit(geom.AreaMap(&world).Mul3x1(m.VectorArea(face)))
	size, _ := geom.UniformScale(&motion)
	return generator{tr, random, motion, size, planar.FrameOf(centre, normal)}
}

func (g generator) point(p mgl64.Vec3) mgl64.Vec3 { return geom.Point(&g.motion, p) }

func (g generator) direction(v mgl64.Vec3) starlark.Value {
	return command.Value(geom.Direction(&g.motion, v))
}

// near is a point in the plane of the face, up to a radian round from an angle.
func (g generator) near(radians float64) mgl64.Vec3 {
	sin, cos := math.Sincos(radians + g.random.Float64())
	return g.point(g.plane.Lift(planar.Point{cos, sin}.Mul(0.1 + 0.6*g.random.Float64())))
}

// byMeaning returns nil for a parameter that says nothing of what it stands for.
func (g generator) byMeaning(p *command.Param, usual starlark.Value) starlark.Value {
	normal := g.plane.Normal
	switch {
	case p.IsPath(), p.Unit == command.Colour, p.From == command.FromAxes:
		return usual
	case p.From == command.FromSight:
		return g.direction(normal.Mul(-1))
	case p.From == command.FromPlane:
		return g.direction(normal)
	}
	switch p.Means {
	case command.MeansThrough: // which has a meaning only for faces that look one way
		return starlark.Bool(g.random.IntN(2) == 0 && g.selection.Elements() == 1)
	case command.MeansOffset:
		return g.direction(mgl64.Vec3{0.31, 0.12, -0.07})
	case command.MeansCoordinate:
		return starlark.Float(g.near(0)[0])
	case command.MeansPivot:
		if usual == starlark.None {
			return command.Value(g.near(0))
		}
		return command.Value(g.point(mgl64.Vec3{-3, 0, 0})) // clear of every subject
	case command.MeansPath:
		start := g.plane.Origin
		end := g.plane.Lift(planar.Point{1, 1}).Add(normal.Mul(6))
		return command.Value([]mgl64.Vec3{g.point(start), g.point(start.Add(normal.Mul(3))), g.point(end)})
	case command.MeansFrames:
		at := g.start(g.motion).Scene().World(subjectHandle)
		return command.Value([]mgl64.Vec3{at.Col(0).Vec3(), at.Col(1).Vec3(), at.Col(2).Vec3(), g.near(0)})
	case command.MeansSigned:
		return starlark.Float((g.random.Float64() - 0.5) * 1.7 * g.size)
	case command.MeansLevels, command.MeansLineage, command.MeansTemplate, command.MeansOption, command.MeansFrame,
		command.MeansCombine:
		return usual
	case command.MeansPicks:
		if p.Plain().Kind() == reflect.Slice {
			return usual
		}
		return command.Value(g.point(g.plane.Lift(planar.Point{0.013, 0.021}).Sub(normal.Mul(3)))) // on the far side
	case command.MeansObject:
		return g.objects(p)
	case command.MeansMaterial:
		return starlark.String(materialName)
	case command.MeansCheck:
		return starlark.String("open_edges")
	}
	return nil
}

// objects names the subject where the pointer would give it, and else the last object of the scene.
func (g generator) objects(p *command.Param) starlark.Value {
	var names []string
	for _, o := range g.scene.Objects() {
		names = append(names, o.Name)
	}
	switch {
	case p.Rest:
		return command.Value(names)
	case p.Type.Kind() == reflect.Slice:
		return command.Value(names[:1])
	case p.Pointed:
		return starlark.String(names[0])
	}
	return starlark.String(names[len(names)-1])
}

func (g generator) byType(p *command.Param, index int, usual starlark.Value) starlark.Value {
	isVector := p.Plain() == reflect.TypeFor[mgl64.Vec3]()
	isFloat := p.Type.Kind() == reflect.Float64 || p.Plain().Kind() == reflect.Float64 && p.Symbol != ""
	isLength := p.Unit == command.Length
	switch {
	case p.Type == reflect.TypeFor[[]mgl64.Vec3]():
		return command.Value([]mgl64.Vec3{g.near(0), g.near(2), g.near(4)})
	case p.Type == reflect.TypeFor[[][]int]():
		return command.Value([][]int{{0, 1, 2}})
	case p.Unit == command.Direction && usual != starlark.None:
		return g.direction(command.As[mgl64.Vec3](usual))
	case isLength && p.Spread:
		return starlark.Float(g.size)
	case isLength && isVector:
		return command.Value(g.near(3 * float64(index)))
	case isLength && isFloat:
		length := cmp.Or(command.As[float64](usual), 0.2)
		return starlark.Float(length * (0.3 + 1.4*g.random.Float64()) * g.size)
	case isFloat && p.Max < 1:
		return starlark.Float(1.6*g.random.Float64() - 0.8)
	case p.Unit == command.Angle && g.random.IntN(2) == 0:
		return starlark.Float(70)
	case p.Type.Kind() == reflect.Bool:
		flip := g.random.IntN(3) == 0
		return starlark.Bool(command.As[bool](usual) != flip)
	case p.Type.Kind() == reflect.Int && command.As[int](usual) == 1:
		return starlark.MakeInt(1 + g.random.IntN(3))
	case p.Choices != nil && g.command.Params[0].Means != command.MeansCoordinate:
		return starlark.String(p.Choices[g.random.IntN(len(p.Choices))])
	case p.Rest:
		return g.objects(p)
	}
	return usual
}
