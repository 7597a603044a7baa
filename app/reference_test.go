package app

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

var update = flag.Bool("update", false, "write the generated files afresh")

// keepCurrent compares a committed file with what it should hold.
func keepCurrent(t *testing.T, name, want string) {
	path := filepath.Join(meshtest.Root(), name)
	if *update {
		write(t, filepath.Dir(path), filepath.Base(path), want)
	}
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s is out of date (%v): run go test ./app -run %s -update", name, err, t.Name())
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	settings, err := configured(t, "")
	if err != nil {
		t.Fatal(err)
	}
	groups := map[string]string{}
	for _, c := range settings.Registry.All() {
		entry := fmt.Sprintf("- `%s` %s", c.Signature(), c.Doc)
		addList := func(format string, names []string) {
			if len(names) > 0 {
				entry += fmt.Sprintf(format, strings.Join(names, ", "))
			}
		}
		addList(" Takes %s.", c.Needs.Names())
		addList(" Keeps %s.", c.Keeps.Names())
		addList(" Keys: `` %s ``.", listing(settings, c).Keys)
		for _, p := range c.Params {
			entry += fmt.Sprintf("\n  - `%s`: %s", p.Name, p.Help)
			if p.Choices != nil {
				entry += " (" + strings.Join(p.Choices, ", ") + ")"
			}
		}
		groups[cmp.Or(c.Group, "Queries")] += entry + "\n"
	}
	text := "# Operations\n\nEvery command, by its menu. This page is generated from the registry.\n"
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		text += "\n## " + group + "\n\n" + groups[group]
	}
	keepCurrent(t, "docs/operations.md", text)
}
