package app

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"

	starlarkjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
)

type opsCommand struct {
	JSON  bool `name:"json" help:"Print JSON."`
	Check bool `help:"Try your own operations on many meshes and selections, and fail if one misbehaves."`
}

type listedCommand struct {
	Name   string        `json:"name"`
	Kind   string        `json:"kind"`
	Group  string        `json:"group"`
	Doc    string        `json:"doc"`
	Params []listedParam `json:"params"`
	Needs  []string      `json:"needs"`
	Keeps  []string      `json:"keeps"`
	Held   bool          `json:"held"`
	Keys   []string      `json:"keys"`
	Origin string        `json:"origin,omitempty"`
}

type listedParam struct {
	Name     string          `json:"name"`
	Type     string          `json:"type"`
	Help     string          `json:"help"`
	Required bool            `json:"required"`
	Default  json.RawMessage `json:"default,omitempty"`
	Unit     string          `json:"unit,omitempty"`
	Min      *float64        `json:"min,omitempty"`
	Max      *float64        `json:"max,omitempty"`
	Choices  []string        `json:"choices,omitempty"`
}

func (c *opsCommand) Run(p *program) error {
	if c.Check {
		return p.checkOperations()
	}
	settings, err := p.configure(&p.window.Bench)
	if err != nil {
		return err
	}
	var all []listedCommand
	for _, each := range settings.Registry.All() {
		listed := listing(each, settings.Keys["model"])
		all = append(all, listed)
		if !c.JSON {
			keys := ""
			if len(listed.Keys) > 0 {
				keys = "  [" + strings.Join(listed.Keys, ", ") + "]"
			}
			fmt.Printf("%s\n    %s%s\n", each.Signature(), strings.Join(strings.Fields(each.Doc), " "), keys)
		}
	}
	if !c.JSON {
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(all)
}

func listing(c *command.Command, keys input.Table) listedCommand {
	listed := listedCommand{
		Name: c.Name, Kind: c.Kind.String(), Group: c.Group, Doc: c.Doc, Needs: c.Needs.Names(), Keeps: c.Keeps.Names(), Held: c.Held,
		Origin: c.Origin, Params: []listedParam{}, Keys: []string{},
	}
	for _, b := range keys.Calling(c) {
		listed.Keys = append(listed.Keys, b.Chord.String())
	}
	finite := func(x float64) *float64 {
		if math.IsInf(x, 0) {
			return nil
		}
		return &x
	}
	for _, p := range c.Params {
		param := listedParam{Name: p.Name, Type: p.TypeName(), Help: p.Help, Required: p.Default == nil, Unit: string(p.Unit), Min: finite(p.Min), Max: finite(p.Max), Choices: p.Choices}
		if p.Default != nil {
			if text, err := starlark.Call(new(starlark.Thread), starlarkjson.Module.Members["encode"], starlark.Tuple{p.Default}, nil); err == nil {
				param.Default = json.RawMessage(text.(starlark.String))
			}
		}
		listed.Params = append(listed.Params, param)
	}
	return listed
}
