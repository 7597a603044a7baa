package tool

import (
	"image/color"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// Snapping says what the pointer sticks to.
type Snapping struct {
	On       bool
	Grid     bool
	Features pick.Feature
}

// SnapNames names the grid, and then each feature in the order of its bit.
var SnapNames = []string{"grid", "vertex", "midpoint", "edge", "face"}

const snapReach = 12 // points

// cue is the mark on what was snapped to.
type cue struct {
	at   mgl64.Vec3
	name string
}

func (e *Env) snap(features pick.Feature, skip func(scene.Handle, mesh.Face) bool) *cue {
	spot, ok := pick.SnapIn(e.Base.Index, pick.Probe{
		Lens: e.Through, At: e.At, Radius: e.points(snapReach), Features: features, Through: e.Style.XRay, BackFaces: e.SeesBackFaces(), Skip: skip,
	})

	if !ok {
		return nil
	}
	return &cue{spot.Point, SnapNames[bits.Len8(uint8(spot.Feature))]}
}

// gridStep is the finest power of ten that is a few points long on the screen.
func (e *Env) gridStep(at mgl64.Vec3) float64 {
	return quantity.PowerOfTen(e.points(50) * e.Through.PixelSize(at))
}

// cueShapes gives the sides and the turn of each mark.
var cueShapes = map[string][2]float64{"grid": {4, 0}, "vertex": {4, 0.125}, "midpoint": {3, -0.25}, "edge": {6, 0}, "face": {20, 0}, "close": {20, 0}}

func (c *cue) sketch(e *Env, s *Sketch) {
	if c != nil {
		at := e.project(c.at)
		shape := cueShapes[c.name]
		outline := Regular(at, e.points(9), int(shape[0]), shape[1])
		s.Polygon(color.NRGBA{A: 200}, 4, outline...)
		s.Polygon(color.NRGBA{120, 255, 150, 255}, 2, outline...)
		s.label(at.Add(mgl64.Vec2{e.points(12), -e.points(32)}), c.name)
	}
}

// moving reports the faces that move with the selection, and so are nothing to snap to.
func (e *Env) moving(h scene.Handle, f mesh.Face) bool {
	s := e.Base.Index.Scene()
	if s.Selection().Mode() == scene.ObjectMode {
		for ; h != scene.None; h = s.Object(h).Parent {
			if _, selected := e.Base.Focus.Verts[h]; selected {
				return true
			}
		}
		return false
	}
	m := s.Object(h).Mesh
	for c := range m.Corners(f) {
		if _, found := slices.BinarySearch(e.Base.Focus.Verts[h], m.VertOf(c)); found {
			return true
		}
	}
	return false
}

// nearestVertex returns the vertex of the selection that is nearest to a point.
func (e *Env) nearestVertex(to mgl64.Vec3) mgl64.Vec3 {
	s := e.Base.Index.Scene()
	best := e.Base.Focus.Box.Centre()
	least := math.MaxFloat64
	for _, p := range s.Selection().Parts() {
		m := s.Object(p.Object).Mesh
		world := s.World(p.Object)
		try := func(v mesh.Vert) {
			if at := geom.Point(&world, m.Position(v)); at.Sub(to).Len() < least {
				best = at
				least = at.Sub(to).Len()
			}
		}
		if s.Selection().Mode() != scene.ObjectMode {
			for _, v := range e.Base.Focus.Verts[p.Object] {
				try(v)
			}
			continue
		}
		m.Search(func(box mesh.Box) float64 { return box.Transformed(world).Distance(to) }, func(f mesh.Face) float64 {
			for c := range m.Corners(f) {
				try(m.VertOf(c))
			}
			return least
		})
	}
	return best
}
