package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/internal/base/spelling"
)

// registry holds the checks. It never changes once it is in use.
type registry struct {
	active   []*Check // in order; one for each name
	builtins []*Check // those whose place a user's has taken too
	notes    []string // of those
}

// registered has those that are compiled in, and scripted those too that the config in force has brought.
var (
	registered registry
	scripted   atomic.Pointer[registry]
)

func inForce() *registry { return cmp.Or(scripted.Load(), &registered) }

// Set is the checks that are compiled in, and some from scripts.
type Set struct{ registry }

// NewSet starts with none from scripts.
func NewSet() *Set {
	return &Set{registry{active: slices.Clone(registered.active), builtins: registered.builtins}}
}

// Add is that of the package.
func (s *Set) Add(c Check) error { return s.add(addedOrder, c) }

// Notes tells of each that has taken the place of a built-in.
func (s *Set) Notes() []string { return s.notes }

// Use puts the set in force.
func (s *Set) Use() { scripted.Store(&s.registry) }

// addedOrder comes after that of every check in this package.
const addedOrder = math.MaxInt32

// register adds one of this package's checks. Quick ones have the lowest order.
func register(order int, c Check) {
	if err := registered.add(order, c); err != nil {
		panic(err)
	}
}

// Add adds a check after those of this package. One with an Origin is a user's, and takes the place of a built-in of
// its name, whichever comes first. Call it only from init.
func Add(c Check) error {
	err := registered.add(addedOrder, c)
	for _, note := range registered.notes {
		override.Record(note)
	}
	registered.notes = nil
	return err
}

// All lists the checks, for reading only.
func All() []*Check { return inForce().active }

// Named returns a check, or an error that suggests the nearest. With override.Prefix before it, a name is always that
// of a built-in.
func Named(name string) (*Check, error) { return inForce().named(name) }

func (c *Check) builtIn() bool { return c.Origin == "" }

func (c *Check) declarer() string { return cmp.Or(c.Origin, "scorp") }

func find(checks []*Check, name string) *Check {
	for _, c := range checks {
		if c.Name == name {
			return c
		}
	}
	return nil
}

func (r *registry) add(order int, c Check) error {
	if err := r.checkName(&c); err != nil {
		return err
	}
	c.order = order
	if c.builtIn() {
		r.builtins = append(r.builtins, &c)
	}
	other := find(r.active, c.Name)
	switch {
	case other == nil:
		r.active = append(r.active, &c)
	case other.builtIn():
		r.replace(other, &c)
	default:
		// The user's came first. It moves to where the built-in would have gone.
		r.active = slices.DeleteFunc(r.active, func(each *Check) bool { return each == other })
		r.active = append(r.active, &c)
		r.replace(&c, other)
	}
	slices.SortStableFunc(r.active, func(a, b *Check) int { return cmp.Compare(a.order, b.order) })
	return nil
}

// checkName refuses a name that a second built-in, or a second user's check, would share.
func (r *registry) checkName(c *Check) error {
	if strings.HasPrefix(c.Name, override.Prefix) {
		return fmt.Errorf("%s: the name of a check cannot start with %q", c.declarer(), override.Prefix)
	}
	for _, other := range slices.Concat(r.active, r.builtins) {
		if other.Name == c.Name && other.builtIn() == c.builtIn() {
			return fmt.Errorf("%s: the check %s is already declared, by %s", c.declarer(), c.Name, other.declarer())
		}
	}
	return nil
}

// replace puts a user's check in the place of a built-in, and keeps a note to tell them.
func (r *registry) replace(builtin, users *Check) {
	users.order = builtin.order
	r.active[slices.Index(r.active, builtin)] = users
	reach := fmt.Sprintf("ask for that as %q", override.Prefix+builtin.Name)
	r.notes = append(r.notes, override.Note(users.Origin, "check "+users.Name, reach))
}

func (r *registry) named(name string) (*Check, error) {
	among := r.active
	prefix := ""
	if strings.HasPrefix(name, override.Prefix) {
		among = r.builtins
		prefix = override.Prefix
	}
	var names []string
	for _, c := range among {
		if prefix+c.Name == name {
			return c, nil
		}
		names = append(names, prefix+c.Name)
	}
	return nil, fmt.Errorf("there is no check %q%s", name, spelling.Hint(name, names))
}
