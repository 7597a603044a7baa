package quantity

import (
	"math"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		name, text string
		kind       command.Unit
		in         scene.Unit
		want       float64
	}{
		{"in the scene's unit", "1in + 2", command.Length, "cm", 4.54},
		{"a unit after a fraction", "1/4in", command.Length, "", 6.35},
		{"a unit before a divisor", "1in/4", command.Length, "", 6.35},
		{"capitals", "-2 CM + 1", command.Length, "", -19},
		{"feet and inches", "1ft 3in", command.Length, "", 381},
		{"a sign covers both", "-1ft 3in", command.Length, "", -381},
		{"a mixed number", "1 1/2in", command.Length, "", 38.1},
		{"a decimal comma", `0,5"`, command.Length, "", 12.7},
		{"an exponent", "1e-3m", command.Length, "", 1},
		{"radians", "pi/2 rad", command.Angle, "", 90},
		{"degrees", "360/7°", command.Angle, "", 360.0 / 7},
		{"a percentage", "150%", command.Factor, "", 1.5},
		{"brackets", "2*(3-.5)", "", "", 5},
		{"division from the left", "8/2/2", "", "", 2},
		{"subtraction from the left", "1-2-3", "", "", -4},
	} {
		if got, err := parse(c.text, c.kind, c.in); err != nil || math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s: %s is %v (%v), want %v", c.name, c.text, got, err, c.want)
		}
	}
}

func TestWhatIsNoLength(t *testing.T) {
	tooLong := strings.Repeat("-", 200) + "1"
	for _, text := range []string{
		"", "1/", "(1", "(1+)", "1)", "1/0", "2 3", "1 2+3", "1deg", "inf", "nan", "1..2", "x", tooLong,
	} {
		if got, err := parse(text, command.Length, ""); err == nil {
			t.Errorf("%q is taken as %v", text, got)
		}
	}
}

func TestFormat(t *testing.T) {
	for x, want := range map[float64]string{
		-1e-15: "0", 0.30000000000000004: "0.3", 1.0 / 3: "0.333333", 12345678.9: "12345679", 2e12: "2e+12",
	} {
		if got := Format(x); got != want {
			t.Errorf("%v is shown as %s, want %s", x, got, want)
		}
	}
}

func TestRoundGivesTheNumberThatOneWouldType(t *testing.T) {
	for _, c := range []struct{ x, step, want float64 }{
		{0.2999, PowerOfTen(0.5), 0.3},
		{-52, 15, -45},
		{1250, PowerOfTen(999), 1300},
	} {
		if got := Round(c.x, c.step); got != c.want {
			t.Errorf("%v in steps of %v is %v, want %v", c.x, c.step, got, c.want)
		}
	}
}

func parse(text string, kind command.Unit, in scene.Unit) (float64, error) {
	typed, err := Reader{Unit: in}.Read(text, kind)
	return typed.Value, err
}

func TestAFormulaIsKeptOnlyIfItUsesAParameter(t *testing.T) {
	r := Reader{Unit: "mm", Parameters: document.Parameters{{Name: "wall", Value: 2}}}
	for text, want := range map[string]Typed{"2 * wall + 1cm": {14, "2 * wall + 1cm"}, "1cm": {Value: 10}} {
		if got, err := r.Read(text, command.Length); err != nil || got != want {
			t.Errorf("%s gives %v (%v), want %v", text, got, err, want)
		}
	}
}
