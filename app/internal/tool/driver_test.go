package tool

import (
	"fmt"
	"slices"
	"testing"

	"github.com/scorp/scorp/interact"
)

// toolFunc is a tool that is one function.
type toolFunc func(interact.View, interact.Event) error

func (f toolFunc) Handle(v interact.View, event interact.Event) error { return f(v, event) }

func TestAHandleIsNamedUntilItIsLetGo(t *testing.T) {
	var seen []string
	d := Drive(toolFunc(func(v interact.View, event interact.Event) error {
		v.Handle("knob", vec{-2, 2, 0})
		seen = append(seen, string(event.Kind)+" "+event.Handle)
		return nil
	}), nil, nil)
	e := frontView()
	hover(e, d, pixel(0, 0))
	hover(e, d, pixel(-2.05, 2))
	d.Press(e, true)
	hover(e, d, pixel(1, 1))
	d.Press(e, false)
	want := []string{"move ", "move knob", "press knob", "move knob", "move knob", "release knob", "move "}
	if !slices.Equal(seen, want) {
		t.Errorf("the events are %q", seen)
	}
}

func TestNoToolCanTrapTheUser(t *testing.T) {
	d := Drive(toolFunc(func(v interact.View, _ interact.Event) error {
		v.Stay()
		panic("oops")
	}), nil, nil)
	for n := 1; n <= mostEscapes; n++ {
		ended := d.Send(frontView(), interact.Event{Kind: interact.Escape})
		if ended != (n == mostEscapes) || fmt.Sprint(d.Fault) != "the tool has a bug: oops" {
			t.Errorf("after %d, it has ended: %v, with %v", n, ended, d.Fault)
		}
	}
}

func TestWrongArgumentsKeepTheToolInHand(t *testing.T) {
	d := Drive(toolFunc(func(v interact.View, _ interact.Event) error {
		v.Finish(interact.Arg("radios", 2))
		return nil
	}), circleOp, circleOp.Defaults())
	if d.Send(frontView(), interact.Event{Kind: interact.Enter}) || d.Fault == nil {
		t.Errorf("it has ended, or its fault is %v", d.Fault)
	}
}
