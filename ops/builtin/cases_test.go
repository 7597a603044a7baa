package builtin_test

import (
	"cmp"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

type known struct {
	Vertices, Faces, Triangles, Shells, Genus *int
	Volume, Area                              *float64
	Closed                                    bool
}

type knownCase struct {
	Name, Script string
	Tolerance    float64
	known
}

func TestKnownResults(t *testing.T) { runKnownCases(t, "testdata/cases.toml") }

func TestSharedKnownResults(t *testing.T) { runKnownCases(t, meshtest.Shared(t, "cases.toml")) }

func runKnownCases(t *testing.T, path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Case []knownCase }
	if err := toml.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(file.Case, func(c knownCase) bool { return c.Volume != nil }) {
		t.Error("no figure was read from the file")
	}
	for _, c := range file.Case {
		t.Run(c.Name, c.run)
	}
}

func (c knownCase) run(t *testing.T) {
	printed := opstest.Run(t, c.Script+"\nprint(json.encode(measure()))").Printed[0]
	var got known
	if err := json.Unmarshal([]byte(printed), &got); err != nil || !got.Closed {
		t.Fatalf("%v: %s", err, printed)
	}
	count := func(what string, got, want *int) {
		if want != nil && *got != *want {
			t.Errorf("%s: got %d, want %d", what, *got, *want)
		}
	}
	count("vertices", got.Vertices, c.Vertices)
	count("faces", got.Faces, c.Faces)
	count("triangles", got.Triangles, c.Triangles)
	count("shells", got.Shells, c.Shells)
	count("genus", got.Genus, c.Genus)
	size := func(what string, got, want *float64) {
		if want != nil && math.Abs(*got-*want) > cmp.Or(c.Tolerance, 1e-6)*max(1, *want) {
			t.Errorf("%s: got %.12g, want %.12g", what, *got, *want)
		}
	}
	size("volume", got.Volume, c.Volume)
	size("area", got.Area, c.Area)
}
