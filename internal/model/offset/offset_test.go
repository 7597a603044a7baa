package offset

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/internal/verify/solidtest"
	"github.com/scorp/scorp/mesh"
)

var (
	box     = solidtest.Box
	combine = solidtest.Combine
)

func partOf(t testing.TB, m *mesh.Mesh) *Part {
	t.Helper()
	all, err := surfaces.Find(m, mgl64.Ident4(), meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	return &Part{surfaces.Part{Map: all, World: mgl64.Ident4(), Tolerance: 0.002, Progress: meshtest.Proceed}}
}

func rod(radius, height float64) *mesh.Mesh { return meshtest.Build(shape.Prism(64, radius, height)) }

// grownBox is Steiner's formula.
func grownBox(x, y, z, by float64) float64 {
	return x*y*z + 2*(x*y+y*z+z*x)*by + math.Pi*(x+y+z)*by*by + 4*math.Pi/3*by*by*by
}

func TestOffsetsHaveTheVolumesOfTheirFormulas(t *testing.T) {
	cube := box(10, 10, 10)
	pinhole := combine(t, boolean.Difference, cube, rod(0.3, 20), vec{})
	mallet := combine(t, boolean.Union, cube, box(20, 1, 1), vec{10, 0, 0})
	dumbbell := combine(t, boolean.Union, mallet, cube, vec{20, 0, 0})
	ell := combine(t, boolean.Difference, cube, cube, vec{5, 0, 5})
	cases := []struct {
		name           string
		solid          *mesh.Mesh
		distance       float64
		corners        Corners
		shells         int
		volume, within float64
	}{
		{"a round cube", cube, 1, Round, 1, grownBox(10, 10, 10, 1), 0.4},
		{"a sharp cube", cube, 1, Sharp, 1, 1728, 0.01},
		{"a shrunk cube", cube, -2, Round, 1, 216, 0.01},
		{"a cube that vanishes", cube, -7, Round, 0, 0, 0},
		{"a hole that closes", pinhole, 1, Round, 1, grownBox(10, 10, 10, 1), 0.4},
		{"a neck that parts", dumbbell, -1, Sharp, 2, 1024, 0.01},
		{"an inside edge, round", ell, -1, Round, 1, 8 * (39 + 1 - math.Pi/4), 0.03},
		{"an inside edge, sharp", ell, -1, Sharp, 1, 8 * 39, 0.01},
		{"a shrunk cone", meshtest.Build(shape.Cone(64, 5, 0, 10)), -1, Round, 1, 261.4 * math.Pow(1-1/3.09, 3), 0.2},
		{"a pin that vanishes", rod(1, 10), -1.5, Round, 0, 0, 0},
	}
	for _, c := range cases {
		for kind, m := range map[string]*mesh.Mesh{"": c.solid, " in an STL": solidtest.Downloaded(c.solid)} {
			t.Run(c.name+kind, func(t *testing.T) {
				result, err := partOf(t, m).Offset(c.distance, c.corners)
				switch {
				case err != nil || result.Grid > 0:
					t.Fatalf("%v, on a grid of %g", err, result.Grid)
				case c.shells > 0:
					solidtest.Sound(t, result.Mesh, c.shells, c.volume, c.within)
				case result.Mesh.Counts().Faces > 0:
					t.Errorf("%d faces are left", result.Mesh.Counts().Faces)
				}
			})
		}
	}
}

// star is a double pyramid on a star, whose tips stick out although half of their edges are concave.
func star() *mesh.Mesh {
	const spokes = 10
	var d mesh.Data
	for i := range spokes {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / spokes)
		radius := 6 - 4*float64(i%2)
		d.Positions = append(d.Positions, vec{radius * sin, 0, radius * cos})
		next := mesh.Vert((i + 1) % spokes)
		d.AddFace(mesh.Vert(i), next, spokes)
		d.AddFace(next, mesh.Vert(i), spokes+1)
	}
	d.Positions = append(d.Positions, vec{0, 9, 0}, vec{0, -9, 0})
	return meshtest.Build(d)
}

