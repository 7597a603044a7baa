package repair

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/winding"
	"github.com/scorp/scorp/mesh"
)

// shell is a patch that closes by itself, or open patches that share edges.
type shell struct {
	faces []mesh.Face
	measures
	open    bool
	mixed   bool // its faces disagree
	settled bool // whether to turn it is known
	turned  bool
	field   *winding.Field // made when it is first needed
}

// hasInside reports a shell whose volume says which way it looks.
func (s *shell) hasInside() bool { return !s.mixed && !s.flat() && (!s.open || s.mostlyClosed()) }

func (j *Job) shellsOf(m *mesh.Mesh) (shells []*shell) {
	patches := j.patchesOf(m)
	sets := geom.NewSets(len(patches))
	firstAlong := map[mesh.Edge]int32{}
	for i, p := range patches {
		for own := range p.rim.edges {
			if own.surplus() == 0 || j.stopped() {
				continue
			}
			if other, ok := firstAlong[own[0].edge]; ok {
				sets.Join(int32(i), other)
			} else {
				firstAlong[own[0].edge] = int32(i)
			}
		}
	}

	for _, group := range groups(sets, patches) {
		s := new(shell)
		surplus := map[mesh.Edge]int{}
		for _, p := range group {
			s.faces = append(s.faces, p.faces...)
			s.mixed = s.mixed || len(p.flipped) > 0
			for own := range p.rim.edges {
				surplus[own[0].edge] += own.surplus()
			}
		}
		for _, n := range surplus {
			s.open = s.open || n != 0
		}
		s.faces = sorted.Set(s.faces)
		s.measures = j.measure(m, s.faces)
		shells = append(shells, s)
	}
	return shells
}

// InsideOut lists the shells whose faces agree with each other, and look the wrong way. One that looks inward is a
// cavity if the others enclose it, which they need not be closed to do. An open shell counts only if it wraps most of a
// volume.
func (j *Job) InsideOut(m *mesh.Mesh) (inverted [][]mesh.Face) {
	shells := j.shellsOf(m)
	if !slices.ContainsFunc(shells, func(s *shell) bool { return s.hasInside() && s.volume < 0 }) {
		return nil
	}
	n := nesting{job: j, m: m, shells: shells}
	n.index()

	// What encloses a shell is larger, and so is settled before it.
	largestFirst := func(a, b *shell) int { return cmp.Compare(math.Abs(b.volume), math.Abs(a.volume)) }
	anyTurned := false
	for _, s := range slices.SortedStableFunc(slices.Values(shells), largestFirst) {
		if j.Err() != nil {
			return nil
		}
		if s.hasInside() && s.volume < 0 {
			s.turned = len(shells) == 1 || !n.encloses(s, false)
		} else if s.hasInside() && anyTurned {
			s.turned = n.encloses(s, true) // the cavity of a solid that is inside out as a whole
		}
		s.settled = true
		anyTurned = anyTurned || s.turned
	}
	for _, s := range shells {
		if s.turned {
			inverted = append(inverted, s.faces)
		}
	}
	return inverted
}

// nesting finds which shells enclose which.
type nesting struct {
	job    *Job
	m      *mesh.Mesh
	shells []*shell
	tree   *boxtree.Tree
	loose  *winding.Field // of the shells that have no inside, which may enclose a point between them
}

func (n *nesting) index() {
	var loose []mesh.Face
	boxes := make([]mesh.Box, len(n.shells))
	for i, s := range n.shells {
		boxes[i] = s.box
		if !s.hasInside() {
			loose = append(loose, s.faces...)
		}
	}
	n.tree = boxtree.New(boxes)
	n.loose = n.job.fieldOf(n.m, loose)
}

// windings gives the winding number at a point of all shells but one: as they were, and as they will be.
func (n *nesting) windings(p vec, except *shell) (was, will float64) {
	was = n.loose.At(p)
	will = was
	n.tree.Near(mesh.Box{Min: p, Max: p}, func(i int32) {
		s := n.shells[i]
		if s == except || !s.hasInside() || (!s.settled && s.volume < 0) {
			return
		}
		if s.field == nil {
			s.field = n.job.fieldOf(n.m, s.faces)
		}
		own := s.field.At(p)
		was += own
		if s.turned {
			own = -own
		}
		will += own
	})
	return was, will
}

// encloses reports whether nearly all of a shell will be in solid; with inverted, in solid that was inside out.
func (n *nesting) encloses(s *shell, inverted bool) bool {
	const (
		probes      = 48
		mostOutside = probes / 16
		leastInside = 0.4 // under a half, which is all that an open shell gives at its opening
	)
	outside := 0
	inward := math.Copysign(1e-4*s.diagonal(), -s.volume) // so that a face which is flush with another does not count
	for _, t := range spreadOver(n.job.trianglesOf(n.m, s.faces), probes) {
		was, will := n.windings(t.Centre().Add(geom.Unit(t.VectorArea()).Mul(inward)), s)
		if will < leastInside || (inverted && was > -leastInside) {
			outside++
		}
		if outside > mostOutside {
			return false
		}
	}
	return true
}

// spreadOver picks some triangles, each as often as its share of the area says.
func spreadOver(triangles []winding.Triangle, count int) (picked []winding.Triangle) {
	total := 0.0
	for _, t := range triangles {
		total += t.VectorArea().Len()
	}
	passed := 0.0
	for _, t := range triangles {
		passed += t.VectorArea().Len()
		for len(picked) < count && passed > total*(float64(len(picked))+0.5)/float64(count) {
			picked = append(picked, t)
		}
	}
	return picked
}
