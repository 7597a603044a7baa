// Package boolean joins, cuts and intersects solids.
//
// It is a mesh arrangement (Zhou, Grinspun, Zorin and Jacobson, 2016) on whole polygons, with a margin in the place of
// exact arithmetic, so that faces which rounding has parted are still flush. tolerance.go says how wide that is. One
// attempt, on any number of operands, goes through these files:
//
//   - attempt.go puts the operands in one mesh, and says which side of each face is solid.
//   - surface.go splits faces into flat facets, and finds winding numbers.
//   - contact.go finds the segments that facets share.
//   - seams.go welds the ends of those into vertices, and divide.go cuts each face along them into pieces.
//   - patches.go keeps or drops each patch of pieces by the winding numbers on its two sides, and arrangement.go
//     stitches what stays.
//   - tidy.go merges the coplanar pieces again.
//
// A result that is not closed is thrown away, and tried again with fewer operands, and then with another margin.
package boolean

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Op says whether a point is in the result, given whether it is in each solid.
type Op func(inA, inB bool) bool

// The operations.
var (
	Union        Op = func(a, b bool) bool { return a || b }
	Difference   Op = func(a, b bool) bool { return a && !b }
	Intersection Op = func(a, b bool) bool { return a && b }
)

// keepsWhatToolsMiss is true of the operations for which several tools act as their union does.
func (op Op) keepsWhatToolsMiss() bool { return op(true, false) }

// ErrTangled is the failure of every attempt.
var ErrTangled = errors.New("the surfaces are too tangled to tell inside from outside")

// Operand is a closed mesh, which may overlap itself.
type Operand struct {
	Mesh *mesh.Mesh
	// Place takes it into the space of the first operand, whose own is not used.
	Place mgl64.Mat4
	// Uncertainty is how far rounding may have put Place out.
	Uncertainty float64
}

// Result is a solid that is edited from the first operand.
type Result struct {
	Mesh   *mesh.Mesh
	Shifts []Shift // usually none
}

// Shift tells of an operand that no margin served for where it was.
type Shift struct {
	Operand  int
	Distance float64 // in the space of the result
	Shaken   bool    // its vertices moved each their own way, by at most the distance
}

// Of applies op to the first operand and each of the others in turn. It costs what the others are near. It calls
// progress every few hundredths of a second, and returns its error at once.
func Of(op Op, operands []Operand, progress func(float64) error) (Result, error) {
	return watched(progress, func(w *watch) (Result, error) {
		j := job{op: op, watch: w, operands: len(operands)}
		solids, err := j.mergeEach(operands)
		if err != nil {
			return Result{}, err
		}
		last, err := j.applyAll(solids[0], solids[1:])
		return Result{Mesh: last.Mesh, Shifts: j.shifts}, err
	})
}

// Combine is Of for two meshes that are Merged already.
func Combine(
	op Op, a, b *mesh.Mesh, place mgl64.Mat4, uncertainty float64, progress func(float64) error,
) (*mesh.Mesh, error) {
	return watched(progress, func(w *watch) (*mesh.Mesh, error) {
		j := job{op: op, watch: w, operands: 2}
		tool := solidOf(1, Operand{Mesh: b, Place: place, Uncertainty: uncertainty})
		result, err := j.applyOne(solidOf(0, Operand{Mesh: a}), tool)
		return result.Mesh, err
	})
}

// solid is an operand that does not overlap itself, with its measures in the space of the result.
type solid struct {
	Operand
	index    int
	box      mesh.Box
	rounding float64
}

func solidOf(index int, o Operand) solid {
	if index == 0 {
		o.Place = mgl64.Ident4()
	}
	return solid{
		Operand:  o,
		index:    index,
		box:      o.Mesh.Box().Transformed(o.Place),
		rounding: edit.Rounding(o.Mesh) * mgl64.ExtractMaxScale(o.Place),
	}
}

// after is the first operand once some tools have made m of it.
func (s solid) after(tools []solid, m *mesh.Mesh) solid {
	s.Mesh = m
	s.box = m.Box()
	for _, tool := range tools {
		s.rounding = max(s.rounding, tool.rounding)
	}
	return s
}

func (s solid) moved(offset vec) solid {
	s.Place = geom.Translation(offset).Mul4(s.Place)
	s.box = s.Mesh.Box().Transformed(s.Place)
	return s
}

// job is one call of Of.
type job struct {
	op       Op
	watch    *watch
	operands int
	shifts   []Shift
}

