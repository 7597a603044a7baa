package command

import (
	"errors"
	"fmt"

	"github.com/scorp/scorp/internal/document"
)

// Amendment is what to change of a step.
type Amendment struct {
	Off bool
	// Args, if set, gives the new arguments.
	Args func(*Command, Args) (Args, error)
}

// Amend takes a step again with other arguments, or switched off, and then those after it, as one change. If any of
// them fails, nothing has changed.
func (c *Call) Amend(number int, amendment Amendment) error {
	s := c.Session
	line := s.History.Taken()
	at := number - line[0].Number
	switch {
	case s.InsideEdit():
		return errInsideEdit
	case at < 1 || at >= len(line):
		return fmt.Errorf("step %d is not among the steps so far", number)
	case line[at-1].Scene == nil:
		return fmt.Errorf("step %d is too old: the scene before it is no longer kept", number)
	}

	rewound := *s
	rewound.History = s.History.Rewound(line[at-1])
	rewound.Output = Output{Warn: s.Output.Warn}
	replay := c.Caller
	replay.Session = &rewound
	replay.Preview = true // or a step that wrote a file would write it again

	steps := line[at:]
	for i, step := range steps {
		if err := c.Progress(float64(i) / float64(len(steps))); err != nil {
			return err
		}
		if i > 0 {
			amendment = Amendment{Off: step.Off}
		}
		if err := replay.retake(step, amendment); err != nil {
			return explainReplay(step, i == 0, err)
		}
	}
	s.History = s.History.Amended(rewound.History)
	return nil
}

func explainReplay(step *document.Step, amended bool, err error) error {
	which := fmt.Sprintf("step %d (%s)", step.Number, step.Invocation.Op)
	switch {
	case errors.Is(err, ErrCancelled):
		return ErrCancelled
	case amended:
		return fmt.Errorf("%s: %w", which, Cause(err))
	}
	return fmt.Errorf("%s no longer applies, so nothing was changed: %w", which, Cause(err))
}

func (caller Caller) retake(step *document.Step, amendment Amendment) error {
	if amendment.Off && amendment.Args == nil { // its operation need not be here
		return caller.skip(step, step.Invocation)
	}
	c, args, err := caller.Session.Registry.Recall(step.Invocation)
	if err != nil {
		return err
	}
	if amendment.Args != nil {
		if args, err = amendment.Args(c, args); err != nil {
			return err
		}
	}
	if !amendment.Off {
		if _, err := caller.Do(c, args); err != nil {
			return err
		}
	}
	if caller.Session.History.Current().Number == step.Number {
		return nil
	}
	return caller.skip(step, c.Record(args))
}

// skip stands in for a step that is off, or that turned out to do nothing. Later steps still need the numbers and the
// names that they had.
func (caller Caller) skip(step *document.Step, invocation document.Invocation) error {
	s := caller.Session
	d := s.Scene().Edit(step.Number)
	for range step.Numbered() {
		d.NumberedName("")
	}
	after, err := d.Commit()
	if err != nil {
		return err
	}
	s.History = s.History.Skip(invocation, after)
	return nil
}
