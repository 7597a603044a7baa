package printing

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/fit"
	"github.com/scorp/scorp/internal/model/joint"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type splitParams struct {
	Point     mgl64.Vec3 `menu:"selection_centre()" unit:"length" from:"spot" help:"a point of the plane"`
	Normal    mgl64.Vec3 `default:"(0,1,0)" unit:"direction" from:"face" help:"toward the half that gets the sockets"`
	Pins      int        `min:"0" max:"50" menu:"2" help:"how many pins or dowels; dowels are two if this is 0"`
	Clearance *float64   `min:"0" unit:"length" help:"the gap round a joint; 0.2 mm if not given"`
	Joint     string     `default:"pins" choices:"pins,dowels,dovetail" help:"pins on one half, holes in both, or a rail that slides"`
	Size      *float64   `arg:"positive" unit:"length" help:"the diameter of a pin or a dowel, or the width of a dovetail; as suits the cut if not given"`
}

func init() {
	ops.Register(ops.Op[splitParams]{
		Name:       "split",
		Doc:        "Cut parts in two at a plane, with pins, dowel holes or a dovetail to join them again.",
		Group:      "Print",
		Icon:       "split",
		Aliases:    []string{"cut in half", "pins", "dowel", "dovetail", "connector", "too big"},
		Fits:       ops.Fits{Object: 6, Objects: 3},
		Workspaces: ops.Print,
		Pinned:     true,
		Needs:      ops.Anything,
		Keeps:      ops.Closed,
		Returns:    ops.SelectedNames,
		Run:        split,
	})
}

// halves are the two objects that a part has become.
type halves struct {
	*ops.Context
	lower, upper scene.Handle
	whole        *mesh.Mesh
	cut          joint.Cut
}

// joints each add one to two halves, and describe it.
var joints = map[string]func(*halves, splitParams) (string, error){
	"pins":     (*halves).addPins,
	"dowels":   (*halves).addDowelHoles,
	"dovetail": (*halves).addDovetail,
}

func split(c *ops.Context, p splitParams) error {
	var left []scene.Handle
	up := geom.Unit(p.Normal)
	for _, h := range kit.SelectedObjects(c) {
		o := c.Object(h)
		lower, upper := kit.Below(c, h, p.Point, up, true), kit.Below(c, h, p.Point, up.Mul(-1), true)
		if lower.Counts().Faces == 0 || upper.Counts().Faces == 0 {
			continue
		}
		if err := kit.RequireSolid(o); err != nil {
			return err
		}
		c.SetMesh(h, lower)
		pair := halves{Context: c, lower: h, upper: kit.AddPiece(c, o, upper), whole: o.Mesh}
		with, err := joints[p.Joint](&pair, p)
		if err != nil {
			return fmt.Errorf("%s: %w", o.Name, err)
		}
		c.Report(fmt.Sprintf("split %s and %s apart%s", o.Name, c.Object(pair.upper).Name, with))
		left = append(left, pair.lower, pair.upper)
	}
	if left == nil {
		return errors.New("the plane passes through nothing that is selected")
	}
	c.Select(scene.SelectObjects(left...))
	return nil
}

// measure readies the cut. A part with no unit that is under 10 long is taken for a model of one of 40 mm.
func (h *halves) measure(p splitParams) (size float64) {
	const usualClearance = 0.2 // millimetres
	body := fit.NewBody(h.whole, h.World(h.lower))
	length := math.Sqrt(h.whole.Area(body.World) / 2) // which for a cube is its diagonal
	millimetre := kit.Millimetre(h.Unit())
	if h.Unit() == "" && length < 10 {
		millimetre = length / 40
	}
	h.cut = joint.Cut{
		Body:       body,
		Plane:      planar.FrameOf(p.Point, geom.Unit(p.Normal)),
		Clearance:  usualClearance * millimetre,
		Millimetre: millimetre,
		Tolerance:  kit.ToleranceFor(h.Context, length),
	}
	if p.Clearance != nil {
		h.cut.Clearance = *p.Clearance
	}
	if p.Size != nil {
		return *p.Size
	}
	return 0
}

func (h *halves) apply(half scene.Handle, op boolean.Op, tool *mesh.Mesh) error {
	m, err := kit.Combined(h.Context, half, op, tool)
	if err == nil {
		h.SetMesh(half, m)
	}
	return err
}

// drill finds room for some pins, and cuts their sockets.
func (h *halves) drill(p splitParams, into ...scene.Handle) (joint.Pins, error) {
	size := h.measure(p)
	pins := h.cut.Pins(p.Pins, size)
	if len(pins.At) < p.Pins {
		h.warnOfNoRoom(fmt.Sprintf("%d of the %d %s", p.Pins-len(pins.At), p.Pins, p.Joint))
	}
	if len(pins.At) == 0 {
		return pins, nil
	}
	sockets, err := h.cut.Sockets(pins)
	for _, half := range into {
		if err == nil {
			err = h.apply(half, boolean.Difference, sockets)
		}
	}
	return pins, err
}

func (h *halves) warnOfNoRoom(what string) {
	h.Warn(fmt.Sprintf("the cut in %s has no room for %s, with a wall all round; cut where it is thicker",
		h.Object(h.lower).Name, what))
}

func (h *halves) addPins(p splitParams) (string, error) {
	if p.Pins == 0 {
		return "", nil
	}
	pins, err := h.drill(p, h.upper)
	if err != nil || len(pins.At) == 0 {
		return "", err
	}
	pegs, err := h.cut.Pegs(pins)
	if err != nil {
		return "", err
	}
	return ", with pins: " + h.describe(pins, pins.Length), h.apply(h.lower, boolean.Union, pegs)
}

func (h *halves) addDowelHoles(p splitParams) (string, error) {
	p.Pins = cmp.Or(p.Pins, 2)
	pins, err := h.drill(p, h.lower, h.upper)
	if len(pins.At) == 0 {
		return "", err
	}
	return ", with holes for dowels: " + h.describe(pins, 2*pins.Length), err
}

func (h *halves) describe(pins joint.Pins, length float64) string {
	return fmt.Sprintf("%d of Ø%s, %s long", len(pins.At), inUnit(h.Context, pins.Diameter, ""),
		inUnit(h.Context, length, ""))
}

func (h *halves) addDovetail(p splitParams) (string, error) {
	size := h.measure(p)
	dovetail, found := h.cut.Dovetail(size)
	if !found {
		h.warnOfNoRoom("a dovetail")
		return "", nil
	}
	rail, railErr := h.cut.Rail(dovetail, 0)
	groove, grooveErr := h.cut.Rail(dovetail, h.cut.Clearance)
	below, belowErr := h.cut.Below()
	if err := cmp.Or(railErr, grooveErr, belowErr); err != nil {
		return "", err
	}

	// The lower half is cut anew from the whole, so that the rail ends in the part's own faces.
	kept, err := boolean.Locally(boolean.Union, below, rail, h.Progress)
	if err != nil {
		return "", err
	}
	h.SetMesh(h.lower, h.whole)
	if err := h.apply(h.lower, boolean.Intersection, kept); err != nil {
		return "", err
	}
	return ", with a dovetail " + inUnit(h.Context, dovetail.Width, "") + " wide",
		h.apply(h.upper, boolean.Difference, groove)
}
