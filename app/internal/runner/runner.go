// Package runner queues the window's commands, and runs them one at a time off the frame loop.
//
// Each job works on its own copy of the session, which is adopted when the job ends. So nothing is shared, and
// cancelling is instant: the copy is simply never adopted.
package runner

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
)

const (
	mostPendingCalls = 64 // after which a job waits for the frame loop
	closingTime      = 150 * time.Millisecond
)

// Job is some work on the session.
type Job struct {
	Label string
	Work  func(command.Caller) error
	// Preview shows the outcome without keeping it or reporting it.
	Preview bool
	// Continues says that the outcome is nearer to the preview on show than to the session's scene.
	Continues bool
	// Aside leaves a preview on show, for a job that does not change the scene.
	Aside bool
	// SaveInBackground is for a job that is a single command, whose save need not be waited for.
	SaveInBackground bool
	// Done, if set, is told how it went, on the frame loop, with the session as the job left it.
	Done func(*command.Session, error)
}

// Progress is how far a job has got.
type Progress struct {
	Label   string
	Done    float64 // negative if unknown
	Since   time.Time
	Preview bool
}

// Runner belongs to the frame loop.
type Runner struct {
	Session command.Session
	// Committed is the session's scene. Shown is the same, unless a preview stands in for it.
	Committed, Shown viewport.Snapshot
	// Fail is told why a job that has no Done failed.
	Fail func(error)
	// Keep is told of the session as soon as a job has changed it, from any goroutine, so that a slow frame cannot hold
	// it up. It must be quick.
	Keep func(*command.Session)

	wake    func()
	output  command.Output
	queue   []Job
	current *running
	calls   chan func() // from the workers, for the frame loop to call
	workers sync.WaitGroup
	keeping sync.Mutex // so that a job that is cancelled is never the last to be kept
}

// running is a job that has started.
type running struct {
	Job
	ctx      context.Context
	cancel   context.CancelFunc
	progress atomic.Pointer[Progress]
}

// New takes over a session, whose output is from now on called on the frame loop. wake may be called from any
// goroutine, and must make the frame loop call Serve.
func New(session *command.Session, wake func()) *Runner {
	shot := viewport.Snapshot{}.Of(session.Scene())
	return &Runner{
		Session:   *session,
		Committed: shot,
		Shown:     shot,
		wake:      wake,
		output:    session.Output,
		calls:     make(chan func(), mostPendingCalls),
	}
}

// Submit queues a job. A preview takes the place of one that is still waiting.
func (r *Runner) Submit(job Job) {
	if last := len(r.queue) - 1; last >= 0 && r.queue[last].Preview && !job.Aside {
		r.queue = r.queue[:last]
	}
	r.queue = append(r.queue, job)
	r.startNext()
}

// Busy returns how the job under way is getting on, or nil if there is none.
func (r *Runner) Busy() *Progress {
	if r.current == nil {
		return nil
	}
	return r.current.progress.Load()
}

// Serve makes the calls that jobs have posted, until no job is left or patience runs out. With no patience it makes
// only those that are ready. It reports whether anything happened.
func (r *Runner) Serve(patience time.Duration) (happened bool) {
	if patience == 0 {
		return r.serveReady()
	}
	if r.current == nil {
		return false
	}
	deadline := time.NewTimer(patience)
	defer deadline.Stop()
	for r.current != nil {
		select {
		case call := <-r.calls:
			call()
			happened = true
		case <-deadline.C:
			return happened
		}
	}
	return happened
}

func (r *Runner) serveReady() (happened bool) {
	for len(r.calls) > 0 {
		call := <-r.calls
		call()
		happened = true
	}
	return happened
}

// Cancel stops the job under way and those that wait, and tells each so.
func (r *Runner) Cancel() {
	dropped := r.queue
	if r.current != nil {
		r.current.cancel()
		r.keep(context.Background(), &r.Session) // the job may have had its own copy kept already
		dropped = append([]Job{r.current.Job}, dropped...)
	}
	r.current = nil
	r.queue = nil
	r.Shown = r.Committed
	for _, job := range dropped {
		r.conclude(job, &r.Session, fmt.Errorf("%s: %w", job.Label, command.ErrCancelled))
	}
}

