package workbench

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/section"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/fit"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/scene"
)

// Gauge shows the least gap between two objects, and follows their edits.
type Gauge struct {
	w         *Workbench
	names     [2]string // empty while it is off
	measuring bool
	of        [2]placedMesh // what gap is of
	gap       fit.Gap
	overlap   bool
	inPlane   planeGap
}

// planeGap is the gap in a section, and what it was worked out from.
type planeGap struct {
	index    *cluster.Index
	plane    geom.Plane
	from, to mgl64.Vec3
	found    bool
}

func registerGauge(w *Workbench, r *command.Registry) {
	declareIdle(w, r, command.Command{
		Name:       "show_clearance",
		Label:      "Clearance",
		Doc:        "Show the least gap between two parts, and where it is. In a section, show the gap in its plane.",
		Group:      "Print",
		Icon:       "unfold-horizontal",
		Aliases:    []string{"gap", "fit", "distance", "tolerance"},
		Fits:       command.Fits{command.OnObjects: 9},
		Workspaces: command.Print,
		Pinned:     true,
		Checked:    func(string) bool { return w.Gauge.isOn() },
	}, Plain(w.Gauge.toggle))
}

func (g *Gauge) isOn() bool { return g.names[0] != "" }

func (g *Gauge) clear() { *g = Gauge{w: g.w, measuring: g.measuring} }

// toggle goes on to another pair if one is selected. Two parts that are alone in the view need not be.
func (g *Gauge) toggle() {
	s := g.w.Scene()
	var names [2]string
	pair := command.SelectedObjects(s)
	if parts := slices.Concat(layout.Parts(s)...); len(parts) == 2 {
		pair = parts
	}
	if len(pair) > 1 {
		names = [2]string{s.Object(pair[0]).Name, s.Object(pair[1]).Name}
	}
	wasOn := g.isOn()
	isSame := names == g.names
	g.clear()
	switch {
	case names[0] != "" && !isSame:
		g.names = names
		g.follow(s)
	case !wasOn:
		g.w.Commands.asksFirst(g.w.Builtin("show_clearance"), g.toggle)
	}
}

// follow measures again if either object has changed. It reports whether the gap is that of the scene.
func (g *Gauge) follow(s *scene.Scene) (objects [2]scene.Handle, isKnown bool) {
	var now [2]placedMesh
	for i, name := range g.names {
		h := s.Find(name)
		if h == scene.None || !s.Visible(h) || s.Object(h).Mesh.Counts().Faces == 0 {
			return objects, false
		}
		objects[i] = h
		now[i] = placedMesh{s.Object(h).Mesh, s.World(h)}
	}
	if now != g.of && !g.measuring {
		g.measuring = true
		go g.measure(g.names, now)
	}
	return objects, now == g.of
}

func (g *Gauge) measure(names [2]string, of [2]placedMesh) {
	a, b := fit.NewBody(of[0].mesh, of[0].world), fit.NewBody(of[1].mesh, of[1].world)
	gap := fit.Between(a, b)
	overlap := false
	if gap.Distance == 0 {
		common, _ := fit.Overlap(a, b, func(float64) error { return nil })
		overlap = common != nil
	}
	g.w.Post(func() {
		g.measuring = false
		if names != g.names {
			return
		}
		isFirst := g.of[0].mesh == nil
		g.of, g.gap, g.overlap = of, gap, overlap
		if isFirst {
			g.w.Report(fmt.Sprintf("clearance of %s and %s: %s", names[0], names[1], g.words()))
		}
	})
}

func (g *Gauge) words() string {
	switch {
	case g.overlap:
		return "they overlap"
	case g.gap.Distance == 0:
		return "they touch"
	}
	return tool.LengthIn(g.w.Scene().Unit(), g.gap.Distance)
}

func (g *Gauge) sketch(env *tool.Env, s *tool.Sketch) {
	if !g.isOn() {
		return
	}
	v := g.w.View
	objects, isKnown := g.follow(v.Scene())
	if !isKnown {
		return
	}
	if v.Section.On && g.gap.Distance > 0 {
		if in := g.inSection(objects); in.found {
			s.Gap(env, in.from, in.to, tool.LengthIn(v.Scene().Unit(), in.to.Sub(in.from).Len())+" in this section")
			return
		}
	}
	s.Gap(env, g.gap.From, g.gap.To, command.Sentence(g.words()))
}

func (g *Gauge) inSection(objects [2]scene.Handle) planeGap {
	index := g.w.View.Seen().Index
	plane := g.w.View.Section.Plane
	if index != g.inPlane.index || plane != g.inPlane.plane {
		from, to, found := section.Gap(index, plane, objects)
		g.inPlane = planeGap{index, plane, from, to, found}
	}
	return g.inPlane
}