// mergeEach takes the overlaps out of each operand.
func (j *job) mergeEach(operands []Operand) ([]solid, error) {
	solids := make([]solid, len(operands))
	shaken := make([]float64, len(operands))
	errs := make([]error, len(operands))
	parallel.Ranges(len(operands), 1, func(i, _ int) {
		j.watch.check()
		solids[i] = solidOf(i, operands[i])
		solids[i].Mesh, shaken[i], errs[i] = merged(j.watch, operands[i].Mesh)
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	for i, s := range solids {
		if shaken[i] > 0 {
			distance := shaken[i] * mgl64.ExtractMaxScale(s.Place)
			j.shifts = append(j.shifts, Shift{Operand: i, Distance: distance, Shaken: true})
			solids[i].box = s.Mesh.Box().Transformed(s.Place)
		}
	}
	return solids, nil
}

// applyAll takes the tools at once if it can, and otherwise one half of them after the other.
func (j *job) applyAll(first solid, tools []solid) (solid, error) {
	switch len(tools) {
	case 0:
		return first, nil
	case 1:
		return j.applyOne(first, tools[0])
	}
	if j.op.keepsWhatToolsMiss() && areSpreadOut(tools) {
		if m := j.attempt(first, tools, toleranceOf(first, tools)); m != nil {
			return first.after(tools, m), nil
		}
	}
	half := len(tools) / 2
	first, err := j.applyAll(first, tools[:half])
	if err != nil {
		return solid{}, err
	}
	return j.applyAll(first, tools[half:])
}

// areSpreadOut reports tools of which few cover any one place. Where many do, most of their arrangement is buried, and
// it grows with the cube of their number.
func areSpreadOut(tools []solid) bool {
	const deepest = 4 // on average
	boxes := make([]mesh.Box, len(tools))
	for i, tool := range tools {
		if tool.box.Empty() {
			return false
		}
		boxes[i] = tool.box
	}
	tree := boxtree.New(boxes)
	allowed := deepest * len(tools)
	for _, box := range boxes {
		tree.Near(boxOf(box.Centre()), func(int32) { allowed-- })
		if allowed < 0 {
			return false
		}
	}
	return true
}

// marginScales multiply the margin from one attempt to the next. An attempt fails only where some gap is about as wide
// as its margin, and no gap is that for all of them. The wider ones come last, since they can weld a thin result away.
var marginScales = []float64{1, 1.0 / 30, 1.0 / 1000, 1.0 / 30_000, 3, 11, 130}

// If no margin serves, the tool is moved clear of the coincidence: by each of nudges in turn, in margins, along a
// direction that no model is likely to be aligned with.
var (
	nudges         = []float64{0, 7, 60, 500}
	nudgeDirection = vec{0.53, 0.71, -0.46}
)

// applyOne tries one margin after another on two operands.
func (j *job) applyOne(first, tool solid) (solid, error) {
	if tool.box.Empty() {
		tool.box = boxOf(vec{})
	}
	usual := toleranceOf(first, []solid{tool})
	for _, nudge := range nudges {
		offset := nudgeDirection.Mul(nudge * usual.narrow)
		tools := []solid{tool}
		if nudge > 0 {
			tools[0] = tool.moved(offset)
		}
		for _, t := range usual.alternatives(nudge > 0) {
			m := j.attempt(first, tools, t)
			if m == nil {
				continue
			}
			if nudge > 0 {
				j.shifts = append(j.shifts, Shift{Operand: tool.index, Distance: offset.Len()})
			} else if t.wide > usual.wide { // welding has moved vertices further than flush faces need
				j.shifts = append(j.shifts, Shift{Operand: tool.index, Distance: 2 * t.wide, Shaken: true})
			}
			return first.after(tools, m), nil
		}
	}
	return solid{}, ErrTangled
}

// alternatives lists the tolerances to try, in order. After a nudge there is no wider one, which would undo it.
func (t tolerance) alternatives(nudged bool) (all []tolerance) {
	if t.wide > t.narrow && !nudged {
		all = append(all, t)
	}
	for _, scale := range marginScales {
		if scale <= 1 || !nudged {
			all = append(all, tolerance{narrow: scale * t.narrow, wide: scale * t.narrow})
		}
	}
	return all
}

// attempt returns nil if its result will not do. Every finished result comes through here.
func (j *job) attempt(first solid, tools []solid, t tolerance) *mesh.Mesh {
	j.watch.reach(float64(tools[0].index) / float64(j.operands))
	return newAttempt(j.watch, j.op, first, tools).run(t)
}
