package command

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/follow"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

var (
	namesType  = reflect.TypeFor[[]string]()
	pointsType = reflect.TypeFor[[]mgl64.Vec3]()
)

func namesObjects(p Param) bool { return p.Means == MeansObject || p.Rest && p.Type == namesType }

// draws reports a command that works on whatever lies in the plane of its points.
func (c *Command) draws() bool {
	return slices.ContainsFunc(c.Params, func(p Param) bool { return p.From == FromPlane })
}

// isClickedPoint reports one that the pointer gives, and that no form shows.
func isClickedPoint(p *Param) bool { return p.Pointed && p.Unit == Length && p.Plain() == vectorType }

// isPlace reports a parameter whose points lie on what the step works on.
func isPlace(p *Param) bool {
	isPoints := p.Plain() == vectorType || p.Plain() == pointsType
	isClicked := p.From == FromClick && p.Means != MeansPath || p.From == FromStroke
	return isPoints && p.Means != MeansPicks && (isClicked || p.Means == MeansNear || isClickedPoint(p))
}

func namesIn(v starlark.Value) []string {
	if name, isOne := starlark.AsString(v); isOne {
		return []string{name}
	}
	return As[[]string](v)
}

func pointsIn(p *Param, v starlark.Value) []mgl64.Vec3 {
	if p.Plain() == vectorType && v != starlark.None {
		return []mgl64.Vec3{As[mgl64.Vec3](v)}
	}
	return As[[]mgl64.Vec3](v)
}

// namedObjects lists those of the old scene that the arguments name.
func (t *retaking) namedObjects() (objects []scene.Handle) {
	for i, p := range t.command.Params {
		if !namesObjects(p) {
			continue
		}
		for _, name := range namesIn(t.old[i]) {
			if h := t.places.Old.Find(name); h != scene.None {
				objects = append(objects, h)
			}
		}
	}
	return objects
}

// carryArguments makes the names, points and directions of a step stand for what they stood for. Formulas stay.
func (t *retaking) carryArguments() error {
	for i, p := range t.command.Params {
		var err error
		switch {
		case namesObjects(p):
			t.written[i], err = t.carriedNames(t.written[i])
		case p.Means == MeansLineage && p.Plain() == namesType:
			names := namesIn(t.written[i])
			for k, name := range names {
				names[k] = t.trail.FaceName(name)
			}
			t.written[i] = Value(names)
		case p.Means == MeansLineage && p.Plain().Kind() == reflect.String:
			t.written[i] = starlark.String(t.trail.FaceName(As[string](t.written[i])))
		case isPlace(&p) || p.Plain() == boxType:
			t.isMoved = t.isMoved || p.HasFormula(t.written[i])
		}
		if err != nil {
			return err
		}
	}
	if t.step.Off {
		return nil
	}
	carriers := []func() error{
		t.carryPlaces, t.carryOffset, t.carryAim, t.carrySection, t.carrySnap, t.carryPicks, t.carryFrame,
	}
	for _, carry := range carriers {
		if err := carry(); err != nil {
			return err
		}
	}
	return nil
}

func (t *retaking) carriedNames(v starlark.Value) (starlark.Value, error) {
	names := namesIn(v)
	for i, name := range names {
		old := t.places.Old.Find(name)
		if old == scene.None {
			continue
		}
		h, err := t.places.Object(old)
		if err != nil {
			return nil, err
		}
		names[i] = t.places.New.Object(h).Name
	}
	if _, isOne := v.(starlark.String); isOne {
		return starlark.String(names[0]), nil
	}
	if v == starlark.None {
		return v, nil
	}
	return Value(names), nil
}

// subjects lists the old objects that a step's points can have been on.
func (t *retaking) subjects() (objects []scene.Handle) {
	if named := t.namedObjects(); named != nil {
		return named
	}
	if t.command.Traits.Has(Selects) {
		return SelectedObjects(t.places.Old)
	}
	for _, h := range t.step.Scene.Changed(t.places.Old) {
		if t.places.Old.Has(h) {
			objects = append(objects, h)
		}
	}
	return objects
}

