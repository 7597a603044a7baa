package script

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// class is the methods of a Go value that a script can hold.
type class[T any] struct {
	name    string
	methods map[string]*classMethod[T]
}

// classMethod has a command only to describe it.
type classMethod[T any] struct {
	command.Command
	run func(self T, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error)
}

func methodOf[T, P, R any](doc string, body func(T, P) (R, error)) *classMethod[T] {
	made := &classMethod[T]{Command: command.Command{Doc: doc, Params: command.ParamsOf[P]()}}
	made.Returns = reflect.TypeFor[R]()
	made.run = func(self T, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		p, err := command.Unpack[P](&made.Command, positional, named)
		if err != nil {
			return nil, err
		}
		result, err := body(self, p)
		if err != nil {
			return nil, err
		}
		return command.Value(result), nil
	}
	return made
}

func newClass[T any](name string, methods map[string]*classMethod[T]) *class[T] {
	for name, method := range methods {
		method.Name = name
	}
	return &class[T]{name, methods}
}

// instance is such a value. Its methods change it, so once it is frozen they fail.
type instance[T any] struct {
	class    *class[T]
	self     T
	isFrozen bool
}

func (c *class[T]) of(self T) *instance[T] { return &instance[T]{class: c, self: self} }

func (o *instance[T]) String() string       { return "<" + o.class.name + ">" }
func (o *instance[T]) Type() string         { return o.class.name }
func (o *instance[T]) Freeze()              { o.isFrozen = true }
func (o *instance[T]) Truth() starlark.Bool { return true }
func (o *instance[T]) Hash() (uint32, error) {
	return 0, fmt.Errorf("unhashable type: %s", o.class.name)
}
func (o *instance[T]) AttrNames() []string { return slices.Sorted(maps.Keys(o.class.methods)) }

func (o *instance[T]) Attr(name string) (starlark.Value, error) {
	method, known := o.class.methods[name]
	if !known {
		return nil, nil
	}
	return starlark.NewBuiltin(name, func(
		_ *starlark.Thread, _ *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
	) (starlark.Value, error) {
		if o.isFrozen {
			return nil, fmt.Errorf("%s: a %s cannot be kept for later; make it inside the function", name, o.class.name)
		}
		result, err := method.run(o.self, positional, named)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return result, nil
	}), nil
}
