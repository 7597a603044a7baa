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

// mend runs a step on each selected object, whatever the mode, and reports what it did, which has a place for a count.
func mend(c *ops.Context, what string, step func(*repair.Job, *edit.Editor) int) error {
	total := 0
	objects := kit.SelectedObjects(c)
	for i, h := range objects {
		job := jobFor(c, i, len(objects))
		e := kit.Edit(c, h)
		count := step(job, e)
		if err := job.Err(); err != nil {
			return err
		}
		if count == 0 {
			continue
		}
		if e.Commit().Counts().Faces == 0 {
			return fmt.Errorf("nothing would be left of %s", c.Object(h).Name)
		}
		c.SetMesh(h, e.Old)
		total += count
	}
	c.Select(scene.SelectObjects(objects...))
	reportMending(c, objects, []tally{{what, total}})
	return nil
}

// jobFor makes the job for one of several objects.
func jobFor(c *ops.Context, index, objects int) *repair.Job {
	return repair.NewJob(func(done float64) error { return c.Progress((float64(index) + done) / float64(objects)) })
}

type tally struct {
	what  string // with a place for the count
	count int
}

func reportMending(c *ops.Context, objects []scene.Handle, tallies []tally) {
	var told []string
	for _, t := range tallies {
		if t.count > 0 {
			told = append(told, fmt.Sprintf(t.what, t.count))
		}
	}
	state := "closed"
	if !c.Totals(objects...).Closed() {
		state = "not closed"
	}
	summary := cmp.Or(strings.Join(told, ", "), "nothing to do")
	c.Report(fmt.Sprintf("mended %s: %s; %s", command.NameObjects(c, objects), summary, state))
}
