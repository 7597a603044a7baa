// Package conform is the test that every operation must pass, whoever wrote it.
package conform

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Suite is the meshes to try operations on.
type Suite struct {
	like     *command.Session
	subjects []subject
}

// NewSuite makes one that has the commands and the limits of a session.
func NewSuite(like *command.Session) (*Suite, error) {
	suite := &Suite{like: like}
	for _, code := range subjectScripts {
		alone, err := suite.build(code)
		if err != nil {
			return nil, err
		}
		paired, err := suite.build(code + "; " + partnerScript)
		if err != nil {
			return nil, err
		}
		suite.subjects = append(suite.subjects, subject{code, alone, paired})
	}
	return suite, nil
}

func (suite *Suite) sessionAt(start *scene.Scene) *command.Session {
	s := suite.like.Apart(start)
	s.History = document.Begin(start, 1<<30)
	return s
}

// Applies reports whether a command can be tried: it is an edit, and does not start from a file.
func Applies(c *command.Command) bool {
	return c.Kind == command.Edit && (len(c.Params) == 0 || !c.Params[0].IsPath())
}

// Tally counts tries.
type Tally struct{ Tried, Refused int }

// Rate is the share that succeeded.
func (t Tally) Rate() float64 { return 1 - float64(t.Refused)/float64(max(1, t.Tried)) }

func (t *Tally) count(err error) {
	t.Tried++
	if err != nil {
		t.Refused++
	}
}

// Report is how an operation did. Each text gives the mesh, the call and what was wrong.
type Report struct {
	Tally
	OnSolids [4]Tally // of the tries on closed meshes, by the mode of the selection
	Refusal  error    // the latest
	Faults   []string // what no operation may do
	Lost     []string // faces without the attributes of their mesh
	Unmapped []string // new faces whose UVs have no area
	Unlike   []string // other outcomes once the mesh is turned, shrunk or far away
	Recut    []string // the same shape then, but with other faces
}

// Plan says how to try an operation.
type Plan struct {
	Rounds int  // tries on each mesh
	Paired bool // the scene has a second solid, which is selected too in object mode
	// Recut lets a moved result have other faces, and holds its area and its volume to a thousandth.
	Recut bool
	// AboutOrigin moves the object with its origin, and not its mesh alone, for an operation that depends on that.
	AboutOrigin bool
	Fixed       map[string]starlark.Value // arguments that are not drawn, such as a size that would take too long
}

// motions are the similarities under which an outcome must stay the same.
var motions = func() []mgl64.Mat4 {
	turn := geom.Rotation(37, geom.Unit(mgl64.Vec3{1, 2, -1})).Mat4()
	return []mgl64.Mat4{
		geom.Translation(mgl64.Vec3{3, -2, 5}).Mul4(turn),
		mgl64.Scale3D(1e-4, 1e-4, 1e-4).Mul4(turn),
		geom.Translation(mgl64.Vec3{1e6, -1e6, 1e6}),
	}
}()

// mostFaults is enough to show what is wrong.
const mostFaults = 10

// Try runs an operation on each mesh, with random selections and arguments.
func (suite *Suite) Try(ctx context.Context, c *command.Command, plan Plan) Report {
	var r Report
	for round := range plan.Rounds {
		for i, subject := range suite.subjects {
			if ctx.Err() != nil || len(r.Faults) >= mostFaults {
				return r
			}
			tr := trial{Suite: suite, script: subject.script, scene: subject.alone, command: c}
			tr.plan = plan
			if plan.Paired {
				tr.scene = subject.paired
			}
			tr.seed = uint64(round*len(suite.subjects) + i)
			tr.selection = randomSelection(rand.New(rand.NewPCG(tr.seed, 1)), tr.scene, c.Needs)
			r.add(ctx, tr, round%len(motions), plan)
		}
	}
	return r
}

