package boolean

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
)

// Sound is Of, with exact arithmetic behind it. It never finds operands too tangled, and its result has no crossing and
// no face without area where they were cut. Any goroutine may call progress.
func Sound(op Op, operands []Operand, progress func(float64) error) (Result, error) {
	result, err := Of(op, operands, progress)
	if errors.Is(err, ErrTangled) {
		m, err := exactly(op, operands, progress)
		return Result{Mesh: m}, err
	}
	if err != nil {
		return result, err
	}
	if len(result.Shifts) > 0 { // moving an operand is the last resort, since it can lose a thin result
		if m, err := exactly(op, operands, progress); !errors.Is(err, untangle.ErrUnsettled) {
			return Result{Mesh: m}, err
		}
	}
	result.Mesh, err = mended(result.Mesh, operands[0].Mesh, progress)
	return result, err
}

// Locally is Sound for a solid and a tool in its space. It first takes the solid to have no overlaps of its own, which
// spares a pass over all of it.
func Locally(op Op, solid, tool *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	return LocallyWithin(op, solid, tool, 0, progress)
}

// LocallyWithin is Locally for a tool that is flush with the solid only to within some distance.
func LocallyWithin(op Op, solid, tool *mesh.Mesh, flush float64, progress func(float64) error) (*mesh.Mesh, error) {
	m, err := Merged(tool, progress)
	if err == nil {
		m, err = Combine(op, solid, m, mgl64.Ident4(), flush, progress)
	}
	if errors.Is(err, ErrTangled) {
		result, err := Sound(op, []Operand{{Mesh: solid}, {Mesh: tool, Place: mgl64.Ident4()}}, progress)
		return result.Mesh, err
	}
	if err != nil {
		return nil, err
	}
	return mended(m, solid, progress)
}

// mended untangles a result if welding within the margin has left a fault among the faces that differ from those of
// the first operand.
func mended(m, first *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	changed, _ := m.ChangedFaces(first)
	return mendedAmong(m, sorted.Where(changed, m.HasFace), progress)
}

func mendedAmong(m *mesh.Mesh, faces []mesh.Face, progress func(float64) error) (*mesh.Mesh, error) {
	if slices.ContainsFunc(faces, func(f mesh.Face) bool { return edit.IsSliver(m, f) }) {
		return untangle.Solid(m, progress)
	}
	crossed, err := crossing.Near(m, faces, progress)
	if err != nil {
		return nil, err
	}
	if len(crossed) > 0 {
		return untangle.Eased(m, progress)
	}
	return m, nil
}

// exactly has no margin, so only what is exactly flush counts as that. Each operand wraps its inside once, so the sum
// of their winding numbers says which of them a point is in.
func exactly(op Op, operands []Operand, progress func(float64) error) (*mesh.Mesh, error) {
	first, err := untangle.Wrapped(operands[0].Mesh, progress)
	if err != nil {
		return nil, err
	}
	e := edit.Begin(first, mgl64.Ident4())
	e.SetRole("tool")
	for _, o := range operands[1:] {
		tool, err := untangle.Wrapped(o.Mesh, progress)
		if err != nil {
			return nil, err
		}
		e.CopyAll(tool, o.Place)
	}
	if !op(true, true) { // a difference
		for _, f := range e.Added() {
			e.FlipFace(f)
		}
	}
	least := 1
	if !op.keepsWhatToolsMiss() {
		least = len(operands)
	}
	return untangle.SolidBy(e.Commit(), func(winding int) bool { return winding >= least }, progress)
}
