package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/document"
)

// Amend takes a step again with other arguments, or switched off, and then those after it, as one change. If any of
// them fails, nothing has changed. change may be nil.
func (c *Call) Amend(number int, off bool, change func(*Command, Args) (Args, error)) error {
	s := c.Session
	line := s.History.Taken()
	at := number - line[0].Number
	switch {
	case s.working != nil:
		return errInsideEdit
	case at < 1 || at >= len(line):
		return fmt.Errorf("step %d is not among the steps so far", number)
	case line[at-1].Scene == nil:
		return fmt.Errorf("step %d is too old: the scene before it is no longer kept", number)
	}
	again := *s
	again.History = s.History.Rewound(line[at-1])
	again.Rehearsing = true
	again.Output = Output{Warn: s.Output.Warn}
	for i, step := range line[at:] {
		if i > 0 {
			off, change = step.Off, nil
		}
		if err := cmp.Or(c.Progress(float64(i)/float64(len(line)-at)), again.retake(c.Context, step, off, change)); errors.Is(err, ErrCancelled) {
			return ErrCancelled
		} else if err != nil && i == 0 {
			return fmt.Errorf("step %d (%s): %w", step.Number, step.Invocation.Op, Cause(err))
		} else if err != nil {
			return fmt.Errorf("step %d (%s) no longer applies, so nothing was changed: %w", step.Number, step.Invocation.Op, Cause(err))
		}
	}
	s.History = s.History.Amended(again.History)
	return nil
}

func (s *Session) retake(ctx context.Context, step *document.Step, off bool, change func(*Command, Args) (Args, error)) error {
	call := step.Invocation
	if !off || change != nil {
		c, args, err := s.Registry.Recall(call)
		if err == nil && change != nil {
			args, err = change(c, args)
		}
		if err == nil && !off {
			_, err = s.Do(ctx, c, args)
		}
		if err != nil || s.History.Current().Number == step.Number {
			return err
		}
		call = c.Record(args)
	}
	// It is off, or turned out to do nothing. Later steps still need the numbers and the names that they had.
	d := s.Scene().Edit(step.Number)
	for range step.Numbered() {
		d.NumberedName("")
	}
	after, err := d.Commit()
	if err == nil {
		s.History = s.History.Skip(call, after)
	}
	return err
}

// Recall finds the edit that a step ran, and its arguments.
func (r *Registry) Recall(call document.Invocation) (*Command, Args, error) {
	c := r.Find(call.Op)
	if c == nil || c.Kind != Edit {
		return nil, nil, fmt.Errorf("there is no operation %q here", call.Op)
	}
	args, err := c.Recall(call)
	return c, args, err
}

// With returns args with some of them changed, by name.
func (c *Command) With(args Args, changes []starlark.Tuple) (Args, error) {
	args = slices.Clone(args)
	for _, pair := range changes {
		at, err := c.param(As[string](pair[0]))
		if err == nil {
			args[at], err = c.Params[at].Accept(pair[1])
		}
		if err != nil {
			return nil, err
		}
	}
	return args, nil
}
