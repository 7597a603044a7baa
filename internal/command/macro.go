package command

import "go.starlark.net/starlark"

// Macro is an edit written in Starlark. However many commands it calls, it is one step.
type Macro struct {
	Command
	script *Script
}

// NewMacro declares a macro. Add it to the registry first and compile it after, so that macros can call each other.
func NewMacro(declared Command) *Macro {
	m := &Macro{Command: declared}
	m.Kind, m.Run = Edit, m.run
	return m
}

// Compile gives the macro its code, in which each parameter is a variable.
func (m *Macro) Compile(r *Registry, source Source) (err error) {
	var names []string
	prologue := ""
	for _, p := range m.Params {
		// Binding each parameter at top level lets the code assign to it.
		names = append(names, argumentPrefix+p.Name)
		prologue = prologue + p.Name + " = " + argumentPrefix + p.Name + "; "
	}
	if prologue != "" {
		source.Text, source.Line = prologue+"\n"+source.Text, source.Line-1
	}
	m.script, err = r.CompileChecked(source, names...)
	return err
}

const argumentPrefix = "_argument_"

func (m *Macro) run(call *Call) (starlark.Value, error) {
	s := call.Session
	locals := starlark.StringDict{}
	for i, p := range m.Params {
		call.Args[i].Freeze() // the history records it afterwards
		locals[argumentPrefix+p.Name] = call.Args[i]
	}
	defer call.adopt()
	return nil, s.run(call.Context, m.script, locals)
}

// adopt makes what the commands inside an edit have done its own.
func (c *Call) adopt() {
	s := c.Session
	c.Draft = s.working.Edit(s.nextStep())
	c.idle = s.working == c.Before
}
