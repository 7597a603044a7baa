package main

import (
	"io/fs"
	"math/rand/v2"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

type pair struct {
	kind      string
	a, b      scene.Object
	areas     []float64 // of the union, the difference and the intersection, if they are known
	identical bool      // the two are one solid, within rounding
	general   bool      // nothing is flush
}

// modelsIn finds the solids of a handy size in a folder's files. It passes over what cannot be read.
func modelsIn(folder string) (models []*mesh.Mesh) {
	filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		s, err := objio.Load(path, objio.Options{})
		if err != nil {
			return nil
		}
		for _, o := range s.Objects() {
			counts := o.Mesh.Counts()
			isHandy := counts.Faces > 12 && counts.Faces < 15_000
			if isHandy && counts.Closed() && o.Mesh.Volume(mgl64.Ident4()) > 0 {
				models = append(models, inUnitSphere(o.Mesh))
			}
		}
		return nil
	})
	return models
}

func inUnitSphere(m *mesh.Mesh) *mesh.Mesh {
	scale := 2 / m.Box().Size().Len()
	toOrigin := geom.Translation(m.Box().Centre().Mul(-1))
	return edit.Transformed(m, mgl64.Scale3D(scale, scale, scale).Mul4(toOrigin))
}

type generator struct{ *rand.Rand }

func (g generator) point() mgl64.Vec3 {
	return mgl64.Vec3{g.NormFloat64(), g.NormFloat64(), g.NormFloat64()}
}

func (g generator) motion(reach float64) mgl64.Mat4 {
	translation := geom.Translation(g.point().Mul(reach))
	rotation := geom.Rotation(360*g.Float64(), geom.Unit(g.point()))
	return translation.Mul4(rotation.Mat4())
}

func (g generator) either(a, b float64) float64 {
	if g.IntN(2) == 0 {
		return a
	}
	return b
}

func (g generator) solid(models []*mesh.Mesh) *mesh.Mesh {
	if len(models) > 0 && g.IntN(4) == 0 {
		return models[g.IntN(len(models))]
	}
	shapes := []mesh.Data{
		shape.Box(mgl64.Vec3{1, 1.2, 0.8}),
		shape.Prism(3+g.IntN(30), 0.5, 1),
		shape.Torus(0.6, 0.25, 5+g.IntN(20), 4+g.IntN(10)),
		shape.UVSphere(0.7, 4+g.IntN(20), 3+g.IntN(10)),
		shape.Cone(3+g.IntN(20), 0.7, 0, 1),
		shape.Icosahedron(0.7),
	}
	return meshtest.Build(shapes[g.IntN(len(shapes))])
}

const side = 4

// cells says which cubes of a grid are filled.
type cells [side][side][side]bool

func (c *cells) fill(low, high mgl64.Vec3) {
	for x := int(low[0]); x < int(high[0]); x++ {
		for y := int(low[1]); y < int(high[1]); y++ {
			for z := int(low[2]); z < int(high[2]); z++ {
				c[x][y][z] = true
			}
		}
	}
}

// boxes returns up to three boxes on a grid, as the shells of one mesh, and the cells that they fill.
func (g generator) boxes() (*mesh.Mesh, cells) {
	var filled cells
	e := edit.Begin(meshtest.Build(mesh.Data{}), mgl64.Ident4())
	for range 1 + g.IntN(3) {
		var low, size mgl64.Vec3
		for k := range low {
			low[k] = float64(g.IntN(side))
			size[k] = float64(1 + g.IntN(side-int(low[k])))
		}
		e.CopyAll(meshtest.Build(shape.Box(size)), geom.Translation(low.Add(size.Mul(0.5))))
		filled.fill(low, low.Add(size))
	}
	return e.Commit(), filled
}

// exposed counts the sides of cells that have the solid on one side alone.
func exposed(op boolean.Op, a, b cells) (area float64) {
	inside := func(x, y, z int) bool {
		onGrid := min(x, y, z) >= 0 && max(x, y, z) < side
		return onGrid && op(a[x][y][z], b[x][y][z])
	}
	for x := range side + 1 {
		for y := range side + 1 {
			for z := range side + 1 {
				for _, neighbour := range []bool{inside(x-1, y, z), inside(x, y-1, z), inside(x, y, z-1)} {
					if neighbour != inside(x, y, z) {
						area++
					}
				}
			}
		}
	}
	return area
}

// pairOf leaves a where it is, and places b.
func pairOf(kind string, a, b *mesh.Mesh, place mgl64.Mat4) pair {
	return pair{
		kind: kind,
		a:    scene.Object{Name: "a", Mesh: a, Transform: mgl64.Ident4()},
		b:    scene.Object{Name: "b", Mesh: b, Transform: place},
	}
}

func (g generator) boxPair() pair {
	a, inA := g.boxes()
	b, inB := g.boxes()
	p := pairOf("boxes", a, b, mgl64.Ident4())
	for _, op := range []boolean.Op{boolean.Union, boolean.Difference, boolean.Intersection} {
		p.areas = append(p.areas, exposed(op, inA, inB))
	}
	return p
}

// cylinderPair is parallel or square to each other, and apart by quarters, so that they are often flush or tangent.
func (g generator) cylinderPair() pair {
	sides := func() int { return 4 * (1 + g.IntN(8)) }
	quarters := func() float64 { return float64(g.IntN(5)-2) / 4 }
	a := meshtest.Build(shape.Prism(sides(), 0.5, 1))
	b := meshtest.Build(shape.Prism(sides(), g.either(0.25, 0.5), 1))
	translation := geom.Translation(mgl64.Vec3{quarters(), quarters(), 0})
	rotation := geom.Rotation(g.either(0, 90), mgl64.Vec3{1, 0, 0})
	return pairOf("cylinders", a, b, translation.Mul4(rotation.Mat4()))
}

func (g generator) copyPair(models []*mesh.Mesh) pair {
	solid := g.solid(models)
	nudge := geom.Unit(g.point()).Mul(g.either(0, 1e-9))
	p := pairOf("copies", solid, solid, geom.Translation(nudge))
	p.identical = true
	return p
}

func (g generator) generalPair(models []*mesh.Mesh) pair {
	p := pairOf("general", g.solid(models), g.solid(models), g.motion(0.3))
	p.general = true
	return p
}

// turned moves both solids alike, after which faces that were flush are so only within rounding.
func (g generator) turned(p pair) pair {
	if p.areas == nil && !p.identical { // it must give what it does unturned
		if o, err := try(p); err == nil {
			p.areas = o.areas[:]
		}
	}
	motion := g.motion(3)
	p.kind = "turned " + p.kind
	for _, o := range []*scene.Object{&p.a, &p.b} {
		o.Mesh = edit.Transformed(o.Mesh, motion.Mul4(o.Transform))
		o.Transform = mgl64.Ident4()
	}
	return p
}

func randomPair(seed int, models []*mesh.Mesh) pair {
	g := generator{rand.New(rand.NewPCG(uint64(seed), 6))}
	var p pair
	switch seed % 5 {
	case 0, 1:
		p = g.boxPair()
	case 2:
		p = g.cylinderPair()
	case 3:
		p = g.copyPair(models)
	default:
		return g.generalPair(models)
	}
	if g.IntN(2) == 0 {
		return p
	}
	return g.turned(p)
}
