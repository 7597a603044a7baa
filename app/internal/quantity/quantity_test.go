package quantity

import (
	"math"
	"testing"

	"github.com/scorp/scorp/internal/command"
)

func TestParse(t *testing.T) {
	if got, _ := Parse("1in + 2", "length", "cm"); math.Abs(got-4.54) > 1e-12 {
		t.Errorf("in centimetres it is %v", got)
	}
	for _, c := range []struct {
		text, kind string
		want       float64
	}{
		{"1/4in", "length", 6.35}, {"1in/4", "length", 6.35}, {"-2 CM + 1", "length", -19}, {"1ft 3in", "length", 381}, {"-1ft 3in", "length", -381},
		{"1 1/2in", "length", 38.1}, {`0,5"`, "length", 12.7}, {"2*(3-.5)", "", 5}, {"1e-3m", "length", 1}, {"pi/2 rad", "angle", 90},
		{"360/7°", "angle", 360.0 / 7}, {"150%", "factor", 1.5}, {"8/2/2", "", 2}, {"1-2-3", "", -4},
	} {
		if got, err := Parse(c.text, command.Unit(c.kind), ""); err != nil || math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s is %v (%v), want %v", c.text, got, err, c.want)
		}
	}
	for _, text := range []string{"", "1/", "(1", "(1+)", "1)", "1/0", "2 3", "1 2+3", "1deg", "inf", "nan", "1..2", "x"} {
		if got, err := Parse(text, "length", ""); err == nil {
			t.Errorf("%q is taken as %v", text, got)
		}
	}
}

func TestRoundGivesTheNumberThatOneWouldType(t *testing.T) {
	if got := Round(0.2999, PowerOfTen(0.5)); got != 0.3 {
		t.Errorf("got %v", got)
	}
}
