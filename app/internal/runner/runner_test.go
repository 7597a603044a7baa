package runner

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

// fixture is a runner whose frame loop is the test. Each job adds an object that is named after it.
type fixture struct {
	*Runner
	t       *testing.T
	woken   chan struct{}
	reports []string
	ended   []string // the label of each job, or its error

	keptLock sync.Mutex
	lastKept *scene.Scene
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, woken: make(chan struct{}, 100)}
	session := command.NewSession(new(command.Registry), new(scene.Scene), 1<<20)
	session.Output.Report = func(line string) { f.reports = append(f.reports, line) }
	f.Runner = New(session, func() { f.woken <- struct{}{} })
	f.Fail = func(err error) { f.ended = append(f.ended, "failed: "+err.Error()) }
	f.Keep = func(s *command.Session) {
		f.keptLock.Lock()
		defer f.keptLock.Unlock()
		f.lastKept = s.Scene()
	}
	t.Cleanup(f.Close)
	return f
}

func (f *fixture) adding(name string) Job {
	add := &command.Command{Name: "add", Run: func(call *command.Call) (starlark.Value, error) {
		call.Draft.Add(scene.Object{Name: name, Mesh: meshtest.Cube(), Transform: mgl64.Ident4()})
		call.Report(name)
		return nil, nil
	}}
	return Job{
		Label: name,
		Work: func(caller command.Caller) error {
			_, err := caller.Do(add, nil)
			return err
		},
		Done: func(_ *command.Session, err error) {
			if err != nil {
				f.ended = append(f.ended, err.Error())
			} else {
				f.ended = append(f.ended, name)
			}
		},
	}
}

func (f *fixture) previewing(name string) Job {
	job := f.adding(name)
	job.Preview = true
	return job
}

func aside() Job { return Job{Aside: true, Work: func(command.Caller) error { return nil }} }

// submitStuck starts a job that does its work and then never ends until it is cancelled, when it claims success.
func (f *fixture) submitStuck(job Job) {
	work := job.Work
	worked := make(chan struct{})
	job.Work = func(caller command.Caller) error {
		err := work(caller)
		close(worked)
		<-caller.Context.Done()
		return err
	}
	f.Submit(job)
	<-worked
}

// finish serves every job, and then whatever cancelled ones have left behind.
func (f *fixture) finish() {
	f.Serve(time.Minute)
	if f.Busy() != nil {
		f.t.Fatalf("%s never ends", f.Busy().Label)
	}
	f.workers.Wait()
	f.Serve(0)
}

func namesIn(s *scene.Scene) (names []string) {
	if s == nil {
		return nil
	}
	for _, o := range s.Objects() {
		names = append(names, o.Name)
	}
	return names
}

