package script

import (
	"fmt"
	"regexp"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// Disable makes an operation take any arguments and fail with the fault of its file. So what calls it still compiles,
// and never runs a built-in of the same name in its place.
func Disable(c *command.Command, fault error) {
	c.Fault = fmt.Errorf("it cannot run until this is mended: %w", fault)
	c.Unlisted = true
	c.Needs = 0
	c.Doc = "Its file has a fault."
	c.Params = []command.Param{command.RestParam("values", "any"), command.KeywordsParam("named", "any")}
	c.Run = func(*command.Call) (starlark.Value, error) { return nil, c.Fault }
}

var (
	declaredByCall = regexp.MustCompile(`(?m)^operation\(\s*([A-Za-z]\w*)`)
	declaredByDef  = regexp.MustCompile(`(?m)^def\s+([A-Za-z]\w*)`)
)

// LikelyOperations names those that a file which cannot be loaded seems to declare.
func LikelyOperations(text string) []string {
	matches := declaredByCall.FindAllStringSubmatch(text, -1)
	if matches == nil {
		matches = declaredByDef.FindAllStringSubmatch(text, -1)
	}
	var names []string
	for _, match := range matches {
		names = append(names, match[1])
	}
	return names
}
