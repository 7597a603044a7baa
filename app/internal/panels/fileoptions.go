package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// fileOptions are the arguments that are chosen along with a file.
type fileOptions []fileOption

type fileOption struct {
	param *command.Param
	value starlark.Value
}

func optionsOf(u *ui, c *command.Command) (options fileOptions) {
	for i, value := range u.bench.Commands.StartingArgs(c) {
		if c.Params[i].Means == command.MeansOption {
			options = append(options, fileOption{&c.Params[i], value})
		}
	}
	return options
}

func (o fileOptions) named() (pairs []starlark.Tuple) {
	for _, each := range o {
		pairs = append(pairs, command.Named(each.param.Name, each.value))
	}
	return pairs
}

// draw reports whether one has been changed.
func (o fileOptions) draw(u *ui) (isChanged bool) {
	for i := range o {
		param := o[i].param
		imgui.PushIDStr(param.Name)
		if u.fields.value(param, &o[i].value, u.px(110)) == changed {
			isChanged = true
		}
		u.sameLine(8)
		showText(dimInk, command.Sentence(param.Help))
		imgui.PopID()
	}
	return isChanged
}

// optionsQuestion comes before the system's file dialog, which has no room for options.
type optionsQuestion struct{ browser *browser }

func (optionsQuestion) name() string { return "file_options" }

func (q optionsQuestion) draw(u *ui) (done bool) {
	inBold(func() { showText(ink, q.browser.title) })
	q.browser.options.draw(u)
	confirmed := u.defaultButton("Choose the file…")
	if confirmed {
		u.afterTick(func() { u.askSystem(q.browser) })
	}
	return u.cancelButton("Cancel") || confirmed
}
