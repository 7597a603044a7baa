// Package conform is the test that every operation must pass, whoever wrote it.
package conform

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/scene"
)

// subjects are scripts that each leave one object. The last four are open, and one of those non-manifold.
var subjects = []string{
	`add_cube(size=(1, 1.3, 0.8))`,
	`add_prism(5)`,
	`add_cylinder(sides=12); triangulate()`,
	`add_sphere(levels=1)`,
	`add_uv_sphere(sides=7, rings=4)`,
	`add_cone(sides=7)`,
	`add_torus(rings=7, sides=5)`,
	`add_cube(); subdivide()`,
	`add_polygon([(0,0,0),(2,0,0),(2,1,0),(1,1,0),(1,2,0),(0,2,0)]); extrude(0.9)`,
	`add_cube(); select_faces(normal=(0,1,0)); inset(0.2); extrude(-0.3); select_faces(normal=(1,0,0), near=(1,0,0)); extrude(0.4)`,
	`add_cube(2); draw_circle((0.1, 1, 0.2), 0.4, 7); extrude(0.5)`,
	`add_cube(); bevel(0.2, 2); select_all(); scale((1, 0.7, 1.4)); rotate(20, (1, 2, 3)); scale((-1.1, 1, 0.9))`,
	`add_cube(); select_vertices(near=(1, 1, 1)); move((0.1, 0.2, 0.05))`,
	`add_cube(); add_prism(at=(2, 0.1, 0)); select_all(); join()`,
	`add_polygon([(1,0,0),(2,0,0),(2,1,0),(1.4,0.6,0),(1,1,0)])`,
	`add_plane(2, 3, 3)`,
	`add_uv_sphere(sides=6, rings=4); bisect((0, 0.1, 0), (0, 1, 0), cap=False)`,
	`add_mesh([(0,0,0),(0,1,0),(1,0,0),(1,1,0),(0,0,1),(0,1,1),(-1,0,0),(-1,1,0),(2,2,0),(2,1,1)], [[0,2,3,1],[0,1,5,4],[0,1,7,6],[3,8,9]])`,
}

// worldBound operations take a direction from the world and not from an argument, so turning the scene changes them.
var worldBound = strings.Fields("align drop_to_floor set_origin draw_rectangle draw_circle scale select_box set_transform select_faces select_edges select_vertices")

// Suite is the meshes to try operations on.
type Suite struct {
	like   *command.Session
	scenes []*scene.Scene
}

// NewSuite makes one that has the commands and the limits of a session.
func NewSuite(like *command.Session) (*Suite, error) {
	suite := &Suite{like: like}
	for _, code := range subjects {
		s := suite.at(new(scene.Scene))
		if err := script.Exec(context.Background(), s, code); err != nil {
			return nil, err
		}
		d := s.Scene().Edit(1)
		d.SetMesh(1, Painted(d.Object(1).Mesh))
		d.AddMaterial(scene.NewMaterial("paint"))
		subject, err := d.Commit()
		suite.scenes = append(suite.scenes, subject)
		if err != nil {
			return nil, err
		}
	}
	return suite, nil
}

// at starts a session in which no file is written.
func (suite *Suite) at(start *scene.Scene) *command.Session {
	s := command.NewSession(suite.like.Registry, start, 1<<30)
	s.ScriptSteps = suite.like.ScriptSteps
	return s
}

// Applies reports whether a command can be tried: it is an edit, and does not start from a file.
func Applies(c *command.Command) bool {
	return c.Kind == command.Edit && (len(c.Params) == 0 || !c.Params[0].IsPath())
}

// Report is how an operation did. Each text gives the mesh, the call and what was wrong.
type Report struct {
	Tried, Refused, TriedOnSolids, RefusedOnSolids int
	Refusal                                        error // the latest
	// Faults is what no operation may do. Lost is faces without the attributes of their mesh, and Unlike is other outcomes
	// once the mesh is turned, shrunk or far away.
	Faults, Lost, Unlike []string
}

