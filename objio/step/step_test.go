package step

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/objio"
)

// drawn has OpenCASCADE write a plate of 40 by 20 by 5, with a hole of diameter 6.
func drawn(t *testing.T) []byte {
	if runtime.GOOS == "windows" {
		t.Skip("OpenCASCADE is not installed there")
	}
	t.Helper()
	draw := exec.Command(converters[0], "-b", "-c", "pload MODELING XDE OCAF; box b 40 20 5; pcylinder c 3 5; "+
		"ttranslate c 10 10 0; bcut p b c; "+
		"NewDocument d BinXCAF; SetName d [XAddShape d p 0] plate; WriteStep d a.step")
	draw.Dir = t.TempDir()
	out, _ := draw.CombinedOutput()
	text, err := os.ReadFile(filepath.Join(draw.Dir, "a.step"))
	if err != nil {
		t.Fatalf("%v; tools/test.sh installs what the tests need\n%s", err, out)
	}
	return text
}

func put(t *testing.T, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAPartComesInClosedAndToSize(t *testing.T) {
	s, err := objio.Load(put(t, "-a [b] $c {ü.STP", drawn(t)), objio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := s.Totals(s.Handles()...)
	if want := (800 - 9*math.Pi) * 5; !got.Closed() || math.Abs(got.Volume-want) > 1 {
		t.Errorf("it is %+v, want a volume of %g", got, want)
	}
	size := s.Bounds(s.Handles()...).Size()
	if s.Unit() != "mm" || !size.ApproxEqualThreshold(mgl64.Vec3{40, 5, 20}, 1e-6) || s.Object(1).Name != "plate" {
		t.Errorf("%s is %v %s", s.Object(1).Name, size, s.Unit())
	}
}

func TestRefusals(t *testing.T) {
	whole := drawn(t)
	refuses := func(text []byte, want string) {
		t.Helper()
		_, err := objio.Load(put(t, "a.step", text), objio.Options{})
		if err == nil || !strings.Contains(err.Error(), "a.step") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	refuses([]byte("solid cube"), "not a STEP file")
	refuses(whole[:len(whole)/3], "cut short")
	t.Setenv("PATH", t.TempDir())
	refuses(whole, "install occt-draw")
}
