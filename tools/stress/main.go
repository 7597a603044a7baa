// Stress sends random input to the real window, with validation on. It fails on a crash, a hang, a message from
// validation, a broken mesh, or memory that keeps growing.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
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
	reportEvery   = 5 * sceneLife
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
	operations    map[string]bool // that have made a step
	memory        []int           // after each new scene, in the latest window
}

func stress(ctx context.Context, events int, seed uint64, model string, report io.Writer) error {
	d, err := newDesk(model)
	if err != nil {
		return err
	}
	t := tally{operations: map[string]bool{}}
	h := &hand{Rand: rand.New(rand.NewPCG(seed, 0))}
	began := time.Now()
	if h.commands, err = d.commands(); err == nil {
		err = t.play(ctx, d, h, events, report)
	}
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	closing := d.close()
	if err == nil {
		err = closing
	}
	fmt.Fprintf(report, "%d events in %.0f s: %d reports, %d refusals, %d meshes recounted, %d restarts after a quit\n",
		h.events, time.Since(began).Seconds(), d.reports, d.refusals, t.meshes, t.quits)
	fmt.Fprintln(report, "steps were made by", strings.Join(slices.Sorted(maps.Keys(t.operations)), " "))

	if err == nil && d.reports < events/100 {
		err = errors.New("hardly any of the input did anything")
	}
	if len(d.faults) > 0 {
		firstFew := d.faults[:min(10, len(d.faults))]
		err = errors.Join(err, fmt.Errorf("%d faults:\n%s", len(d.faults), strings.Join(firstFew, "\n")))
	}
	if err = errors.Join(err, steady(t.memory, report)); err != nil {
		return fmt.Errorf("%w\nthe input and the output are in %s", err, d.log.Name())
	}
	return os.RemoveAll(d.top)
}

// play opens the window and sends it a number of events, scene by scene.
func (t *tally) play(ctx context.Context, d *desk, h *hand, events int, report io.Writer) error {
	began := time.Now()
	if err := d.start(h); err != nil {
		return err
	}
	for h.events < events {
		before := h.events
		err := t.playScene(ctx, d, h, min(events, h.events+sceneLife))
		switch {
		case errors.Is(err, errQuit): // the menus can still do that
			t.quits++
			t.memory = nil
			if err := d.start(h); err != nil {
				return err
			}
		case err != nil:
			return err
		case h.events/reportEvery > before/reportEvery:
			fmt.Fprintf(report, "%6d events %4.0f s %4d MB\n", h.events, time.Since(began).Seconds(), d.memory())
		}
	}
	return nil
}

// playScene goes on up to a number of events, or until the scene is large. Then it checks that and starts another.
func (t *tally) playScene(ctx context.Context, d *desk, h *hand, until int) (err error) {
	triangles := 0
	for h.events < until && triangles < mostTriangles {
		batchEnd := min(until, h.events+batchSize)
		for h.events < batchEnd {
			h.gesture()
		}
		if triangles, err = d.send(h.take()); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}

	kept, err := saveAndClear(d)
	if err != nil {
		return err
	}
	t.memory = append(t.memory, d.memory())
	if err := t.recount(kept); err != nil {
		d.addFault(err)
		os.Rename(kept, filepath.Join(d.top, fmt.Sprintf("broken%d.scorp", h.events)))
	} else {
		os.Remove(kept)
	}
	return d.configure()
}

// saveAndClear has the window save its document and start another. It asks again if a dialog has swallowed the key.
func saveAndClear(d *desk) (path string, err error) {
	path = filepath.Join(d.home, "kept.scorp")
	for range 4 {
		if _, err := d.send([]string{"key", "--delay", "0", "Escape", saveAndClearKey}); err != nil {
			return "", err
		}
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", errors.New("the scene could not be saved")
}

// recount checks every mesh of every step in a document.
func (t *tally) recount(path string) error {
	saved, _, err := document.Open(path, func(float64) error { return nil })
	if err != nil {
		return err
	}
	seen := map[*mesh.Mesh]bool{}
	for _, step := range saved.History.Line() {
		t.operations[step.Invocation.Op] = true
		if step.Scene == nil {
			continue
		}
		for _, o := range step.Scene.Objects() {
			if o.Mesh == nil || seen[o.Mesh] {
				continue
			}
			seen[o.Mesh] = true
			t.meshes++
			if err := audit.Recount(o.Mesh); err != nil {
				return fmt.Errorf("%s after %v: %w", o.Name, step.Invocation, err)
			}
		}
	}
	return nil
}

// steady compares the last quarter of some sizes with the second, since caches fill during the first.
func steady(megabytes []int, report io.Writer) error {
	n := len(megabytes) / 4
	if n < 5 {
		return nil
	}
	first, second := median(megabytes[:n]), median(megabytes[n:2*n])
	third, last := median(megabytes[2*n:3*n]), median(megabytes[3*n:])
	fmt.Fprintf(report, "memory by quarters: %d, %d, %d and %d MB\n", first, second, third, last)
	if last > second+second/8 {
		return errors.New("memory keeps growing")
	}
	return nil
}

func median(sizes []int) int { return slices.Sorted(slices.Values(sizes))[len(sizes)/2] }
