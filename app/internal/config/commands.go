package config

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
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
	preferParams struct {
		Name  string `arg:"required" choices:"theme,scroll,start,dialogs,scale" help:"a key of the config's window table"`
		Value string `arg:"required" help:"one of its choices, or for scale a number"`
	}
	packNameParams struct {
		Name string `arg:"required" help:"that of the pack"`
	}
	addPackParams struct {
		Path string `arg:"required" unit:"file" means:"pack" help:"a folder, its pack.toml, or a zip"`
	}
	makeOperationParams struct {
		Name       string   `arg:"required" help:"what to call it"`
		Steps      []int    `arg:"required" help:"their numbers"`
		Parameters []string `help:"the arguments that it is to take, such as \"3.distance\" for that of step 3"`
		Doc        string   `help:"one sentence of help"`
	}
)

// Register adds the commands that write to the config. They tell done of the outcome, since it is theirs to put in
// force. place may be filled in later.
func Register(r *command.Registry, place *Place, done func(*command.Call, *Config) error) {
	type change func(Place, *command.Call) (report string, err error)
	declareChange := func(c command.Command, write change) {
		c.Kind = command.Host
		c.Run = func(call *command.Call) (starlark.Value, error) {
			report, err := write(*place, call)
			if err != nil {
				return nil, err
			}
			call.Report(report)
			fresh, err := place.Load()
			if err != nil {
				return nil, err
			}
			fresh.Apply(call.Session)
			return nil, done(call, fresh)
		}
		r.MustAdd(&c)
	}
	declare := func(c command.Command, write change) {
		declareChange(c, func(place Place, call *command.Call) (string, error) {
			report, err := write(place, call)
			return report + " in " + place.Path, err
		})
	}
	declareChange(command.Command{
		Name:     "new_pack",
		Doc:      "Start a pack of plugins beside your config, with an operation to change.",
		Icon:     "file-plus",
		Unlisted: true,
		Params:   command.ParamsOf[packNameParams](),
	}, func(place Place, call *command.Call) (string, error) {
		pack, err := place.NewPack(command.Decode[packNameParams](call.Args).Name)
		return "made " + pack.Folder, err
	})
	declareChange(command.Command{
		Name:     "add_pack",
		Doc:      "Install a pack of plugins, in the place of any that has its name.",
		Icon:     "package-open",
		Unlisted: true,
		Params:   command.ParamsOf[addPackParams](),
	}, func(place Place, call *command.Call) (string, error) {
		pack, err := place.AddPack(command.Decode[addPackParams](call.Args).Path)
		return "added " + pack.Summary(), err
	})
	declareChange(command.Command{
		Name:     "remove_pack",
		Doc:      "Take a pack of plugins away.",
		Icon:     "trash-2",
		Unlisted: true,
		Params:   command.ParamsOf[packNameParams](),
	}, func(place Place, call *command.Call) (string, error) {
		name := command.Decode[packNameParams](call.Args).Name
		kept, err := place.RemovePack(name)
		return "removed " + name + ", and kept it in " + kept, err
	})
	declare(command.Command{
		Name:     "bind_key",
		Doc:      "Bind a key in your config.",
		Group:    "Help",
		Unlisted: true,
		Params:   command.ParamsOf[bindKeyParams](),
	}, bindKey)
	declare(command.Command{
		Name:   "use_keymap",
		Doc:    "Choose the keys that your own are laid over.",
		Group:  "Help",
		Params: command.ParamsOf[keymapParams](),
	}, useKeymap)
	declare(command.Command{
		Name:     "set_preference",
		Doc:      "Change a setting of the window in your config.",
		Group:    "Edit",
		Unlisted: true,
		Params:   command.ParamsOf[preferParams](),
	}, setPreference)
	declare(command.Command{
		Name:     "set_printer",
		Doc:      "Choose your printer, filament or slicer in your config.",
		Group:    "Print",
		Unlisted: true,
		Params:   command.ParamsOf[printerParams](),
	}, setPrinter)
	declare(command.Command{
		Name:   "make_operation",
		Doc:    "Make some steps of the history an operation in your config.",
		Group:  "Edit",
		Last:   true,
		Params: command.ParamsOf[makeOperationParams](),
	}, makeOperation)
}

func bindKey(place Place, call *command.Call) (string, error) {
	p := command.Decode[bindKeyParams](call.Args)
	chord, err := input.ParseChord(p.Key)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("bound %s to %s", chord, cmp.Or(p.Command, "nothing")), place.Bind(p.Mode, chord, p.Command)
}

func setPreference(place Place, call *command.Call) (string, error) {
	p := command.Decode[preferParams](call.Args)
	return "set " + p.Name + " to " + p.Value, place.Prefer(p.Name, p.Value)
}

func useKeymap(place Place, call *command.Call) (string, error) {
	name := command.Decode[keymapParams](call.Args).Name
	return "chose the keymap " + name, place.UseKeymap(name)
}

func makeOperation(place Place, call *command.Call) (string, error) {
	p := command.Decode[makeOperationParams](call.Args)
	declared := command.Declared(p.Name, cmp.Or(place.Path, "the config"))
	if err := declared.Set("doc", starlark.String(p.Doc)); err != nil {
		return "", err
	}
	// Its code is written as if it were declared already, since it may take the name of a built-in that it calls.
	macro := script.NewMacro(declared)
	registry := call.Session.Registry.Clone()
	if err := registry.Add(&macro.Command); err != nil {
		return "", err
	}
	code, err := registry.Generalise(&macro.Command, call.Session.History, p.Steps, p.Parameters)
	if err != nil {
		return "", err
	}
	return "declared " + macro.Signature(), place.AddOperation(macro.Command, code)
}
