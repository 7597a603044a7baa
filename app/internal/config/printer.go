package config

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/bed"
)

// readPrinter keeps a size that is given beside the name of a model for when that becomes Custom again.
func (c *Config) readPrinter(n *node) error {
	p := &c.Printer
	model, filament := -1, 0
	size := p.Model.Size
	err := n.fields(
		field{"model", choice(&model, bed.ModelNames()...)},
		field{"size", bedSize(&size)},
		field{"filament", choice(&filament, bed.FilamentNames()...)},
		field{"price", number(&p.Price, 0, 1e9)},
		field{"slicer", func(n *node) error {
			if n.kind != unstable.String {
				return n.mustBe("the name or the path of a program, in quotes")
			}
			p.Slicer = n.text
			return nil
		}},
	)
	p.Filament = bed.Filaments[filament]
	switch {
	case model == len(bed.Models) || model < 0 && n.child("size") != nil:
		p.Model = bed.Model{Name: bed.Custom, Size: size}
	case model >= 0:
		p.Model = bed.Models[model]
	}
	return err
}

func bedSize(into *mgl64.Vec3) func(*node) error {
	return func(n *node) error {
		if vector(into)(n) != nil || slices.Min(into[:]) < 1 || slices.Max(into[:]) > 1e5 {
			return n.mustBe("a width, a depth and a height from 1 to 100000 millimetres, as in [220, 220, 250]")
		}
		return nil
	}
}

type printerParams struct {
	Model    *string     `help:"one that scorp knows, or Custom"`
	Size     *mgl64.Vec3 `arg:"positive" help:"the width, depth and height of a custom one, in millimetres"`
	Filament *string     `help:"PLA, PETG, ABS, ASA, TPU or PC"`
	Price    *float64    `min:"0" help:"of a kilogram of it"`
	Slicer   *string     `help:"the name or the path of the program that open_in_slicer starts"`
}

func setPrinter(place Place, call *command.Call) (string, error) {
	p := command.Decode[printerParams](call.Args)
	if p.Size != nil && p.Model == nil {
		p.Model = new(bed.Custom)
	}
	if p.Size == nil && p.Model != nil && *p.Model == bed.Custom {
		p.Size = &call.Session.Printer.Model.Size
	}
	var entries []entry
	for _, text := range []struct {
		key   string
		value *string
	}{{"model", p.Model}, {"filament", p.Filament}, {"slicer", p.Slicer}} {
		if text.value != nil {
			entries = append(entries, entry{text.key, quoted(*text.value)})
		}
	}
	if p.Size != nil {
		entries = append(entries, entry{"size", fmt.Sprintf("[%g, %g, %g]", p.Size[0], p.Size[1], p.Size[2])})
	}
	if p.Price != nil {
		entries = append(entries, entry{"price", fmt.Sprintf("%g", *p.Price)})
	}
	return "set the printer", place.set("printer", entries...)
}