func TestBothMethodsAgreeOnAStar(t *testing.T) {
	j := partOf(t, star()).newJob(1.5, Round, nil)
	contoured, err := j.byField(0.2)
	if err != nil {
		t.Fatal(err)
	}
	trimmed, err := j.trim(j.raw(full), math.MaxInt)
	if err != nil || !trimmed.isTrue {
		t.Fatalf("%v, and it is out by %g", err, trimmed.worst)
	}
	volume := trimmed.mesh.Volume(mgl64.Ident4())
	solidtest.Sound(t, contoured.Mesh, 1, volume, 0.005*volume)
	meshtest.Near(t, "its top", math.Round(100*trimmed.mesh.Box().Max[1]), 1050)
}

func TestAFieldKeepsToOneSideOfACrack(t *testing.T) {
	cracked := combine(t, boolean.Difference, box(10, 10, 10), box(20, 10, 0.01), vec{0, 4, 0})
	result, err := partOf(t, cracked).newJob(1, Round, nil).byField(0.4)
	if err != nil {
		t.Fatal(err)
	}
	solidtest.Sound(t, result.Mesh, 1, grownBox(10, 10, 10, 1), 8)
}

func facing(p *Part, normals ...vec) []*surface {
	return sorted.Where(p.Surfaces, func(s *surface) bool {
		for _, normal := range normals {
			if s.Kind == analytic.Plane && s.Axis.Dot(normal) > 0.99 {
				return true
			}
		}
		return false
	})
}

func TestShellsOpenTheirFaces(t *testing.T) {
	up := vec{0, 1, 0}
	down := vec{0, -1, 0}
	p := partOf(t, box(10, 10, 10))
	for _, c := range []struct {
		open   []vec
		shells int
		cavity float64
	}{{nil, 2, 512}, {[]vec{up}, 1, 576}, {[]vec{up, down}, 1, 640}, {[]vec{up, {1, 0, 0}}, 1, 648}} {
		result, err := p.Shell(1, Round, facing(p, c.open...))
		if err != nil {
			t.Fatal(err)
		}
		solidtest.Sound(t, result.Mesh, c.shells, 1000-c.cavity, 1e-6)
	}

	// A pin that is too thin for a cavity stays solid, even if its end is open.
	pinned := partOf(t, combine(t, boolean.Union, box(10, 10, 10), rod(0.6, 8), vec{0, -8, 0}))
	open := sorted.Where(facing(pinned, up, down), func(s *surface) bool { return s.Area < 2 || s.Axis[1] > 0 })
	result, err := pinned.Shell(1, Round, open)
	if err != nil {
		t.Fatal(err)
	}
	solidtest.Sound(t, result.Mesh, 1, pinned.Mesh.Volume(mgl64.Ident4())-576, 0.2)

	if _, err := p.Shell(5.5, Round, nil); !errors.Is(err, ErrNoCavity) {
		t.Errorf("walls that fill it give %v", err)
	}
}

func TestADrainGoesThroughTheFloor(t *testing.T) {
	p := partOf(t, box(10, 10, 10))
	hollow, err := p.Shell(1, Round, nil)
	if err != nil {
		t.Fatal(err)
	}
	drained, err := p.Drained(hollow.Mesh, 2)
	if err != nil {
		t.Fatal(err)
	}
	solidtest.Sound(t, drained, 1, 488-math.Pi, 0.02)
	holes := partOf(t, drained).Holes()
	if len(holes) != 1 || holes[0].Centre.Sub(vec{0, -4.5, 0}).Len() > 1e-6 {
		t.Errorf("its holes are %+v", holes)
	}
}

// BenchmarkHollowScan takes a lumpy ring of 200,000 triangles, smooth and with a scanner's noise.
func BenchmarkHollowScan(b *testing.B) {
	for name, noise := range map[string]float64{"smooth": 0, "noisy": 0.03} {
		data := shape.Torus(30, 10, 400, 250)
		random := rand.New(rand.NewPCG(1, 1))
		for i, p := range data.Positions {
			shake := vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(noise)
			data.Positions[i] = p.Mul(1 + 0.04*math.Sin(p[0]/4+p[1]/2)*math.Cos(p[2]/3)).Add(shake)
		}
		p := partOf(b, solidtest.Downloaded(meshtest.Build(data)))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Shell(2, Round, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
