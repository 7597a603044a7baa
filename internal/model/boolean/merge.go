package boolean

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
)

// MarkOverlapFree notes that a mesh does not overlap itself, which spares Merged the search.
func MarkOverlapFree(m *mesh.Mesh) { m.Inside(inside.Key{}).MarkOverlapFree() }

// Merged returns the solid that a closed mesh wraps, however often and whichever way round: usually the mesh itself.
func Merged(m *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	return watched(progress, func(w *watch) (*mesh.Mesh, error) {
		solid, _, err := merged(w, m)
		return solid, err
	})
}

// merged also says how far the vertices had to be shaken.
func merged(w *watch, m *mesh.Mesh) (solid *mesh.Mesh, shaken float64, err error) {
	if m.Inside(inside.Key{}).OverlapFree() || m.Counts().Faces == 0 {
		return m, 0, nil
	}
	if overlapsItself(w, m) {
		return selfUnion(w, m)
	}
	MarkOverlapFree(m)
	return m, 0, nil
}

// WholeSurface holds every face of m.
func WholeSurface(m *mesh.Mesh) *Surface { return wholeSurface(m, 1) }

// wholeSurface holds every face of m, with a multiple of the usual margin.
func wholeSurface(m *mesh.Mesh, marginScale float64) *Surface {
	return SurfaceOf(m, slices.Collect(m.Faces()), marginScale*Margin(m.Box(), m.Box()))
}

// jitters are how far SelfUnion moves the vertices at random, in margins, if no margin serves.
var jitters = []float64{0, 20, 300}

// triesBeforeExact is how many margins SelfUnion tries first. Shells that are a hair apart defeat them all, slowly.
const triesBeforeExact = 2

// SelfUnion is Merged with no short cuts.
func SelfUnion(m *mesh.Mesh, progress func(float64) error) (*mesh.Mesh, error) {
	return watched(progress, func(w *watch) (*mesh.Mesh, error) {
		solid, _, err := selfUnion(w, m)
		return solid, err
	})
}

func selfUnion(w *watch, m *mesh.Mesh) (solid *mesh.Mesh, shaken float64, err error) {
	m = triangulateSelfCrossingFaces(w, m)
	for _, jitter := range jitters {
		side := jitter * Margin(m.Box(), m.Box())
		moved := jittered(m, side)
		for tried, scale := range marginScales {
			w.check()
			if jitter == 0 && tried == triesBeforeExact {
				if result, err := untangle.Wrapped(m, w.proceed); err == nil {
					return result, 0, nil
				}
			}
			if jitter > 0 && scale > 1 {
				continue // a wider margin would undo the jitter
			}
			s := wholeSurface(moved, scale)
			if result := tryUntangle(w, s, ownSeams(w, s), isWrapped); result != nil {
				return result, side * math.Sqrt(3) / 2, nil
			}
		}
	}
	return nil, 0, ErrTangled
}

func isWrapped(winding int) bool { return winding != 0 }

func isPositive(winding int) bool { return winding > 0 }

// ErrCrowded says that faces meet in more places than were allowed.
var ErrCrowded = errors.New("too many faces cross")

// Positive returns the solid that a closed mesh wraps the right way round, with no crossing and no face without area.
// Faces that are flush to within some distance count as that. It gives up if they meet at more than some points.
func Positive(m *mesh.Mesh, flush float64, mostPoints int, progress func(float64) error) (*mesh.Mesh, error) {
	const exactCost = 3 // of a point, against one that is found with a margin
	points := 0
	result, err := watched(progress, func(w *watch) (*mesh.Mesh, error) {
		m = triangulateSelfCrossingFaces(w, m)
		widest := 1 + flush/Margin(m.Box(), m.Box())
		for _, scale := range []float64{widest, widest / 30, 8 * widest, 50 * widest} {
			s := wholeSurface(m, scale)
			found := ownSeams(w, s)
			points = len(found.verts)
			if points > mostPoints {
				return nil, ErrCrowded
			}
			if result := tryUntangle(w, s, found, isPositive); result != nil {
				return result, nil
			}
		}
		return nil, ErrTangled
	})
	if errors.Is(err, ErrTangled) && points > mostPoints/exactCost {
		return nil, ErrCrowded
	}
	if errors.Is(err, ErrTangled) {
		return untangle.Solid(m, progress)
	}
	if err != nil {
		return nil, err
	}
	return mendedAmong(result, slices.Collect(result.Faces()), progress)
}

