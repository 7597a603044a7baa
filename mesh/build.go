package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
)

// Data is a whole mesh in flat arrays. Every field after Corners is optional.
type Data struct {
	Positions []mgl64.Vec3
	FaceSizes []int32
	Corners   []Vert // the vertices of the first face, then of the second, and so on

	UVs     []UV     // per corner
	Normals []Normal // per corner
	Colours []Colour // per corner
	More    []Layers // per corner
	Faces   []FaceData
	Groups  []string  // the name of group n is Groups[n-1]
	Weights []Weights // per vertex
	Edges   []MarkedEdge

	// A mesh made from another names it, and for each face the face there that it is a part of, in ascending order.
	// The new mesh then keeps the old one's group names, and its faces can be traced back.
	From    *Mesh
	Sources []Face

	// SphereRadius says that the mesh stands for a sphere about the origin, until it is edited.
	SphereRadius float64
}

// MarkedEdge is an edge and what it carries.
type MarkedEdge struct {
	Edge Edge
	Data EdgeData
}

// AddFace appends a face.
func (d *Data) AddFace(verts ...Vert) {
	d.FaceSizes = append(d.FaceSizes, int32(len(verts)))
	d.Corners = append(d.Corners, verts...)
}

// Build makes a mesh that takes over the arrays of d; the caller must not write to them again. Vertices and faces get
// their indices as handles.
func Build(d Data) (*Mesh, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	runs := make([]run, len(d.FaceSizes))
	first := Corner(0)
	for f, size := range d.FaceSizes {
		runs[f] = run{first: first, size: size}
		first += Corner(size)
	}
	if err := d.checkCorners(runs); err != nil {
		return nil, err
	}

	m := &Mesh{
		columns: d.adopt(runs),
		family:  new(family),
		lineage: &batch{step: unstamped, role: defaultRole},
		sphere:  d.SphereRadius,
	}
	if d.From != nil {
		m.lineage = &batch{step: unstamped, role: partRole, sources: d.Sources, inherited: d.From.lineage}
		m.shapes = d.From.shapes
		if d.Groups == nil {
			m.groups = d.From.groups
		}
	}

	const fewestForTwoCores = 1 << 14
	link := func() { m.link(runs, d.Corners) }
	if len(runs) > fewestForTwoCores {
		parallel.Both(link, m.sumAll)
	} else {
		link()
		m.sumAll()
	}
	return m, nil
}

// adopt makes columns of the arrays of d, but for those that link fills.
func (d *Data) adopt(runs []run) columns {
	c := columns{
		positions:   paged.Adopt(d.Positions),
		runs:        paged.Adopt(runs),
		cornerVerts: paged.Adopt(d.Corners),
		attributes: attributes{
			uvs:      paged.Adopt(d.UVs),
			normals:  paged.Adopt(d.Normals),
			colours:  paged.Adopt(d.Colours),
			more:     paged.Adopt(d.More),
			faceData: paged.Adopt(d.Faces),
			weights:  paged.Adopt(d.Weights),
			groups:   d.Groups,
		},
	}
	var empty paged.Map[Edge, EdgeData]
	for _, e := range d.Edges {
		c.edgeData.Set(&empty, int(e.Edge.A), e.Edge, e.Data)
	}
	return c
}

// link threads the corners at each vertex, and counts the edges while the arrays are still flat.
func (m *Mesh) link(runs []run, corners []Vert) {
	heads := make([]link, m.VertLimit())
	nextAtVert := make([]link, len(corners))
	cornerFaces := make([]Face, len(corners))
	clear(heads) // fresh memory that is read before it is written faults twice
	allQuads := true
	for f, r := range runs {
		for c := r.first; c < r.end(); c++ {
			cornerFaces[c] = Face(f)
			nextAtVert[c] = heads[corners[c]]
			heads[corners[c]] = linkTo(c)
		}
		allQuads = allQuads && r.size == 4
	}
	m.counts = tally(len(heads), func(v int, uses []edgeUse) ([]edgeUse, bool) {
		for l := heads[v]; l != 0; l = nextAtVert[l.corner()] {
			c := l.corner()
			// Among quads, a face starts at a multiple of four, which spares two misses of the cache.
			r := run{first: c &^ 3, size: 4}
			if !allQuads {
				r = runs[cornerFaces[c]]
			}
			uses = appendUses(uses, Vert(v), corners[r.next(c)], corners[r.prev(c)])
		}
		return uses, heads[v] != 0
	})
	m.heads = paged.Adopt(heads)
	m.nextAtVert = paged.Adopt(nextAtVert)
	m.cornerFaces = paged.Adopt(cornerFaces)
}

// checkCorners refuses a corner at a vertex that d does not have.
func (d *Data) checkCorners(runs []run) error {
	for c, v := range d.Corners {
		if v < 0 || int(v) >= len(d.Positions) {
			f := slices.IndexFunc(runs, func(r run) bool { return Corner(c) < r.end() })
			return fmt.Errorf("face %d uses vertex %d, but the vertices run from 0 to %d", f, v, len(d.Positions)-1)
		}
	}
	return nil
}

func (d *Data) check() error {
	if len(d.FaceSizes) > MaxFaces || len(d.Corners) >= math.MaxInt32 {
		return fmt.Errorf("%d faces are more than the limit of %d", len(d.FaceSizes), MaxFaces)
	}
	corners := 0
	for f, size := range d.FaceSizes {
		if size < 3 {
			return fmt.Errorf("face %d has %d corners, and needs at least 3", f, size)
		}
		corners += int(size)
	}
	if corners != len(d.Corners) {
		return fmt.Errorf("the faces need %d corners, but there are %d", corners, len(d.Corners))
	}
	for v, p := range d.Positions {
		if !geom.Finite(p) {
			return fmt.Errorf("vertex %d is not a finite point", v)
		}
	}
	for _, e := range d.Edges {
		if !e.Edge.within(len(d.Positions)) {
			return fmt.Errorf("%v is not an edge", e.Edge)
		}
	}
	for f, source := range d.Sources {
		exists := d.From != nil && source >= NoFace && int(source) < d.From.FaceLimit()
		ascending := f == 0 || d.Sources[f-1] <= source
		if !exists || !ascending {
			return fmt.Errorf("face %d cannot come from face %d", f, source)
		}
	}
	return d.checkOptionalLengths()
}

func (d *Data) checkOptionalLengths() error {
	arrays := []struct {
		name       string
		have, want int
	}{
		{"UVs", len(d.UVs), len(d.Corners)},
		{"normals", len(d.Normals), len(d.Corners)},
		{"colours", len(d.Colours), len(d.Corners)},
		{"further layers", len(d.More), len(d.Corners)},
		{"face records", len(d.Faces), len(d.FaceSizes)},
		{"sources", len(d.Sources), len(d.FaceSizes)},
		{"weights", len(d.Weights), len(d.Positions)},
	}
	for _, a := range arrays {
		if a.have != 0 && a.have != a.want {
			return fmt.Errorf("there are %d %s, where %d are needed", a.have, a.name, a.want)
		}
	}
	return nil
}
