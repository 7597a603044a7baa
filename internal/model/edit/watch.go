package edit

// workPerPoll is about a hundredth of a second's worth of corners.
const workPerPoll = 1 << 15

// watch asks now and then whether the edit is still wanted.
type watch struct {
	poll func() error
	work int // since the last time
}

// StopWhen has the editor call poll now and then, and panic with any error from it. That ends every algorithm that
// writes faces, with no error to pass up. Dropping the draft undoes it, and the caller must recover.
func (e *Editor) StopWhen(poll func() error) { e.watch.poll = poll }

// Worked counts some corners as dealt with. An algorithm that works long before it writes a face must call it too.
func (e *Editor) Worked(corners int) {
	w := &e.watch
	if w.poll == nil {
		return
	}
	w.work += corners
	if w.work < workPerPoll {
		return
	}
	w.work = 0
	if err := w.poll(); err != nil {
		panic(err)
	}
}
