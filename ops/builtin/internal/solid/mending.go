package solid

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// mend runs some steps on each selected object, whatever the mode, and reports what each step did.
func mend(c *ops.Context, steps ...mendingStep) error {
	done := map[string]int{}
	objects := kit.SelectedObjects(c)
	var told []string
	for _, h := range objects {
		e := kit.Edit(c, h)
		changed := false
		for i, step := range steps {
			if err := c.Progress(float64(i) / float64(len(steps))); err != nil {
				return err
			}
			n := step.run(e)
			e.Commit()
			if n > 0 && done[step.what] == 0 {
				told = append(told, step.what)
			}
			done[step.what], changed = done[step.what]+n, changed || n > 0
		}
		if e.Old.Counts().Faces == 0 && changed {
			return fmt.Errorf("nothing would be left of %s", c.Object(h).Name)
		}
		if changed {
			c.SetMesh(h, e.Old)
		}
	}
	for i, what := range told {
		told[i] = fmt.Sprintf(what, done[what])
	}
	state := "closed"
	if !c.Totals(objects...).Closed() {
		state = "not closed"
	}
	c.Select(scene.SelectObjects(objects...))
	summary := cmp.Or(strings.Join(told, ", "), "nothing to do")
	c.Report(fmt.Sprintf("mended %s: %s; %s", command.NameObjects(c, objects), summary, state))
	return nil
}

type mendingStep struct {
	what string // with a place for the count
	run  func(*edit.Editor) int
}

var orienting = mendingStep{"%d faces turned", repair.Orient}

func welding(run func(*edit.Editor) int) mendingStep { return mendingStep{"%d vertices welded", run} }

func splitting(flipped bool) mendingStep {
	return mendingStep{"%d vertices split", func(e *edit.Editor) int { return repair.Split(e, flipped) }}
}

func filling(mostEdges int) mendingStep {
	return mendingStep{"%d holes filled", func(e *edit.Editor) int { return repair.FillHoles(e, mostEdges) }}
}

func clearing(share float64) mendingStep {
	return mendingStep{"%d faces removed", func(e *edit.Editor) int { return repair.RemoveDebris(e, share) }}
}
