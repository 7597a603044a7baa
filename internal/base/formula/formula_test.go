package formula

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

var scope = Scope{
	Units: map[string]float64{"mm": 1, "in": 25.4, "ft": 304.8},
	Value: func(name string) (float64, error) {
		if value, known := map[string]float64{"wall": 2, "Wall": 7, "m3_hole": 3.2, "in": 5}[name]; known {
			return value, nil
		}
		return 0, errors.New("no " + name)
	},
}

func TestFormulasHaveTheirValues(t *testing.T) {
	for text, want := range map[string]float64{
		"2 * wall + Wall": 11, "m3_hole / 2": 1.6, "1ft3in": 381, "in + 1in": 30.4, "-wall^2": -4, "2^-1": 0.5,
		"max(wall,5,1)": 5, "min(1,5)": 1, "1,5": 1.5, "sqrt(9) * cos(60)": 1.5, "wall mm": 2, "1E2": 100,
	} {
		if got, err := scope.Evaluate(text); err != nil || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s gives %g (%v), want %g", text, got, err, want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"2 * door": "no door", "wall +": "unfinished", "sqrt(1, 2)": "not understood", "sqrt(-1)": "not a finite",
		"2 wall": "not understood", "max": "unfinished", strings.Repeat("(", 300): "at most",
	} {
		if _, err := scope.Evaluate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func TestNamesLeaveOutUnitsAndFunctions(t *testing.T) {
	got, err := Names("max(a, 2mm) / (b - a) * pi", scope.Units)
	if err != nil || !slices.Equal(got, []string{"a", "b", "a"}) {
		t.Errorf("got %q (%v)", got, err)
	}
}