func (r *Report) add(ctx context.Context, tr trial, motion int, plan Plan) {
	note := func(list *[]string, what string) {
		if what != "" {
			*list = append(*list, fmt.Sprintf("after %s, %v: %s", tr.script, tr, what))
		}
	}
	s, err := tr.run(ctx, mgl64.Ident4())
	r.count(err)
	if tr.scene.Totals(subjectHandle).Closed() {
		r.OnSolids[tr.selection.Mode()].count(err)
	}
	if err != nil {
		r.Refusal = err
		if !isRefusal(tr.command, err) || s.History.Current().Parent != nil {
			note(&r.Faults, err.Error())
		}
		return
	}
	note(&r.Faults, tr.fault(ctx, s))
	note(&r.Lost, tr.loss(s.Scene()))
	note(&r.Unmapped, tr.unmapped(s.Scene()))

	turns := motions[motion].Mat3() != mgl64.Ident3()
	if turns && tr.command.Traits.Has(command.WorldAxes) {
		return
	}
	size, _ := geom.UniformScale(&motions[motion])
	areAlike := alike
	if plan.Recut {
		areAlike = alikeInShape
	}
	moved, err := tr.run(ctx, motions[motion])
	results := summary(s.Scene(), 1) + ", and then " + summary(moved.Scene(), size)
	if err != nil || !areAlike(s.Scene(), moved.Scene(), size) {
		note(&r.Unlike, fmt.Sprintf("moved by %d it gives another result: %s (%v)", motion, results, err))
	} else if !plan.Recut && countsOf(s.Scene()) != countsOf(moved.Scene()) {
		note(&r.Recut, fmt.Sprintf("moved by %d it gives other faces: %s", motion, results))
	}
}

func countsOf(s *scene.Scene) mesh.Counts { return s.Totals(s.Handles()...).Counts }

func summary(s *scene.Scene, size float64) string {
	totals := s.Totals(s.Handles()...)
	return fmt.Sprintf("%d faces and a volume of %.7g", totals.Counts.Faces, totals.Volume/(size*size*size))
}

// isRefusal tells an operation that says no from one that is broken. A script says no with fail, or a command in it
// does. A built-in one may lean on its promise to refuse for it.
func isRefusal(c *command.Command, err error) bool {
	if errors.Is(err, command.ErrCrashed) {
		return false
	}
	if inScript, scripted := errors.AsType[*script.Error](err); scripted {
		_, byCommand := errors.AsType[*command.Error](inScript)
		return byCommand || strings.HasPrefix(inScript.Cause.Error(), "fail: ") // as Starlark words it
	}
	return c.IsBuiltin() || !errors.Is(err, command.ErrPromise)
}

// alikeInShape is alike, for results whose faces may differ.
func alikeInShape(a, b *scene.Scene, size float64) bool {
	const within = 1e-3
	x, y := a.Totals(a.Handles()...), b.Totals(b.Handles()...)
	sameArea := math.Abs(areaOf(a)-areaOf(b)/(size*size)) <= within*areaOf(a)
	return sameArea && x.Closed() == y.Closed() && math.Abs(x.Volume-y.Volume/(size*size*size)) <= within*x.Volume
}

// alike compares the area and volume of two scenes, the second of which is some times the size.
func alike(a, b *scene.Scene, size float64) bool {
	x, y := a.Totals(a.Handles()...), b.Totals(b.Handles()...)
	sameArea := math.Abs(areaOf(a)-areaOf(b)/(size*size)) <= 1e-5*areaOf(a)
	sameVolume := math.Abs(x.Volume-y.Volume/(size*size*size)) <= 1e-5*max(1, math.Abs(x.Volume))
	return x.Closed() == y.Closed() && sameArea && (sameVolume || !x.Closed())
}

func areaOf(s *scene.Scene) float64 {
	sum := 0.0
	for h, o := range s.Objects() {
		sum += o.Mesh.Area(s.World(h))
	}
	return sum
}