// Try runs an operation some times on each mesh, with random selections and arguments.
func (suite *Suite) Try(ctx context.Context, c *command.Command, each int) (r Report) {
	turn := geom.Rotation(37, geom.Unit(mgl64.Vec3{1, 2, -1})).Mat4()
	motions := []mgl64.Mat4{geom.Translation(mgl64.Vec3{3, -2, 5}).Mul4(turn), mgl64.Scale3D(1e-4, 1e-4, 1e-4).Mul4(turn), geom.Translation(mgl64.Vec3{1e6, -1e6, 1e6})}
	const enough = 10
	for n := 0; n < each*len(subjects) && ctx.Err() == nil && len(r.Faults) < enough; n++ {
		subject := suite.scenes[n%len(subjects)]
		random := rand.New(rand.NewPCG(uint64(n), 1))
		tr := trial{suite, subject, randomSelection(random, subject.Object(1).Mesh, c.Needs), c, uint64(n)}
		note := func(list *[]string, what string) {
			if what != "" {
				*list = append(*list, fmt.Sprintf("after %s, %v: %s", subjects[n%len(subjects)], tr, what))
			}
		}
		fits := subject.Totals(1).Closed() && (c.Name != "extrude" || tr.selection.Mode() == scene.FaceMode)
		s, err := tr.run(ctx, mgl64.Ident4())
		r.Tried = r.Tried + 1
		r.TriedOnSolids = r.TriedOnSolids + oneIf(fits)
		if err != nil {
			r.Refused = r.Refused + 1
			r.RefusedOnSolids = r.RefusedOnSolids + oneIf(fits)
			r.Refusal = err
			if !isRefusal(c, err) || s.History.Current().Parent != nil {
				note(&r.Faults, err.Error())
			}
			continue
		}
		note(&r.Faults, tr.fault(ctx, s))
		note(&r.Lost, tr.loss(s.Scene()))
		motion := motions[n/len(subjects)%len(motions)]
		if slices.Contains(worldBound, c.Name) && motion.Mat3() != mgl64.Ident3() {
			continue
		}
		size, _ := geom.UniformScale(&motion)
		if moved, err := tr.run(ctx, motion); err != nil || !alike(s.Scene(), moved.Scene(), size) {
			note(&r.Unlike, fmt.Sprintf("moved by %d it gives another result (%v)", n/len(subjects)%len(motions), err))
		}
	}
	return r
}

// isRefusal tells an operation that says no from one that is broken. A script says no with fail, or a command in it does.
// A built-in one may lean on its promise to refuse for it.
func isRefusal(c *command.Command, err error) bool {
	text := err.Error()
	if inScript, scripted := errors.AsType[*script.Error](err); scripted {
		_, byCommand := errors.AsType[*command.Error](inScript)
		return (byCommand || strings.HasPrefix(inScript.Cause.Error(), "fail: ")) && !strings.Contains(text, "crashed")
	}
	return !strings.Contains(text, "crashed") && (c.Origin == "" || !strings.Contains(text, "it promises"))
}

// fault is what is wrong with a trial that succeeded.
func (tr trial) fault(ctx context.Context, s *command.Session) string {
	after := s.Scene()
	before := s.History.Current().Parent
	for _, o := range after.Objects() {
		if err := audit.Recount(o.Mesh); err != nil {
			return err.Error()
		}
		for f := range o.Mesh.Faces() {
			if edit.Sliver(o.Mesh, f) {
				return fmt.Sprint("face ", f, " has no area")
			}
		}
	}
	if again, _ := tr.run(ctx, mgl64.Ident4()); audit.Dump(again.Scene()) != audit.Dump(after) && ctx.Err() == nil {
		return "a second run gives another result"
	}
	if before != nil && audit.Dump(before.Scene) != audit.Dump(tr.start(mgl64.Ident4()).Scene()) {
		return "undo gives another scene"
	}
	return ""
}

func (tr trial) loss(after *scene.Scene) string {
	if !after.Has(1) {
		return ""
	}
	m := after.Object(1).Mesh
	for f := range m.Faces() {
		first := m.FirstCorner(f)
		if data := m.CornerData(first); m.FaceData(f).Material == 0 || data.UV[0] < 1 && tr.command.Group != "Surface" || data.Colour[3] < 0.999 || m.Weights(m.VertOf(first)).Shares[0] == 0 {
			return fmt.Sprint("face ", f, " has lost an attribute")
		}
	}
	return ""
}

func alike(a, b *scene.Scene, size float64) bool {
	x, y := a.Totals(a.Handles()...), b.Totals(b.Handles()...)
	area := func(s *scene.Scene) (sum float64) {
		for h, o := range s.Objects() {
			sum += o.Mesh.Area(s.World(h))
		}
		return sum
	}
	return x.Counts == y.Counts && math.Abs(area(a)-area(b)/(size*size)) <= 1e-5*area(a) &&
		(!x.Closed() || math.Abs(x.Volume-y.Volume/(size*size*size)) <= 1e-5*max(1, math.Abs(x.Volume)))
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