// triangulateSelfCrossingFaces is needed because a face is never tried against itself.
func triangulateSelfCrossingFaces(w *watch, m *mesh.Mesh) *mesh.Mesh {
	var crossed []mesh.Face
	for f := range m.Faces() {
		w.check()
		if m.FaceSize(f) > 3 && !edit.IsSimplePolygon(m.AppendPoints(nil, f), m.Normal(f)) {
			crossed = append(crossed, f)
		}
	}
	e := edit.Begin(m, mgl64.Ident4())
	rewire.Triangulate(e, crossed)
	return e.Commit()
}

// jittered moves every vertex at random within a cube of some side, the same way on every run.
func jittered(m *mesh.Mesh, side float64) *mesh.Mesh {
	if side == 0 {
		return m
	}
	d := m.Edit()
	random := rand.New(rand.NewPCG(1, 1))
	for v := range m.Verts() {
		offset := vec{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}
		d.SetPosition(v, m.Position(v).Add(offset.Mul(side)))
	}
	return d.Commit()
}

func ownSeams(w *watch, s *Surface) *seams {
	return newSeams(w, edit.Begin(s.m, mgl64.Ident4()), contacts(w, s, s), s.margin, true)
}

// tryUntangle is one attempt. It returns nil if the result is not closed.
func tryUntangle(w *watch, s *Surface, found *seams, isSolid func(winding int) bool) *mesh.Mesh {
	classify := func(_ int, f mesh.Face, p probe) action {
		front, back := s.windingsAt(p, s.wayOut(p.at))
		act := actionFor(sides{inFront: isSolid(front), behind: isSolid(back)})
		if act == drop || !s.isRepresentative(f, p, act) {
			return drop
		}
		return act
	}
	return arrange(w, []*Surface{s}, found, classify).result()
}

// isRepresentative picks one of the faces that coincide at a probe: the first that looks the right way, if any does.
func (s *Surface) isRepresentative(f mesh.Face, p probe, act action) bool {
	chosen := true
	s.tree.Near(boxOf(p.at), func(i int32) {
		for _, other := range s.facetsOf(i) {
			if other.face == f || other.degenerate() {
				continue
			}
			if math.Abs(other.height(&p.at)) > 2*s.margin || !other.contains(p.at, 0) {
				continue
			}
			opposite := other.plane.Normal.Dot(p.normal) < 0
			if opposite && act != keep {
				chosen = false // the other needs no flip
			}
			if !opposite && other.face < f {
				chosen = false
			}
		}
	})
	return chosen
}

// Touches reports whether some faces, which are sorted, meet any face of their mesh other than along shared edges.
func Touches(m *mesh.Mesh, faces []mesh.Face) bool {
	return len(contactsOf(m, faces)) > 0
}

// TouchesOthers is Touches, but for the contacts that the faces have among themselves.
func TouchesOthers(m *mesh.Mesh, faces []mesh.Face) bool {
	return slices.ContainsFunc(contactsOf(m, faces), func(c contact) bool {
		return !sorted.Has(faces, c.facets[0].face) || !sorted.Has(faces, c.facets[1].face)
	})
}

func contactsOf(m *mesh.Mesh, faces []mesh.Face) []contact {
	box := mesh.EmptyBox()
	for _, f := range faces {
		box = box.Join(boxtree.BoxOf(m, f))
	}
	margin := Margin(box, m.Box())
	nearby := SurfaceOf(m, boxtree.FacesIn(m, boxtree.Grown(box, 4*margin)), margin)
	return contacts(nil, SurfaceOf(m, faces, margin), nearby)
}
