// Package bed knows printers, which way up a part prints best, and how to share a bed among parts.
package bed

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Model is a kind of printer.
type Model struct {
	Name string
	Size vec // the width, depth and height that it can print, in millimetres
}

// Models has the sizes that the slicers' own profiles give. The first is the default.
var Models = []Model{
	{"Prusa MK4", vec{250, 210, 220}},
	{"Prusa CORE One", vec{250, 220, 270}},
	{"Prusa MINI", vec{180, 180, 180}},
	{"Prusa XL", vec{360, 360, 360}},
	{"Bambu Lab A1", vec{256, 256, 256}},
	{"Bambu Lab A1 mini", vec{180, 180, 180}},
	{"Bambu Lab P1, X1", vec{256, 256, 250}},
	{"Creality Ender-3 V2", vec{210, 220, 250}},
	{"Creality CR-10", vec{300, 300, 400}},
	{"Voron 0", vec{120, 120, 120}},
	{"Voron 2 350", vec{350, 350, 330}},
}

// Custom names a printer whose size the user gives.
const Custom = "Custom"

// ModelNames lists those of Models, and then Custom.
func ModelNames() (names []string) {
	for _, m := range Models {
		names = append(names, m.Name)
	}
	return append(names, Custom)
}

// FilamentNames lists those of Filaments.
func FilamentNames() (names []string) {
	for _, f := range Filaments {
		names = append(names, f.Name)
	}
	return names
}

// Filament is what a part is made of.
type Filament struct {
	Name    string
	Density float64 // in grams to a cubic centimetre
}

// Filaments lists the common ones. The first is the default.
var Filaments = []Filament{{"PLA", 1.24}, {"PETG", 1.27}, {"ABS", 1.04}, {"ASA", 1.07}, {"TPU", 1.22}, {"PC", 1.22}}

// Printer is the one that the user has.
type Printer struct {
	Model    Model
	Filament Filament
	Price    float64 // of a kilogram
	Slicer   string  // a program; if empty, one is looked for
}

// Usual is the printer of a user who has chosen none.
func Usual() Printer { return Printer{Model: Models[0], Filament: Filaments[0], Price: 25} }

// Grams is the weight of some cubic millimetres.
func (p Printer) Grams(volume float64) float64 { return volume / 1000 * p.Filament.Density }

// Cost is the price of some cubic millimetres.
func (p Printer) Cost(volume float64) float64 { return p.Grams(volume) / 1000 * p.Price }

// Volume is the room over a bed of some width, depth and height, whose middle is at a point.
func Volume(size, middle vec) mesh.Box {
	half := vec{size[0] / 2, 0, size[1] / 2}
	return mesh.Box{Min: middle.Sub(half), Max: middle.Add(half).Add(vec{0, size[2], 0})}
}
