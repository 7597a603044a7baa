package workbench

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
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
	asked    question
	limits   check.Limits
	list     []*check.Check
	findings []*check.Finding
	cancel   context.CancelFunc
	results  *check.Cache
	marks    marks
	arrivals int // of findings, so that the overlay can tell when there are more
}

// List gives the checks that the latest Findings are of.
func (c *Checks) List() []*check.Check { return c.list }

// Findings has one for each check, which is nil while that is pending.
func (c *Checks) Findings() []*check.Finding {
	s := c.w.Scene()
	asked := question{c.bed(), command.Value(c.Wall), command.Value(c.Overhang), s.Unit()}
	upToDate := c.scene != nil && asked == c.asked && (s == c.scene || len(s.Changed(c.scene)) == 0)
	if !upToDate || !slices.Equal(c.list, check.All()) {
		c.asked = asked
		c.restart(s)
	}
	return c.findings
}

// question is what the findings depend on, besides the objects.
type question struct {
	bed            mgl64.Vec3
	wall, overhang starlark.Value
	unit           scene.Unit
}

// bed is zero outside the Print workspace.
func (c *Checks) bed() mgl64.Vec3 {
	if c.w.Workspace != command.Print {
		return mgl64.Vec3{}
	}
	return c.w.Session().BedSize()
}

// restart checks what is visible, since that is what the window exports.
func (c *Checks) restart(s *scene.Scene) {
	c.stop()
	ctx, cancel := context.WithCancel(context.Background())
	pass := check.Pass{
		Scene:    s,
		Objects:  sorted.Where(s.Handles(), s.Visible),
		Limits:   check.LimitsFor(s, c.Wall, c.Overhang),
		Progress: func(float64) error { return ctx.Err() },
		Earlier:  c.results,
		Found:    new(check.Cache),
	}
	if c.asked.bed != (mgl64.Vec3{}) {
		pass.Limits = pass.Limits.On(s, c.asked.bed)
	}
	list := check.All()
	findings := make([]*check.Finding, len(list))
	c.list = list
	c.scene = s
	c.limits = pass.Limits
	c.marks = marks{}
	c.findings = findings
	c.cancel = cancel
	c.results = pass.Found
	go func() {
		var all marks
		for i, each := range list {
			found := pass.Run(each)
			if ctx.Err() != nil {
				return
			}
			all.add(s, &found)
			soFar := all
			c.w.Post(func() {
				findings[i] = &found
				if ctx.Err() == nil {
					c.marks = soFar
					c.arrivals++
				}
			})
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
	args := command.Args{starlark.String(found.Name), command.Value(c.Wall), command.Value(c.Overhang), starlark.None}
	if bed := c.bed(); bed != (mgl64.Vec3{}) {
		args[3] = command.Value(bed)
	}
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

// IsListed reports whether the check at some place in the list applies.
func (c *Checks) IsListed(i int) bool {
	each := c.list[i]
	return !each.Occasional || each.Lacks(c.limits) == ""
}

// draw marks what has been found, as far as that is known for the scene on show.
func (c *Checks) draw(o *view.Overlay, shown *scene.Scene) {
	if c.limits.Room != (mesh.Box{}) {
		drawBuildVolume(o, c.limits.Room)
	}
	if len(shown.Changed(c.scene)) > 0 {
		return
	}
	var cut *geom.Plane
	if section := &c.w.View.Section; section.On {
		cut = &section.Plane
	}
	c.marks.draw(o, cut)
}

// countShown is zero while they are not on show, and else grows with each finding.
func (c *Checks) countShown() int {
	if !c.Shown {
		return 0
	}
	return c.arrivals
}
