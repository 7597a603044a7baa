package workbench

import (
	"cmp"
	"context"
	"errors"
	"image/color"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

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

	of       *scene.Scene
	limits   check.Limits
	findings []*check.Finding
	cancel   context.CancelFunc
	known    *sync.Map // by checked: what the latest run found, so that an edit repeats only its own object's checks
}

type checked struct {
	check  *check.Check
	mesh   *mesh.Mesh
	linear mgl64.Mat3
	limits check.Limits
}

// Findings has one for each check, which is nil while that is pending.
func (w *Workbench) Findings() []*check.Finding {
	c := &w.Checks
	s := w.Scene()
	limits := check.LimitsFor(s, c.Wall, c.Overhang)
	if c.of != nil && limits == c.limits && (s == c.of || len(s.Changed(c.of)) == 0) {
		return c.findings
	}
	c.stop()
	ctx, cancel := context.WithCancel(context.Background())
	findings := make([]*check.Finding, len(check.All()))
	before := cmp.Or(c.known, new(sync.Map))
	known := new(sync.Map)
	c.of, c.limits, c.findings, c.cancel, c.known = s, limits, findings, cancel, known
	go func() {
		for i, each := range check.All() {
			found := each.Gather(limits, s.Handles(), func(h scene.Handle) (part scene.Part) {
				key := checked{each, s.Object(h).Mesh, s.World(h).Mat3(), limits}
				if was, ok := before.Load(key); ok {
					part = was.(scene.Part)
				} else if ctx.Err() == nil {
					part = each.Find(check.Subject{Mesh: key.mesh, World: s.World(h), Limits: limits, Progress: func(float64) error { return ctx.Err() }})
				}
				if ctx.Err() == nil {
					known.Store(key, part)
				}
				return part
			})
			if ctx.Err() != nil {
				return
			}
			w.later(func() { findings[i] = &found })
		}
	}()
	return findings
}

func (c *Checks) stop() {
	if c.cancel != nil {
		c.cancel()
	}
}

// ShowFinding selects what a check has found, and frames it.
func (w *Workbench) ShowFinding(found *check.Finding) {
	c := w.Find("select_faults")
	job := doing(c, command.Args{starlark.String(found.Name), command.Value(w.Checks.Wall), command.Value(w.Checks.Overhang)})
	job.Done = func(_ *command.Session, err error) {
		if err != nil {
			w.Fail(err)
		} else {
			w.View.Frame(w.Runner.Committed.Focus.Box)
		}
	}
	w.submit(job)
}

// Fix runs the operation that mends a finding, on each object that has it.
func (w *Workbench) Fix(found *check.Finding) {
	var names []starlark.Value
	for _, part := range found.Selection.Parts() {
		names = append(names, starlark.String(w.Checks.of.Object(part.Object).Name))
	}
	w.submit(whole(command.Title(found.Fix), func(caller command.Caller) (err error) {
		for i := 0; i < len(names) && err == nil; i++ {
			if _, err = caller.DoBuiltin("select", names[i]); err == nil {
				_, err = caller.BindAndDo(caller.Session.Registry.Find(found.Fix), nil, nil)
			}
		}
		return err
	}))
}

// Fail tells of an error. If a fault in a mesh caused it, the checks come up, with that fault lit and its fix.
func (w *Workbench) Fail(err error) {
	w.Messages.Fail(err)
	if errors.Is(err, command.ErrDefect) {
		w.Checks.Shown = true
	}
}

// faultLines draws the faulty edges, as far as they are known for the scene on show.
func (w *Workbench) faultLines(shown *scene.Scene) (lines []view.Vertex) {
	const mostLines = 200_000
	for _, found := range w.Checks.findings {
		if found == nil || len(shown.Changed(w.Checks.of)) > 0 {
			continue
		}
		for _, part := range found.Selection.Parts() {
			m := shown.Object(part.Object).Mesh
			world := shown.World(part.Object)
			for _, e := range part.Edges[:max(0, min(len(part.Edges), mostLines-len(lines)/2))] {
				for _, v := range []mesh.Vert{e.A, e.B} {
					lines = append(lines, view.Vertex{At: geom.Point(&world, m.Position(v)), Colour: color.NRGBA{255, 60, 60, 255}})
				}
			}
		}
	}
	return lines
}

// settled counts the findings that are on show, so that the overlay can tell when there are more.
func (c *Checks) settled() (n int) {
	for _, found := range c.findings {
		if found != nil && c.Shown {
			n++
		}
	}
	return n
}
