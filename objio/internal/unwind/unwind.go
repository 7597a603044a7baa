// Package unwind lets a reader give up from any depth, so that it needs no error check on each line.
package unwind

import "errors"

type fault struct{ error }

// With gives up with an error, unless that is nil.
func With(err error) {
	if err != nil {
		panic(fault{err})
	}
}

// Fail gives up, and says why.
func Fail(cause string) { With(errors.New(cause)) }

// Catch runs read, and returns what it gave up with.
func Catch(read func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	read()
	return nil
}
