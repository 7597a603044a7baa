package viewport

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Snapshot is a snapshot for display: a scene, with all that showing it needs and that takes time to work out.
type Snapshot struct {
	Index *cluster.Index
	Focus Focus
	Cast  rig.Catalogue

	live  live.Stage
	Shown *cluster.Index // of the scene with its live subdivision; Index if it has none
}

// Focus is where the selection is, in world space.
type Focus struct {
	Box mesh.Box // empty if nothing is selected
	// Surface is the middle of the selected or marked elements, and Normal their mean normal; zero if they have none.
	Surface, Normal mgl64.Vec3
	// Local is the axes of the first selected object. Along has y along Normal.
	Local, Along mgl64.Mat3
	Verts        map[scene.Handle][]mesh.Vert // of the elements; every selected object has an entry
}

// Of returns the shot of s, at a cost that follows how s differs, and the size of its selection.
func (shot Snapshot) Of(s *scene.Scene) Snapshot {
	if shot.Index != nil && shot.Index.Scene() == s {
		return shot
	}
	next := Snapshot{Index: shot.Index.Refit(s), Focus: focusOf(s), Cast: shot.Cast.Of(s), live: shot.live.Of(s)}
	next.Shown = next.Index
	if shown := next.live.Shown(s); shown != s {
		next.Shown = shot.Shown.Refit(shown)
	}
	return next
}

func focusOf(s *scene.Scene) Focus {
	f := Focus{Local: mgl64.Ident3(), Verts: map[scene.Handle][]mesh.Vert{}}
	elements := mesh.EmptyBox()
	var faces orientation
	for i, part := range s.Selection().Parts() {
		m := s.Object(part.Object).Mesh
		world := s.World(part.Object)
		if i == 0 {
			f.Local = geom.Axes(world)
		}
		f.Verts[part.Object] = part.Vertices(m)
		for _, v := range f.Verts[part.Object] {
			elements.Add(geom.Point(&world, m.Position(v)))
		}
		touched := part.FacesTouched(m)
		if len(touched) == 0 && m.Counts().Faces == 1 {
			touched = slices.Collect(m.Faces()) // an object that is one polygon needs no mark
		}
		faces.add(m, &world, touched)
	}

	f.Box = elements
	if s.Selection().Mode() == scene.ObjectMode {
		f.Box = s.SelectionBox()
	}
	f.Surface = f.Box.Centre()
	if !elements.Empty() {
		f.Surface = elements.Centre()
	}
	f.Along = f.Local
	if !faces.cancelOut() {
		f.Normal = geom.Unit(faces.vectorArea)
		f.Along = axesAlong(f.Normal, faces.tangent)
	}
	return f
}

// orientation sums up the way that some faces point, in world space.
type orientation struct {
	vectorArea mgl64.Vec3
	area       float64
	tangent    mgl64.Vec3 // along the first edge
}

func (o *orientation) add(m *mesh.Mesh, world *mgl64.Mat4, faces []mesh.Face) {
	areaMap := geom.AreaMap(world)
	for _, face := range faces {
		vector := areaMap.Mul3x1(m.VectorArea(face))
		o.vectorArea = o.vectorArea.Add(vector)
		o.area += vector.Len()
		if o.tangent == (mgl64.Vec3{}) {
			e := m.EdgeAt(m.FirstCorner(face))
			o.tangent = geom.Direction(world, m.Position(e.B).Sub(m.Position(e.A)))
		}
	}
}

// cancelOut reports faces with no mean normal, such as those of a closed solid, or none.
func (o *orientation) cancelOut() bool { return o.vectorArea.Len() <= 1e-9*o.area }

// axesAlong has y along a unit normal, and x as near to a tangent as can be.
func axesAlong(normal, tangent mgl64.Vec3) mgl64.Mat3 {
	z := geom.Unit(geom.Unit(tangent).Cross(normal))
	if z.Len() < 0.5 { // they are parallel
		z = geom.Perpendicular(normal)
	}
	return mgl64.Mat3FromCols(normal.Cross(z), normal, z)
}
