package panels

import (
	"fmt"
	"math"
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/bed"
	places "github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/scene"
)

// printerPanel has the printer and the filament, what the parts would cost, and the ways on to the slicer.
type printerPanel struct {
	dragged *bed.Printer // as a number that is being dragged would make it

	// What is known of a scene.
	scene   *scene.Scene
	isOnBed bool
	volume  float64
}

func (p *printerPanel) draw(u *ui) {
	if s := u.bench.Scene(); s != p.scene {
		p.scene = s
		p.isOnBed = places.IsOnBed(s)
		p.volume = command.PrintedVolume(s, sorted.Where(s.Handles(), s.Visible))
	}
	printer := u.bench.Session().Printer
	if p.dragged != nil && u.fields.isDragging() {
		printer = *p.dragged
	}
	p.drawChoice(u, "Printer", "model", bed.ModelNames(), printer.Model.Name)
	p.drawSize(u, &printer)
	p.drawChoice(u, "Filament", "filament", bed.FilamentNames(), printer.Filament.Name)
	caption("Price a kg", u.px(propertyLabel))
	if p.drawNumber(u, "price", "the price of a kilogram of filament", &printer.Price, roomLeft()) {
		p.set(u, "price", command.Value(printer.Price))
	}
	p.dragged = &printer

	caption("If solid", u.px(propertyLabel))
	estimate := fmt.Sprintf("%.1f g, costing %.2f", printer.Grams(p.volume), printer.Cost(p.volume))
	showText(ink, estimate)
	u.controls.name("estimate", estimate)
	u.explain("The visible parts, with no hollows and no supports.")

	imgui.Separator()
	caption("Show", u.px(propertyLabel))
	u.commandChip(u.bench.Builtin("go_to_assembly"), "", chip{text: "Assembly", on: !p.isOnBed, strong: true})
	u.sameLine(2)
	u.commandChip(u.bench.Builtin("go_to_bed"), "", chip{text: "Bed", on: p.isOnBed, strong: true})
	imgui.Separator()
	for _, name := range []string{"auto_orient", "lay_flat", "arrange", "split", "show_clearance"} {
		p.drawCommand(u, name)
	}
	imgui.Separator()
	for _, name := range []string{"export", "export_again", "open_in_slicer"} {
		p.drawCommand(u, name)
	}
}

func (*printerPanel) drawCommand(u *ui, name string) {
	c := u.bench.Builtin(name)
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, u.px(2))
	u.commandChip(c, "", chip{text: c.Title(), colour: ink})
	imgui.PopStyleVar()
}

func (*printerPanel) set(u *ui, key string, value starlark.Value) {
	u.run(u.bench.Builtin("set_printer"), nil, command.Named(key, value))
}

func (p *printerPanel) drawChoice(u *ui, title, key string, choices []string, current string) {
	imgui.PushIDStr(key)
	defer imgui.PopID()
	caption(title, u.px(propertyLabel))
	imgui.SetNextItemWidth(roomLeft())
	value := command.Value(current)
	if u.choiceField(choices, &value) == changed {
		p.set(u, key, value)
	}
	u.controls.name(key)
}

func (p *printerPanel) drawSize(u *ui, printer *bed.Printer) {
	caption("Size, mm", u.px(propertyLabel))
	room := (roomLeft() - 2*u.px(fieldGap)) / 3
	for k, name := range []string{"width", "depth", "height"} {
		if k > 0 {
			u.sameLine(fieldGap)
		}
		if p.drawNumber(u, name, "the "+name+" that the printer has room for", &printer.Model.Size[k], room) {
			p.set(u, "size", command.Value(printer.Model.Size))
		}
	}
}

// drawNumber reports the end of an edit.
func (*printerPanel) drawNumber(u *ui, name, help string, value *float64, width float32) bool {
	param := &command.Param{Name: name, Help: help, Max: math.Inf(1), Type: reflect.TypeFor[float64]()}
	typed := quantity.Typed{Value: *value}
	result := u.fields.term(name, param, &typed, width, transparent)
	u.controls.name(name)
	*value = typed.Value
	return result == changed
}
