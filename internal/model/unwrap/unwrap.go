// Package unwrap gives faces their UVs.
package unwrap

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/mesh"
)

// Options say how faces are cut into charts.
type Options struct {
	// Limit is how far, in radians, a face may turn from the first of its chart. If it is zero, charts are as large as
	// they can be with little stretch.
	Limit  float64
	Margin float64 // between charts, as a share of the texture
	// An island that has any of the Pins keeps its outline and those places.
	Pins uvs.Pins
}

// Outcome describes an unwrapping.
type Outcome struct {
	Charts  int         // that were placed
	Stretch float64     // Sander's L2, which is 1 for none
	Cuts    []mesh.Edge // that were needed besides the seams, if there are any
}

// The stretch that a chart may have. Who has marked seams wants those islands, if they will lie flat at all.
const usualStretch, stretchBetweenSeams = 1.035, 2.5

// largestCurvedShare is of the whole mesh. A few large round charts would leave half of the texture empty.
const largestCurvedShare = 0.15

// developable is the stretch of a chart that unrolls, but for rounding.
const developable = 1.0001

// limits are those of one chart.
type limits struct{ stretch, curvedArea float64 }

// mayAllow spares the flattening of a large chart that is plainly curved.
func (l limits) mayAllow(c *chart) bool {
	const plainly = 1 // in radians
	return l.isSmall(c) || c.curvature() < plainly
}

func (l limits) allow(c *chart) bool { return c.stretch < developable || l.isSmall(c) }

// fewFaces are not worth more seams for the sake of packing.
const fewFaces = 40

func (l limits) isSmall(c *chart) bool {
	return len(c.faces) <= fewFaces || c.surfaceArea() <= l.curvedArea
}

// Faces lays faces, which are sorted, flat in the unit square, all at one scale. That is the scale of the mesh's other
// faces, if they have UVs; those move only if there is no room beside them.
func Faces(e *edit.Editor, faces []mesh.Face, o Options, progress func(float64) error) (Outcome, error) {
	others := sorted.Where(slices.Collect(e.Old.Faces()), func(f mesh.Face) bool { return !sorted.Has(faces, f) })
	pinned, faces := flattenPinned(e, faces, o.Pins, progress)
	hasSeams := slices.ContainsFunc(faces, func(f mesh.Face) bool { return touchesSeam(e.Old, f) })
	limits := limits{stretch: stretchBetweenSeams, curvedArea: math.Inf(1)}
	if !hasSeams && o.Limit == 0 {
		limits.stretch = usualStretch
		limits.curvedArea = 0
		for f := range e.Old.Faces() {
			limits.curvedArea += largestCurvedShare * e.Area(f).Len()
		}
	}
	var pieces []piece
	for _, group := range firstGroups(e, faces, o.Limit, hasSeams) {
		pieces = append(pieces, piece{faces: group})
	}
	charts, err := flattenAll(e, pieces, limits, progress)
	if err != nil {
		return Outcome{}, err
	}

	var outcome Outcome
	var squares, area float64
	for _, c := range charts {
		own := c.surfaceArea()
		squares += own * c.stretch * c.stretch
		area += own
		c.mayBeHalved = !hasSeams && o.Limit == 0 && c.stretch > developable
		if hasSeams {
			outcome.Cuts = append(outcome.Cuts, c.furtherCuts(faces)...)
		}
	}
	outcome.Stretch = math.Sqrt(squares / cmp.Or(area, 1))
	slices.SortFunc(outcome.Cuts, mesh.Edge.Compare)
	outcome.Cuts = slices.Compact(outcome.Cuts)

	fixed, loose := partPinned(islands(e, others), o.Pins)
	for _, c := range append(packBeside(charts, loose, append(fixed, pinned...), o.Margin), pinned...) {
		c.writeUVs()
		outcome.Charts++
	}
	return outcome, nil
}

// flattenPinned does the islands of some faces that have pins, and returns them and the other faces.
func flattenPinned(
	e *edit.Editor, faces []mesh.Face, pins uvs.Pins, progress func(float64) error,
) (pinned []*chart, rest []mesh.Face) {
	if len(pins) == 0 {
		return nil, faces
	}
	pinned, _ = partPinned(islands(e, faces), pins)
	var done []mesh.Face
	for _, c := range pinned {
		c.flattenBetween(c.pinnedNodes(pins), func() error { return progress(0) })
		done = append(done, c.faces...)
	}
	slices.Sort(done)
	return pinned, sorted.Where(faces, func(f mesh.Face) bool { return !sorted.Has(done, f) })
}

// Pack moves and turns the islands of some meshes, but for those with any of each one's pins, to fill one unit square.
// If even is set, they all get one density first. It returns the share of the square that they cover.
func Pack(editors []*edit.Editor, pins []uvs.Pins, margin float64, even bool) (covered float64) {
	var charts, fixed []*chart
	for i, e := range editors {
		pinned, loose := partPinned(islands(e, slices.Collect(e.Old.Faces())), pins[i])
		fixed = append(fixed, pinned...)
		charts = append(charts, loose...)
	}
	for _, c := range charts {
		if even {
			c.scale(cmp.Or(density(fixed), 1) * math.Sqrt(c.surfaceArea()/c.mappedArea()))
		}
	}
	if fixed == nil {
		pack(charts, margin)
	} else {
		packAround(charts, fixed, margin)
	}
	for _, c := range append(charts, fixed...) {
		c.writeUVs()
		covered += c.mappedArea()
	}
	return covered
}

// flattenAll cuts each piece until it lies flat, on all cores.
func flattenAll(
	e *edit.Editor, pieces []piece, l limits, progress func(float64) error,
) (charts []*chart, err error) {
	var total, done int
	for _, p := range pieces {
		total += len(p.faces)
	}
	var polling sync.Mutex
	poll := func() error {
		polling.Lock()
		defer polling.Unlock()
		if err == nil {
			err = progress(float64(done) / float64(total))
		}
		return err
	}
	for len(pieces) > 0 && poll() == nil {
		tried := make([]*chart, len(pieces))
		smaller := make([][]piece, len(pieces))
		parallel.Ranges(len(pieces), 1, func(i, _ int) {
			tried[i] = pieces[i].chart(e)
			isDone := l.mayAllow(tried[i]) && tried[i].flatten(l.stretch, poll) && l.allow(tried[i])
			if !isDone && poll() == nil {
				smaller[i] = pieces[i].cut(tried[i])
			}
		})
		for i, c := range tried {
			if smaller[i] == nil {
				charts = append(charts, c)
				done += len(c.faces)
			}
		}
		pieces = slices.Concat(smaller...)
	}
	return charts, err
}

func touchesSeam(m *mesh.Mesh, f mesh.Face) bool {
	for c := range m.Corners(f) {
		if isSeam(m, c) {
			return true
		}
	}
	return false
}

func isSeam(m *mesh.Mesh, c mesh.Corner) bool { return m.EdgeData(m.EdgeAt(c)).Seam }

func setUV(e *edit.Editor, c mesh.Corner, uv planar.Point) {
	data := e.Old.CornerData(c)
	data.UV = mesh.UV{float32(uv[0]), float32(uv[1])}
	e.SetCornerData(c, data)
}
