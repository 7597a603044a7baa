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
	kind    string
	a, b    scene.Object
	areas   []float64 // of the union, the difference and the intersection, if they are known
	twins   bool      // the two are one solid, within rounding
	general bool      // nothing is flush
}

func modelsIn(folder string) (models []*mesh.Mesh) {
	filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		if s, err := objio.Load(path, objio.Options{}); err == nil {
			for _, o := range s.Objects() {
				if counts := o.Mesh.Counts(); counts.Closed() && counts.Faces > 12 && counts.Faces < 15_000 && o.Mesh.Volume(mgl64.Ident4()) > 0 {
					scale := 2 / o.Mesh.Box().Size().Len()
					models = append(models, edit.Transformed(o.Mesh, mgl64.Scale3D(scale, scale, scale).Mul4(geom.Translation(o.Mesh.Box().Centre().Mul(-1)))))
				}
			}
		}
		return nil
	})
	return models
}

type generator struct{ *rand.Rand }

func (g generator) point() mgl64.Vec3 {
	return mgl64.Vec3{g.NormFloat64(), g.NormFloat64(), g.NormFloat64()}
}

func (g generator) motion(reach float64) mgl64.Mat4 {
	return geom.Translation(g.point().Mul(reach)).Mul4(geom.Rotation(360*g.Float64(), geom.Unit(g.point())).Mat4())
}

func (g generator) solid(models []*mesh.Mesh) *mesh.Mesh {
	if len(models) > 0 && g.IntN(4) == 0 {
		return models[g.IntN(len(models))]
	}
	return meshtest.Build([]mesh.Data{
		shape.Box(mgl64.Vec3{1, 1.2, 0.8}), shape.Prism(3+g.IntN(30), 0.5, 1), shape.Torus(0.6, 0.25, 5+g.IntN(20), 4+g.IntN(10)),
		shape.Globe(0.7, 4+g.IntN(20), 3+g.IntN(10)), shape.Cone(3+g.IntN(20), 0.7, 0, 1), shape.Icosahedron(0.7),
	}[g.IntN(6)])
}

const side = 4

type cells [side][side][side]bool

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
		for i := range int(size[0] * size[1] * size[2]) {
			filled[int(low[0])+i%int(size[0])][int(low[1])+i/int(size[0])%int(size[1])][int(low[2])+i/int(size[0]*size[1])] = true
		}
	}
	return e.Commit(), filled
}

// exposed counts the sides of cells that have the solid on one side alone.
func exposed(op boolean.Op, a, b cells) (area float64) {
	in := func(x, y, z int) bool { return min(x, y, z) >= 0 && max(x, y, z) < side && op(a[x][y][z], b[x][y][z]) }
	for i := range (side + 1) * (side + 1) * (side + 1) {
		x, y, z := i%(side+1), i/(side+1)%(side+1), i/(side+1)/(side+1)
		for _, before := range []bool{in(x-1, y, z), in(x, y-1, z), in(x, y, z-1)} {
			if before != in(x, y, z) {
				area++
			}
		}
	}
	return area
}

func randomPair(seed int, models []*mesh.Mesh) pair {
	g := generator{rand.New(rand.NewPCG(uint64(seed), 6))}
	same := mgl64.Ident4()
	p := pair{a: scene.Object{Name: "a", Transform: same}, b: scene.Object{Name: "b", Transform: same}}
	switch seed % 5 {
	case 0, 1:
		var a, b cells
		p.a.Mesh, a = g.boxes()
		p.b.Mesh, b = g.boxes()
		p.kind = "boxes"
		p.areas = []float64{exposed(boolean.Union, a, b), exposed(boolean.Difference, a, b), exposed(boolean.Intersection, a, b)}
	case 2:
		quarters := func() float64 { return float64(g.IntN(5)-2) / 4 }
		p.kind = "cylinders"
		p.a.Mesh = meshtest.Build(shape.Prism(4*(1+g.IntN(8)), 0.5, 1))
		p.b.Mesh = meshtest.Build(shape.Prism(4*(1+g.IntN(8)), []float64{0.25, 0.5}[g.IntN(2)], 1))
		p.b.Transform = geom.Translation(mgl64.Vec3{quarters(), quarters(), 0}).Mul4(geom.Rotation(90*float64(g.IntN(2)), mgl64.Vec3{1, 0, 0}).Mat4())
	case 3:
		p.kind = "copies"
		p.twins = true
		p.a.Mesh = g.solid(models)
		p.b.Mesh = p.a.Mesh
		p.b.Transform = geom.Translation(geom.Unit(g.point()).Mul(1e-9 * float64(g.IntN(2))))
	default:
		p.kind = "general"
		p.general = true
		p.a.Mesh = g.solid(models)
		p.b.Mesh = g.solid(models)
		p.b.Transform = g.motion(0.3)
	}
	if p.general || g.IntN(2) == 0 {
		return p
	}
	if p.areas == nil && !p.twins { // what it gives unturned, where flush faces are exactly so
		if o, err := try(p); err == nil {
			p.areas = o.areas[:]
		}
	}
	turn := g.motion(3)
	p.kind = "turned " + p.kind
	for _, o := range []*scene.Object{&p.a, &p.b} {
		o.Mesh = edit.Transformed(o.Mesh, turn.Mul4(o.Transform))
		o.Transform = same
	}
	return p
}
