// Package check finds what would spoil a 3D print. Each check registers itself.
package check

import (
	"github.com/go-gl/mathgl/mgl64"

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

// The usual limits of a filament printer.
const (
	usualWallMillimetres = 0.8
	usualOverhangDegrees = 45
)

// LimitsFor fills in the usual limits where none is given. The wall needs the scene to have a unit.
func LimitsFor(s *scene.Scene, wall, overhang *float64) Limits {
	limits := Limits{Overhang: usualOverhangDegrees}
	if overhang != nil {
		limits.Overhang = *overhang
		limits.Unsupported = true
	}
	if wall != nil {
		limits.Wall = *wall
	} else if s.Unit() != "" {
		limits.Wall = usualWallMillimetres / s.Unit().Millimetres()
	}
	return limits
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
	Label     string // in the window, if the name would read badly
	Fix       string // the operation that mends it, if there is one
	Origin    string // where it was declared, if not built in
	// Spoils reports whether the fault would spoil a print. If it is nil, it always would.
	Spoils func(Limits) bool
	// Lacks says what it needs before it can run, if anything.
	Lacks func(Limits) string
	// Find returns the faces, or the edges, or the vertices that are at fault.
	Find func(Subject) scene.Part
	// Try takes the place of Find in a check that can fail.
	Try func(Subject) (scene.Part, error)

	order int // in the list of all checks
}

// Finding is what one check found in some objects.
type Finding struct {
	*Check
	Selection scene.Selection
	Spoiling  bool
	Lacking   string
	Failure   error // of the check itself, which counts as spoiling
}

// Run checks some objects. What it finds once progress has failed means nothing.
func (c *Check) Run(s *scene.Scene, objects []scene.Handle, limits Limits, progress func(float64) error) Finding {
	return c.Gather(limits, objects, func(h scene.Handle) (scene.Part, error) {
		return c.Examine(Subject{Mesh: s.Object(h).Mesh, World: s.World(h), Limits: limits, Progress: progress})
	})
}

// Examine checks one object.
func (c *Check) Examine(s Subject) (scene.Part, error) {
	if c.Try != nil {
		return c.Try(s)
	}
	return c.Find(s), nil
}

// Gather is Run for a caller that remembers what was found before.
func (c *Check) Gather(limits Limits, objects []scene.Handle, find func(scene.Handle) (scene.Part, error)) Finding {
	if c.Lacks != nil {
		if lacking := c.Lacks(limits); lacking != "" {
			return Finding{Check: c, Selection: scene.Select(scene.FaceMode), Lacking: lacking}
		}
	}
	mode := scene.FaceMode
	var parts []scene.Part
	for _, h := range objects {
		part, err := find(h)
		if err != nil {
			return Finding{Check: c, Selection: scene.Select(scene.FaceMode), Spoiling: true, Failure: err}
		}
		part.Object = h
		if part.Len() > 0 {
			parts = append(parts, part)
		}
		if len(part.Edges) > 0 {
			mode = scene.EdgeMode
		} else if len(part.Verts) > 0 {
			mode = scene.VertexMode
		}
	}
	spoiling := len(parts) > 0 && (c.Spoils == nil || c.Spoils(limits))
	return Finding{Check: c, Selection: scene.Select(mode, parts...), Spoiling: spoiling}
}

// Count is the number of elements at fault.
func (f Finding) Count() int { return f.Selection.Elements() }

// Summary is the outcome in a few words.
func (f Finding) Summary() string {
	switch {
	case f.Count() > 0:
		return f.Selection.Mode().Count(f.Count())
	case f.Failure != nil:
		return "failed"
	case f.Lacking != "":
		return f.Lacking
	}
	return "none"
}
