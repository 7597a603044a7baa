package rig

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
)

// Shift is how far some shares of the morph targets move a vertex.
func Shift(shifts mesh.Shifts, shares []float64) (by mgl64.Vec3) {
	for s := range shifts.All {
		if int(s.Target) < len(shares) {
			by = by.Add(geom.Doubles(s.By).Mul(shares[s.Target]))
		}
	}
	return by
}

func morphed(m *mesh.Mesh, shares []float64) *mesh.Mesh {
	if !slices.ContainsFunc(shares, func(x float64) bool { return x != 0 }) {
		return m
	}
	d := m.Inside(inside.Key{}).EditKeepingNormals()
	var faces []mesh.Face
	for v := range m.Verts() {
		if by := Shift(m.Weights(v).Shifts, shares); by != (mgl64.Vec3{}) {
			d.SetPosition(v, m.Position(v).Add(by))
			for c := range m.CornersAt(v) {
				faces = append(faces, m.FaceOf(c))
			}
		}
	}
	if m.HasNormals() {
		turnNormals(d, m, sorted.Set(faces))
	}
	return d.Commit()
}

// turnNormals has each given normal follow the faces round it that it is most like.
func turnNormals(d *mesh.Draft, m *mesh.Mesh, faces []mesh.Face) {
	const mostFaces = 16 // at a vertex, since one may have any number
	const leastCos = 0.5 // between a normal and a face that it follows
	type turn struct{ from, by mgl64.Vec3 }
	turns := make([]turn, m.FaceLimit())
	for _, f := range faces {
		from := m.Normal(f)
		turns[f] = turn{from, d.Normal(f).Sub(from)}
	}
	for _, f := range faces {
		for c := range m.Corners(f) {
			data := m.CornerData(c)
			if data.Normal == (mesh.Normal{}) {
				continue
			}
			normal := geom.Doubles(data.Normal)
			sum := turns[f].by
			count := 1.0
			for other := range m.CornersAt(m.VertOf(c)) {
				if t := turns[m.FaceOf(other)]; other != c && t.from.Dot(normal) > leastCos {
					sum = sum.Add(t.by)
					count++
				}
				if count == mostFaces {
					break
				}
			}
			data.Normal = geom.Singles(geom.Unit(normal.Add(sum.Mul(1 / count))))
			d.SetCornerData(c, data)
		}
	}
}
