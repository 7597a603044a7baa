package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

func (c *Config) readOps(table *node) error {
	var macros []*command.Macro
	var sources []command.Source
	err := table.each(func(n *node) error {
		declared := command.Command{Name: n.key, Group: "Tools", Origin: fmt.Sprintf("%s:%d", n.file, n.line)}
		var source *command.Source
		err := n.fields(
			field{"doc", text(&declared.Doc)},
			field{"params", func(n *node) error {
				return n.each(func(n *node) error {
					p, err := paramOf(n)
					declared.Params = append(declared.Params, p)
					return err
				})
			}},
			field{"run", func(n *node) error {
				code, err := n.source()
				source = &code
				return err
			}},
		)
		if err != nil {
			return err
		}
		if source == nil {
			return n.fault(errors.New(n.key + " has no run, the Starlark that it runs"))
		}
		declared.Doc = cmp.Or(strings.TrimSpace(declared.Doc), "Your own operation.")
		macro := command.NewMacro(declared)
		macros, sources = append(macros, macro), append(sources, *source)
		return n.fault(c.Registry.Add(&macro.Command))
	})
	for i := 0; i < len(macros) && err == nil; i++ {
		err = macros[i].Compile(c.Registry, sources[i])
	}
	return err
}

// paramOf takes a parameter's type from its default.
func paramOf(n *node) (command.Param, error) {
	p := command.Param{Name: n.key, Help: n.key, Min: math.Inf(-1), Max: math.Inf(1), Default: valueOf(n)}
	types := map[unstable.Kind][]reflect.Type{
		unstable.Integer: {reflect.TypeFor[command.Number]()},
		unstable.Float:   {reflect.TypeFor[float64]()},
		unstable.Bool:    {reflect.TypeFor[bool]()},
		unstable.String:  {reflect.TypeFor[string]()},
		unstable.Array:   {reflect.TypeFor[mgl64.Vec3](), reflect.TypeFor[[]command.Number](), reflect.TypeFor[[]string](), reflect.TypeFor[[]mgl64.Vec3]()},
	}
	for _, p.Type = range types[n.kind] {
		if accepted, err := p.Accept(p.Default); err == nil {
			p.Default = accepted
			return p, nil
		}
	}
	return p, n.mustBe("its default: a number, true or false, text, or a list of numbers, of text or of points")
}

func valueOf(n *node) starlark.Value {
	if x, ok := n.number(); ok {
		return starlark.Float(x)
	}
	switch n.kind {
	case unstable.Bool:
		return starlark.Bool(n.text == "true")
	case unstable.String:
		return starlark.String(n.text)
	case unstable.Array:
		items := starlark.Tuple{}
		for _, c := range n.children {
			items = append(items, valueOf(c))
		}
		return items
	}
	return starlark.None
}
