package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/document"
)

// Registry is a set of commands. A user's command wins over a built-in of its name, which stays in the set.
type Registry struct {
	commands []*Command // in order of name, and a user's before the built-in

	// LoadFault is that of a plugin file whose operations are not known, so that an unknown name may be one of them.
	LoadFault error
}

// Builtin is where packages register their commands at start-up. Sessions use a clone of it.
var Builtin Registry

// reserved is the names, besides Starlark's own, that no command may take. It must never grow, or a name that somebody
// has used would stop working: what scripts gain later gives way to a command, as a built-in does.
var reserved = []string{"math", "json", "param", "clock", "beside", "mesh_of", "operation", "history_starts"}

// Clone returns a registry that can grow apart from r.
func (r *Registry) Clone() *Registry {
	return &Registry{commands: slices.Clone(r.commands), LoadFault: r.LoadFault}
}

// OnlyBuiltins returns r without the user's commands, for scorp's own scripts and keys.
func (r *Registry) OnlyBuiltins() *Registry {
	isUsers := func(c *Command) bool { return !c.IsBuiltin() }
	return &Registry{commands: slices.DeleteFunc(slices.Clone(r.commands), isUsers)}
}

// search finds where the commands with a name lie: there are at most two.
func (r *Registry) search(name string) (from, to int) {
	from, _ = slices.BinarySearchFunc(r.commands, name, func(c *Command, name string) int {
		return strings.Compare(c.Name, name)
	})
	to = from
	for to < len(r.commands) && r.commands[to].Name == name {
		to++
	}
	return from, to
}

func (r *Registry) find(name string, builtin bool) *Command {
	from, to := r.search(name)
	for _, c := range r.commands[from:to] {
		if c.IsBuiltin() == builtin {
			return c
		}
	}
	return nil
}

// Add checks a command and registers it.
func (r *Registry) Add(c *Command) error {
	if err := c.check(); err != nil {
		return err
	}
	if starlark.Universe.Has(c.Name) || slices.Contains(reserved, c.Name) {
		return fmt.Errorf("%s is already part of the script language", c.Name)
	}
	if other := r.find(c.Name, c.IsBuiltin()); other != nil {
		return fmt.Errorf("%s is already declared at %s", c.Name, cmp.Or(other.Origin, "scorp"))
	}
	from, to := r.search(c.Name)
	if c.IsBuiltin() {
		r.commands = slices.Insert(r.commands, to, c)
	} else {
		c.Traits |= traitsOfGroups[c.Group]
		r.commands = slices.Insert(r.commands, from, c)
	}
	if from < to {
		r.commands[from].Label = Title(c.Name) + " (yours)" // menus list both
	}
	return nil
}

// MustAdd is Add for commands that are compiled in.
func (r *Registry) MustAdd(c *Command) {
	if err := r.Add(c); err != nil {
		panic(cmp.Or(c.Origin, "scorp") + ": " + err.Error())
	}
}

// Find returns the command that a user means by a name, such as crease or builtin.crease, or nil.
func (r *Registry) Find(name string) *Command {
	if bare, qualified := strings.CutPrefix(name, override.Prefix); qualified {
		return r.FindBuiltin(bare)
	}
	return cmp.Or(r.find(name, false), r.FindBuiltin(name))
}

// FindBuiltin returns scorp's own command of a name, whatever the user has declared, or nil.
func (r *Registry) FindBuiltin(name string) *Command { return r.find(name, true) }

// FindInvoked returns the command that a step ran, or nil if that is not here.
func (r *Registry) FindInvoked(invocation document.Invocation) *Command {
	return r.find(invocation.Op, !invocation.Own)
}

// ScriptName is what a script must write to call c.
func (r *Registry) ScriptName(c *Command) string {
	if c.IsBuiltin() && r.find(c.Name, false) != nil {
		return override.Prefix + c.Name
	}
	return c.Name
}

// Statement is the line of a script that calls c. It leaves out the arguments that are at their defaults.
func (r *Registry) Statement(c *Command, args Args) string {
	invocation := c.Brief(args)
	invocation.Op = r.ScriptName(c)
	return invocation.String()
}

// All lists the commands in order of name, for reading only. It has the built-ins that the user's have displaced.
func (r *Registry) All() []*Command { return r.commands }

// Notes tells of each of the user's commands that has taken the name of a built-in.
func (r *Registry) Notes() []string {
	var notes []string
	for _, c := range r.commands {
		if !c.IsBuiltin() && r.FindBuiltin(c.Name) != nil {
			notes = append(notes, override.Note(c.Origin, c.Name, "scripts call that "+override.Prefix+c.Name))
		}
	}
	return notes
}

// Hint suggests the command, or the other name, nearest to a mistyped one.
func (r *Registry) Hint(typed string, others ...string) string {
	var names []string
	for _, c := range r.commands {
		names = append(names, c.Name)
	}
	return spelling.Hint(typed, append(names, others...))
}
