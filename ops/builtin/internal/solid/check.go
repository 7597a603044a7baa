package solid

import (
	"sync/atomic"

	"go.starlark.net/starlark"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/check"
)

type checkParams struct {
	Wall     *float64    `arg:"positive" unit:"length" help:"the thinnest wall that prints; 0.8 mm if not given and the scene has a unit"`
	Overhang *float64    `min:"0" max:"90" unit:"angle" help:"the steepest that prints, from upright; if not given 45, which supports can hold"`
	Apart    bool        `help:"objects that overlap are not printable"`
	Bed      *mgl64.Vec3 `arg:"positive" help:"the width, depth and height that all must fit in, such as printer().size"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:     "check",
		Doc:      "Count what would spoil a 3D print, and say whether it is printable.",
		Kind:     command.Query,
		Unlisted: true,
		Params:   command.ParamsOf[checkParams](),
		Run:      runCheck,
	})
}

// lastChecked lets a check after an edit cost what that touched. It changes no answer.
var lastChecked atomic.Pointer[check.Cache]

func runCheck(call *command.Call) (starlark.Value, error) {
	p := command.Decode[checkParams](call.Args)
	s, err := live.Applied(call.Before)
	if err != nil {
		return nil, err
	}
	counts := starlark.NewDict(0)
	printable := s.Totals(s.Handles()...).Faces > 0
	limits := check.LimitsFor(s, p.Wall, p.Overhang)
	limits.Apart = p.Apart
	if p.Bed != nil {
		limits = limits.On(s, *p.Bed)
	}
	pass := check.Pass{Scene: s, Objects: s.Handles(), Limits: limits, Progress: call.Progress, Found: new(check.Cache)}
	pass.Earlier = lastChecked.Swap(pass.Found)
	for _, c := range check.All() {
		found := pass.Run(c)
		if found.Failure != nil {
			return nil, found.Failure
		}
		var count starlark.Value = starlark.MakeInt(found.Count())
		printable = printable && !found.Spoiling
		if found.Lacking != "" {
			count = starlark.None
		}
		counts.SetKey(starlark.String(c.Name), count)
	}
	counts.SetKey(starlark.String("printable"), starlark.Bool(printable))
	return command.Record(counts), call.Progress(1)
}
