package empties

import (
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

func TestAMarkedObjectKeepsItsKind(t *testing.T) {
	for _, kind := range []Kind{Plain, Camera, Light} {
		o := meshtest.Scene(Mark(scene.Object{}, kind)).Object(1)
		if !Is(o) || KindOf(o) != kind {
			t.Errorf("a %s is a %q", kind, KindOf(o))
		}
	}
	if cube := (scene.Object{Mesh: meshtest.Cube()}); Is(cube) || KindOf(cube) != "" {
		t.Error("a cube is one")
	}
}