func (f *fixture) check(what string, got, want []string) {
	f.t.Helper()
	if !slices.Equal(got, want) {
		f.t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func TestWhatIsAdoptedAndShown(t *testing.T) {
	type names = []string
	cancelled := func(label string) string { return label + ": " + command.ErrCancelled.Error() }
	// A job ends only when it is served, so the ones after the first are all waiting until then.
	for _, c := range []struct {
		name                    string
		do                      func(*fixture)
		ended, committed, shown names
	}{
		{
			name: "jobs run in order, each on the outcome of the last",
			do: func(f *fixture) {
				f.Submit(f.adding("a"))
				f.Submit(f.adding("b"))
				f.Submit(f.adding("c"))
			},
			ended: names{"a", "b", "c"}, committed: names{"a", "b", "c"}, shown: names{"a", "b", "c"},
		},
		{
			name: "a preview replaces one that waits, and does not build on one that ran",
			do: func(f *fixture) {
				f.Submit(f.previewing("first"))
				f.Submit(f.previewing("second"))
				f.Submit(f.previewing("third"))
			},
			ended: names{"first", "third"}, shown: names{"third"},
		},
		{
			name: "a job replaces a preview that waits",
			do: func(f *fixture) {
				f.Submit(f.previewing("first"))
				f.Submit(f.previewing("second"))
				f.Submit(f.adding("a"))
			},
			ended: names{"first", "a"}, committed: names{"a"}, shown: names{"a"},
		},
		{
			name: "an aside leaves a preview waiting, and on show",
			do: func(f *fixture) {
				f.Submit(f.adding("a"))
				f.Submit(f.previewing("preview"))
				f.Submit(aside())
			},
			ended: names{"a", "preview"}, committed: names{"a"}, shown: names{"a", "preview"},
		},
		{
			name: "a failure is told, and stops nothing else",
			do: func(f *fixture) {
				f.Submit(Job{Work: func(command.Caller) error { return errors.New("no") }})
				f.Submit(f.adding("a"))
			},
			ended: names{"failed: no", "a"}, committed: names{"a"}, shown: names{"a"},
		},
		{
			name: "cancelling drops the job under way and those that wait",
			do: func(f *fixture) {
				f.submitStuck(f.adding("a"))
				f.Submit(f.adding("b"))
				f.Cancel()
				f.Submit(f.adding("c"))
			},
			ended: names{cancelled("a"), cancelled("b"), "c"}, committed: names{"c"}, shown: names{"c"},
		},
		{
			name: "a job that has done all its work can still be cancelled",
			do: func(f *fixture) {
				f.Submit(f.adding("a"))
				f.workers.Wait()
				f.Cancel()
			},
			ended: names{cancelled("a")},
		},
		{
			name: "cancelling takes a preview off show",
			do: func(f *fixture) {
				f.Submit(f.previewing("preview"))
				f.finish()
				f.Cancel()
			},
			ended: names{"preview"},
		},
		{
			name: "dropping previews lets the next job start",
			do: func(f *fixture) {
				f.submitStuck(f.previewing("first"))
				f.Submit(f.adding("a"))
				f.Submit(f.previewing("second"))
				f.DropPreviews()
			},
			ended: names{"a"}, committed: names{"a"}, shown: names{"a"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			c.do(f)
			f.finish()
			f.check("ended", f.ended, c.ended)
			f.check("shown", namesIn(f.Shown.Index.Scene()), c.shown)
			f.check("committed", namesIn(f.Committed.Index.Scene()), c.committed)
			f.check("in the session", namesIn(f.Session.Scene()), c.committed)
			f.check("kept last", namesIn(f.lastKept), c.committed)
			f.check("reported", f.reports, c.committed)
		})
	}
}

func TestAJobsOptionsReachItsCallerAndNoOther(t *testing.T) {
	f := newFixture(t)
	var got []command.Options
	note := func(caller command.Caller) error {
		got = append(got, caller.Options)
		return nil
	}
	f.Submit(Job{Work: note, Preview: true})
	f.Submit(Job{Work: note, SaveInBackground: true})
	f.Submit(Job{Work: note})
	f.finish()
	if want := []command.Options{{Preview: true}, {SaveInBackground: true}, {}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBusyTellsOfProgress(t *testing.T) {
	f := newFixture(t)
	f.submitStuck(Job{Label: "slow", Work: func(caller command.Caller) error {
		caller.Session.Output.Progress("a part", 0.25)
		return nil
	}})
	if got := f.Busy(); got == nil || got.Label != "slow" || got.Done != 0.25 {
		t.Errorf("got %v", got)
	}
	if f.Serve(0) || f.Serve(time.Millisecond) {
		t.Error("something happened while the job was stuck")
	}
}

func TestOnFrameLoop(t *testing.T) {
	fromWork := errors.New("from the work")
	for _, c := range []struct {
		name   string
		cancel bool
		want   error
	}{
		{name: "the job gets the work's error", want: fromWork},
		{name: "work for a cancelled job is never done", cancel: true, want: command.ErrCancelled},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			ran := false
			var got error
			f.Submit(Job{Work: func(caller command.Caller) error {
				got = f.OnFrameLoop(caller.Context, func() error {
					ran = true
					return fromWork
				})
				return nil
			}})
			<-f.woken
			if c.cancel {
				f.Cancel()
			}
			f.finish()
			if got != c.want || ran == c.cancel {
				t.Errorf("got %v, want %v; whether the work ran is %v", got, c.want, ran)
			}
		})
	}
}
