package workbench

import (
	"fmt"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/internal/command"
)

// watchConfig puts the config and its scripts in force whenever they are saved.
func (w *Workbench) watchConfig() {
	place := w.Config.Place
	w.stopWatching = func() {}
	if place.Path == "" {
		return
	}
	stop, err := place.Watch(func() {
		fresh, err := place.Load()
		w.later(func() {
			if err != nil {
				w.Misconfigured(err)
				return
			}
			// A job under way would put its own copy of the session back.
			w.whenIdle = append(w.whenIdle, func() {
				if w.ConfigFault == "" && fresh.SameAs(w.Config) {
					return
				}
				fresh.Apply(w.Session())
				w.use(fresh)
				w.Report("reloaded the config")
			})
			w.Serve(0)
		})
	})
	if err != nil {
		w.Warn("the config will not be reloaded when it is saved: " + err.Error())
	} else {
		w.stopWatching = stop
	}
}

// Misconfigured shows what is wrong with the config, until that is mended.
func (w *Workbench) Misconfigured(err error) {
	w.ConfigFault = err.Error()
	fmt.Fprintln(w.stderr, "scorp:", err)
}

// Reconfigured takes a config that a command has just written. Without a window it does nothing.
func (w *Workbench) Reconfigured(call *command.Call, fresh *config.Config) error {
	if w.screen == nil {
		return nil
	}
	return w.Runner.OnFrameLoop(call.Context, func() error {
		w.use(fresh)
		return nil
	})
}

func (w *Workbench) use(fresh *config.Config) {
	if lighting, kept := fresh.Lightings[w.View.Saved().Lights]; kept {
		w.View.Style.Lighting = lighting
	}
	w.Config, w.View.Lightings, w.ConfigFault = fresh, fresh.Lightings, ""
}
