package viewport

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Shot is a scene, with all that showing it needs and that takes time to work out.
type Shot struct {
	Index *cluster.Index
	Focus Focus
	Cast  rig.Cast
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
func (shot Shot) Of(s *scene.Scene) Shot {
	if shot.Index != nil && shot.Index.Scene() == s {
		return shot
	}
	return Shot{shot.Index.Refit(s), focusOf(s), shot.Cast.Of(s)}
}

func focusOf(s *scene.Scene) Focus {
	f := Focus{Box: mesh.EmptyBox(), Local: mgl64.Ident3(), Verts: map[scene.Handle][]mesh.Vert{}}
	var tangent mgl64.Vec3
	area := 0.0
	for i, p := range s.Selection().Parts() {
		m := s.Object(p.Object).Mesh
		world := s.World(p.Object)
		f.Verts[p.Object] = p.Vertices(m)
		if i == 0 {
			f.Local = geom.Axes(world)
		}
		for _, v := range f.Verts[p.Object] {
			f.Box.Add(geom.Point(&world, m.Position(v)))
		}
		faces := p.FacesTouched(m)
		if len(faces) == 0 && m.Counts().Faces == 1 {
			faces = slices.Collect(m.Faces()) // a lone polygon needs no mark
		}
		areaMap := geom.AreaMap(&world)
		for _, face := range faces {
			vector := areaMap.Mul3x1(m.VectorArea(face))
			f.Normal = f.Normal.Add(vector)
			area = area + vector.Len()
			if tangent == (mgl64.Vec3{}) {
				e := m.EdgeAt(m.FirstCorner(face))
				tangent = geom.Direction(&world, m.Position(e.B).Sub(m.Position(e.A)))
			}
		}
	}
	surface := f.Box
	if s.Selection().Mode() == scene.ObjectMode {
		f.Box = s.SelectionBox()
	}
	f.Surface = f.Box.Centre()
	f.Along = f.Local
	if !surface.Empty() {
		f.Surface = surface.Centre()
	}
	if f.Normal.Len() <= 1e-9*area {
		f.Normal = mgl64.Vec3{}
		return f
	}
	f.Normal = geom.Unit(f.Normal)
	z := geom.Unit(geom.Unit(tangent).Cross(f.Normal))
	if z.Len() < 0.5 {
		z = geom.Perpendicular(f.Normal)
	}
	f.Along = mgl64.Mat3FromCols(f.Normal.Cross(z), f.Normal, z)
	return f
}
