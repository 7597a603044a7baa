package workbench

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/picking"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// elementReach is how near to an edge, a vertex or a bone the pointer must be, in points.
const elementReach = 10

// Picker finds what is under the pointer, to light it and to select it.
type Picker struct {
	w        *Workbench
	hover    hover
	empties  emptyMarks
	panes    [4]hover          // of the views that the pointer is not in
	obstacle *command.Obstacle // what the latest edit was refused for, or nil
}

type (
	pickParams struct {
		Mode string `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	}
	boxParams struct {
		Dx   float64 `arg:"pointed" help:"the pointer's travel to the right"`
		Dy   float64 `arg:"pointed" help:"its travel down"`
		Mode string  `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	}
)

// replaceSelection is the choice of pickParams.Mode that keeps nothing of what was selected.
const replaceSelection = "set"

func registerSelecting(w *Workbench, r *command.Registry) {
	p := &w.Picker
	Declare(w, r, command.Command{
		Name:     "pick",
		Doc:      "Select what is under the pointer.",
		Group:    "Select",
		Unlisted: true,
	}, func(params pickParams) error {
		p.pick(params.Mode)
		return nil
	})
	Declare(w, r, command.Command{
		Name:     "pick_loop",
		Doc:      "In edge mode, select the loop of the edge just clicked; else as pick.",
		Group:    "Select",
		Unlisted: true,
	}, p.pickThen("select_loop"))
	Declare(w, r, command.Command{
		Name:     "pick_chain",
		Doc:      "Select the chain or the loop of the edge just clicked, in edge mode; elsewhere on a face, as pick.",
		Group:    "Select",
		Unlisted: true,
	}, p.pickChain)
	Declare(w, r, command.Command{
		Name:    "box_select",
		Doc:     "Drag a box round what to select. With x-ray it reaches through.",
		Icon:    "square-dashed-mouse-pointer",
		Group:   "Select",
		Dragged: true,
	}, p.startBox)
	Declare(w, r, command.Command{
		Name:     "next_mode",
		Doc:      "Go on to the next of object, face, edge and vertex mode.",
		Group:    "Select",
		Unlisted: true,
	}, Plain(p.nextSelectionMode))
}

// pickThen gives what a double click does: its first click has taken an edge, which an operation extends.
func (p *Picker) pickThen(extend string) func(pickParams) error {
	return func(params pickParams) error {
		if selection := p.w.Scene().Selection(); selection.Mode() == scene.EdgeMode && !selection.Empty() {
			p.w.Commands.RunBuiltin(extend)
		} else {
			p.pick(params.Mode)
		}
		return nil
	}
}

// pickChain leaves object or surface mode for a sharp edge, so that a fillet takes no change of mode.
func (p *Picker) pickChain(params pickParams) error {
	at, isSharp := p.sharpEdgeUnderPointer()
	if !isSharp {
		return p.pickThen("select_along")(params)
	}
	p.w.Commands.RunBuiltin("select_chains", command.Value(at))
	return nil
}

func (p *Picker) sharpEdgeUnderPointer() (at mgl64.Vec3, found bool) {
	w := p.w
	s := w.Scene()
	if w.View.Pointer == nil || w.View.Posed() || s.Selection().Mode() != scene.ObjectMode && !s.BySurface() {
		return at, false
	}
	seen := w.screen.Flush()
	probe := picking.Probe{Lens: &seen.View, At: *w.View.Pointer, Radius: 4 * seen.Style.Scale, Features: picking.Edge}
	spot, found := picking.SnapIn(w.Runner.Committed.Index, probe)
	if _, isSelected := w.Runner.Committed.Focus.Verts[spot.Object]; !found || !isSelected {
		return at, false
	}
	of := w.Surfaces.Await(spot.Object)
	return spot.Point, of != nil && of.IsOnBorder(spot.Corner) && of.IsSharp(of.BorderAt(spot.Corner))
}

func (p *Picker) showObstacle(err error) { p.obstacle, _ = errors.AsType[*command.Obstacle](err) }

// takesSurface gives the surface that a click would take whole: any in Surface mode, and in object mode a hole,
// also by its countersink.
func takesSurface(s *scene.Scene, found *tool.Recognised, f mesh.Face) *surfaces.Surface {
	if found == nil || !found.Mesh.HasFace(f) {
		return nil
	}
	surface := found.Of(f)
	if s.BySurface() {
		return surface
	}
	if s.Selection().Mode() == scene.ObjectMode {
		return found.HoleAt(surface)
	}
	return nil
}

func (p *Picker) startBox(params boxParams) error {
	box := &tool.Box{Command: p.w.Builtin("select_box"), Mode: params.Mode}
	if p.w.Input.dispatcher.Pressed() {
		box.From = new(p.w.Input.pressedAt())
	}
	p.w.Modes.takeTool(box)
	return nil
}

func (p *Picker) nextSelectionMode() {
	order := []scene.Mode{scene.ObjectMode, scene.FaceMode, scene.EdgeMode, scene.VertexMode}
	at := slices.Index(order, p.w.Scene().Selection().Mode())
	next := order[(at+1)%len(order)]
	p.w.Commands.RunBuiltin("select_mode", starlark.String(next.String()))
}

