package window

import (
	"context"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/base/malloc"
)

const (
	// firstSceneWait is how long the first frame is held back, so that a quick start never shows an empty scene.
	firstSceneWait = 300 * time.Millisecond
	// inputBudget is how long a flood of input may keep the picture from being drawn.
	inputBudget = 100 * time.Millisecond
	// awakeTime is how long the panels go on ticking after anything happens, since a new one takes a few ticks.
	awakeTime = 400 * time.Millisecond
	// trimInterval is how often the C heap gives its free memory back.
	trimInterval = 10 * time.Second

	// How long the loop waits for an event, in milliseconds.
	waitWhileAnimating = 4
	waitWhileAwake     = 30
)

func (w *Window) loop(ctx context.Context) error {
	b := &w.Bench
	w.followDisplay()
	w.lay()
	b.Serve(firstSceneWait)
	w.tick(1)
	w.dirty = true
	w.lastTrim = time.Now()
	frames := 0
	opened := false
	for !b.Done && b.Failure == nil && ctx.Err() == nil {
		w.awaitFrame()
		w.takeInput()
		w.wakePending.Store(false)
		if b.Update(milliseconds(uint32(sdl.GetTicks64()))) {
			w.stayAwake()
		}
		if b.Started && b.Failure == nil && !opened {
			opened = true
			w.afterOpening()
		}
		w.trimMemory()
		w.updateTitle()
		w.tick(1)
		w.draw(true)
		if w.countsFrames() && b.Started {
			frames++
			w.dirty = true
			if frames == w.options.Frames {
				b.Done = true
			}
		}
	}
	return b.Failure
}

func (w *Window) countsFrames() bool { return w.options.Frames > 0 }

func (w *Window) takeInput() {
	w.queue.read(w.waitForEvent())
	began := time.Now()
	for !w.Bench.Done && time.Since(began) < inputBudget {
		event := w.queue.next()
		if event == nil {
			w.releaseLostButtons()
			return
		}
		w.handle(event)
	}
}

func (w *Window) afterOpening() {
	for _, path := range w.options.Files {
		if workbench.IsModel(path) {
			w.Bench.Files.Recent.Add(path)
		}
	}
	if !w.countsFrames() {
		w.Bench.Recovery.Offer(false)
	}
}

func (w *Window) trimMemory() {
	if time.Since(w.lastTrim) > trimInterval {
		w.lastTrim = time.Now()
		go malloc.Trim()
	}
}

func (w *Window) updateTitle() {
	if title := w.Bench.Files.Title(); title != w.title {
		w.title = title
		w.surface.SetTitle(title)
	}
}

func (w *Window) stayAwake() { w.awakeUntil = time.Now().Add(awakeTime) }

// waitForEvent blocks for as long as there is nothing to draw, so that an idle window uses no CPU.
func (w *Window) waitForEvent() sdl.Event {
	_, alertLeft := w.Bench.Alerts()
	switch {
	case w.dirty && !w.surface.hidden() || len(w.queue.events) > 0:
		return sdl.PollEvent()
	case w.Bench.Animating() || w.countsFrames() || w.panels.NeedsTicks():
		return sdl.WaitEventTimeout(waitWhileAnimating)
	case w.Bench.Runner.Busy() != nil || time.Now().Before(w.awakeUntil):
		return sdl.WaitEventTimeout(waitWhileAwake)
	case alertLeft > 0:
		return sdl.WaitEventTimeout(int(alertLeft.Milliseconds()) + 1)
	}
	return sdl.WaitEvent()
}
