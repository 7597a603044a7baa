// Stress sends random input to the real window, with validation on. It fails on a crash, a hang, a message from
// validation, a broken mesh, or memory that keeps growing.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/scorp/scorp/app"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/mesh"
)

// This program stands in for scorp when this is set.
const asProgram = "SCORP_STRESS_AS_PROGRAM"

const (
	batchSize     = 100  // events, after which any dialog is closed
	sceneLife     = 1000 // events, after which the scene is checked and started afresh
	mostTriangles = 100_000
	mostMemory    = 4096 // megabytes
)

func main() {
	if os.Getenv(asProgram) != "" {
		app.Main()
	}
	events := flag.Int("events", 100_000, "how many to send")
	seed := flag.Uint64("seed", 1, "decides them; what they do also depends on timing")
	model := flag.String("model", "", "a `file` to import now and then, such as one with textures and clips")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := stress(ctx, *events, *seed, *model, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "stress:", err)
		os.Exit(1)
	}
}

// tally is what a run has seen.
type tally struct {
	meshes, quits int
	memory        []int // after each new scene, in the latest window
}

func stress(ctx context.Context, events int, seed uint64, model string, report io.Writer) error {
	d, err := newDesk(model)
	if err != nil {
		return err
	}
	var t tally
	h := &hand{Rand: rand.New(rand.NewPCG(seed, 0))}
	began := time.Now()
	for err = d.start(h); err == nil && h.events < events; {
		before := h.events
		if err = t.playScene(ctx, d, h, min(events, h.events+sceneLife)); errors.Is(err, errQuit) { // the menus can still do that
			t.quits = t.quits + 1
			t.memory = nil
			err = d.start(h)
		} else if err == nil && h.events/(5*sceneLife) > before/(5*sceneLife) {
			fmt.Fprintf(report, "%6d events %4.0f s %4d MB\n", h.events, time.Since(began).Seconds(), d.memory())
		}
	}
	err = cmp.Or(ctx.Err(), err, d.close())
	fmt.Fprintf(report, "%d events in %.0f s: %d reports, %d refusals, %d meshes recounted, %d restarts after a quit\n",
		h.events, time.Since(began).Seconds(), d.reports, d.refusals, t.meshes, t.quits)
	if err == nil && d.reports < events/100 {
		err = errors.New("hardly any of the input did anything")
	}
	if len(d.faults) > 0 {
		err = errors.Join(err, fmt.Errorf("%d faults:\n%s", len(d.faults), strings.Join(d.faults[:min(10, len(d.faults))], "\n")))
	}
	if err = errors.Join(err, steady(t.memory, report)); err != nil {
		return fmt.Errorf("%w\nthe input and the output are in %s", err, d.log.Name())
	}
	return os.RemoveAll(d.top)
}

// playScene goes on up to a number of events, or until the scene is large. Then it checks that and starts another.
func (t *tally) playScene(ctx context.Context, d *desk, h *hand, until int) (err error) {
	for triangles := 0; h.events < until && triangles < mostTriangles; {
		for end := min(until, h.events+batchSize); h.events < end; {
			h.gesture()
		}
		if triangles, err = d.send(h.take()); err != nil {
			return err
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	kept := filepath.Join(d.home, "kept.scorp")
	for tries := 0; ; tries++ {
		if _, err := d.send([]string{"key", "--delay", "0", "Escape", "super+F3"}); err != nil {
			return err
		} else if _, err := os.Stat(kept); err == nil {
			break
		} else if tries == 3 {
			return errors.New("the scene could not be saved")
		}
	}
	t.memory = append(t.memory, d.memory())
	if t.recount(kept, d) {
		os.Remove(kept)
	} else {
		os.Rename(kept, filepath.Join(d.top, fmt.Sprintf("broken%d.scorp", h.events)))
	}
	return d.configure()
}

// recount checks every mesh of every step in a document, and reports whether all is well.
func (t *tally) recount(path string, d *desk) bool {
	saved, _, err := document.Open(path, func(float64) error { return nil })
	if err == nil {
		seen := map[*mesh.Mesh]bool{nil: true}
		for _, step := range saved.History.Line() {
			if step.Scene == nil {
				continue
			}
			for _, o := range step.Scene.Objects() {
				if err == nil && !seen[o.Mesh] {
					seen[o.Mesh], t.meshes = true, t.meshes+1
					if err = audit.Recount(o.Mesh); err != nil {
						err = fmt.Errorf("%s after %v: %w", o.Name, step.Invocation, err)
					}
				}
			}
		}
	}
	if err != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.faults = append(d.faults, err.Error())
	}
	return err == nil
}

// steady compares the last quarter of some sizes with the second, since caches fill during the first.
func steady(megabytes []int, report io.Writer) error {
	n := len(megabytes) / 4
	if n < 5 {
		return nil
	}
	median := func(sizes []int) int { return slices.Sorted(slices.Values(sizes))[len(sizes)/2] }
	early, late := median(megabytes[n:2*n]), median(megabytes[3*n:])
	fmt.Fprintf(report, "memory by quarters: %d, %d, %d and %d MB\n", median(megabytes[:n]), early, median(megabytes[2*n:3*n]), late)
	if late > early+early/8 {
		return errors.New("memory keeps growing")
	}
	return nil
}
