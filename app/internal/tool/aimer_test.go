package tool

import (
	"testing"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
)

type (
	planeParams struct {
		Normal vec `default:"(1,0,0)" unit:"direction" from:"face" help:"of the plane"`
		Point  vec `default:"(0,-3,0)" unit:"length" from:"spot" help:"on it"`
	}
	axisParams struct {
		Axis  vec `default:"(0,1,0)" unit:"direction" from:"line" help:"its direction"`
		Point vec `default:"(0,-3,0)" unit:"length" from:"spot" help:"on it"`
	}
)

func TestPointingAtAPlaneOrAnAxis(t *testing.T) {
	cut := declare[planeParams]("cut", command.Faces)
	turn := declare[axisParams]("turn", command.Faces)
	for _, c := range []struct {
		name             string
		command          *command.Command
		at               vec
		keys             string
		direction, point vec
	}{
		{"a face", cut, vec{3.1, 1.5, 0.1}, "", vec{0, 1, 0}, vec{3.1, 1.5, 0.1}},
		{"across an edge", cut, vec{3.5, 1.5, 0}, "", vec{0, 0, 1}, vec{3.5, 1.5, 0}},
		{"a principal plane", cut, vec{3.1, 1.5, 0.1}, "z", vec{0, 0, 1}, vec{0, -3, 0}},
		{"along an edge", turn, vec{3, 1.5, 0.5}, "", vec{1, 0, 0}, vec{3, 1.5, 0.5}},
		{"square to a face", turn, vec{3, 1.1, 0.5}, "", vec{0, 0, 1}, vec{3, 1.1, 0.5}},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := obliqueView()
			aimer := NewAimer(e, c.command, c.command.Defaults())
			typeKeys(aimer, c.keys)
			if !click(e, aimer, e.project(c.at)) {
				t.Fatal("the click does not end it")
			}
			checkArgs(t, aimer.Result(), c.direction, c.point)
		})
	}
}

func TestAClickOnNothingGivesNoPlane(t *testing.T) {
	e := frontView()
	cut := declare[planeParams]("cut", command.Faces)
	aimer := NewAimer(e, cut, cut.Defaults())
	if click(e, aimer, pixel(-3, 3)) || aimer.Result().Preview {
		t.Errorf("it gives %v", aimer.Result().Args)
	}
}

func TestAPlanesKnobSlidesItAlongItsNormal(t *testing.T) {
	e := frontView()
	h := PlaneHandle{Plane: geom.Plane{Point: vec{0, 0.2, 0}, Normal: vec{1, 0, 0}}, Box: e.Base.Index.Box()}
	knob, shown := h.Knob(e)
	slid := h.Slid(e, knob, knob.Add(pixel(1.5, 0.7)).Sub(pixel(0, 0)))
	if !shown || slid.Sub(vec{1.5, 0.2, 0}).Len() > 1e-9 {
		t.Errorf("it goes to %v", slid)
	}
}