// pick selects what is under the pointer, with the very matrices that drew it.
func (p *Picker) pick(how string) {
	w := p.w
	if w.View.Pointer == nil {
		return
	}
	if how == replaceSelection && w.Commands.Gathers() {
		how = "add"
	}
	seen := w.screen.Flush()
	s := w.View.Scene()
	spot, found := p.spotAt(&seen, *w.View.Pointer)
	if !found {
		if how == replaceSelection && s.Selection().Len() > 0 {
			w.Commands.RunBuiltin("deselect")
		}
		return
	}
	if w.View.Posed() { // the step is recorded in terms of the rest pose
		spot.Point = faceCentre(s, spot.Hit)
	}
	whole := s.BySurface()
	if s.Selection().Mode() == scene.ObjectMode {
		if hole := takesSurface(s, w.Surfaces.Await(spot.Object), spot.Face); hole != nil && s == w.Scene() {
			whole = true
			if !sorted.Has(hole.Faces, spot.Face) {
				spot.Face = hole.Faces[0]
				spot.Point = faceCentre(s, spot.Hit)
			}
		}
	}
	object := s.Object(spot.Object)
	args := faceArguments(object, spot.Face, spot.Point)
	args = append(args, cornerArguments(object.Mesh, spot.Corner, s.Selection().Mode())...)
	args = append(args, command.Named("mode", starlark.String(how)))
	if whole {
		args = append(args, command.Named("surface", starlark.True))
	}
	w.Commands.Run(w.Builtin("select_clicked"), nil, args...)
}

// PickForMenu selects what is under the pointer, unless the selection is what the user must mean.
func (p *Picker) PickForMenu() {
	spot := p.hover.spot
	if spot == nil {
		return
	}
	selection := p.w.Scene().Selection()
	_, selected := p.w.Runner.Committed.Focus.Verts[spot.Object]
	if selection.Empty() || selection.Mode() == scene.ObjectMode && !selected {
		p.pick(replaceSelection)
	}
}

// spotAt finds what a click at a point would select.
func (p *Picker) spotAt(seen *view.Stage, at mgl64.Vec2) (picking.Spot, bool) {
	index := p.w.View.Seen().Index
	s := index.Scene()
	element := elementFeature(s.Selection().Mode())
	spot, found := picking.SnapIn(index, picking.Probe{
		Lens:      &seen.View,
		At:        at,
		Radius:    elementReach * seen.Style.Scale,
		Features:  element | picking.Surface,
		Through:   seen.Style.XRay || seen.Style.Wireframe,
		BackFaces: p.w.View.SeesBackFaces(),
	})
	if found && spot.Feature == picking.Surface {
		moveToNearest(&spot, s, element)
	}
	return spot, found
}

// elementFeature is what a mode selects besides faces and objects, if anything.
func elementFeature(mode scene.Mode) picking.Feature {
	switch mode {
	case scene.EdgeMode:
		return picking.Edge
	case scene.VertexMode:
		return picking.Vertex
	}
	return 0
}

// moveToNearest takes a spot from the middle of a face to its nearest edge or vertex.
func moveToNearest(spot *picking.Spot, s *scene.Scene, element picking.Feature) {
	m := s.Object(spot.Object).Mesh
	spot.Corner = m.FirstCorner(spot.Face)
	if element == 0 {
		return
	}
	world := s.World(spot.Object)
	pointed := spot.Point
	least := math.Inf(1)
	for c := range m.Corners(spot.Face) {
		from, to := m.VertOf(c), m.VertOf(m.Next(c))
		if from == to {
			continue
		}
		candidate := geom.Point(&world, m.Position(from))
		if element == picking.Edge {
			candidate = geom.ClosestOnSegment(pointed, candidate, geom.Point(&world, m.Position(to)))
		}
		if distance := candidate.Sub(pointed).Len(); distance < least {
			least = distance
			spot.Corner = c
			spot.Point = candidate
		}
	}
}

func isSelected(s *scene.Scene, hit pick.Hit) bool {
	return slices.ContainsFunc(s.Selection().Parts(), func(p scene.Part) bool {
		return p.Object == hit.Object && sorted.Has(p.Faces, hit.Face)
	})
}

// faceCentre is in the world.
func faceCentre(s *scene.Scene, hit pick.Hit) mgl64.Vec3 {
	world := s.World(hit.Object)
	return geom.Point(&world, geom.Mean(s.Object(hit.Object).Mesh.AppendPoints(nil, hit.Face)))
}

// faceArguments is those by which a step finds a face again, even after earlier steps have been amended.
func faceArguments(o scene.Object, f mesh.Face, at mgl64.Vec3) []starlark.Tuple {
	facing := o.Mesh.Normal(f)
	for k, x := range facing {
		facing[k] = math.Round(x*1000) / 1000
	}
	return []starlark.Tuple{
		command.Named("object", starlark.String(o.Name)),
		command.Named("at", command.Value(at)),
		command.Named("face", starlark.String(o.Mesh.FaceName(f))),
		command.Named("facing", command.Value(facing)),
		command.Named("among", starlark.MakeInt(o.Mesh.Counts().Faces)),
	}
}

// cornerArguments adds those for an edge or a vertex, in its mode.
func cornerArguments(m *mesh.Mesh, c mesh.Corner, mode scene.Mode) []starlark.Tuple {
	var element scene.Part
	switch mode {
	case scene.EdgeMode:
		element.Edges = []mesh.Edge{m.EdgeAt(c)}
	case scene.VertexMode:
		element.Verts = []mesh.Vert{m.VertOf(c)}
	default:
		return nil
	}
	const mostNeighbours = 3
	face := m.FaceOf(c)
	neighbours := []string{}
	for _, f := range element.FacesTouched(m) {
		if f != face && len(neighbours) < mostNeighbours {
			neighbours = append(neighbours, m.FaceName(f))
		}
	}
	return []starlark.Tuple{
		command.Named("corner", starlark.MakeInt(int(c-m.FirstCorner(face)))),
		command.Named("beside", command.Value(neighbours)),
	}
}
