// Package override has what operations, formats and checks share of one rule: a user's own wins over a built-in of the
// same name, they are told so once, and the built-in stays reachable.
package override

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// Prefix goes before a name to ask for the built-in, as in builtin.crease.
const Prefix = "builtin."

// Origin is the file and line that called the function that calls it, or empty if that is in scorp itself.
func Origin() string {
	const module = "github.com/scorp/scorp/"
	at, file, line, _ := runtime.Caller(2)
	if strings.HasPrefix(runtime.FuncForPC(at).Name(), module) {
		return ""
	}
	return fmt.Sprint(file, ":", line)
}

// Note words the news that something of the user's has taken a built-in's name. reach says how to get the built-in.
func Note(origin, what, reach string) string {
	return fmt.Sprintf("%s: your %s takes the place of the built-in one; %s", origin, what, reach)
}

var compiled []string

// Record keeps the note of a plugin that is compiled in, until there is someone to tell. Call it only from init.
func Record(note string) { compiled = append(compiled, note) }

// Recorded lists those notes.
func Recorded() []string { return slices.Clone(compiled) }
