// Package shape registers the operations that give a mesh new form: extruding, bevelling, subdividing.
package shape

import (
	"fmt"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// warnIfNarrowed tells of a width that there was no room for.
func warnIfNarrowed(c *ops.Context, h scene.Handle, fitted, width float64) {
	if fitted < width {
		c.Warn(fmt.Sprintf("%s has room for a width of only %.4g there", c.Object(h).Name, fitted))
	}
}

// facesOrEdges returns the parts that have selected edges, or else the faces to act on.
func facesOrEdges(c *ops.Context) []scene.Part {
	if c.Selection().Mode() != scene.EdgeMode {
		return c.Faces()
	}
	return c.Elements(scene.EdgeMode)
}
