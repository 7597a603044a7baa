package tool

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/display/picking"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Snapping says what the pointer sticks to.
type Snapping struct {
	On       bool
	Grid     bool
	Features picking.Feature
	// Landmarks are centres, axes and tangent points.
	Landmarks bool
}

// SnapNames names the grid, and then each feature in the order of its bit.
var SnapNames = []string{"grid", "vertex", "midpoint", "edge", "face"}

// Sizes in points.
const (
	snapRadius     = 12
	widestGridStep = 50
)

// marker shows what the pointer has snapped to.
type marker struct {
	at       mgl64.Vec3
	kind     *markerKind // nil for a point that has snapped to nothing, and is not drawn
	spot     picking.Spot
	landmark *surfaces.Landmark // or nil
}

// markerKind is how a marker is drawn: as a regular polygon, with a label.
type markerKind struct {
	feature interact.Feature
	sides   int
	turn    float64
}

// closing is the feature of the first point of a path.
const closing interact.Feature = "close"

var markerKinds = map[interact.Feature]*markerKind{
	closing:           {feature: closing, sides: 20},
	interact.Grid:     {feature: interact.Grid, sides: 4},
	interact.Vertex:   {feature: interact.Vertex, sides: 4, turn: 0.125},
	interact.Midpoint: {feature: interact.Midpoint, sides: 3, turn: -0.25},
	interact.Edge:     {feature: interact.Edge, sides: 6},
	interact.Face:     {feature: interact.Face, sides: 20},
	interact.Centre:   {feature: interact.Centre, sides: 20},
	interact.Tangent:  {feature: interact.Tangent, sides: 4},
	interact.Axis:     {feature: interact.Axis, sides: 6, turn: 0.25},
}

var (
	gridMarker     = markerKinds[interact.Grid]
	featureMarkers = map[picking.Feature]*markerKind{
		picking.Vertex:   markerKinds[interact.Vertex],
		picking.Midpoint: markerKinds[interact.Midpoint],
		picking.Edge:     markerKinds[interact.Edge],
		picking.Surface:  markerKinds[interact.Face],
	}
)

func (m *marker) sketch(e *Env, s *Sketch) {
	if m == nil || m.kind == nil {
		return
	}
	at := e.project(m.at)
	outline := Regular(at, e.points(9), m.kind.sides, m.kind.turn)
	s.Polygon(shade, 4, outline...)
	s.Polygon(color.NRGBA{120, 255, 150, 255}, 2, outline...)
	s.label(at.Add(e.offset(12, -32)), string(m.kind.feature))
}

// snap finds a feature near the pointer, on a face that is not skipped, or returns nil.
func (e *Env) snap(features picking.Feature, skip func(scene.Handle, mesh.Face) bool) *marker {
	landmark := e.snapToLandmark(skip)
	if landmark != nil && landmark.landmark.Kind != surfaces.Axis && features != picking.Surface {
		return landmark
	}
	spot, ok := picking.SnapIn(e.Base.Index, picking.Probe{
		Lens:      e.Through,
		At:        e.At,
		Radius:    e.points(snapRadius),
		Features:  features,
		Through:   e.Style.XRay,
		BackFaces: e.SeesBackFaces(),
		Skip:      skip,
	})
	if !ok || landmark != nil && spot.Feature > picking.Midpoint && features != picking.Surface {
		return landmark
	}
	return &marker{at: spot.Point, kind: featureMarkers[spot.Feature], spot: spot}
}

func (e *Env) snapsToGrid() bool { return e.Snap.On && e.Snap.Grid }

// gridStep is the finest power of ten that is a few points long on the screen.
func (e *Env) gridStep(at mgl64.Vec3) float64 {
	return quantity.PowerOfTen(e.points(widestGridStep) * e.Through.PixelSize(at))
}

// pixelStep is a power of ten that is as fine as the pointer can tell apart.
func (e *Env) pixelStep(at mgl64.Vec3) float64 { return quantity.PowerOfTen(e.Through.PixelSize(at)) }

// movesWithSelection reports the faces that move with the selection, and so are nothing to snap to.
func (e *Env) movesWithSelection(h scene.Handle, f mesh.Face) bool {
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

// nearestHold is the point of the selection that goes to one which it snaps to: the centre of a hole, or else a vertex.
func (e *Env) nearestHold(to mgl64.Vec3) mgl64.Vec3 {
	if chosen := e.Surfaces.Chosen(); chosen.goesRound {
		return geom.ClosestOnSegment(to, chosen.ends[0], chosen.ends[1])
	}
	return e.nearestVertex(to)
}

// nearestVertex returns the vertex of the selection that is nearest to a point.
func (e *Env) nearestVertex(to mgl64.Vec3) mgl64.Vec3 {
	s := e.Base.Index.Scene()
	best := e.Base.Focus.Box.Centre()
	least := math.MaxFloat64
	for _, p := range s.Selection().Parts() {
		m := s.Object(p.Object).Mesh
		world := s.World(p.Object)
		consider := func(v mesh.Vert) {
			at := geom.Point(&world, m.Position(v))
			if distance := at.Sub(to).Len(); distance < least {
				best, least = at, distance
			}
		}
		if s.Selection().Mode() != scene.ObjectMode {
			for _, v := range e.Base.Focus.Verts[p.Object] {
				consider(v)
			}
			continue
		}
		distanceToBox := func(box mesh.Box) float64 { return box.Transformed(world).Distance(to) }
		m.Search(distanceToBox, func(f mesh.Face) float64 {
			for c := range m.Corners(f) {
				consider(m.VertOf(c))
			}
			return least
		})
	}
	return best
}
