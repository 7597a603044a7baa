package app

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/config"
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
	settings, err := p.configureAndTell(&p.window.Bench)
	if err != nil {
		return err
	}
	var all []listedCommand
	for _, each := range settings.Registry.All() {
		listed := listing(settings, each)
		all = append(all, listed)
		if !c.JSON {
			printListing(listed, each)
		}
	}
	if !c.JSON {
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(all)
}

func printListing(listed listedCommand, c *command.Command) {
	params := strings.TrimPrefix(c.Signature(), c.Name)
	doc := strings.Join(strings.Fields(c.Doc), " ")
	if len(listed.Keys) > 0 {
		doc += "  [" + strings.Join(listed.Keys, ", ") + "]"
	}
	fmt.Printf("%s%s\n    %s\n", listed.Name, params, doc)
}

// listing names a command as a script must, which tells a built-in from the user's that has taken its name.
func listing(settings *config.Config, c *command.Command) listedCommand {
	listed := listedCommand{
		Name:   settings.Registry.ScriptName(c),
		Kind:   c.Kind.String(),
		Group:  c.Group,
		Doc:    c.Doc,
		Params: []listedParam{},
		Needs:  c.Needs.Names(),
		Keeps:  c.Keeps.Names(),
		Held:   c.Held,
		Keys:   []string{},
		Origin: c.Origin,
	}
	for _, b := range settings.Keys["model"].Calling(c) {
		listed.Keys = append(listed.Keys, b.Chord.String())
	}
	for _, p := range c.Params {
		listed.Params = append(listed.Params, listedParam{
			Name:     p.Name,
			Type:     p.TypeName(),
			Help:     p.Help,
			Required: p.Default == nil,
			Default:  asJSON(p.Default),
			Unit:     string(p.Unit),
			Min:      ifFinite(p.Min),
			Max:      ifFinite(p.Max),
			Choices:  p.Choices,
		})
	}
	return listed
}

func ifFinite(x float64) *float64 {
	if math.IsInf(x, 0) {
		return nil
	}
	return &x
}

// asJSON gives nil for no value, or for one that JSON cannot hold.
func asJSON(v starlark.Value) json.RawMessage {
	if v == nil {
		return nil
	}
	text, _ := command.JSON(v)
	return text
}
