// Package check finds what would spoil a 3D print. Each check registers itself.
package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Limits are those of a printer.
type Limits struct {
	Wall     float64 // the thinnest that prints, in the scene's numbers; zero if that is not known
	Overhang float64 // the steepest that prints without support, in degrees from upright
	// Unsupported says that there will be no supports, so that an overhang spoils the print.
	Unsupported bool
}

// LimitsFor fills in the usual limits of a filament printer. The wall needs the scene to have a unit.
func LimitsFor(s *scene.Scene, wall, overhang *float64) Limits {
	l := Limits{Overhang: *cmp.Or(overhang, new(45.0)), Unsupported: overhang != nil}
	if wall != nil {
		l.Wall = *wall
	} else if s.Unit() != "" {
		l.Wall = 0.8 / s.Unit().Millimetres()
	}
	return l
}

// Subject is one object under a check.
type Subject struct {
	Mesh  *mesh.Mesh
	World mgl64.Mat4
	Limits
	Progress func(float64) error // a slow check gives up once this fails
}

// Check is one kind of fault.
type Check struct {
	Name, Doc string
	Fix       string // the operation that mends it, if there is one
	Origin    string // where it was declared, if not built in
	// Spoils reports whether the fault would spoil a print. If it is nil, it always would.
	Spoils func(Limits) bool
	// Lacks says what it needs before it can run, if anything.
	Lacks func(Limits) string
	// Find returns the faces, or the edges, or the vertices that are at fault.
	Find  func(Subject) scene.Part
	order int
}

var checks []*Check

// register puts quick checks first.
func register(order int, c Check) {
	c.order, checks = order, append(checks, &c)
	slices.SortStableFunc(checks, func(a, b *Check) int { return a.order - b.order })
}

// Add adds a check after those that are built in.
func Add(c Check) { register(math.MaxInt32, c) }

// All lists the checks, for reading only.
func All() []*Check { return checks }

// Named returns a check, or an error that suggests the nearest.
func Named(name string) (*Check, error) {
	var names []string
	for _, c := range checks {
		names = append(names, c.Name)
		if c.Name == name {
			return c, nil
		}
	}
	return nil, fmt.Errorf("there is no check %q%s", name, spelling.Hint(name, names))
}

// Finding is what one check found in some objects.
type Finding struct {
	*Check
	Selection scene.Selection
	Spoiling  bool
	Lacking   string
}

// Run checks some objects. What it finds once progress has failed means nothing.
func (c *Check) Run(s *scene.Scene, objects []scene.Handle, limits Limits, progress func(float64) error) Finding {
	return c.Gather(limits, objects, func(h scene.Handle) scene.Part {
		return c.Find(Subject{s.Object(h).Mesh, s.World(h), limits, progress})
	})
}

// Gather is Run for a caller that remembers what was found before.
func (c *Check) Gather(limits Limits, objects []scene.Handle, find func(scene.Handle) scene.Part) Finding {
	found := Finding{Check: c}
	mode := scene.FaceMode
	if c.Lacks != nil {
		found.Lacking = c.Lacks(limits)
	}
	var parts []scene.Part
	for i := 0; i < len(objects) && found.Lacking == ""; i++ {
		part := find(objects[i])
		part.Object = objects[i]
		if part.Len() > 0 {
			parts = append(parts, part)
		}
		if len(part.Edges) > 0 {
			mode = scene.EdgeMode
		} else if len(part.Verts) > 0 {
			mode = scene.VertexMode
		}
	}
	found.Selection = scene.Select(mode, parts...)
	found.Spoiling = parts != nil && (c.Spoils == nil || c.Spoils(limits))
	return found
}

// Count is the number of elements at fault.
func (f Finding) Count() int { return f.Selection.Elements() }

// Summary is the outcome in a few words.
func (f Finding) Summary() string {
	if f.Count() == 0 {
		return cmp.Or(f.Lacking, "none")
	}
	return f.Selection.Mode().Count(f.Count())
}
