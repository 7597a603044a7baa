package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/scene"
)

type checkCommand struct {
	File     string   `arg:"" help:"A model, a document or a script."`
	JSON     bool     `name:"json" help:"Print JSON."`
	Wall     *float64 `placeholder:"LENGTH" help:"The thinnest wall that prints, in the model's numbers. The default is 0.8 mm, if it has a unit."`
	Overhang *float64 `placeholder:"DEGREES" help:"Fail on a steeper overhang. Without it, those past 45 degrees are only listed."`
	Apart    bool     `help:"Fail on objects that overlap. Without it, they are only listed."`
	Bed      bool     `help:"Fail on whatever leaves the build volume of the config's printer."`
}

type checked struct {
	Printable bool           `json:"printable"`
	Checks    []checkedFault `json:"checks"`
}

type checkedFault struct {
	Name    string   `json:"name"`
	Count   int      `json:"count"`
	Spoils  bool     `json:"spoils"`
	Objects []string `json:"objects"`
	Fix     string   `json:"fix,omitempty"`
	Skipped string   `json:"skipped,omitempty"`
}

func (c *checkCommand) Run(p *program) error {
	wallIsValid := c.Wall == nil || *c.Wall > 0 && *c.Wall < math.MaxFloat64
	overhangIsValid := c.Overhang == nil || *c.Overhang >= 0 && *c.Overhang <= 90
	if !wallIsValid || !overhangIsValid {
		return usageError{errors.New("--wall must be more than 0, and --overhang from 0 to 90")}
	}
	session, host, err := p.headless(viewport.DefaultSize)
	if err != nil {
		return err
	}
	defer host.Close()
	session.Output.Report = nil
	if err := openAlone(session.Caller(p.ctx), []string{c.File}); err != nil {
		return err
	}
	s := session.Scene()
	progress := func(float64) error { return p.ctx.Err() }
	if s.Totals(s.Handles()...).Faces == 0 {
		return fmt.Errorf("%s: there is nothing to print", c.File)
	}
	result := checked{Printable: true}
	limits := check.LimitsFor(s, c.Wall, c.Overhang)
	limits.Apart = c.Apart
	if c.Bed {
		limits = limits.On(s, session.BedSize())
	}
	for _, each := range check.All() {
		found := each.Run(s, s.Handles(), limits, progress)
		if p.ctx.Err() != nil {
			return command.ErrCancelled
		}
		if found.Failure != nil {
			return fmt.Errorf("the check %s: %w", each.Name, found.Failure)
		}
		if !found.IsListed() {
			continue
		}
		fault := checkedFault{
			Name:    each.Name,
			Count:   found.Count(),
			Spoils:  found.Spoiling,
			Objects: []string{},
			Fix:     fixOf(session.Registry, each),
			Skipped: found.Lacking,
		}
		for _, part := range found.Selection.Parts() {
			fault.Objects = append(fault.Objects, s.Object(part.Object).Name)
		}
		result.Printable = result.Printable && !found.Spoiling
		result.Checks = append(result.Checks, fault)
		if !c.JSON {
			session.Output.Print(fmt.Sprintf("%-21s %s", each.Name, describeFinding(s, found, fault.Fix)))
		}
	}
	if c.JSON {
		text, _ := json.Marshal(result)
		session.Output.Print(string(text))
	}
	if !result.Printable {
		return fmt.Errorf("%s would not print as it is", c.File)
	}
	return nil
}

// fixOf is what a script must call to mend what a check finds. A built-in check means a built-in operation.
func fixOf(r *command.Registry, c *check.Check) string {
	if fix := r.FindBuiltin(c.Fix); fix != nil && c.Origin == "" {
		return r.ScriptName(fix)
	}
	return c.Fix
}

func describeFinding(s *scene.Scene, found check.Finding, fix string) string {
	if found.Count() == 0 {
		return found.Summary()
	}
	var objects []scene.Handle
	for _, part := range found.Selection.Parts() {
		objects = append(objects, part.Object)
	}
	text := found.Summary() + " in " + command.NameObjects(s, objects)
	if !found.Spoiling && found.Remark != "" {
		return text + " (" + found.Remark + ")"
	}
	if fix != "" {
		return text + "; try " + fix + "()"
	}
	return text
}
