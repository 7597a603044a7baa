package builtin_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func character(t *testing.T, script string) *opstest.Session {
	t.Helper()
	s := opstest.SessionOn(meshtest.Character())
	if err := s.Try("select('post')\n" + script); err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return s
}

func TestEditsKeepTheRig(t *testing.T) {
	type vec = mgl64.Vec3
	file := filepath.Join(t.TempDir(), "a.scorp")
	for _, c := range []struct {
		script, object, clip string
		low, high            vec
	}{
		{"select_faces(normal=(0,1,0)); extrude(1)", "post", "bow", vec{-2, 0, -0.5}, vec{0.5, 1.5, 0.5}},
		{"select_faces(normal=(0,1,0)); extrude(1)", "post", "swell", vec{-0.5, 0, -0.5}, vec{0.5, 4, 0.5}},
		{"bisect((0,1,0))", "post", "swell", vec{-0.5, 0, -0.5}, vec{0.5, 1.5, 0.5}},
		{"move((5,0,0)); scale(2, about=(5,0,0))", "post", "bow", vec{3, 0, -1}, vec{6, 3, 1}},
		{"move((0,5,0)); drop_to_floor()", "cap", "bow", vec{-1.5, 0.75, -0.25}, vec{-1, 1.25, 0.25}},
		{"duplicate((5,0,0))", "post_2", "bow", vec{4, 0, -0.5}, vec{5.5, 1.5, 0.5}},
		{
			"rotate(90, axis=(1,0,0), about=(0,0,0)); apply_transform()",
			"post", "swell", vec{-0.5, -0.5, 0}, vec{0.5, 0.5, 3},
		},
		{
			"add_cube(at=(0,3,0), name='hat'); select('hat', 'post'); join()",
			"hat", "bow", vec{-2.5, 0, -0.5}, vec{0.5, 1.5, 0.5},
		},
		{
			"add_cube(0.5, at=(0,2.1,0), name='hat'); union('post', 'hat')",
			"post", "bow", vec{-1.35, 0, -0.5}, vec{0.5, 1.5, 0.5},
		},
		{
			fmt.Sprintf("save(%q); import_file(%[1]q); move((5,0,0))", file),
			"post_2", "bow", vec{4, 0, -0.5}, vec{5.5, 1.5, 0.5},
		},
	} {
		s := character(t, c.script).Scene()
		meshtest.Within(t, c.script, meshtest.Posed(t, s, c.clip, 1).Bounds(s.Find(c.object)), c.low, c.high, 1e-6)
	}
}

func TestDeletingACharacter(t *testing.T) {
	for script, left := range map[string]int{
		"delete()": 4, "delete(); select('cap'); delete()": 1, "select('cap', 'post'); delete()": 0,
	} {
		if got := character(t, script).Scene().Len(); got != left {
			t.Errorf("%s leaves %d objects, want %d", script, got, left)
		}
	}
	err := character(t, "select('knee')").Try("delete()")
	if err == nil || !strings.Contains(err.Error(), "post follows the bone knee") {
		t.Errorf("deleting a bone that is in use gives %v", err)
	}
}