// carryPlaces takes the points of a step along with the one surface that they were on.
func (t *retaking) carryPlaces() error {
	var points []mgl64.Vec3
	var facing *mgl64.Vec3
	for i, p := range t.command.Params {
		if isPlace(&p) {
			points = append(points, pointsIn(&p, t.old[i])...)
		}
		if p.From == FromPlane && t.old[i] != starlark.None {
			facing = new(As[mgl64.Vec3](t.old[i]))
		}
	}
	isView := t.command.Traits.Has(Selects) && len(points) > 1 // the corners of a box on the screen
	if len(points) == 0 || isView {
		return nil
	}
	const mostSurveyed = 100_000 // faces, only to keep the arguments of a step whose selection is carried anyway
	if t.picksByPosition() && t.places.Old.Totals(t.subjects()...).Faces > mostSurveyed {
		return nil
	}
	anchor, err := t.anchorOf(points, facing)
	if err != nil && t.command.Traits.Has(Selects) && !t.isMoved {
		return nil // what it selected says more
	}
	if err != nil {
		return err
	}
	if anchor == nil {
		return t.carryLoosePoints()
	}
	anchor.Hold(points)
	name, among := anchor.Face(anchor.Point(points[0]))
	for i, p := range t.command.Params {
		switch {
		case isPlace(&p) && t.old[i] != starlark.None:
			t.carryPoints(i, anchor.Point)
		case p.Unit == Direction && p.From != "" && t.old[i] != starlark.None:
			t.carryPoints(i, anchor.Direction)
		case p.Means != MeansLineage || t.command.Traits.Has(Selects):
		case p.Plain().Kind() == reflect.String:
			t.written[i] = starlark.String(name)
		case p.Plain().Kind() == reflect.Int:
			t.written[i] = starlark.MakeInt(among)
		}
	}
	return nil
}

// carryLoosePoints is for a drawing that was on no face, or on one that has not changed. Those of its points that were
// snapped to something else go with that.
func (t *retaking) carryLoosePoints() (err error) {
	if !t.command.draws() {
		return nil
	}
	subjects := t.subjects()
	isSubject := func(h scene.Handle) bool { return slices.Contains(subjects, h) }
	objects := slices.DeleteFunc(inSight(t.places.Old), isSubject)
	normal := geom.Unit(t.oldVector(t.command.ParamFrom(FromPlane)))
	carry := func(p mgl64.Vec3) mgl64.Vec3 {
		now, lost := t.places.Snapped(objects, p)
		err = cmp.Or(err, lost)
		return now.Sub(normal.Mul(now.Sub(p).Dot(normal)))
	}
	for i, p := range t.command.Params {
		if isPlace(&p) && t.old[i] != starlark.None {
			t.carryPoints(i, carry)
		}
	}
	return err
}

// anchorOf is that of what a drawing has enclosed, if it has, and else that of the surface nearest to its middle.
func (t *retaking) anchorOf(points []mgl64.Vec3, facing *mgl64.Vec3) (*follow.Anchor, error) {
	at := geom.Mean(points)
	after := t.step.Scene
	parts := after.Selection().Parts()
	if t.command.draws() && facing == nil && len(parts) > 0 && len(parts[0].Faces) > 0 {
		world := after.World(parts[0].Object)
		facing = new(geom.AreaMap(&world).Mul3x1(after.Object(parts[0].Object).Mesh.VectorArea(parts[0].Faces[0])))
	}
	return t.places.Anchor(t.subjects(), at, math.Inf(1), facing)
}

func (t *retaking) carryPoints(i int, carry func(mgl64.Vec3) mgl64.Vec3) {
	p := &t.command.Params[i]
	points := pointsIn(p, t.old[i])
	for k := range points {
		points[k] = carry(points[k])
	}
	carried := Value(points)
	if p.Plain() == vectorType {
		carried = Value(points[0])
	}
	t.written[i] = KeepFormulas(t.written[i], carried)
}

// carryOffset turns a move that was along the normal of the selected face.
func (t *retaking) carryOffset() error {
	selection := t.places.Old.Selection()
	at := t.command.ParamMeaning(MeansOffset)
	if t.oldVector(at) == (mgl64.Vec3{}) || selection.Mode() != scene.FaceMode || selection.Len() != 1 {
		return nil
	}
	anchor, err := t.places.AnchorOfFlat(selection.Parts()[0])
	if anchor != nil {
		t.carryPoints(at, anchor.Direction)
	}
	return err
}
