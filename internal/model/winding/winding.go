// Package winding tells inside from outside for any triangles, closed or not, by their generalised winding number: the
// solid angle that they fill, in whole spheres. Far clusters of triangles count as dipoles (Barill, Dickson, Schmidt,
// Levin and Jacobson, "Fast Winding Numbers for Soups and Clouds", 2018).
package winding

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Triangle runs counter-clockwise, seen from outside.
type Triangle [3]vec

// VectorArea is its normal, scaled by its area.
func (t *Triangle) VectorArea() vec { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Mul(0.5) }

// Centre is its centroid.
func (t *Triangle) Centre() vec { return t[0].Add(t[1]).Add(t[2]).Mul(1.0 / 3) }

// Box is the box round it.
func (t *Triangle) Box() mesh.Box {
	box := mesh.Box{Min: t[0], Max: t[0]}
	box.Add(t[1])
	box.Add(t[2])
	return box
}

// TrianglesOf lists those of some faces.
func TrianglesOf(m *mesh.Mesh, faces []mesh.Face) []Triangle {
	triangles := make([]Triangle, 0, len(faces))
	var p mesh.Polygon
	for _, f := range faces {
		m.Triangulate(f, &p)
		for _, t := range p.Triangles {
			triangles = append(triangles, Triangle{p.Points[t[0]], p.Points[t[1]], p.Points[t[2]]})
		}
	}
	return triangles
}

// Field never changes, so any goroutine may use it.
type Field struct {
	triangles []Triangle
	clusters  []cluster // a binary tree, in depth-first order
}

type cluster struct {
	centre, vectorArea geom.XYZ
	farSquared         float64 // the square of the distance beyond which it is a dipole
	first, end         int32   // its triangles
	next               int32   // the first cluster that is not inside it
}

const (
	leafSize   = 4
	farInRadii = 2.5 // which keeps the error to a few hundredths
)

// New takes over the triangles, and puts them in another order. It calls stopped often, and once that reports true it
// returns a field that means nothing.
func New(triangles []Triangle, stopped func() bool) *Field {
	f := &Field{triangles: triangles}
	if len(triangles) > 0 {
		f.addCluster(0, len(triangles), stopped)
	}
	return f
}

// addCluster returns the box and the area of the cluster's triangles.
func (f *Field) addCluster(first, end int, stopped func() bool) (box mesh.Box, area float64) {
	index := len(f.clusters)
	f.clusters = append(f.clusters, cluster{})
	box = mesh.EmptyBox()
	var moment, vectorArea vec
	if end-first <= leafSize {
		for _, t := range f.triangles[first:end] {
			own := t.VectorArea()
			box = box.Join(t.Box())
			area += own.Len()
			moment = moment.Add(t.Centre().Mul(own.Len()))
			vectorArea = vectorArea.Add(own)
		}
	} else if !stopped() {
		middle := first + partition(f.triangles[first:end])
		for _, half := range [2][2]int{{first, middle}, {middle, end}} {
			child := len(f.clusters)
			childBox, childArea := f.addCluster(half[0], half[1], stopped)
			box = box.Join(childBox)
			area += childArea
			moment = moment.Add(f.clusters[child].centre.Vec().Mul(childArea))
			vectorArea = vectorArea.Add(f.clusters[child].vectorArea.Vec())
		}
	}

	centre := box.Centre()
	if area > 0 {
		centre = moment.Mul(1 / area)
	}
	var reach vec
	for axis := range reach {
		reach[axis] = max(centre[axis]-box.Min[axis], box.Max[axis]-centre[axis])
	}
	f.clusters[index] = cluster{
		centre: geom.Of(&centre), vectorArea: geom.Of(&vectorArea),
		farSquared: farInRadii * farInRadii * reach.LenSqr(),
		first:      int32(first), end: int32(end), next: int32(len(f.clusters)),
	}
	return box, area
}

// partition parts triangles at the middle of their longest extent, and returns the size of the first part.
func partition(triangles []Triangle) (count int) {
	centres := mesh.EmptyBox()
	for i := range triangles {
		centres.Add(triangles[i].Centre())
	}
	size := centres.Size()
	axis := 0
	for k := range size {
		if size[k] > size[axis] {
			axis = k
		}
	}
	middle := centres.Centre()[axis]
	for i := range triangles {
		if triangles[i].Centre()[axis] < middle {
			triangles[i], triangles[count] = triangles[count], triangles[i]
			count++
		}
	}
	if count == 0 || count == len(triangles) {
		return len(triangles) / 2
	}
	return count
}

// At is about 1 inside a solid, 0 outside it, and -1 inside one that is inside out.
func (f *Field) At(point vec) float64 {
	p := geom.Of(&point)
	angle := 0.0
	for i := int32(0); int(i) < len(f.clusters); {
		c := &f.clusters[i]
		toward := c.centre.Sub(p)
		squared := toward.Dot(toward)
		switch {
		case squared > c.farSquared:
			angle += toward.Dot(c.vectorArea) / (squared * math.Sqrt(squared))
			i = c.next
		case c.end-c.first <= leafSize:
			for k := c.first; k < c.end; k++ {
				angle += solidAngle(&f.triangles[k], p)
			}
			i = c.next
		default:
			i++
		}
	}
	return angle / (4 * math.Pi)
}

// solidAngle is positive from behind the triangle.
func solidAngle(t *Triangle, p geom.XYZ) float64 {
	a := geom.Of(&t[0]).Sub(p)
	b := geom.Of(&t[1]).Sub(p)
	c := geom.Of(&t[2]).Sub(p)
	lengthA := a.Len()
	lengthB := b.Len()
	lengthC := c.Len()
	denominator := lengthA*lengthB*lengthC + a.Dot(b)*lengthC + b.Dot(c)*lengthA + c.Dot(a)*lengthB
	return 2 * math.Atan2(a.Dot(b.Cross(c)), denominator)
}
