package direct

import (
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// put replaces a region of a surface with triangles, or with polygons if it had some. Each new face takes the
// attributes of the nearest old one, and the first to do so takes its handle too.
func (j *job) put(s *surface, region []mesh.Face, triangles []triangle) (made []mesh.Face) {
	sources := region
	if len(sources) == 0 {
		sources = s.Faces
	}
	hadPolygons := slices.ContainsFunc(sources, func(f mesh.Face) bool { return j.Mesh.FaceSize(f) > 3 })
	finder := j.newFaceFinder(sources)
	spare := map[mesh.Face]bool{}
	for _, f := range region {
		spare[f] = true
	}
	shape := j.shapeOf(s)
	for _, verts := range j.polygonsOf(triangles, hadPolygons, s.Kind == analytic.Plane) {
		source := finder.nearest(geom.Mean(j.editor.Points(verts)).Sub(j.motions[s].shift))
		corners := j.cornersLike(source, verts, &shape)
		if spare[source] {
			delete(spare, source)
			j.editor.SetCorners(source, corners)
			made = append(made, source)
		} else {
			made = append(made, j.addFace(source, corners))
		}
	}
	for _, f := range region {
		if spare[f] {
			j.editor.DeleteFace(f)
		}
	}
	return made
}

func (j *job) addFace(source mesh.Face, corners []edit.Corner) mesh.Face {
	f := j.editor.AddPolygon(source, corners)
	j.editor.SetFaceData(f, j.Mesh.FaceData(source))
	return f
}

func (j *job) polygonsOf(triangles []triangle, merge, isFlat bool) (polygons [][]mesh.Vert) {
	if !merge {
		for _, t := range triangles {
			polygons = append(polygons, t[:])
		}
		return polygons
	}
	normals := map[halfEdge]vec{}
	for _, t := range triangles {
		for _, e := range sidesOfTriangle(t) {
			normals[e] = geom.Unit(geom.VectorArea(j.editor.Points(t[:])))
		}
	}
	return planar.Merge(triangles, func(a, b mesh.Vert) bool {
		return isFlat || normals[halfEdge{a, b}].Sub(normals[halfEdge{b, a}]).Len() < 1e-6
	})
}

// cornersLike gives some vertices the attributes that an old face has there.
func (j *job) cornersLike(source mesh.Face, verts []mesh.Vert, shape *analytic.Shape) []edit.Corner {
	corners := make([]edit.Corner, len(verts))
	for i, v := range verts {
		corners[i] = j.editor.InterpolateCorner(source, v)
		if corners[i].Data.Normal != (mesh.Normal{}) && shape.Kind.IsCurved() {
			linear := j.Linear()
			normal := linear.Mat3().Transpose().Mul3x1(shape.Normal(j.editor.At(v)))
			corners[i].Data.Normal = geom.Singles(geom.Unit(normal))
		}
	}
	return corners
}
