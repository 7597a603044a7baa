// Package check finds what would spoil a 3D print. Each check registers itself.
package check

import (
	"fmt"
	"image/color"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/bed"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Limits are those of a printer.
type Limits struct {
	Wall     float64 // the thinnest that prints, in the scene's numbers; zero if that is not known
	Overhang float64 // the steepest that prints without support, in degrees from upright
	// Unsupported says that there will be no supports, so that an overhang spoils the print.
	Unsupported bool
	Apart       bool     // parts that overlap spoil the print
	Room        mesh.Box // the printer's build volume; zero if that is not known
	IsLaidOut   bool     // the scene stands on the bed, and not as it is assembled
}

// On adds a bed of some width, depth and height. An assembly is taken to stand in the middle of it.
func (l Limits) On(s *scene.Scene, size mgl64.Vec3) Limits {
	var middle mgl64.Vec3
	if box := s.Bounds(sorted.Where(s.Handles(), s.Visible)...); !l.IsLaidOut && !box.Empty() {
		middle = box.Centre()
		middle[1] = box.Min[1]
	}
	l.Room = bed.Volume(size, middle)
	return l
}

// The usual limits of a filament printer.
const (
	usualWallMillimetres = 0.8
	usualOverhangDegrees = 45
)

// LimitsFor fills in the usual limits where none is given. The wall needs the scene to have a unit.
func LimitsFor(s *scene.Scene, wall, overhang *float64) Limits {
	limits := Limits{Overhang: usualOverhangDegrees, IsLaidOut: layout.IsOnBed(s)}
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
	// search takes the place of Find in a check that can build on a revision, which may be nil.
	search func(Subject, *revision) outcome
	// Placing takes the place of Find in a check for objects that overlap, and says where each is.
	Placing func(layout.Scene, scene.Handle) mgl64.Mat4

	// Verdict, if set, says why a scene in which it finds anything is not ready.
	Verdict string
	// Caveat, if set, says how a scene would print in which only this finds anything.
	Caveat string
	// Remark follows what it finds, where that does not spoil the print.
	Remark string
	// Paint, if not zero, is the colour of the faces that it finds, which are too many to outline.
	Paint color.NRGBA
	// Occasional marks a check that is not listed while it lacks anything.
	Occasional bool
	// ofPlace marks a built-in check whose result depends on where an object is.
	ofPlace bool

	order int // in the list of all checks
}

// Title is its name in the window.
func (c *Check) Title() string {
	if c.Label != "" {
		return c.Label
	}
	first, size := utf8.DecodeRuneInString(c.Name)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(c.Name[size:], "_", " ")
}

// Finding is what one check found in some objects.
type Finding struct {
	*Check
	Selection scene.Selection
	Overlaps  []Overlap
	Spoiling  bool
	Lacking   string
	Failure   error // of the check itself, which counts as spoiling
}

// Count is the number of elements at fault, or of pairs of objects.
func (f Finding) Count() int { return f.Selection.Elements() + len(f.Overlaps) }

// IsListed reports whether the user should hear of the check at all.
func (f Finding) IsListed() bool { return !f.Occasional || f.Lacking == "" }

// Summary is the outcome in a few words.
func (f Finding) Summary() string {
	switch {
	case len(f.Overlaps) == 1:
		return "1 pair"
	case len(f.Overlaps) > 1:
		return fmt.Sprint(len(f.Overlaps), " pairs")
	case f.Count() > 0:
		return f.Selection.Mode().Count(f.Count())
	case f.Failure != nil:
		return "failed"
	case f.Lacking != "":
		return f.Lacking
	}
	return "none"
}
