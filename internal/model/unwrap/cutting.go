package unwrap

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/shortest"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// piece is connected faces, which are sorted, that are yet to be flattened.
type piece struct {
	faces []mesh.Face
	slits map[mesh.Edge]bool // cuts that do not part it
	slit  int                // how many times it has been
}

func (p piece) chart(e *edit.Editor) *chart {
	return newChart(e, p.faces, func(c mesh.Corner) bool { return isSeam(e.Old, c) || p.slits[e.Old.EdgeAt(c)] })
}

// flood groups faces, which are sorted, across the sides that joins allows. That is given the first of the group.
func flood(e *edit.Editor, faces []mesh.Face, joins func(first mesh.Face, c mesh.Corner) bool) (groups [][]mesh.Face) {
	taken := make([]bool, len(faces))
	for i, first := range faces {
		if taken[i] {
			continue
		}
		group := []mesh.Face{first}
		taken[i] = true
		for k := 0; k < len(group); k++ {
			for c := range e.Old.Corners(group[k]) {
				if j, found := slices.BinarySearch(faces, e.FaceAcross(c)); found && !taken[j] && joins(first, c) {
					taken[j] = true
					group = append(group, faces[j])
				}
			}
		}
		groups = append(groups, sorted.Set(group))
	}
	return groups
}

// SharpAngle, in degrees, is the bend beyond which an edge is cut if nothing else says where to.
const SharpAngle = 55

// firstGroups cuts at seams and at the limit. With neither, it cuts at sharp edges.
func firstGroups(e *edit.Editor, faces []mesh.Face, limit float64, hasSeams bool) [][]mesh.Face {
	const sharp, tolerance = SharpAngle * math.Pi / 180, 1e-6
	isWithin := func(f, g mesh.Face, angle float64) bool {
		return e.FaceNormal(f).Dot(e.FaceNormal(g)) >= math.Cos(angle)-tolerance
	}
	return flood(e, faces, func(first mesh.Face, c mesh.Corner) bool {
		switch {
		case isSeam(e.Old, c):
			return false
		case limit > 0:
			return isWithin(first, e.FaceAcross(c), limit)
		}
		return hasSeams || isWithin(e.Old.FaceOf(c), e.FaceAcross(c), sharp)
	})
}

// cut is what to try in the place of a piece whose chart would not lie flat. It is nil for one face.
func (p piece) cut(c *chart) []piece {
	const mostSlits = 3
	if len(p.faces) == 1 {
		return nil
	}
	if path := c.pathBetweenRims(); path != nil && p.slit < mostSlits {
		slits := map[mesh.Edge]bool{}
		maps.Copy(slits, p.slits)
		for _, edge := range path {
			slits[edge] = true
		}
		return []piece{{p.faces, slits, p.slit + 1}}
	}
	return p.halved(c.editor)
}

// halved gives the pieces of a chart, with the UVs that they have in it.
func (c *chart) halved() (charts []*chart) {
	e := c.editor
	uvs := map[mesh.Corner]planar.Point{}
	for s := range c.sides {
		uvs[s.corner] = c.uvs[s.from]
	}
	for _, half := range (piece{faces: c.faces}).halved(e) {
		half.slits = map[mesh.Edge]bool{}
		for _, s := range c.outline {
			half.slits[e.Old.EdgeAt(s.corner)] = true
		}
		part := half.chart(e)
		part.mayBeHalved = true
		part.uvs = make([]planar.Point, len(part.points))
		for s := range part.sides {
			part.uvs[s.from] = uvs[s.corner]
		}
		charts = append(charts, part)
	}
	return charts
}

func (p piece) halved(e *edit.Editor) (pieces []piece) {
	isFar := p.halves(e)
	staysInHalf := func(_ mesh.Face, corner mesh.Corner) bool {
		here, _ := slices.BinarySearch(p.faces, e.Old.FaceOf(corner))
		there, _ := slices.BinarySearch(p.faces, e.FaceAcross(corner))
		return isFar[here] == isFar[there] && !isSeam(e.Old, corner)
	}
	for _, group := range flood(e, p.faces, staysInHalf) {
		pieces = append(pieces, piece{faces: group})
	}
	return pieces
}

// halves tells the faces that are nearer to one of the two that are farthest apart. Neither half is empty.
func (p piece) halves(e *edit.Editor) (isFar []bool) {
	centres := make([]mgl64.Vec3, len(p.faces))
	for i, f := range p.faces {
		centres[i] = geom.Mean(e.FacePoints(f))
	}
	g := make(graph, len(p.faces))
	for i, f := range p.faces {
		for c := range e.Old.Corners(f) {
			if j, found := slices.BinarySearch(p.faces, e.FaceAcross(c)); found && !isSeam(e.Old, c) {
				g[i] = append(g[i], link{to: int32(j), length: centres[j].Sub(centres[i]).Len()})
			}
		}
	}
	farthest := func(from int32) (distances []float64, node int32) {
		distances = g.distances(from)
		return distances, int32(slices.Index(distances, slices.Max(distances)))
	}
	_, near := farthest(0)
	fromNear, far := farthest(near)
	fromFar, _ := farthest(far)
	isFar = make([]bool, len(p.faces))
	for i := range isFar {
		isFar[i] = fromFar[i] < fromNear[i]
	}
	for i, links := range g { // a face that juts into the other half joins it
		others := len(sorted.Where(links, func(l link) bool { return isFar[l.to] != isFar[i] }))
		if 2*others > e.Old.FaceSize(p.faces[i]) {
			isFar[i] = !isFar[i]
		}
	}
	if !slices.Contains(isFar, !isFar[0]) {
		isFar[far] = !isFar[far]
	}
	return isFar
}

// pathBetweenRims is the shortest from one loop of the outline to another, which opens a tube. It is nil for a disc.
func (c *chart) pathBetweenRims() (path []mesh.Edge) {
	rims := geom.NewSets(len(c.points))
	for _, s := range c.outline {
		rims.Join(s.from, s.to)
	}
	var first []int32
	others := map[int32]bool{}
	for _, s := range c.outline {
		if rims.Find(s.from) == rims.Find(c.outline[0].from) {
			first = append(first, s.from)
		} else {
			others[s.from] = true
		}
	}
	if len(others) == 0 {
		return nil
	}
	g := make(graph, len(c.points))
	for s := range c.sides {
		g[s.from] = append(g[s.from], link{s.to, c.points[s.to].Sub(c.points[s.from]).Len(), s.corner})
	}
	nodes := shortest.Path(first, g.links, func(node int32) bool { return others[node] })
	for i := 1; i < len(nodes); i++ {
		k := slices.IndexFunc(g[nodes[i]], func(l link) bool { return l.to == nodes[i-1] })
		path = append(path, c.editor.Old.EdgeAt(g[nodes[i]][k].corner))
	}
	return path
}

// graph has the links from each node.
type graph [][]link

type link struct {
	to     int32
	length float64
	corner mesh.Corner // whose side it runs along, if it joins vertices
}

func (g graph) links(from int32, visit func(to int32, length float64)) {
	for _, l := range g[from] {
		visit(l.to, l.length)
	}
}

func (g graph) distances(from int32) []float64 {
	steps, _, _ := shortest.From([]int32{from}, g.links, nil)
	distances := make([]float64, len(g))
	for node, step := range steps {
		distances[node] = step.Distance
	}
	return distances
}
