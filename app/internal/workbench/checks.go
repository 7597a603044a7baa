package workbench

import (
	"context"
	"image/color"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Checks runs the print checks off the frame loop, for as long as they are on show.
type Checks struct {
	Shown          bool
	Wall, Overhang *float64

	w        *Workbench
	scene    *scene.Scene // that the findings are of
	limits   check.Limits
	list     []*check.Check
	findings []*check.Finding
	cancel   context.CancelFunc
	results  *checkCache
}

// checkCache is what one run found in each object, so that after an edit the next repeats only that object's checks.
// A run that has been cancelled may still be writing to it.
type checkCache struct {
	mu    sync.Mutex
	parts map[checkKey]scene.Part
}

type checkKey struct {
	check  *check.Check
	mesh   *mesh.Mesh
	world  mgl64.Mat4
	limits check.Limits
}

// get finds nothing in a nil cache.
func (c *checkCache) get(key checkKey) (scene.Part, bool) {
	if c == nil {
		return scene.Part{}, false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	part, found := c.parts[key]
	return part, found
}

func (c *checkCache) put(key checkKey, part scene.Part) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.parts[key] = part
}

// checkRun is one pass of every check over a scene.
type checkRun struct {
	ctx              context.Context
	scene            *scene.Scene
	limits           check.Limits
	earlier, results *checkCache
}

func (r *checkRun) find(c *check.Check, h scene.Handle) (_ scene.Part, err error) {
	world := r.scene.World(h)
	key := checkKey{c, r.scene.Object(h).Mesh, world, r.limits}
	if c.Origin == "" { // ours do not depend on where an object is
		key.world = world.Mat3().Mat4()
	}
	part, cached := r.earlier.get(key)
	if !cached && r.ctx.Err() == nil {
		progress := func(float64) error { return r.ctx.Err() }
		part, err = c.Examine(check.Subject{Mesh: key.mesh, World: world, Limits: r.limits, Progress: progress})
	}
	if r.ctx.Err() == nil && err == nil {
		r.results.put(key, part)
	}
	return part, err
}

// List gives the checks that the latest Findings are of.
func (c *Checks) List() []*check.Check { return c.list }

// Findings has one for each check, which is nil while that is pending.
func (c *Checks) Findings() []*check.Finding {
	s := c.w.Scene()
	limits := check.LimitsFor(s, c.Wall, c.Overhang)
	upToDate := c.scene != nil && limits == c.limits && (s == c.scene || len(s.Changed(c.scene)) == 0)
	if !upToDate || !slices.Equal(c.list, check.All()) {
		c.restart(s, limits)
	}
	return c.findings
}

func (c *Checks) restart(s *scene.Scene, limits check.Limits) {
	c.stop()
	ctx, cancel := context.WithCancel(context.Background())
	results := &checkCache{parts: map[checkKey]scene.Part{}}
	run := &checkRun{ctx: ctx, scene: s, limits: limits, earlier: c.results, results: results}
	list := check.All()
	findings := make([]*check.Finding, len(list))
	c.list = list
	c.scene = s
	c.limits = limits
	c.findings = findings
	c.cancel = cancel
	c.results = results
	go func() {
		for i, each := range list {
			find := func(h scene.Handle) (scene.Part, error) { return run.find(each, h) }
			found := each.Gather(limits, s.Handles(), find)
			if ctx.Err() != nil {
				return
			}
			c.w.Post(func() { findings[i] = &found })
		}
	}()
}

func (c *Checks) stop() {
	if c.cancel != nil {
		c.cancel()
	}
}

// ShowFinding selects what a check has found, and frames it.
func (c *Checks) ShowFinding(found *check.Finding) {
	w := c.w
	args := command.Args{starlark.String(found.Name), command.Value(c.Wall), command.Value(c.Overhang)}
	job := commandJob(w.Builtin("select_faults"), args)
	w.Commands.submitThen(job, func() { w.View.Frame(w.Runner.Committed.Focus.Box) })
}

// FixFor returns the operation that mends what a check finds, or nil. Scorp's own checks mean scorp's own operations.
func (c *Checks) FixFor(each *check.Check) *command.Command {
	if each.Origin == "" {
		return c.w.Builtin(each.Fix)
	}
	return c.w.Config.Registry.Find(each.Fix)
}

// Fix runs the operation that mends a finding, on each object that has it.
func (c *Checks) Fix(found *check.Finding) {
	fix := c.FixFor(found.Check)
	var names []string
	for _, part := range found.Selection.Parts() {
		names = append(names, c.scene.Object(part.Object).Name)
	}
	args, err := c.w.Commands.Bind(fix, nil, nil) // as its menu entry would
	if err != nil {
		c.w.Fail(&command.Error{Command: fix.Name, Cause: err})
		return
	}
	c.w.Commands.submit(atomicJob(command.Title(fix.Name), func(caller command.Caller) error {
		for _, name := range names {
			if _, err := caller.DoBuiltin("select", starlark.String(name)); err != nil {
				return err
			}
			if _, err := caller.Do(fix, args); err != nil {
				return err
			}
		}
		return nil
	}))
}

var faultColour = color.NRGBA{255, 60, 60, 255}

// faultLines draws the faulty edges and faces, as far as they are known for the scene on show.
func (c *Checks) faultLines(shown *scene.Scene) (lines []view.Vertex) {
	const mostLines = 200_000
	if len(shown.Changed(c.scene)) > 0 {
		return nil
	}
	for _, found := range c.findings {
		if found == nil {
			continue
		}
		for _, part := range found.Selection.Parts() {
			m := shown.Object(part.Object).Mesh
			world := shown.World(part.Object)
			room := mostLines - len(lines)/2
			edges := part.Edges
			if found.Fix != "" { // overhangs and thin walls are too many to outline
				edges = append(outlinesOf(m, part.Faces), edges...)
			}
			for _, e := range edges[:min(len(edges), room)] {
				lines = appendEdge(lines, m, &world, e, faultColour)
			}
		}
	}
	return lines
}

func outlinesOf(m *mesh.Mesh, faces []mesh.Face) []mesh.Edge {
	var edges []mesh.Edge
	for _, f := range faces {
		for c := range m.Corners(f) {
			edges = append(edges, m.EdgeAt(c))
		}
	}
	return edges
}

// countShown counts the findings that are on show, so that the overlay can tell when there are more.
func (c *Checks) countShown() (n int) {
	for _, found := range c.findings {
		if found != nil && c.Shown {
			n++
		}
	}
	return n
}
