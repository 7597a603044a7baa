package workbench

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/instances"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/scene"
)

// Offer is a question about some objects. It holds nothing up, and lapses when one of them is edited.
type Offer struct {
	Text    string
	Choices []Choice // the last declines

	scene   *scene.Scene
	objects []scene.Handle
	ghosts  []view.Vertex // what it would change
}

// Choice is a button of an offer.
type Choice struct {
	Name, Title string
	Take        func()
}

// Offers makes one at a time: of a part that has just been read, first about its size and then about faults; and of an
// instance that has been edited, about the others.
type Offers struct {
	w       *Workbench
	current *Offer
	cancel  context.CancelFunc
	step    *document.Step // the latest that has been looked at
}

// Current is nil if there is none.
func (o *Offers) Current() *Offer {
	s := o.w.Scene()
	if offer := o.current; offer != nil && s != offer.scene {
		isEdited := func(h scene.Handle) bool {
			return !s.Has(h) || s.Object(h).Mesh != offer.scene.Object(h).Mesh || s.World(h) != offer.scene.World(h)
		}
		if o.w.Runner.Busy() == nil && slices.ContainsFunc(offer.objects, isEdited) {
			o.current = nil
		}
	}
	return o.current
}

func (o *Offers) dismiss() {
	o.current = nil
	if o.cancel != nil {
		o.cancel()
	}
}

// consider passes over game assets, which are in metres or have UVs or a skin, and need not be solids.
func (o *Offers) consider(s *scene.Scene, objects []scene.Handle) {
	o.dismiss()
	objects = sorted.Where(objects, func(h scene.Handle) bool {
		object := s.Object(h)
		return s.Visible(h) && object.Mesh.Counts().Faces > 1 && object.Skin == nil && !object.Mesh.HasUVs()
	})
	isForPrinting := s.Unit() != "" && s.Unit() != "m" || o.w.Workspace == command.Print
	if len(objects) == 0 || !isForPrinting || !o.w.Guides {
		return
	}
	o.current = o.aboutSize(s, objects)
	if o.current == nil {
		o.lookForFaults(s, objects)
	}
}

func (o *Offers) aboutSize(s *scene.Scene, objects []scene.Handle) *Offer {
	const smallest, largest = 6, 2000 // plausible lengths of a part, in millimetres
	size := s.Bounds(objects...).Size()
	length := slices.Max(size[:])
	millimetres := length * cmp.Or(s.Unit().Millimetres(), 1)
	if millimetres >= smallest {
		return nil
	}
	offer := &Offer{scene: s, objects: objects}
	offer.Text = fmt.Sprintf("%s is only %.3g mm long. Was it drawn in another unit?",
		command.NameObjects(s, objects), millimetres)
	for _, unit := range []struct {
		name  scene.Unit
		title string
	}{{"in", "Inches"}, {"m", "Metres"}} {
		if meant := length * unit.name.Millimetres(); meant <= largest && meant > millimetres {
			offer.Choices = append(offer.Choices, Choice{
				Name:  string(unit.name),
				Title: fmt.Sprintf("%s: %.4g mm", unit.title, meant),
				Take:  func() { o.convert(offer, unit.name) },
			})
		}
	}
	offer.Choices = append(offer.Choices, Choice{"decline", "It is right", func() { o.lookForFaults(s, objects) }})
	return offer
}

// job selects the offer's objects, and runs an operation.
func (offer *Offer) job(operation string, args ...starlark.Value) runner.Job {
	var names []string
	for _, h := range offer.objects {
		names = append(names, offer.scene.Object(h).Name)
	}
	return atomicJob(command.Title(operation), func(caller command.Caller) error {
		if _, err := caller.DoBuiltin("select", command.Value(names)); err != nil {
			return err
		}
		_, err := caller.DoBuiltin(operation, args...)
		return err
	})
}

func (o *Offers) convert(offer *Offer, unit scene.Unit) {
	w := o.w
	o.dismiss()
	w.Commands.submitThen(offer.job("convert_unit", starlark.String(unit)), func() {
		w.View.Frame(w.Runner.Committed.Focus.Box)
		o.lookForFaults(w.Scene(), command.SelectedObjects(w.Scene()))
	})
}

