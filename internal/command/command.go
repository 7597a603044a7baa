// Package command is the machinery behind package ops: the registry, parameters, and the session in which commands run.
// Their values are Starlark's, and package script runs the language itself.
package command

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/scorp/scorp/interact"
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
	Group     string // the menu that it belongs in, which decides nothing else
	Label     string // in menus, if the name would read badly
	First     bool   // is in the top section of its menu
	Last      bool   // goes after its neighbours in a menu
	Kind      Kind
	Params    []Param
	Returns   reflect.Type // what it gives a script, if that is known
	Needs     Need
	Keeps     Promise
	Traits    Trait
	Verb      string // starts the report of an edit
	Repeats   bool   // runs again while its key is held down

	Icon         string            // one of icons.Names, or empty
	VariantIcons map[string]string // for those of its variants that have their own
	Aliases      []string          // other words that the search finds it by
	Key          string            // that it is bound to, unless the config says otherwise
	Fits         Fits
	Workspaces   Workspace
	Pinned       bool // it is on the tool strip of its workspaces
	// Held marks a command that can be bound with a leading +. Its first parameter is the seconds that it lasts, and
	// is zero in one last call when the key comes up.
	Held     bool
	Opposite string // the held command that cancels this one
	// Dragged marks a command that can be bound to a drag. Its first two parameters are the pointer's travel.
	Dragged bool
	// Rehearses marks a Host command that changes nothing but the history, and so may be previewed.
	Rehearses bool
	// ViewOnly marks a command that leaves the session alone, and so may run while another is under way.
	ViewOnly bool
	// DuringTool marks a ViewOnly command whose key still works in the middle of a drag or a drawing.
	DuringTool bool
	Unlisted   bool   // kept out of menus, since it is of use only to scripts and bindings
	Origin     string // where it was declared, if not built in
	// Fault, if set, is why the command cannot run: its file is broken. Its parameters are then not its real ones.
	Fault error
	// Variants lists the values of its first parameter that a menu offers. If nil, those are the parameter's choices
	// when it is required.
	Variants func() []string
	// Checked, if set, says whether a menu shows it, or one of its variants, as on.
	Checked func(variant string) bool
	Run     func(*Call) (starlark.Value, error)
	// Tool, if set, makes what takes its arguments from the pointer and the keys. The call may only read the scene.
	Tool func(*Call) interact.Tool
}

// IsBuiltin reports whether the command is scorp's, and not the user's.
func (c *Command) IsBuiltin() bool { return c.Origin == "" }

var nameForm = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

func checkName(name string) error {
	_, err := new(syntax.FileOptions).ParseExpr("", name, 0)
	if err != nil || !nameForm.MatchString(name) {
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
	return c.checkListing()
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

var titleWords = strings.NewReplacer("_uv", " UV", "uvs", "UVs", "_lod", " LOD", "_", " ")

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
