package command

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/instances"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/scene"
)

// Call is one run of a command. Through its Caller it can run others.
type Call struct {
	Caller
	Command *Command
	Args    Args // with their formulas worked out
	Before  *scene.Scene
	Draft   *scene.Draft // only for an edit
	Keeps   Promise
	Reports []string // if an edit gives none, it gets the standard one

	written        Args // with their formulas
	progressLock   sync.Mutex
	changedNothing bool // so it is no step
}

// Report adds a line to what the command prints when it succeeds.
func (c *Call) Report(line string) { c.Reports = append(c.Reports, line) }

// Warn tells the user of something that did not stop the command.
func (c *Call) Warn(message string) { send(c.Session.Output.Warn, message) }

// Progress tells the user the share that is done, from any goroutine. It returns an error once they have cancelled.
func (c *Call) Progress(done float64) error {
	if progress := c.Session.Output.Progress; progress != nil {
		c.progressLock.Lock()
		defer c.progressLock.Unlock()
		progress(c.Command.Name, done)
	}
	return c.cancelled()
}

// AdoptNested makes what the commands inside an edit have done its own.
func (c *Call) AdoptNested() {
	c.Draft = c.Session.working.Edit(c.nextStep())
	c.changedNothing = c.Session.working == c.Before
}

// Nested runs another command from Go code. It sees what an edit has drafted so far, and that goes on from its outcome.
func (c *Call) Nested(name string, named []starlark.Tuple) (starlark.Value, error) {
	other := c.Session.Registry.Find(name)
	switch {
	case other == nil:
		return nil, fmt.Errorf("there is no operation %q%s", name, c.Session.Registry.Hint(name))
	case c.Draft == nil && other.Kind != Query:
		return nil, fmt.Errorf("a query cannot call %s, which changes things", name)
	case c.Draft == nil:
		return c.BindAndDo(other, nil, named)
	}
	drafted, err := c.Draft.Commit()
	if err != nil {
		return nil, err
	}
	c.Session.working = drafted
	result, err := c.BindAndDo(other, nil, named)
	c.Draft = c.Session.working.Edit(c.nextStep())
	return result, err
}

func (c *Call) run() (result starlark.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrCrashed, cause)
		}
	}()
	if err := c.Command.Needs.Check(c.Before); err != nil {
		return nil, err
	}
	result, err = c.Command.Run(c)
	if result == nil {
		result = starlark.None
	}
	return result, err
}

// runEdit runs the command on a draft, checks that, and makes it a step or a part of the step that is under way.
func (c *Call) runEdit() (starlark.Value, error) {
	s := c.Session
	if s.depth == deepestNesting {
		return nil, ErrTooDeep
	}
	outer := s.working
	c.Draft = c.Before.Edit(c.nextStep())
	s.working = c.Before
	s.depth++
	result, err := c.run()
	s.depth--
	s.working = outer
	if cancelled := c.cancelled(); cancelled != nil {
		return nil, cancelled
	}
	if err != nil || c.changedNothing {
		return result, err
	}

	after, err := c.Draft.Commit()
	if err == nil {
		err = c.Keeps.check(c.Before, after)
	}
	if err == nil {
		after, err = live.Follow(c.Before, after)
	}
	if err == nil {
		after, err = instances.Follow(c.Before, after)
	}
	if err != nil {
		return nil, err
	}

	if s.InsideEdit() {
		s.working = after
		c.Reports = nil // the outer edit is the step, and reports for all
		return result, nil
	}
	c.warnOfCrossings(after)
	if c.Reports == nil {
		c.Report(standardReport(cmp.Or(c.Command.Verb, c.Command.Name), c.Before, after))
	}
	s.History = s.History.Commit(c.Command.Record(c.written), after, strings.Join(c.Reports, "\n"))
	return result, nil
}
