package config_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command/script"
)

func TestThePrinterIsKeptInTheConfig(t *testing.T) {
	for _, start := range []string{"", "printer = { price = 3 }\n", "[printer]\nsize = [\n 1, 2, 3,\n] # mine\n"} {
		place := placeWith(t, files{"config.toml": start})
		s := load(t, place).NewSession()
		for _, step := range []struct {
			code string
			size mgl64.Vec3
		}{
			{`set_printer(size=(100, 110, 120.5), slicer='a "b" \\c', filament="ABS")`, mgl64.Vec3{100, 110, 120.5}},
			{`set_printer("Voron 0", price=30)`, mgl64.Vec3{120, 120, 120}},
			{`set_printer("Custom")`, mgl64.Vec3{120, 120, 120}},
		} {
			if err := script.Exec(t.Context(), s, step.code); err != nil {
				t.Fatal(err)
			}
			got := load(t, place).Printer
			keepsTheRest := got.Slicer == `a "b" \c` && got.Filament.Name == "ABS"
			if got != s.Printer || got.Model.Size != step.size || !keepsTheRest {
				t.Errorf("after %q and %s it is %+v", start, step.code, got)
			}
		}
	}
}

func TestAFaultyPrinterIsRefused(t *testing.T) {
	for entry, want := range map[string]string{
		`model = "Prusa MK5"`: `did you mean "Prusa MK4"`,
		`size = [200, 0, 1]`:  "config.toml:2: size must be a width",
		`slicer = 3`:          "config.toml:2: slicer must be",
	} {
		_, err := placeWith(t, files{"config.toml": "[printer]\n" + entry}).Load()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", entry, err)
		}
	}
}
