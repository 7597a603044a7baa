package workbench

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func named(name string, value starlark.Value) starlark.Tuple {
	return starlark.Tuple{starlark.String(name), value}
}

// pointedAt is the arguments by which a step finds a face again, even after earlier steps have been amended.
func pointedAt(o scene.Object, f mesh.Face, at mgl64.Vec3) []starlark.Tuple {
	facing := o.Mesh.Normal(f)
	for k, x := range facing {
		facing[k] = math.Round(x*1000) / 1000
	}
	return []starlark.Tuple{
		named("object", starlark.String(o.Name)), named("at", command.Value(at)), named("face", starlark.String(o.Mesh.FaceName(f))),
		named("facing", command.Value(facing)), named("among", starlark.MakeInt(o.Mesh.Counts().Faces)),
	}
}

// pointedCorner adds those for an edge or a vertex, in its mode.
func pointedCorner(m *mesh.Mesh, c mesh.Corner, mode scene.Mode) []starlark.Tuple {
	if mode <= scene.FaceMode {
		return nil
	}
	const enough = 3
	meeting := scene.Part{Verts: []mesh.Vert{m.VertOf(c)}}
	beside := []string{}
	if mode == scene.EdgeMode {
		meeting = scene.Part{Edges: []mesh.Edge{m.EdgeAt(c)}}
	}
	for _, f := range meeting.FacesTouched(m) {
		if f != m.FaceOf(c) && len(beside) < enough {
			beside = append(beside, m.FaceName(f))
		}
	}
	return []starlark.Tuple{named("corner", starlark.MakeInt(int(c-m.FirstCorner(m.FaceOf(c))))), named("beside", command.Value(beside))}
}

// Pick selects what is under the pointer, with the very matrices that drew it.
func (w *Workbench) Pick(how string) {
	if w.View.Pointer == nil {
		return
	}
	seen := w.screen.Flush()
	s := w.View.Scene()
	if spot, ok := w.spotAt(&seen, *w.View.Pointer); ok {
		o := s.Object(spot.Object)
		if w.View.Posed() { // the step is recorded in terms of the rest pose
			spot.Point = geom.Point(new(s.World(spot.Object)), geom.Mean(o.Mesh.AppendPoints(nil, spot.Face)))
		}
		w.Call(w.Find("select_clicked"), nil, slices.Concat(
			pointedAt(o, spot.Face, spot.Point), pointedCorner(o.Mesh, spot.Corner, s.Selection().Mode()), []starlark.Tuple{named("mode", starlark.String(how))})...)
	} else if how == "set" && s.Selection().Len() > 0 {
		w.Named("deselect")
	}
}

// PickForMenu selects what is under the pointer, unless the selection is what the user must mean.
func (w *Workbench) PickForMenu() {
	spot := w.hover.spot
	selection := w.Scene().Selection()
	if spot == nil {
		return
	}
	_, selected := w.Runner.Committed.Focus.Verts[spot.Object]
	if selection.Empty() || selection.Mode() == scene.ObjectMode && !selected {
		w.Pick("set")
	}
}
