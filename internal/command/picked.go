package command

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/follow"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// This file carries the planes, the axes and the snaps that a step took from the scene.

// ParamFrom is the index of a command's first parameter with a source, or -1.
func (c *Command) ParamFrom(source Source) int {
	return slices.IndexFunc(c.Params, func(p Param) bool { return p.From == source })
}

// ParamMeaning is the index of a command's first parameter with a meaning, or -1.
func (c *Command) ParamMeaning(meaning Meaning) int {
	return slices.IndexFunc(c.Params, func(p Param) bool { return p.Means == meaning })
}

// DirectionParam is the index of a command's first direction, or -1.
func (c *Command) DirectionParam() int {
	return slices.IndexFunc(c.Params, func(p Param) bool { return p.Unit == Direction })
}

// inSight lists the objects that could be pointed at, and first those that are selected.
func inSight(s *scene.Scene) []scene.Handle {
	selected := SelectedObjects(s)
	objects := slices.Clone(selected)
	slices.Sort(selected)
	for h := range s.Objects() {
		if _, isListed := slices.BinarySearch(selected, h); !isListed && s.Visible(h) {
			objects = append(objects, h)
		}
	}
	return objects
}

// oldVector is zero for a parameter that there is not, or that was not given.
func (t *retaking) oldVector(i int) mgl64.Vec3 {
	if i < 0 || t.old[i] == starlark.None {
		return mgl64.Vec3{}
	}
	return As[mgl64.Vec3](t.old[i])
}

func (t *retaking) setVector(i int, v mgl64.Vec3) {
	if i >= 0 && t.old[i] != starlark.None {
		t.written[i] = KeepFormulas(t.written[i], Value(v))
	}
}

// carryAim keeps a plane, an axis or a pivot on what it was taken from. The origin of the world stays where it is.
func (t *retaking) carryAim() error {
	c := t.command
	point := max(c.ParamFrom(FromSpot), c.ParamMeaning(MeansPivot))
	direction := max(c.ParamFrom(FromFace), c.ParamFrom(FromLine))
	old := follow.Spot{At: t.oldVector(point), Direction: t.oldVector(direction)}
	if old.At == (mgl64.Vec3{}) {
		return nil
	}
	if box := t.places.Old.SelectionBox(); c.Needs != 0 && box.Centre().Sub(old.At).Len() <= 1e-9*box.Size().Len() {
		if now := t.places.New.SelectionBox(); !now.Empty() && now != box {
			t.setVector(point, now.Centre())
		}
		return nil
	}
	now, err := t.places.Spot(inSight(t.places.Old), old)
	t.setVector(point, now.At)
	t.setVector(direction, now.Direction)
	return err
}

// carrySection keeps a plane across the selection clear of the same features.
func (t *retaking) carrySection() error {
	point := t.command.ParamMeaning(MeansSection)
	old := follow.Spot{At: t.oldVector(point), Direction: t.oldVector(t.command.DirectionParam())}
	objects := SelectedObjects(t.places.Old)
	if point < 0 || t.old[point] == starlark.None || old.Direction == (mgl64.Vec3{}) || len(objects) == 0 {
		return nil
	}
	now, err := t.places.Section(objects[0], old)
	t.setVector(point, now)
	return err
}

// Snap is what the main argument of a step was taken from: a point of the selection went as near to another as some
// directions let it.
type Snap struct {
	From, To mgl64.Vec3
	Along    []mgl64.Vec3 // of length one, and square to each other
}

// Value is the snap as an argument.
func (s Snap) Value() starlark.Value { return Value(append([]mgl64.Vec3{s.From, s.To}, s.Along...)) }

// offset is how far the selection goes.
func (s Snap) offset() (sum mgl64.Vec3) {
	for _, way := range s.Along {
		sum = sum.Add(way.Mul(s.To.Sub(s.From).Dot(way)))
	}
	return sum
}

// argumentFor is the offset, or for a distance the length of that along the one direction.
func (s Snap) argumentFor(p *Param) starlark.Value {
	if p.Plain() == vectorType {
		return Value(s.offset())
	}
	return Value(s.offset().Dot(s.Along[0]))
}

// gave reports whether an argument is still what the snap made it.
func (s Snap) gave(p *Param, argument starlark.Value) bool {
	within := 1e-9 * (s.From.Len() + s.To.Len())
	if p.Plain() == vectorType {
		return s.offset().Sub(As[mgl64.Vec3](argument)).Len() <= within
	}
	return math.Abs(As[float64](s.argumentFor(p))-As[float64](argument)) <= within
}

// carrySnap takes the selection to wherever the point that it was snapped to now is.
func (t *retaking) carrySnap() error {
	at := t.command.ParamMeaning(MeansSnap)
	if at < 0 {
		return nil
	}
	main := &t.command.Params[0]
	points := As[[]mgl64.Vec3](t.old[at])
	if len(points) < 3 || main.HasFormula(t.written[0]) {
		return nil
	}
	snap := Snap{From: points[0], To: points[1], Along: points[2:]}
	if !snap.gave(main, t.old[0]) {
		return nil
	}
	old := t.places.Old
	from, err := t.places.Spot(append(t.namedObjects(), SelectedObjects(old)...), follow.Spot{
		At: snap.From, Direction: snap.Along[0],
	})
	if err != nil {
		return err
	}
	targets := inSight(old)
	if old.Selection().Mode() == scene.ObjectMode && main.Plain() == vectorType { // it cannot snap to itself
		targets = targets[old.Selection().Len():]
	}
	to, err := t.places.Spot(targets, follow.Spot{At: snap.To})
	if err != nil {
		return err
	}
	now := Snap{From: from.At, To: to.At, Along: snap.Along}
	if main.Plain() != vectorType {
		now.Along = []mgl64.Vec3{from.Direction}
	}
	if now.From != snap.From || now.To != snap.To {
		t.written[0] = now.argumentFor(main)
		t.written[at] = now.Value()
	}
	return nil
}

// carryPicks keeps each point on the corner, the edge, the face or the axis that it was taken from.
func (t *retaking) carryPicks() (err error) {
	at := t.command.ParamMeaning(MeansPicks)
	if at < 0 || t.old[at] == starlark.None {
		return nil
	}
	objects := inSight(t.places.Old)
	t.carryPoints(at, func(p mgl64.Vec3) mgl64.Vec3 {
		now, lost := t.places.Spot(objects, follow.Spot{At: p})
		err = cmp.Or(err, lost)
		return now.At
	})
	return err
}

// carryFrame keeps what was drawn on a face as it was about its spot, once that has moved or turned.
func (t *retaking) carryFrame() error {
	at := t.command.ParamMeaning(MeansFrame)
	spot := t.command.ParamFrom(FromSpot)
	born := changeOf(t.step).Born()
	if at < 0 || t.old[spot] == starlark.None || len(born) != 1 {
		return nil
	}
	old := t.oldVector(spot)
	turn := t.places.Turn(inSight(t.places.Old), old)
	normal := t.command.ParamFrom(FromFace)
	isSame := func(i int) bool { return t.written[i].String() == t.old[i].String() }
	if turn == mgl64.Ident3() && isSame(spot) && isSame(normal) || t.command.Params[spot].HasFormula(t.written[spot]) {
		return nil
	}
	world := t.step.Scene.World(born[0])
	place := geom.Point(new(geom.Inverse(&world)), old)
	t.written[at] = Value([]mgl64.Vec3{{place[0], place[1]}, turn.Mul3x1(world.Col(0).Vec3())})
	return nil
}
