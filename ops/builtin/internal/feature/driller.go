package feature

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/screw"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// edgesNear gives the one or two straight edges of a flat surface that a hole is measured from.
func edgesNear(all *surfaces.Map, f mesh.Face, at mgl64.Vec3) (near [][2]mgl64.Vec3) {
	if all.Of(f).Kind != analytic.Plane {
		return nil
	}
	edges := kit.StraightEdges(all, []*surfaces.Surface{all.Of(f)})
	for _, i := range kit.NearestTwo(edges, at) {
		near = append(near, edges[i])
	}
	return near
}

// driller is the tool that places holes.
type driller struct {
	scene  *scene.Scene
	params drillParams
	fields kit.Fields

	points   []mgl64.Vec3
	edges    [][2]mgl64.Vec3 // of the first
	typed    [2]kit.Typed    // its distances from those
	diameter kit.Typed
}

func newDriller(c *ops.QueryContext, p drillParams) interact.Tool {
	if p.Diameter == nil && p.Size == nil && c.Unit() == "mm" {
		p.Size = new("M4")
	} else if p.Diameter == nil && p.Size == nil {
		p.Diameter = new(math.Pow(10, math.Round(math.Log10(max(1e-9, c.Bounds(c.Handles()...).Size().Len()/30)))))
	}
	return &driller{scene: c.Scene, params: p}
}

var (
	headNames   = []string{"none", "countersink", "counterbore", "insert", "nut", "teardrop"}
	quickScrews = []string{"M2", "M3", "M4", "M5", "M6", "M8"}
)

func (d *driller) Handle(v interact.View, event interact.Event) error {
	isOnSketch := slices.ContainsFunc(d.scene.Selection().Parts(), func(p scene.Part) bool {
		return kit.IsSketch(d.scene.Object(p.Object))
	})
	if isOnSketch {
		v.Finish(d.choices()...)
		return nil
	}
	if event.Kind == interact.Choose {
		if _, isScrew := screw.Named(event.Handle); isScrew {
			d.params.Size, d.params.Diameter = &event.Handle, nil
		} else {
			d.params.Head = event.Handle
		}
	}
	for _, name := range headNames {
		v.Button(name, "", "", name == d.params.Head)
	}
	v.Button("", "", "", false)
	for _, name := range quickScrews {
		v.Button(name, "", "The step's panel has more sizes.", d.params.Size != nil && name == *d.params.Size)
	}
	v.Hint("Click: drill\tShift-click: one of several\tType a length: from the edge\tTab: the next size\tEsc: cancel")

	next := *d
	isPlaced, err := next.place(v, event)
	d.fields = next.fields
	switch {
	case event.Kind != interact.Press && event.Kind != interact.Enter:
		if len(next.points) > 0 {
			v.Preview(next.arguments()...)
		}
	case err != nil:
		return err
	case event.Kind == interact.Enter && len(d.points) > 0:
		v.Finish(d.arguments()...)
	case isPlaced && event.Shift:
		*d = next
	case isPlaced:
		v.Finish(next.arguments()...)
	}
	return nil
}

// place adds the hole under the pointer, and shows its distances.
func (d *driller) place(v interact.View, event interact.Event) (isPlaced bool, err error) {
	face, found := v.Hover()
	if !found {
		return false, nil
	}
	at := face.Point
	if spot, _ := v.Snap(); spot.Feature == interact.Centre {
		at = spot.Point
		v.Mark(spot)
	}
	if len(d.points) == 0 {
		o := d.scene.Object(face.Object)
		all, fault := surfaces.Find(o.Mesh, d.scene.World(face.Object), func(float64) error { return nil })
		if fault == nil {
			d.edges = edgesNear(all, face.Face, at)
		}
		d.fields.Take(event, len(d.edges)+1)
		var sizes [3]kit.Typed
		sizes, err = d.fields.ReadAll(v)
		copy(d.typed[:], sizes[:len(d.edges)])
		d.diameter = sizes[len(d.edges)]
	}
	step := math.Pow(10, math.Ceil(math.Log10(v.Reach(at)/12)))
	distances := d.typed
	for i, edge := range d.edges {
		if !distances[i].IsGiven || i == 1 && len(d.points) > 0 {
			rounded := math.Round(kit.FootOn(edge, at).Sub(at).Len()/step) * step
			distances[i] = kit.Typed{Value: rounded, IsGiven: at == face.Point}
		}
	}
	at = kit.AtDistances(at, geom.Unit(face.Normal), d.edges, distances)
	for _, edge := range d.edges {
		v.Line(interact.Accent, at, kit.FootOn(edge, at))
	}
	names := append([]string{"From edge", "From side"}[:len(d.edges)], "Ø")
	values := append([]float64{distances[0].Value, distances[1].Value}[:len(d.edges)], d.bore())
	v.Caption(d.fields.Caption(names, values...))
	d.points = append(slices.Clip(d.points), at)
	return true, err
}

func (d *driller) bore() float64 {
	if d.params.Diameter != nil {
		return *d.params.Diameter
	}
	size, _ := screw.Named(*d.params.Size)
	return size.Clearance * kit.Millimetre(d.scene.Unit())
}

func (d *driller) choices() []interact.Argument {
	p := d.params
	if d.diameter.IsGiven {
		noSize := interact.Arg[*string]("size", nil)
		return []interact.Argument{d.diameter.Arg("diameter"), noSize, interact.Arg("head", p.Head)}
	}
	args := []interact.Argument{interact.Arg("size", p.Size), interact.Arg("head", p.Head)}
	if p.Diameter == nil || p.At == nil { // one that the step had may be a formula
		args = append(args, interact.Arg("diameter", p.Diameter))
	}
	return args
}

func (d *driller) arguments() []interact.Argument {
	args := append(d.choices(), interact.Arg("at", d.points[0]), interact.Arg("more", d.points[1:]))
	var ends []mgl64.Vec3
	for i, name := range []string{"from_edge", "from_side"} {
		args = append(args, interact.Arg[*float64](name, nil))
		if d.typed[i].IsGiven && i < len(d.edges) {
			args = append(args, d.typed[i].Arg(name))
			ends = slices.Concat(d.edges[0][:], d.edges[len(d.edges)-1][:])[:2*len(d.edges)]
		}
	}
	return append(args, interact.Arg("edges", ends))
}
