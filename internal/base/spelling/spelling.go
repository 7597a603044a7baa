// Package spelling suggests what a mistyped name was meant to be.
package spelling

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Hint returns "; did you mean X?" for the nearest of names, or "" if none is near.
func Hint(typed string, names []string) string {
	const longest = 100
	if len(typed) > longest {
		return ""
	}
	typed = strings.ToLower(typed)
	best := ""
	least := max(3, len(typed)/2+1)
	for _, name := range names {
		distance := levenshtein.ComputeDistance(typed, strings.ToLower(name))
		if len(typed) >= 3 && strings.Contains(name, typed) {
			distance = min(distance, 2)
		}
		if distance < least && distance < max(len(name), len(typed)) {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