func (o *Offers) lookForFaults(s *scene.Scene, objects []scene.Handle) {
	o.dismiss()
	ctx, cancel := context.WithCancel(context.Background())
	o.cancel = cancel
	pass := check.Pass{Scene: s, Objects: objects, Progress: func(float64) error { return ctx.Err() }}
	mendable := sorted.Where(check.All(), func(c *check.Check) bool { return c.Fix != "" && c.Origin == "" })
	go func() {
		var faults []string
		var faulty []scene.Handle
		for _, c := range mendable {
			if found := pass.Run(c); found.Count() > 0 {
				faults = append(faults, fmt.Sprintf("%s (%d)", strings.ToLower(c.Title()), found.Count()))
				for _, part := range found.Selection.Parts() {
					faulty = append(faulty, part.Object)
				}
			}
		}
		if faults == nil || ctx.Err() != nil {
			return
		}
		o.w.Post(func() {
			if ctx.Err() == nil {
				o.current = o.aboutFaults(s, sorted.Set(faulty), faults)
			}
		})
	}()
}

func (o *Offers) aboutFaults(s *scene.Scene, objects []scene.Handle, faults []string) *Offer {
	offer := &Offer{scene: s, objects: objects}
	offer.Text = "There are faults in " + command.NameObjects(s, objects) + ": " + strings.Join(faults, ", ") + "."
	offer.Choices = []Choice{
		{"repair", "Repair", func() {
			o.dismiss()
			o.w.Commands.submit(offer.job("repair", starlark.True))
		}},
		{"preview", "Show what would change", func() { o.preview(offer) }},
		{"decline", "Leave it", o.dismiss},
	}
	return offer
}

// preview repairs a copy, and adds what that reported and the faces that it made to the offer.
func (o *Offers) preview(offer *Offer) {
	mendedColour := color.NRGBA{70, 220, 120, 150}
	shown := *offer
	shown.Choices = []Choice{offer.Choices[0], offer.Choices[2]}
	job := offer.job("repair", starlark.True)
	repair := job.Work
	job.Work = func(caller command.Caller) error {
		var lines []string
		note := func(line string) { lines = append(lines, line) }
		apart := caller.Session.Apart(offer.scene)
		apart.Output = command.Output{Report: note, Warn: note, Defect: note}
		if err := repair(apart.Caller(caller.Context)); err != nil {
			return err
		}
		after := apart.Scene()
		for _, part := range after.Selection().Parts() {
			world := after.World(part.Object)
			shown.ghosts = appendPaint(shown.ghosts, after.Object(part.Object).Mesh, &world, part.Faces, mendedColour)
		}
		shown.Text = "Green faces would be new or changed. On a copy, it " + strings.Join(lines[1:], "; ") + "."
		return nil
	}
	o.w.Commands.submitThen(job, func() { o.current = &shown })
}

func (o *Offers) followEdits(step *document.Step) {
	before := o.step
	o.step = step
	if step == before || !o.w.Guides {
		return
	}
	if before != nil && before.Parent == step && o.current != nil && o.current.scene == before.Scene {
		o.dismiss() // what it was about has been undone
	}
	if step.Parent == nil || step.Parent.Scene == nil {
		return
	}
	was, s := step.Parent.Scene, step.Scene
	for _, h := range s.Changed(was) {
		if instances.IsEdited(was, s, h) && instances.StateOf(was.Object(h)) == instances.Undecided {
			o.askAboutInstances(s, h, instances.Others(was, s, h, instances.Undecided))
			return
		}
	}
}

func (o *Offers) askAboutInstances(s *scene.Scene, edited scene.Handle, others []scene.Handle) {
	if others == nil {
		return
	}
	o.dismiss()
	names := []string{s.Object(edited).Name}
	for _, h := range others {
		names = append(names, s.Object(h).Name)
	}
	link := func() {
		o.dismiss()
		o.w.Commands.RunBuiltin("link_instances", command.Value(names))
	}
	o.current = &Offer{
		Text:    fmt.Sprintf("%s is one of %d instances of a mesh. Edit them all?", names[0], len(names)),
		Choices: []Choice{{"link", "All, from now on", link}, {"decline", "Only this one", o.dismiss}},
		scene:   s,
		objects: others,
	}
}
