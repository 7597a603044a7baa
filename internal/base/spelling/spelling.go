// Package spelling suggests what a mistyped name was meant to be.
package spelling

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Hint returns "; did you mean X?" for the nearest of names, or "" if none is near.
func Hint(typed string, names []string) string {
	const (
		longestTyped     = 100
		shortestFragment = 3 // part of a name that is this long is at most fragmentDistance from it
		fragmentDistance = 2
	)
	if len(typed) > longestTyped {
		return ""
	}
	typed = strings.ToLower(typed)
	best := ""
	least := max(3, len(typed)/2+1) // two edits are near, or half of a longer word
	for _, name := range names {
		distance := levenshtein.ComputeDistance(typed, strings.ToLower(name))
		if len(typed) >= shortestFragment && strings.Contains(name, typed) {
			distance = min(distance, fragmentDistance)
		}
		anythingInCommon := distance < max(len(name), len(typed))
		if distance < least && anythingInCommon {
			best = name
			least = distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
