package panels

import (
	"os"
	"reflect"
	"slices"
	"testing"
)

func TestTheTallestPanelsGiveWayFirst(t *testing.T) {
	demands := []demand{{wanted: 50, least: 50}, {wanted: 400, least: 60}, {wanted: 100, least: 60}}
	for room, want := range map[float32][]float32{
		900: {50, 400, 100},
		350: {50, 200, 100},
		210: {50, 80, 80},
		100: {50, 60, 60},
	} {
		if got := shareOut(demands, room); !slices.Equal(got, want) {
			t.Errorf("%v is shared as %v, want %v", room, got, want)
		}
	}
}

func TestAnArrangementIsRemembered(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	a := usualArrangement()
	a.dock("history", leftDock, "uvs")
	a.dock("objects", rightDock, "")
	a.Widths[leftDock] = 400
	a.Heights["objects"] = 123
	a.Collapsed["parameters"] = true
	a.save()
	want := [2][]string{{"printer", "history", "uvs"}, {"checks", "materials", "properties", "parameters", "objects"}}
	if got := loadArrangement(); !reflect.DeepEqual(got, a) || !reflect.DeepEqual(got.Docks, want) {
		t.Errorf("it comes back as %+v", got)
	}

	if err := os.WriteFile(arrangementFile(), []byte(`{"Docks": [["absent"`), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := loadArrangement(); !reflect.DeepEqual(got, usualArrangement()) {
		t.Errorf("a damaged file gives %+v", got)
	}
}
