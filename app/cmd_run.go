package app

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
)

type runCommand struct {
	Script  string   `arg:"" optional:"" help:"A .star file."`
	Code    *string  `short:"c" placeholder:"CODE" help:"Run this in place of a file."`
	Defines []string `name:"define" short:"D" sep:"none" placeholder:"NAME=VALUE" help:"A value for param(\"NAME\") to read."`
}

func (c *runCommand) Run(p *program) error {
	if (c.Script == "") == (c.Code == nil) {
		return usageError{errors.New("run takes either a script or -c CODE")}
	}
	defines := map[string]string{}
	for _, define := range c.Defines {
		name, value, ok := strings.Cut(define, "=")
		if !ok || name == "" {
			return usageError{fmt.Errorf("-D takes NAME=VALUE, not %q", define)}
		}
		defines[name] = value
	}
	session, host, err := p.headless(viewport.DefaultSize)
	if err != nil {
		return err
	}
	defer host.Close()
	session.Defines = command.NewDefines(defines)
	if c.Code != nil {
		err = script.Run(session.Caller(p.ctx), script.Source{File: "-c", Text: *c.Code})
	} else {
		err = runFile(session.Caller(p.ctx), c.Script)
	}
	if err != nil {
		return err
	}
	for _, warning := range session.Defines.Warnings() {
		session.Output.Warn(warning)
	}
	return nil
}
