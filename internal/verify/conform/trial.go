package conform

import (
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// trial is one call of an operation, in terms that can be carried to another place and size.
type trial struct {
	*Suite
	script    string // that made the scene
	scene     *scene.Scene
	selection scene.Selection
	command   *command.Command
	seed      uint64
	plan      Plan
}

func (tr trial) String() string {
	invocation := tr.command.Record(tr.arguments(mgl64.Ident4()))
	return fmt.Sprintf("%s on %v %v", invocation, tr.selection.Mode(), tr.selection.Parts())
}

// start works a similarity into each object's vertices, or if that is stretched into its transform.
func (tr trial) start(motion mgl64.Mat4) *command.Session {
	d := tr.scene.Edit(1)
	for _, h := range d.Handles() {
		moved := motion.Mul4(d.World(h))
		if _, similar := geom.UniformScale(new(d.World(h))); !similar || tr.plan.AboutOrigin {
			d.SetWorld(h, moved)
		} else if motion != mgl64.Ident4() {
			d.SetMesh(h, edit.Transformed(d.Object(h).Mesh, moved))
			d.SetWorld(h, mgl64.Ident4())
		}
	}
	d.Select(tr.selection)
	start, _ := d.Commit() // the subjects and the motions are all sound
	return tr.sessionAt(start)
}

func (tr trial) run(ctx context.Context, motion mgl64.Mat4) (*command.Session, error) {
	s := tr.start(motion)
	var named []starlark.Tuple
	for i, value := range tr.arguments(motion) {
		name := tr.command.Params[i].Name
		if fixed, isFixed := tr.plan.Fixed[name]; isFixed {
			value = fixed
		}
		named = append(named, command.Named(name, value))
	}
	caller := s.Caller(ctx)
	caller.Preview = true // so that no file is written
	_, err := caller.BindAndDo(tr.command, nil, named)
	return s, err
}

// fault is what is wrong with a trial that succeeded.
func (tr trial) fault(ctx context.Context, s *command.Session) string {
	after := s.Scene()
	for _, o := range after.Objects() {
		if err := audit.Recount(o.Mesh); err != nil {
			return err.Error()
		}
		for f := range o.Mesh.Faces() {
			if edit.IsSliver(o.Mesh, f) {
				return fmt.Sprint("face ", f, " has no area")
			}
		}
	}
	again, _ := tr.run(ctx, mgl64.Ident4())
	if audit.Dump(again.Scene()) != audit.Dump(after) && ctx.Err() == nil {
		return "a second run gives another result"
	}
	before := s.History.Current().Parent
	if before != nil && audit.Dump(before.Scene) != audit.Dump(tr.start(mgl64.Ident4()).Scene()) {
		return "undo gives another scene"
	}
	return ""
}

// loss names a face of the subject that no longer has what Painted gave them all.
func (tr trial) loss(after *scene.Scene) string {
	if !after.Has(subjectHandle) {
		return ""
	}
	m := after.Object(subjectHandle).Mesh
	for f := range m.Faces() {
		first := m.FirstCorner(f)
		hasMaterial := m.FaceData(f).Material != 0
		hasUVs := m.CornerData(first).UV[0] >= 1 || tr.command.Traits.Has(command.WritesUVs)
		hasColour := m.CornerData(first).Colour[3] >= 0.999
		hasBone := m.Weights(m.VertOf(first)).Shares[0] != 0
		if !hasMaterial || !hasUVs || !hasColour || !hasBone {
			return fmt.Sprint("face ", f, " has lost an attribute")
		}
	}
	return ""
}

// unmapped names a new face of the subject that takes no area of the texture, though each old one does.
func (tr trial) unmapped(after *scene.Scene) string {
	before := tr.scene.Object(subjectHandle).Mesh
	if !after.Has(subjectHandle) || firstUnmapped(before) != mesh.NoFace {
		return ""
	}
	if f := firstUnmapped(after.Object(subjectHandle).Mesh); f != mesh.NoFace {
		return fmt.Sprint("the UVs of face ", f, " have no area")
	}
	return ""
}

func firstUnmapped(m *mesh.Mesh) mesh.Face {
	const leastDensity = 1e-4
	for f := range m.Faces() {
		var uvs []planar.Point
		for c := range m.Corners(f) {
			uv := m.CornerData(c).UV
			uvs = append(uvs, planar.Point{float64(uv[0]), float64(uv[1])})
		}
		if math.Abs(planar.Area(uvs)) < leastDensity*m.VectorArea(f).Len() {
			return f
		}
	}
	return mesh.NoFace
}
