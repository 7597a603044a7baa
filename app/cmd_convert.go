package app

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
)

type convertCommand struct {
	In        string   `arg:"" help:"The model or document to read."`
	Out       string   `arg:"" help:"The file to write; its extension picks the format."`
	Encoding  *string  `enum:"binary,text,big-endian" placeholder:"KIND" help:"For STL and PLY: binary, text or big-endian."`
	Animation []string `sep:"none" placeholder:"FILE" help:"Add the clips of this file too. It may be given again."`
	Defines   []string `name:"define" short:"D" sep:"none" placeholder:"NAME=VALUE" help:"Give a parameter of the document another value."`
	Unit      *string  `enum:"um,mm,cm,m,in,ft" placeholder:"UNIT" help:"What the input's numbers are in: um, mm, cm, m, in or ft."`
	Visible   bool     `help:"Leave out hidden objects."`
	Each      bool     `help:"Write a file for each object, with its name after the output's."`
}

func (c *convertCommand) Run(p *program) error {
	session, host, err := p.headless(viewport.DefaultSize)
	if err != nil {
		return err
	}
	defer host.Close()
	session.Output.Report = nil
	if err := c.read(session.Caller(p.ctx)); err != nil {
		return err
	}
	for _, path := range c.Animation {
		if err := addClips(p.ctx, session, path); err != nil {
			return err
		}
	}
	session.Output.Report = session.Output.Print
	options := []starlark.Tuple{
		command.Named("verify", starlark.True),
		command.Named("encoding", command.Value(c.Encoding)),
		command.Named("each", starlark.Bool(c.Each)),
	}
	if c.Visible {
		options = append(options, command.Named("only", starlark.String("visible")))
	}
	export := session.Registry.FindBuiltin("export")
	same, err := session.Caller(p.ctx).BindAndDo(export, starlark.Tuple{starlark.String(c.Out)}, options)
	if err == nil && same != starlark.True {
		return fmt.Errorf("%s was written, but does not read back the same", c.Out)
	}
	return command.Cause(err)
}

// read opens the input, and with -D makes the variant.
func (c *convertCommand) read(caller command.Caller) error {
	if len(c.Defines) == 0 {
		return openIn(caller, []string{c.In}, c.Unit)
	}
	if err := openWithSteps(caller, []string{c.In}, c.Unit); err != nil {
		return err
	}
	var changes []starlark.Tuple
	for _, define := range c.Defines {
		name, value, hasValue := strings.Cut(define, "=")
		if !hasValue {
			return fmt.Errorf("-D %s: write it as NAME=VALUE", define)
		}
		changes = append(changes, command.Named(name, starlark.String(value)))
	}
	if _, err := caller.BindAndDo(caller.Session.Registry.FindBuiltin("vary"), nil, changes); err != nil {
		return fmt.Errorf("%s: %w", c.In, command.Cause(err))
	}
	return nil
}
