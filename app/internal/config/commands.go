package config

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
)

type (
	bindKeyParams struct {
		Key     string `arg:"required" help:"such as ctrl+shift+k"`
		Command string `arg:"required" help:"its name, or any code; nothing unbinds the key"`
		Mode    string `default:"model" choices:"model,fly,play,all" help:"where it holds"`
	}
	keymapParams struct {
		Name string `arg:"required" choices:"scorp,blender" help:"which"`
	}
	makeOperationParams struct {
		Name       string   `arg:"required" help:"what to call it"`
		Steps      []int    `arg:"required" help:"their numbers"`
		Parameters []string `help:"the arguments that it is to take, such as \"3.distance\" for that of step 3"`
		Doc        string   `help:"one sentence of help"`
	}
)

// Register adds the commands that write to the config. They tell done of the outcome, since it is theirs to put in force.
func Register(r *command.Registry, place *Place, done func(*command.Call, *Config) error) {
	declare := func(c command.Command, write func(*command.Call) (string, error)) {
		c.Kind, c.Group, c.Run = command.Host, cmp.Or(c.Group, "Help"), func(call *command.Call) (starlark.Value, error) {
			report, err := write(call)
			if err != nil {
				return nil, err
			}
			call.Reports = []string{report + " in " + place.Path}
			fresh, err := place.Load()
			if err != nil {
				return nil, err
			}
			fresh.Govern(call.Session)
			return nil, done(call, fresh)
		}
		r.MustAdd(&c)
	}
	declare(command.Command{Name: "bind_key", Doc: "Bind a key in your config.", Unlisted: true, Params: command.ParamsOf[bindKeyParams]()}, func(call *command.Call) (string, error) {
		p := command.Decode[bindKeyParams](call.Args)
		chord, err := input.ParseChord(p.Key)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("bound %s to %s", chord, cmp.Or(p.Command, "nothing")), place.Bind(p.Mode, chord, p.Command)
	})
	declare(command.Command{Name: "use_keymap", Doc: "Choose the keys that your own are laid over.", Params: command.ParamsOf[keymapParams]()}, func(call *command.Call) (string, error) {
		name := command.Decode[keymapParams](call.Args).Name
		return "chose the keymap " + name, place.UseKeymap(name)
	})
	declare(command.Command{Name: "make_operation", Doc: "Make some steps of the history an operation in your config.", Group: "Edit", Last: true, Params: command.ParamsOf[makeOperationParams]()}, func(call *command.Call) (string, error) {
		p := command.Decode[makeOperationParams](call.Args)
		c := command.Declared(p.Name, "")
		c.Run = call.Command.Run
		if err := cmp.Or(c.SetTrait("doc", starlark.String(p.Doc)), call.Session.Registry.Clone().Add(&c)); err != nil {
			return "", err
		}
		code, err := call.Session.Generalise(&c, p.Steps, p.Parameters)
		if err != nil {
			return "", err
		}
		return "declared " + c.Signature(), place.AddOperation(c, code)
	})
}
