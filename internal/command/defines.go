package command

import (
	"fmt"
	"maps"
	"slices"

	"github.com/scorp/scorp/internal/base/spelling"
)

// Defines is the values that were given with -D, and which names scripts have asked for. Nil has none.
type Defines struct {
	values map[string]string
	asked  map[string]bool
}

// NewDefines holds some values by name.
func NewDefines(values map[string]string) *Defines {
	return &Defines{values: values, asked: map[string]bool{}}
}

// Lookup returns a value as it was typed.
func (d *Defines) Lookup(name string) (text string, given bool) {
	if d == nil {
		return "", false
	}
	d.asked[name] = true
	text, given = d.values[name]
	return text, given
}

// Warnings points out each value that no script asked for.
func (d *Defines) Warnings() []string {
	var warnings []string
	asked := slices.Sorted(maps.Keys(d.asked))
	for _, name := range slices.Sorted(maps.Keys(d.values)) {
		if !d.asked[name] {
			warnings = append(warnings, fmt.Sprintf("the script never reads -D %s%s", name, spelling.Hint(name, asked)))
		}
	}
	return warnings
}
