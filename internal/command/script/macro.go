package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// Macro is an edit written in Starlark. However many commands it calls, it is one step.
type Macro struct {
	command.Command
	script *Script
}

// NewMacro declares a macro. Add it to the registry first and compile it after, so that macros can call each other.
func NewMacro(declared command.Command) *Macro {
	m := &Macro{Command: declared}
	m.Kind = command.Edit
	m.Run = m.run
	return m
}

const argumentPrefix = "_argument_"

// Compile gives the macro its code, in which each parameter is a variable.
func (m *Macro) Compile(r *command.Registry, source Source) (err error) {
	// Binding each parameter at top level lets the code assign to it.
	var locals []string
	bindings := ""
	for _, p := range m.Params {
		locals = append(locals, argumentPrefix+p.Name)
		bindings += fmt.Sprintf("%s = %s; ", p.Name, argumentPrefix+p.Name)
	}
	if bindings != "" {
		source.Text = bindings + "\n" + source.Text
		source.Line--
	}
	m.script, err = CompileChecked(r, source, locals...)
	return err
}

func (m *Macro) run(call *command.Call) (starlark.Value, error) {
	locals := starlark.StringDict{}
	for i, p := range m.Params {
		call.Args[i].Freeze() // the history records it afterwards
		locals[argumentPrefix+p.Name] = call.Args[i]
	}
	defer call.AdoptNested()
	return nil, m.script.run(call.Caller, locals)
}
