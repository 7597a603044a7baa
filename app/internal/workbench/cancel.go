package workbench

import "time"

// Noticeable is how long a command runs before the user can tell that it is under way.
const Noticeable = 100 * time.Millisecond

// underWay waits out a command that is too young to have been noticed, and reports whether one is still running.
func (w *Workbench) underWay() bool {
	if busy := w.Runner.Busy(); busy != nil && time.Since(busy.Since) < 2*Noticeable {
		w.Serve(2*Noticeable - time.Since(busy.Since))
	}
	return w.Runner.Busy() != nil
}

func (w *Workbench) cancel() {
	_, alerting := w.Alert()
	switch {
	case w.flying:
		w.fly(false)
	case w.keys.Pressed():
		w.keys.Abandon()
	case w.underWay():
		w.Runner.Cancel()
		w.View.Shot, w.whenIdle = w.Runner.Shown, nil
	case w.Game != nil:
		w.leavePlay()
	case alerting > 0 && w.Helpful:
		w.dismissAlert()
	default:
		w.Quit()
	}
}
