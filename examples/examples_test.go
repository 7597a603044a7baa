package examples_test

import (
	"fmt"
	"strings"
	"testing"

	_ "github.com/scorp/scorp/examples"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/verify/meshtest"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

// displacedSession has a command of the user's, which fails, in the place of every built-in.
func displacedSession() *command.Session {
	r := command.Builtin.Clone()
	for _, builtin := range command.Builtin.All() {
		own := command.Declared(builtin.Name, "mine.star:1")
		script.Disable(&own, fmt.Errorf("the user's %s ran", own.Name))
		r.MustAdd(&own)
	}
	return command.NewSession(r, new(scene.Scene), 1<<30)
}

func open(t *testing.T, name string) *command.Session {
	t.Helper()
	s := displacedSession()
	if err := script.Exec(t.Context(), s, fmt.Sprintf("builtin.open_example(%q)", name)); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEachExampleOpensAsSolidsWhateverTheUserDeclares(t *testing.T) {
	for _, name := range command.Builtin.Find("open_example").MenuVariants() {
		t.Run(name, func(t *testing.T) {
			s := open(t, name)
			if totals := s.Scene().Totals(s.Scene().Handles()...); !totals.Closed() || totals.Volume <= 0 {
				t.Errorf("it has %+v", totals)
			}
			if s.Unsaved() || s.History.Current().Number != 0 {
				t.Error("it opens with steps, or as unsaved work")
			}
		})
	}
}

func TestTheMugHasItsHeightAndOneHandle(t *testing.T) {
	s := open(t, "mug").Scene()
	mug := s.Find("mug")
	meshtest.Near(t, "the height", s.Bounds(mug).Size().Y(), 95)
	if shells, genus := s.Object(mug).Mesh.Shells(); shells != 1 || genus != 1 {
		t.Errorf("it has %d shells, and a genus of %d", shells, genus)
	}
}

func TestTheCrateFindsItsTexture(t *testing.T) {
	s := open(t, "crate").Scene()
	if wood, _ := s.Material(s.FindMaterial("wood")); wood.ColourMap == nil {
		t.Error("the wood has no texture")
	}
}

func TestAnUnknownExampleIsRefused(t *testing.T) {
	err := script.Exec(t.Context(), displacedSession(), "builtin.open_example('mugg')")
	if err == nil || !strings.Contains(err.Error(), `did you mean "mug"?`) {
		t.Errorf("the error is %v", err)
	}
}
