package app

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/motion/rig"
)

type infoCommand struct {
	File string `arg:"" help:"A model file."`
	JSON bool   `name:"json" help:"Print JSON."`
	poseFlags
}

func (c *infoCommand) Run(p *program) error {
	session, host, err := p.headless(viewport.DefaultSize)
	if err != nil {
		return err
	}
	defer host.Close()
	session.Output.Report = nil
	caller := session.Caller(p.ctx)
	if _, err := caller.DoBuiltin("import_file", starlark.String(c.File), starlark.String("y")); err != nil {
		return command.Cause(err)
	}
	if err := c.pose(p.ctx, session); err != nil {
		return err
	}
	if c.JSON {
		return script.RunOwn(caller, script.Source{Text: "print(json.encode(measure()))"})
	}
	measured, err := caller.DoBuiltin("measure")
	if err != nil {
		return err
	}
	for _, field := range measured.(starlark.IterableMapping).Items() {
		session.Output.Print(fmt.Sprintf("%-18s %s", string(field[0].(starlark.String)), readable(field[1])))
	}
	for _, clip := range (rig.Catalogue{}).Of(session.Scene()).Clips {
		frames := fmt.Sprintf("frames 0 to %d at %g a second", rig.LastFrame(clip), clip.Rate)
		session.Output.Print(fmt.Sprintf("%-18s %q, %s", "clip", clip.Name, frames))
	}
	return nil
}

func readable(v starlark.Value) string {
	switch v := v.(type) {
	case starlark.Tuple:
		var parts []string
		for _, item := range v {
			parts = append(parts, readable(item))
		}
		return strings.Join(parts, " ")
	case starlark.Float:
		return fmt.Sprintf("%.9g", float64(v))
	case starlark.Bool:
		return fmt.Sprint(bool(v))
	case starlark.NoneType:
		return "-"
	}
	return v.String()
}
