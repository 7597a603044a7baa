package builtin

import (
	"cmp"
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

type known struct {
	Vertices, Faces, Triangles, Shells, Genus *int
	Volume, Area                              *float64
	Closed                                    bool
}

func TestKnownResults(t *testing.T) {
	text, err := os.ReadFile(meshtest.Shared(t, "cases.toml"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Case []struct {
			Name, Topic, Script string
			Tolerance           float64
			known
		}
	}
	if err := toml.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, c := range file.Case {
		t.Run(c.Name, func(t *testing.T) {
			printed := run(t, c.Script+"\nprint(json.encode(measure()))").printed[0]
			var got known
			if err := json.Unmarshal([]byte(printed), &got); err != nil || !got.Closed {
				t.Fatalf("%v: %s", err, printed)
			}
			for _, pair := range [][2]*int{{got.Vertices, c.Vertices}, {got.Faces, c.Faces}, {got.Triangles, c.Triangles}, {got.Shells, c.Shells}, {got.Genus, c.Genus}} {
				if pair[1] != nil && *pair[0] != *pair[1] {
					t.Errorf("got %d, want %d, in %s", *pair[0], *pair[1], printed)
				}
			}
			for _, pair := range [][2]*float64{{got.Volume, c.Volume}, {got.Area, c.Area}} {
				if pair[1] == nil {
					continue
				}
				compared++
				if math.Abs(*pair[0]-*pair[1]) > cmp.Or(c.Tolerance, 1e-6)*max(1, *pair[1]) {
					t.Errorf("got %.12g, want %.12g", *pair[0], *pair[1])
				}
			}
		})
	}
	if compared == 0 {
		t.Error("no figure was read from the file")
	}
}
