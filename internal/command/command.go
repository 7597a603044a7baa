// Package command is the machinery behind package ops: the registry, parameters, Starlark, and the session in which
// commands run.
package command

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/internal/base/spelling"
)

// Kind says what a command may touch.
type Kind int

const (
	Edit  Kind = iota // changes the scene or the selection, and is a step in the history
	Query             // reads the scene
	Host              // acts on the program: its history, camera or window
)

func (k Kind) String() string { return [...]string{"edit", "query", "host"}[k] }

// Command is one declaration, from which everything else about it follows.
type Command struct {
	Name, Doc string
	Group     string // the menu that it belongs in
	Label     string // in menus, if the name would read badly
	Last      bool   // goes after its neighbours in a menu
	Kind      Kind
	Params    []Param
	Needs     Need
	Keeps     Promise
	Verb      string // starts the report of an edit
	Repeats   bool   // runs again while its key is held down
	// Held marks a command that can be bound with a leading +. Its first parameter is the seconds that it lasts, and
	// is zero in one last call when the key comes up.
	Held     bool
	Opposite string // the held command that cancels this one
	// Dragged marks a command that can be bound to a drag. Its first two parameters are the pointer's travel.
	Dragged bool
	// ViewOnly marks a command that leaves the session alone, and so may run while another is under way.
	ViewOnly bool
	Unlisted bool   // kept out of menus, since it is of use only to scripts and bindings
	Origin   string // where it was declared, if not built in
	// Variants lists the values of its first parameter that a menu offers. If nil, those are the parameter's choices
	// when it is required.
	Variants func() []string
	// Checked, if set, says whether a menu shows it, or one of its variants, as on.
	Checked func(variant string) bool
	Run     func(*Call) (starlark.Value, error)
}

var nameForm = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

func checkName(name string) error {
	if _, err := new(syntax.FileOptions).ParseExpr("", name, 0); err != nil || !nameForm.MatchString(name) {
		return fmt.Errorf("%q cannot be a name: use letters, digits and _, and no Starlark keyword", name)
	}
	return nil
}

func (c *Command) check() error {
	if err := checkName(c.Name); err != nil {
		return err
	}
	if c.Doc == "" || c.Run == nil {
		return errors.New(c.Name + " needs a doc and something to run")
	}
	for _, p := range c.Params {
		if err := checkName(p.Name); err != nil {
			return err
		}
	}
	return nil
}

// MenuVariants lists the entries that stand for c in a menu, or nil if it is one entry.
func (c *Command) MenuVariants() []string {
	if c.Variants != nil {
		return c.Variants()
	}
	if len(c.Params) > 0 && c.Params[0].Default == nil {
		return c.Params[0].Choices
	}
	return nil
}

// Title is the name as a menu shows it.
func (c *Command) Title() string { return cmp.Or(c.Label, Title(c.Name)) }

// Title turns add_cube into "Add cube".
func Title(name string) string {
	return Sentence(titleWords.Replace(name))
}

var titleWords = strings.NewReplacer("_uv", " UV", "_lod", " LOD", "_", " ")

// Sentence gives text a capital.
func Sentence(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// Signature is the command as a script would declare it.
func (c *Command) Signature() string {
	params := make([]string, len(c.Params))
	for i, p := range c.Params {
		switch {
		case p.Rest:
			params[i] = "*" + p.Name
		case p.Keywords:
			params[i] = "**" + p.Name
		case p.Default == nil:
			params[i] = p.Name
		default:
			params[i] = p.Name + "=" + p.Default.String()
		}
	}
	return c.Name + "(" + strings.Join(params, ", ") + ")"
}

// Registry is a set of commands.
type Registry struct {
	commands []*Command // in order of name
}

// Builtin is where packages register their commands at start-up. Sessions use a clone of it.
var Builtin Registry

// Clone returns a registry that can grow apart from r.
func (r *Registry) Clone() *Registry { return &Registry{slices.Clone(r.commands)} }

func (r *Registry) search(name string) (int, bool) {
	return slices.BinarySearchFunc(r.commands, name, func(c *Command, name string) int { return strings.Compare(c.Name, name) })
}

// Add checks a command and registers it.
func (r *Registry) Add(c *Command) error {
	if err := c.check(); err != nil {
		return err
	}
	at, taken := r.search(c.Name)
	switch {
	case taken && r.commands[at].Origin != "":
		return fmt.Errorf("%s is already declared at %s", c.Name, r.commands[at].Origin)
	case taken:
		return fmt.Errorf("%s is already a built-in command", c.Name)
	case starlark.Universe.Has(c.Name) || slices.Contains(helperNames, c.Name):
		return fmt.Errorf("%s is already part of the script language", c.Name)
	}
	r.commands = slices.Insert(r.commands, at, c)
	return nil
}

// MustAdd is Add for commands that are compiled in.
func (r *Registry) MustAdd(c *Command) {
	if err := r.Add(c); err != nil {
		panic(cmp.Or(c.Origin, "scorp") + ": " + err.Error())
	}
}

// Find returns the command with a name, or nil.
func (r *Registry) Find(name string) *Command {
	if at, ok := r.search(name); ok {
		return r.commands[at]
	}
	return nil
}

// All lists the commands in order of name, for reading only.
func (r *Registry) All() []*Command { return r.commands }

// Hint suggests the command, or the other name, nearest to a mistyped one.
func (r *Registry) Hint(typed string, others ...string) string {
	var names []string
	for _, c := range r.commands {
		names = append(names, c.Name)
	}
	return spelling.Hint(typed, append(names, others...))
}
