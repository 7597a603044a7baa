package command

import (
	"errors"
	"fmt"

	"github.com/scorp/scorp/scene"
)

const deepestNesting = 64

// These are among the causes of a failure.
var (
	// ErrCancelled says that the user stopped the command.
	ErrCancelled = errors.New("cancelled")
	// ErrDeclined says that the user turned the command's question down. They need not be told of it.
	ErrDeclined = errors.New("declined")
	// ErrDefect says that a mesh was refused for a fault that the print checks find.
	ErrDefect = errors.New("repair mends that")
	// ErrCrashed says that the command panicked.
	ErrCrashed = errors.New("it crashed, and nothing was changed")
	// ErrPromise says that the command broke one of its promises.
	ErrPromise = errors.New("it promises")
	// ErrTooDeep ends a recursion of operations.
	ErrTooDeep = fmt.Errorf("operations call each other more than %d deep", deepestNesting)

	errInsideEdit = errors.New("it cannot be used inside an operation, whose step is not finished")
)

// Error is the failure of a command.
type Error struct {
	Command string
	Cause   error
}

func (e *Error) Error() string { return e.Command + ": " + e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Obstacle is a failure that some faces are to blame for, which the window shows.
type Obstacle struct {
	Message string
	Part    scene.Part // in the scene before the command
	Fits    float64    // the largest size that there is room for, if the command's first length was too large
}

func (o *Obstacle) Error() string { return o.Message }

// Cause drops the command's name from an error, for where the user did not type it.
func Cause(err error) error {
	if failure, ok := err.(*Error); ok {
		return failure.Cause
	}
	return err
}
