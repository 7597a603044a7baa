package workbench

import (
	"regexp"
	"strings"

	"github.com/scorp/scorp/scene"
)

var (
	// readBack is the report that follows an export.
	readBack = regexp.MustCompile(`^read (.*/)?(.*): \d+ vertices.* ok$`)
	// tally is the figures that follow what a report says was done.
	tally = regexp.MustCompile(`:? \d+ triangles \d+ vertices.*|: \d+ vertices.*| \(face \d+.*\)$`)
	// scriptAdvice is an alternative that only a script can take.
	scriptAdvice = regexp.MustCompile(`,? or use [a-z]+(_[a-z]+)+`)
	// scriptName is a name at the start of a message, or one with an underscore that is no part of a path or a call.
	scriptName = regexp.MustCompile(`^[a-z_]+: | [a-z]+(_[a-z]+)+([ ,;]|$)`)
)

// Worded is a message as the window says it, with the titles of commands in the place of their names in scripts.
func (w *Workbench) Worded(message string) string {
	message = scriptAdvice.ReplaceAllString(message, "")
	return scriptName.ReplaceAllStringFunc(message, func(found string) string {
		name := strings.Trim(found, " ,;:")
		c := w.Config.Registry.Find(name)
		if c == nil || w.Scene().Find(name) != scene.None {
			return found
		}
		return strings.Replace(found, name, c.Title(), 1)
	})
}

// Outcome is the latest report as the status line says it. The panels have its figures.
func (w *Workbench) Outcome() string {
	text := readBack.ReplaceAllString(w.Latest, "wrote and checked $2")
	return w.Worded(tally.ReplaceAllString(text, ""))
}
