package surfaces

import (
	"slices"
	"sync/atomic"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// survey is a Map, and what it takes to bring that up to date.
type survey struct {
	*Map
	precision
	components []*component
	searched   int // the number of faces that were looked at to make it
}

// newSurvey keeps what it can of an earlier one in the same space, which may be nil.
func newSurvey(m *mesh.Mesh, space edit.Space, earlier *survey, progress func(float64) error) (*survey, error) {
	s := &survey{Map: &Map{Space: space, Mesh: m}, precision: precisionOf(m, space.Linear())}
	s.Slack = s.fit
	var faces []mesh.Face
	base := new(paged.Column[*patch])
	if earlier != nil && earlier.precision == s.precision {
		faces, s.components = earlier.outdatedBy(m)
		base = &earlier.patchOf
	} else {
		faces = slices.Collect(m.Faces())
	}
	found, err := recognise(newGraph(m, &space, faces, s.precision), progress)
	if err != nil {
		return nil, err
	}
	s.searched = len(faces)
	s.components = append(s.components, found...)
	s.patchOf = *base
	for _, c := range found {
		for _, p := range c.patches {
			for _, f := range p.faces {
				s.patchOf.Set(base, int(f), p)
			}
		}
	}
	s.assemble()
	return s, nil
}

// outdatedBy gives the faces of an edited mesh that must be looked at again, and the components that still hold.
func (s *survey) outdatedBy(m *mesh.Mesh) (faces []mesh.Face, kept []*component) {
	changed, _ := m.ChangedFaces(s.Mesh)
	outdated := map[*component]bool{}
	for _, in := range []*mesh.Mesh{s.Mesh, m} {
		var verts []mesh.Vert
		for _, f := range sorted.Where(changed, in.HasFace) {
			verts = in.AppendVerts(verts, f)
		}
		for _, v := range sorted.Set(verts) {
			for c := range in.CornersAt(v) {
				if f := in.FaceOf(c); s.Mesh.HasFace(f) {
					outdated[s.patchOf.At(int(f)).component] = true
				}
			}
		}
	}
	for _, c := range s.components {
		if !outdated[c] {
			kept = append(kept, c)
			continue
		}
		for _, p := range c.patches {
			changed = append(changed, p.faces...)
		}
	}
	return sorted.Where(sorted.Set(changed), m.HasFace), kept
}

func recognise(g *graph, progress func(float64) error) ([]*component, error) {
	const stepsPerCheck = 256
	members := g.components()
	found := make([]*component, len(members))
	var failure atomic.Pointer[error]
	parallel.Ranges(len(members), 8, func(lo, hi int) {
		steps := 0
		proceed := func() bool {
			steps++
			if steps%stepsPerCheck == 0 {
				if err := progress(float64(lo) / float64(len(members))); err != nil {
					failure.Store(&err)
				}
			}
			return failure.Load() == nil
		}
		for i := lo; i < hi && proceed(); i++ {
			s := search{graph: g, members: members[i], proceed: proceed}
			found[i] = &component{patches: s.patches()}
			for _, p := range found[i].patches {
				p.component = found[i]
			}
		}
	})
	if err := failure.Load(); err != nil {
		return nil, *err
	}
	return found, nil
}

// assemble makes the surfaces from the patches.
func (s *survey) assemble() {
	var patches []*patch
	for _, c := range s.components {
		patches = append(patches, c.patches...)
	}
	slices.SortFunc(patches, func(a, b *patch) int { return int(a.faces[0] - b.faces[0]) })
	s.indexOf = make(map[*patch]int, len(patches))
	for i, p := range patches {
		s.indexOf[p] = i
	}
	sets := s.sweepCrumbs(patches)

	var firsts []*patch
	var joined []*Surface
	for i, p := range patches {
		first := patches[sets.Find(int32(i))]
		if first == p {
			s.indexOf[p] = len(s.Surfaces)
			s.Surfaces = append(s.Surfaces, &Surface{
				Shape: p.shape, Index: len(s.Surfaces), Faces: slices.Clip(p.faces), Area: p.area, Sag: p.sag,
				IsKnown: p.isKnown,
			})
			firsts = append(firsts, p)
			continue
		}
		s.indexOf[p] = s.indexOf[first]
		whole := s.Surfaces[s.indexOf[p]]
		if len(whole.Faces) == len(first.faces) {
			joined = append(joined, whole)
		}
		whole.Shape = analytic.Shape{}
		whole.Faces = append(whole.Faces, p.faces...)
		whole.Area += p.area
	}
	for _, whole := range joined {
		whole.Faces = sorted.Set(whole.Faces)
	}
	regularise(s.Surfaces, firsts, s.precision)
}

// sweepCrumbs joins to each free patch the lone triangles and quads beside it that are about as small as its own faces.
// On a scan or a character they are no planes, though sharp edges happen to surround them.
func (s *survey) sweepCrumbs(patches []*patch) geom.Sets {
	const (
		largest    = 8   // times the area of a face of the free patch
		leastShare = 0.6 // of the crumb's sides that have something free or another crumb across them
	)
	sets := geom.NewSets(len(patches))
	isFree := func(p *patch) bool { return p.shape.Kind == analytic.Free }
	if !slices.ContainsFunc(patches, isFree) {
		return sets
	}
	beside := map[int][]int{} // the loose crumbs beside each patch
	for i, p := range patches {
		if !p.crumb {
			continue
		}
		around := s.patchesAround(p)
		loose := sorted.Where(around, func(other *patch) bool { return other.crumb || isFree(other) })
		if float64(len(loose)) >= leastShare*float64(len(around)) {
			for _, other := range loose {
				beside[s.indexOf[other]] = append(beside[s.indexOf[other]], i)
			}
		}
	}
	swept := make([]bool, len(patches))
	for i, p := range patches {
		if !isFree(p) {
			continue
		}
		limit := largest * p.area / float64(len(p.faces))
		for queue := []int{i}; len(queue) > 0; queue = queue[1:] {
			for _, crumb := range beside[queue[0]] {
				if !swept[crumb] && patches[crumb].area <= limit {
					swept[crumb] = true
					sets.Join(int32(i), int32(crumb))
					queue = append(queue, crumb)
				}
			}
		}
	}
	return sets
}

// patchesAround gives the patch across each side of one.
func (s *survey) patchesAround(p *patch) (around []*patch) {
	for _, f := range p.faces {
		for c := range s.Mesh.Corners(f) {
			if twin, paired := s.Mesh.Twin(c); paired {
				if other := s.patchOf.At(int(s.Mesh.FaceOf(twin))); other != p {
					around = append(around, other)
				}
			}
		}
	}
	return around
}
