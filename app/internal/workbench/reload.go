package workbench

import (
	"fmt"
	"strings"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/internal/command"
)

// Reloader puts the config and its scripts in force whenever they are saved, and tells the user what they should know
// of them.
type Reloader struct {
	// Fault is why the config as it was last saved is not in force. A fault in a plugin file is not one of these: it is
	// in Config.PluginFaults.
	Fault string

	w            *Workbench
	shownNotes   map[string]bool
	stopWatching func()
}

func (r *Reloader) start(w *Workbench) {
	r.w = w
	r.shownNotes = map[string]bool{}
	r.announce()
	place := w.Config.Place
	if place.Path == "" {
		return
	}
	stop, err := place.Watch(func() {
		fresh, err := place.Load()
		w.Post(func() { r.loaded(fresh, err) })
	})
	if err != nil {
		w.Warn("the config will not be reloaded when it is saved: " + err.Error())
		return
	}
	r.stopWatching = stop
}

func (r *Reloader) stop() {
	if r.stopWatching != nil {
		r.stopWatching()
	}
}

func (r *Reloader) loaded(fresh *config.Config, err error) {
	w := r.w
	if err != nil {
		r.ShowFault(err)
		return
	}
	// A job under way would put its own copy of the session back.
	w.whenIdle = append(w.whenIdle, func() {
		if r.Fault == "" && fresh.SameAs(w.Config) {
			return
		}
		fresh.Apply(w.Session())
		r.use(fresh)
		w.Report("reloaded the config")
	})
	w.Serve(0)
}

// ShowFault shows what is wrong with the config, until that is mended.
func (r *Reloader) ShowFault(err error) {
	r.Fault = err.Error()
	fmt.Fprintln(r.w.stderr, "scorp:", err)
}

func (r *Reloader) use(fresh *config.Config) {
	v := r.w.View
	if lighting, stillThere := fresh.Lightings[v.Saved().Lights]; stillThere {
		v.Style.Lighting = lighting
	}
	v.Lightings = fresh.Lightings
	r.w.Config = fresh
	r.Fault = ""
	r.announce()
}

// announce tells of the config's notes, each only once, and of its broken plugin files every time.
func (r *Reloader) announce() {
	var unseen []string
	for _, note := range r.w.Config.Notes() {
		if key := withoutOrigin(note, r.w.Config.Registry); !r.shownNotes[key] {
			r.shownNotes[key] = true
			unseen = append(unseen, note)
		}
	}
	r.w.advise(unseen)
	for _, fault := range r.w.Config.PluginFaults {
		fmt.Fprintln(r.w.stderr, "scorp: warning:", fault)
	}
}

// withoutOrigin takes the file and line off a note, which is no new one for its operation's having moved.
func withoutOrigin(note string, registry *command.Registry) string {
	for _, c := range registry.All() {
		if rest, found := strings.CutPrefix(note, c.Origin+": "); found && !c.IsBuiltin() {
			return rest
		}
	}
	return note
}

// Reconfigured takes a config that a command has just written. Without a window it does nothing.
func (w *Workbench) Reconfigured(call *command.Call, fresh *config.Config) error {
	if w.screen == nil {
		return nil
	}
	return w.Runner.OnFrameLoop(call.Context, func() error {
		w.Reloader.use(fresh)
		return nil
	})
}
