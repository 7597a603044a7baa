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
	"github.com/scorp/scorp/objio/internal/formattest"
)

// drawn has OpenCASCADE write a plate of 40 by 20 by 5, with a hole of diameter 6.
func drawn(t *testing.T) []byte {
	return written(t, "box b 40 20 5; pcylinder c 3 5; ttranslate c 10 10 0; bcut p b c; "+
		"SetName d [XAddShape d p 0] plate")
}

// written is the file of the document d, once some commands have filled it.
func written(t *testing.T, commands string) []byte {
	if runtime.GOOS == "windows" {
		t.Skip("OpenCASCADE is not installed there")
	}
	t.Helper()
	draw := exec.Command(converters[0], "-b", "-c",
		"pload MODELING XDE OCAF; NewDocument d BinXCAF; "+commands+"; WriteStep d a.step")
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

// twoBodies is one red part of two cubes that share a side.
const twoBodies = "box a 1 1 1; box b 1 0 0 1 1 1; compound a b p; " +
	"set part [XAddShape d p 0]; SetName d $part pair; XSetColor d $part 1 0 0 s"

func TestSolidsThatTouchStayApart(t *testing.T) {
	const placedTwice = "; set all [XNewShape d]; XAddComponent d $all p; " +
		"ttranslate p 0 5 0; XAddComponent d $all p; XUpdateAssemblies d"
	for commands, want := range map[string]int{twoBodies: 2, twoBodies + placedTwice: 4} {
		s, warning := formattest.Load(t, "a.step", string(written(t, commands)))
		got := s.Totals(s.Handles()...)
		if !got.Closed() || s.Len() != want || math.Abs(got.Volume-float64(want)) > 1e-6 || warning != "" {
			t.Errorf("it is %+v, want %d cubes; it says %q", got, want, warning)
		}
		for _, o := range s.Objects() {
			m, _ := s.Material(o.Mesh.FaceData(0).Material)
			if !strings.HasPrefix(o.Name, "pair") || m.Colour != (mgl64.Vec3{1, 0, 0}) {
				t.Errorf("%s is %v", o.Name, m.Colour)
			}
		}
	}
}

func TestWhatCannotBeConvertedIsNamed(t *testing.T) {
	whole := string(written(t, twoBodies))
	for _, entity := range []string{"= PLANE", "= CLOSED_SHELL"} {
		_, warning := formattest.Load(t, "a.step", strings.Replace(whole, entity, "= UNKNOWN", 1))
		if !strings.Contains(warning, "could not convert") {
			t.Errorf("without one %s it says %q", entity, warning)
		}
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
