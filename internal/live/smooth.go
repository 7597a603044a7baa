package live

import (
	"fmt"
	"slices"
	"sync"
	"weak"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// MostFaces bounds a subdivided mesh.
const MostFaces = 20_000_000

// smoothed is a cage and what it becomes. It never changes.
type smoothed struct {
	cage, result *mesh.Mesh
	levels       int
	firstPiece   []mesh.Face // of each face of the cage; its others follow
}

func proceed(int) error { return nil }

func pieceCount(cage *mesh.Mesh, f mesh.Face, levels int) int {
	return cage.FaceSize(f) << (2 * (levels - 1))
}

// CheckSize refuses a cage that would have too many faces at a level.
func CheckSize(cage *mesh.Mesh, levels int) error {
	counts := cage.Counts()
	corners := counts.Triangles + 2*counts.Faces
	if faces := corners << (2 * levels) / 4; faces > MostFaces {
		return fmt.Errorf("at level %d it would have %d faces, and the limit is %d", levels, faces, MostFaces)
	}
	return nil
}

// Smooth is what a cage becomes at a level of one or more.
func Smooth(cage *mesh.Mesh, levels int) (*mesh.Mesh, error) {
	s, err := smooth(cage, levels)
	if err != nil {
		return nil, err
	}
	return s.result, nil
}

// Seen is the mesh that an object shows.
type Seen struct {
	Mesh     *mesh.Mesh
	smoothed *smoothed // nil if that is its own
}

// SeenOf costs nothing while a Stage or an earlier result still has the object's cage.
func SeenOf(o scene.Object) (Seen, error) {
	levels := Of(o).Levels
	if levels == 0 || o.Mesh.Counts().Faces == 0 {
		return Seen{Mesh: o.Mesh}, nil
	}
	s := inUse.find(o.Mesh, levels)
	if s == nil {
		var err error
		if s, err = smooth(o.Mesh, levels); err != nil {
			return Seen{}, fmt.Errorf("%s cannot be subdivided: %w", o.Name, err)
		}
	}
	return Seen{s.result, s}, nil
}

// Pieces lists, in order, the faces that some sorted ones of the cage have become.
func (s Seen) Pieces(faces []mesh.Face) (pieces []mesh.Face) {
	if s.smoothed == nil {
		return faces
	}
	for _, f := range faces {
		for i := range pieceCount(s.smoothed.cage, f, s.smoothed.levels) {
			pieces = append(pieces, s.smoothed.firstPiece[f]+mesh.Face(i))
		}
	}
	return pieces
}

// results knows those that are alive, and keeps none so.
type results struct {
	lock sync.Mutex
	all  []weak.Pointer[smoothed]
}

var inUse results

func (r *results) add(s *smoothed) *smoothed {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.all = slices.DeleteFunc(r.all, func(p weak.Pointer[smoothed]) bool { return p.Value() == nil })
	r.all = append(r.all, weak.Make(s))
	return s
}

func (r *results) find(cage *mesh.Mesh, levels int) *smoothed {
	r.lock.Lock()
	defer r.lock.Unlock()
	for _, p := range r.all {
		if s := p.Value(); s != nil && s.cage == cage && s.levels == levels {
			return s
		}
	}
	return nil
}

func smooth(cage *mesh.Mesh, levels int) (*smoothed, error) {
	if err := CheckSize(cage, levels); err != nil {
		return nil, err
	}
	s := &smoothed{cage: cage, levels: levels, firstPiece: make([]mesh.Face, cage.FaceLimit())}
	shaded := cage.Edit()
	next := mesh.Face(0)
	for f := range cage.Faces() {
		s.firstPiece[f] = next
		next += mesh.Face(pieceCount(cage, f, levels))
		if data := cage.FaceData(f); !data.Smooth && !data.Flat {
			const creaseAngle = 60 // degrees; the first level of a cube bends by less
			data.Smooth = true
			data.SmoothUpTo = creaseAngle
			shaded.SetFaceData(f, data)
		}
	}
	var err error
	s.result, _, err = subdivide.Whole(shaded.Commit(), subdivide.CatmullClark, levels, nil, proceed)
	if err != nil {
		return nil, err
	}
	return inUse.add(s), nil
}

// following takes up another cage, and may be called on nil. If vertices have only moved, it costs what they reach.
func (s *smoothed) following(cage *mesh.Mesh, levels int) (*smoothed, error) {
	if s == nil || s.levels != levels {
		return smooth(cage, levels)
	}
	if s.cage == cage {
		return s, nil
	}
	c := changeOf(s.cage, cage)
	if !c.onlyMoves() || c.remaps || len(c.faces) > cage.Counts().Faces/4 && cage.Counts().Faces > 1000 {
		return smooth(cage, levels)
	}

	// The pieces of a face depend on the vertices of the faces that touch it, and on no others.
	reached := touching(cage, c.faces)
	context := touching(cage, reached)
	patch, err := mesh.Build(cage.Extract(context))
	if err != nil {
		return nil, err
	}
	inPatch := make([]mesh.Face, len(reached))
	for i, f := range reached {
		at, _ := slices.BinarySearch(context, f)
		inPatch[i] = mesh.Face(at)
	}
	fine, pieces, err := subdivide.Whole(patch, subdivide.CatmullClark, levels, inPatch, proceed)
	if err != nil {
		return nil, err
	}
	d := s.result.Edit()
	for _, f := range reached {
		count := pieceCount(cage, f, levels)
		for i, piece := range pieces[:count] {
			into := d.FirstCorner(s.firstPiece[f] + mesh.Face(i))
			for from := range fine.Corners(piece) {
				d.SetPosition(d.VertOf(into), fine.Position(fine.VertOf(from)))
				into = d.Next(into)
			}
		}
		pieces = pieces[count:]
	}
	return inUse.add(&smoothed{cage, d.Commit(), levels, s.firstPiece}), nil
}

// touching lists the faces that share a vertex with any of some.
func touching(m *mesh.Mesh, faces []mesh.Face) (all []mesh.Face) {
	var verts []mesh.Vert
	for _, f := range faces {
		verts = m.AppendVerts(verts, f)
	}
	for _, v := range sorted.Set(verts) {
		for c := range m.CornersAt(v) {
			all = append(all, m.FaceOf(c))
		}
	}
	return sorted.Set(all)
}
