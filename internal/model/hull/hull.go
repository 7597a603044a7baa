// Package hull wraps points in a convex solid, by Quickhull.
package hull

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/golang/geo/r3"
	"github.com/markus-wa/quickhull-go/v2"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

var errFlat = errors.New("the points lie in one plane, so they wrap no volume")

// Of returns the least convex solid round some points, with one face to each plane. A vertex has the index of its
// point.
func Of(points []mgl64.Vec3) (*mesh.Mesh, error) {
	if len(points) < 4 {
		return nil, errFlat
	}
	c := newCloud(points)
	if c.box.Size().Len() == 0 || c.coplanar() {
		return nil, errFlat
	}
	all := make([]mesh.Vert, len(points))
	for i := range all {
		all[i] = mesh.Vert(i)
	}
	m, err := c.triangleHull(all)
	if err != nil {
		return nil, err
	}

	// Points within a face or along an edge would stay as slivers, so the corners are wrapped again without them.
	if corners := cornersOf(m); len(corners) >= 4 {
		m, err = c.triangleHull(corners)
		if err != nil {
			return nil, err
		}
	}
	if !m.Counts().Closed() || m.Volume(mgl64.Ident4()) <= c.margin*m.Area(mgl64.Ident4()) {
		return nil, errFlat
	}

	// Merge the triangles of each plane.
	sources := map[mesh.Face]mesh.Face{}
	for f := range m.Faces() {
		sources[f] = f
	}
	return boolean.MergeCoplanar(m, sources, c.margin), nil
}

type cloud struct {
	points []mgl64.Vec3
	box    mesh.Box
	margin float64
}

func newCloud(points []mgl64.Vec3) cloud {
	box := mesh.EmptyBox()
	for _, p := range points {
		box.Add(p)
	}
	return cloud{points: points, box: box, margin: boolean.Margin(box, box)}
}

func (c *cloud) coplanar() bool {
	normal := geom.FitNormal(c.points)
	if normal == (mgl64.Vec3{}) {
		return false
	}
	offPlane := func(p mgl64.Vec3) bool { return math.Abs(p.Sub(c.points[0]).Dot(normal)) > 10*c.margin }
	return !slices.ContainsFunc(c.points, offPlane)
}

// triangleHull wraps some of the points. Quickhull is given them centred and at unit size.
func (c *cloud) triangleHull(verts []mesh.Vert) (*mesh.Mesh, error) {
	centre := c.box.Centre()
	size := c.box.Size().Len()
	normalised := make([]r3.Vector, len(verts))
	for i, v := range verts {
		p := c.points[v].Sub(centre).Mul(1 / size)
		normalised[i] = r3.Vector{X: p[0], Y: p[1], Z: p[2]}
	}
	epsilon := c.margin / size / 10
	wrapped := new(quickhull.QuickHull).ConvexHull(normalised, false, true, epsilon)
	d := mesh.Data{Positions: c.points}
	for t := range slices.Chunk(wrapped.Indices, 3) {
		d.AddFace(verts[t[0]], verts[t[1]], verts[t[2]])
	}
	return mesh.Build(d)
}

func cornersOf(m *mesh.Mesh) (corners []mesh.Vert) {
	for v := range m.Verts() {
		if isCorner(m, v) {
			corners = append(corners, v)
		}
	}
	return corners
}

// isCorner reports whether three planes meet at v.
func isCorner(m *mesh.Mesh, v mesh.Vert) bool {
	const (
		sliverAspect = 1e-8 // a thinner face has no normal to trust
		sameNormal   = 1e-7 // in radians
	)
	var normals []mgl64.Vec3
	for c := range m.CornersAt(v) {
		f := m.FaceOf(c)
		area := m.VectorArea(f)
		if area.Len() <= sliverAspect*boxtree.BoxOf(m, f).Size().LenSqr() {
			continue
		}
		normal := geom.Unit(area)
		if !slices.ContainsFunc(normals, func(n mgl64.Vec3) bool { return n.Sub(normal).Len() < sameNormal }) {
			normals = append(normals, normal)
		}
		if len(normals) == 3 {
			return true
		}
	}
	return false
}
