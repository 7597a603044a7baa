package tool

import (
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

var vectorType = reflect.TypeFor[mgl64.Vec3]()

// motion is one way of turning the pointer's travel into an operation's main number.
type motion func(*Drag, *Env)

// Draggable reports whether a command has a main number, which is a first parameter that the pointer can set.
func Draggable(c *command.Command) bool { return motionOf(c) != nil }

// motionOf returns nil for a command with no main number.
func motionOf(c *command.Command) motion {
	if c.Kind != command.Edit || len(c.Params) == 0 || c.Params[0].Pointed || Sketchable(c) || Aimable(c) {
		return nil
	}
	p := &c.Params[0]
	isFloat := p.Type.Kind() == reflect.Float64
	isVector := p.Type == vectorType
	isOffsetOfSelection := isVector && !p.Spread && c.Needs != 0 && p.Initial == ""
	hasDirection := c.DirectionParam() >= 0
	switch {
	case p.Means == command.MeansDiameter:
		return (*Drag).resize
	case p.Means == command.MeansOutward:
		return (*Drag).offset
	case isFloat && hasDirection && c.ParamMeaning(command.MeansSection) >= 0:
		return (*Drag).stretch
	case p.Unit == command.Factor && (isFloat || isVector):
		return (*Drag).scale
	case p.Unit == command.Length && isOffsetOfSelection:
		return (*Drag).move
	case p.Unit == command.Angle && isFloat && hasDirection:
		return (*Drag).turn
	case p.Unit == command.Length && isFloat && hasDirection:
		return (*Drag).push
	case isFloat || p.Type.Kind() == reflect.Int || isVector && p.Spread:
		return (*Drag).slide
	}
	return nil
}

// travelAlong is how far the pointer has travelled along a line through the anchor.
func (d *Drag) travelAlong(e *Env, line mgl64.Vec3) float64 {
	const endOn = 0.97 // a cosine
	from, okFrom := d.startRay.Passes(d.Anchor, line)
	to, okTo := e.Through.Ray(e.At).Passes(d.Anchor, line)
	_, inFront := e.Through.Project(d.Anchor.Add(line.Mul(to)))
	facing := d.startRay.Direction.Dot(line)
	if !okFrom || !okTo || !inFront || math.Abs(facing) > endOn {
		// The line points at the eye, so up on the screen stands for coming nearer.
		return (e.At[1] - d.start[1]) * e.Through.PixelSize(d.Anchor) * math.Copysign(1, facing)
	}
	return to - from
}

// travelInPlane is where the pointer was at the start, and where it is, in a plane through the anchor.
func (d *Drag) travelInPlane(e *Env, normal mgl64.Vec3) (from, to mgl64.Vec3, ok bool) {
	from, okFrom := d.startRay.Meets(d.Anchor, normal)
	to, okTo := e.Through.Ray(e.At).Meets(d.Anchor, normal)
	return from, to, okFrom && okTo
}

// roundTravel rounds a travel along a line: to the grid if that is on, and else to what the pointer can tell apart.
func (d *Drag) roundTravel(e *Env, travel float64, line mgl64.Vec3) float64 {
	if !e.snapsToGrid() {
		return quantity.Round(travel, e.pixelStep(d.Anchor))
	}
	step := e.gridStep(d.Anchor)
	from := 0.0
	if isWorldAxis(line) {
		from = d.Anchor.Dot(line) // so that the anchor lands on the grid itself
	}
	to := quantity.Round(from+travel, step)
	return quantity.Round(to-from, step*1e-9) // without the noise of the subtraction
}

func isWorldAxis(unit mgl64.Vec3) bool {
	return slices.ContainsFunc(unit[:], func(x float64) bool { return math.Abs(x) > 1-1e-9 })
}

// markGrid shows where an offset takes the anchor, if that has snapped to the grid.
func (d *Drag) markGrid(e *Env, offset mgl64.Vec3) {
	if e.snapsToGrid() {
		d.marker = &marker{at: d.Anchor.Add(offset), kind: gridMarker}
	}
}

// featureUnder is what the pointer has snapped to, or nil. A typed value wins over it.
func (d *Drag) featureUnder(e *Env, skip func(scene.Handle, mesh.Face) bool) *marker {
	if !e.Snap.On || d.exact != nil {
		return nil
	}
	return e.snap(e.Snap.Features, skip)
}

// move sets an offset.
func (d *Drag) move(e *Env) {
	var amounts mgl64.Vec3 // along the axes
	d.marker = d.featureUnder(e, e.movesWithSelection)
	switch {
	case d.exact != nil:
		amounts[d.firstAllowed()] = *d.exact
	case d.marker != nil:
		d.snap = &command.Snap{From: e.nearestHold(d.marker.at), To: d.marker.at}
		amounts = d.constrain(d.axes.Transpose().Mul3x1(d.snap.To.Sub(d.snap.From)))
		for k := range amounts {
			if d.allows(k) {
				d.snap.Along = append(d.snap.Along, d.axes.Col(k))
			}
		}
	default:
		amounts = d.constrain(d.travelAlongAxes(e))
		for k := range amounts {
			if d.allows(k) {
				amounts[k] = d.roundTravel(e, amounts[k], d.axes.Col(k))
			}
		}
		d.markGrid(e, d.axes.Mul3x1(amounts))
	}
	d.args[0] = command.Value(d.axes.Mul3x1(amounts))
	d.shown = formatVector(amounts)
	if d.isLine() {
		d.shown = quantity.Format(amounts[d.Axis-1])
	}
}

// travelAlongAxes follows the pointer on the constraint's line or plane, or with none in the plane of the screen.
func (d *Drag) travelAlongAxes(e *Env) (amounts mgl64.Vec3) {
	if d.isLine() {
		amounts[d.Axis-1] = d.travelAlong(e, d.axis())
		return amounts
	}
	_, _, normal := e.Camera.Axes()
	if d.Plane {
		normal = d.axis()
	}
	if from, to, ok := d.travelInPlane(e, normal); ok {
		amounts = d.axes.Transpose().Mul3x1(to.Sub(from))
	}
	return amounts
}

func formatVector(v mgl64.Vec3) string {
	return quantity.Format(v[0]) + "  " + quantity.Format(v[1]) + "  " + quantity.Format(v[2])
}

// push sets a distance along the normal, or along an axis.
func (d *Drag) push(e *Env) {
	d.Plane = false // a distance needs a line
	d.setDirection(d.guide)
	if d.Axis == 0 {
		d.guide = d.Normal
	}
	if d.guide == (mgl64.Vec3{}) { // the faces point every way
		d.slide(e)
		return
	}
	distance := d.pushedDistance(e)
	d.args[0] = starlark.Float(distance)
	d.shown = quantity.Format(distance)
	if at := d.command.ParamMeaning(command.MeansThrough); at >= 0 {
		isThrough := d.passesThrough(e, distance)
		d.args[at] = starlark.Bool(isThrough)
		if isThrough {
			d.shown += ", through"
		}
	}
}

// passesThrough reports a cut that reaches the far side of a solid.
func (d *Drag) passesThrough(e *Env, distance float64) bool {
	s := e.Base.Index.Scene()
	way := d.guide.Mul(math.Copysign(1, distance))
	if way.Dot(d.Normal) >= 0 {
		return false
	}
	objects := s.Selection().Parts()
	if at := d.command.ParamMeaning(command.MeansObject); at >= 0 {
		objects = []scene.Part{{Object: s.Find(command.As[string](d.args[at]))}}
	}
	if len(objects) != 1 || !s.Has(objects[0].Object) {
		return false
	}
	solid := objects[0].Object
	if s.Object(solid).Data.Value(sketch.DataName) != nil { // it cuts what it lies on
		drawn := solid
		ray := pick.Ray{Origin: d.Anchor, Direction: way}
		ray.Skip = func(h scene.Handle, _ mesh.Face) bool { return h == drawn }
		if hit, found := pick.CastIn(e.Base.Index, ray); found && hit.T < s.Bounds(drawn).Size().Len()/100 {
			solid = hit.Object
		}
	}
	if !s.Object(solid).Mesh.Counts().Closed() {
		return false
	}
	box := s.Object(solid).Mesh.Box()
	world := s.World(solid)
	depth := 0.0
	for i := range 8 {
		depth = max(depth, geom.Point(&world, box.Corner(i)).Sub(d.Anchor).Dot(way))
	}
	return math.Abs(distance) >= depth-e.tolerance(d.Anchor)
}

func (d *Drag) pushedDistance(e *Env) float64 {
	if d.exact != nil {
		return *d.exact
	}
	if feature := d.featureUnder(e, nil); feature != nil {
		height := feature.at.Sub(d.Anchor).Dot(d.guide)
		if math.Abs(height) > e.tolerance(d.Anchor) { // the face's own corners are nothing to snap to
			d.marker = feature
			d.snap = &command.Snap{From: d.Anchor, To: feature.at, Along: []mgl64.Vec3{d.guide}}
			return height
		}
	}
	distance := d.roundTravel(e, d.travelAlong(e, d.guide), d.guide)
	d.markGrid(e, d.guide.Mul(distance))
	return distance
}

// turn sets an angle about the line of sight, or about an axis.
func (d *Drag) turn(e *Env) {
	const (
		edgeOn   = 0.15 // a cosine
		fineStep = 0.1  // degrees
		snapStep = 15
	)
	_, _, back := e.Camera.Axes()
	axis := back
	if d.Axis != 0 {
		axis = d.axis()
	}
	if axis != d.turnedAbout {
		d.turned, d.turnedAbout = 0, axis
	}

	// A ring seen edge on has no plane to point at, so then the angle is taken on the screen.
	normal := axis
	if math.Abs(d.startRay.Direction.Dot(axis)) < edgeOn {
		normal = back.Mul(math.Copysign(1, back.Dot(axis)))
	}
	if from, to, ok := d.travelInPlane(e, normal); ok {
		swept := degreesBetween(from.Sub(d.Anchor), to.Sub(d.Anchor), normal)
		d.turned += math.Remainder(swept-d.turned, 360) // the short way from the last angle
	}

	angle := d.typedOrRounded(e, d.turned, fineStep, snapStep)
	d.setDirection(geom.Unit(axis))
	d.args[0] = starlark.Float(angle)
	d.shown = quantity.Format(angle) + "°"
}

// degreesBetween is the signed angle between two vectors, about a normal of both.
func degreesBetween(from, to, normal mgl64.Vec3) float64 {
	return mgl64.RadToDeg(math.Atan2(from.Cross(to).Dot(normal), from.Dot(to)))
}

// typedOrRounded is the typed value, or else x rounded to a fine step, or to a coarse one while snapping.
func (d *Drag) typedOrRounded(e *Env, x, fine, coarse float64) float64 {
	if d.exact != nil {
		return *d.exact
	}
	if e.Snap.On {
		return quantity.Round(x, coarse)
	}
	return quantity.Round(x, fine)
}

// scale sets a factor, or one for each axis.
func (d *Drag) scale(e *Env) {
	const fineStep, snapStep = 0.001, 0.1
	ratio := d.typedOrRounded(e, d.draggedRatio(e), fineStep, snapStep)
	if d.exact == nil {
		ratio = max(ratio, fineStep)
	}
	d.shown = "× " + quantity.Format(ratio)
	if d.command.Params[0].Type != vectorType {
		d.args[0] = starlark.Float(ratio)
		return
	}

	factors := mgl64.Vec3{1, 1, 1}
	for k := range factors {
		if d.allows(k) {
			factors[k] = ratio
		}
	}
	d.args[0] = command.Value(factors)
	if at := d.command.ParamFrom(command.FromAxes); at >= 0 {
		d.args[at] = d.initial[at]
		if d.Axis != 0 && d.axes != mgl64.Ident3() {
			d.args[at] = command.Value([]mgl64.Vec3{d.axes.Col(0), d.axes.Col(1), d.axes.Col(2)})
		}
	}
}

// draggedRatio compares the pointer's distance from the anchor with what it was. From a start too near the anchor to
// compare with, to the right is larger.
func (d *Drag) draggedRatio(e *Env) float64 {
	const tooNear, travelPerE = 20, 150 // points
	centre := e.project(d.Anchor)
	if radius := d.start.Sub(centre).Len(); radius > e.points(tooNear) {
		return e.At.Sub(centre).Len() / radius
	}
	return math.Exp((e.At[0] - d.start[0]) / e.points(travelPerE))
}

// slide sets any other number: to the right is more.
func (d *Drag) slide(e *Env) {
	p := &d.command.Params[0]
	from := command.As[float64](d.initial[0])
	if p.Type == vectorType {
		from = command.As[mgl64.Vec3](d.initial[0])[0]
	}
	rate := Rate(p, from, e.Through.PixelSize(d.Anchor)*e.Style.Scale)
	fine, coarse := quantity.PowerOfTen(rate), quantity.PowerOfTen(widestGridStep*rate)
	if Counts(p, from) {
		fine, coarse = 1, 1
	}
	change := rate * (e.At[0] - d.start[0]) / e.Style.Scale
	value := d.typedOrRounded(e, from+change, fine, coarse)
	if d.exact == nil {
		value = Clamp(p, value, fine)
	}
	if d.exact == nil && d.Limit > 0 {
		value = min(value, d.Limit)
	}
	d.args[0] = starlark.Float(value)
	d.shown = quantity.Format(value)
	d.guide = mgl64.Vec3{}
}
