package workbench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
)

func (b *bench) take(name string) {
	b.t.Helper()
	at := -1
	b.until("there is the choice "+name, func() bool {
		if offer := b.Offers.Current(); offer != nil {
			at = slices.IndexFunc(offer.Choices, func(c Choice) bool { return c.Name == name })
		}
		return at >= 0
	})
	b.Offers.Current().Choices[at].Take()
	b.finish()
}

func TestASmallOpenPartOffersInchesAndThenRepair(t *testing.T) {
	b := newBench(t, "")
	b.Guides = true
	t.Chdir(b.dir)
	b.enter(`select_all(); select_faces(normal=(0, 1, 0)); delete(); export("a.stl"); save("a.scorp")`)
	b.Commands.RunBuiltin("open", starlark.String("a.stl"))
	b.take("in")
	b.take("preview")
	offer := b.Offers.Current()
	if len(offer.ghosts) != 6 || !strings.Contains(offer.Text, "1 holes filled") || b.Scene().Totals(1).Closed() {
		t.Errorf("the preview has %d corners, and says %q", len(offer.ghosts), offer.Text)
	}
	b.take("repair")
	meshtest.Near(t, "the volume", volumeOf(b.Scene()), 25.4*25.4*25.4)
	if b.Offers.Current() != nil {
		t.Error("there is still an offer")
	}
}

func TestExportingAgainWritesTheSameObjects(t *testing.T) {
	b := newBench(t, "")
	t.Chdir(b.dir)
	b.enter(`add_cube(2, at=(5, 0, 0), name="b"); export("a.stl", only="selected"); scale(2); deselect()`)
	b.press("ctrl+shift+e")
	s, err := objio.Load("a.stl", objio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	meshtest.Near(t, "the volume", volumeOf(s), 64)
}

func TestFilesThatWereNotNamedAreNotReplacedUnasked(t *testing.T) {
	b := newBench(t, "")
	t.Chdir(b.dir)
	path := filepath.Join(b.dir, "a_b_c.stl")
	writeFile(t, path, "mine")
	b.enter(`add_cube(name="b/c")`)
	for _, agreed := range []bool{false, true} {
		b.dialogs.replacing = nil
		b.Commands.Enter(`export("a.stl", each=True)`)
		b.until("it asks", func() bool { return len(b.dialogs.replacing) == 1 })
		b.dialogs.replaceReply(agreed)
		b.finish()
		if text, _ := os.ReadFile(path); (string(text) != "mine") != agreed {
			t.Errorf("after the answer %t the file has %d bytes", agreed, len(text))
		}
	}
	b.press("ctrl+shift+e") // which would wait for ever if it asked
}

func TestTheGaugeFollowsAnEdit(t *testing.T) {
	b := newBench(t, "")
	b.enter(`add_cube(at=(1.25, 0.5, 0), name="b"); show_clearance()`)
	for _, want := range []string{"0.25", "they touch", "they overlap"} {
		b.until("it is measured", func() bool {
			_, isKnown := b.Gauge.follow(b.Scene())
			return isKnown
		})
		if got := b.Gauge.words(); got != want {
			t.Errorf("it says %q, want %q", got, want)
		}
		b.enter("move((-0.25, 0, 0))")
	}
}