// keep calls Keep, unless the job is cancelled.
func (r *Runner) keep(ctx context.Context, s *command.Session) {
	r.keeping.Lock()
	defer r.keeping.Unlock()
	if ctx.Err() == nil {
		r.Keep(s)
	}
}

// DropPreviews forgets the previews that are waiting or under way. The one on show stays until the next job ends.
func (r *Runner) DropPreviews() {
	r.queue = slices.DeleteFunc(r.queue, func(job Job) bool { return job.Preview })
	if r.current != nil && r.current.Preview {
		r.current.cancel()
		r.current = nil
		r.startNext()
	}
}

// Close cancels everything, and gives the workers a moment to tidy their files away.
func (r *Runner) Close() {
	if r.current != nil {
		r.current.cancel()
	}
	stopped := make(chan struct{})
	go func() {
		r.workers.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(closingTime):
	}
}

// OnFrameLoop runs work there from inside a job, and waits for it.
func (r *Runner) OnFrameLoop(ctx context.Context, work func() error) error {
	var claimed atomic.Bool // by whichever comes first: the work, or giving up on it
	done := make(chan error, 1)
	r.post(ctx, func() {
		if claimed.CompareAndSwap(false, true) {
			done <- work()
		}
	})
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		if claimed.CompareAndSwap(false, true) {
			return command.ErrCancelled
		}
		return <-done
	}
}

// post has the frame loop call something, unless the job is cancelled first.
func (r *Runner) post(ctx context.Context, call func()) {
	unlessCancelled := func() {
		if ctx.Err() == nil {
			call()
		}
	}
	select {
	case r.calls <- unlessCancelled:
		r.wake()
	case <-ctx.Done():
	}
}

func (r *Runner) startNext() {
	if r.current != nil || len(r.queue) == 0 {
		return
	}
	job := &running{Job: r.queue[0]}
	job.ctx, job.cancel = context.WithCancel(context.Background())
	job.progress.Store(&Progress{Label: job.Label, Done: -1, Since: time.Now(), Preview: job.Preview})
	r.queue = r.queue[1:]
	r.current = job

	// The copies are made here, on the frame loop, so that the worker reads nothing that changes.
	session, shot := r.Session, r.Committed
	if job.Continues {
		shot = r.Shown
	}
	session.Output = r.outputOf(job)
	r.workers.Go(func() { r.work(job, &session, shot) })
}

// work runs on a goroutine of its own. shot is of the scene before the job.
func (r *Runner) work(job *running, session *command.Session, shot viewport.Snapshot) {
	caller := session.Caller(job.ctx)
	caller.Preview = job.Preview
	caller.SaveInBackground = job.SaveInBackground
	err := job.Work(caller)
	if !job.Preview {
		r.keep(job.ctx, session)
	}
	if job.ctx.Err() == nil {
		shot = shot.Of(session.Scene())
	}
	r.post(job.ctx, func() { r.adopt(job, session, shot, err) })
}

// adopt takes the outcome of a job that was not cancelled, on the frame loop.
func (r *Runner) adopt(job *running, session *command.Session, shot viewport.Snapshot, err error) {
	job.cancel()
	r.current = nil
	if !job.Aside {
		r.Shown = shot
	}
	if !job.Preview {
		r.Session = *session
		r.Committed = shot
	}
	r.conclude(job.Job, session, err)
	r.startNext()
}

// conclude tells whoever wants to know how a job went.
func (r *Runner) conclude(job Job, session *command.Session, err error) {
	if job.Done != nil {
		job.Done(session, err)
	} else if err != nil {
		r.Fail(err)
	}
}

// outputOf relays a job's messages to the frame loop. A preview is silent.
func (r *Runner) outputOf(job *running) command.Output {
	relay := func(to func(string)) func(string) {
		if job.Preview || to == nil {
			return nil
		}
		return func(line string) { r.post(job.ctx, func() { to(line) }) }
	}
	return command.Output{
		Report: relay(r.output.Report),
		Warn:   relay(r.output.Warn),
		Print:  relay(r.output.Print),
		Defect: relay(r.output.Defect),
		Progress: func(_ string, done float64) {
			progress := *job.progress.Load()
			progress.Done = done
			job.progress.Store(&progress)
		},
	}
}
