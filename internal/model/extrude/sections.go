package extrude

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// LoopsOf gives the outlines of a flat sheet, the one round the most first.
func LoopsOf(sheet *mesh.Mesh) (loops [][]mgl64.Vec3) {
	e := edit.Begin(sheet, mgl64.Ident4())
	var edges [][2]mesh.Vert
	for f := range sheet.Faces() {
		for c := range sheet.Corners(f) {
			if e.IsBoundary(sheet.EdgeAt(c)) {
				edges = append(edges, e.Ends(c))
			}
		}
	}
	chains, _ := planar.Chains(edges)
	for _, chain := range chains {
		loops = append(loops, e.Points(chain))
	}
	slices.SortStableFunc(loops, func(a, b []vec) int {
		return cmp.Compare(geom.VectorArea(b).Len(), geom.VectorArea(a).Len())
	})
	return loops
}

// Loft is the solid through some flat sheets in order. With a tolerance its walls curve smoothly through them.
func Loft(sheets []*mesh.Mesh, tolerance float64) (*mesh.Mesh, error) {
	sections := make([][][]vec, len(sheets))
	for i, sheet := range sheets {
		sections[i] = LoopsOf(sheet)
		if len(sections[i]) != len(sections[0]) {
			return nil, errors.New("the sections must have the same number of outlines")
		}
	}
	circles := circlesOf(sheets, sections)
	middle := func(i int) vec { return sheets[max(0, min(i, len(sheets)-1))].Box().Centre() }
	normals := make([]vec, len(sheets))
	for i, loops := range sections {
		heading := middle(i + 1).Sub(middle(i - 1))
		normals[i] = sheets[i].Normal(0)
		if math.Abs(geom.Unit(heading).Dot(normals[i])) < 1e-6 {
			return nil, errors.New("the sections lie in one plane")
		}
		if heading.Dot(normals[i]) < 0 {
			normals[i] = normals[i].Mul(-1)
			for _, loop := range loops {
				slices.Reverse(loop)
			}
		}
	}
	var d mesh.Data
	var ends [2][][]mesh.Vert
	var shapes []known.Shape
	for k := range sections[0] {
		rings := matchedCircles(circles[k], sections, normals, k)
		if rings == nil {
			rings = matched(sections, normals, k)
		}
		if tolerance > 0 && len(rings) > 2 {
			rings = smoothed(rings, tolerance)
		}
		shapes = append(shapes, shapesOfTube(rings, circles[k])...)
		first, last := addTube(&d, rings)
		slices.Reverse(first)
		ends[0] = append(ends[0], first)
		ends[1] = append(ends[1], last)
	}
	for i, normal := range []vec{normals[0].Mul(-1), normals[len(normals)-1]} {
		plane := planar.FrameOf(vec{}, normal)
		at := func(v mesh.Vert) planar.Point { return plane.Flatten(d.Positions[v]) }
		for _, face := range planar.Faces(planar.Sides(ends[i]...), at) {
			d.AddFace(face...)
		}
	}
	m, err := mesh.Build(d)
	if err != nil {
		return nil, err
	}
	space := edit.SpaceOf(mgl64.Ident4())
	return space.Knowing(m, shapes...), nil
}

// ring is a loop, with the share of the way round at which each corner is, and 1 after the last.
type ring struct {
	points []vec
	shares []float64
}

// ringOf spaces the corners evenly if asked, so that those of like loops meet, and otherwise by length.
func ringOf(points []vec, isEven bool) ring {
	r := ring{points: points, shares: []float64{0}}
	for i, p := range points {
		length := points[(i+1)%len(points)].Sub(p).Len()
		if isEven {
			length = 1
		}
		r.shares = append(r.shares, r.shares[i]+length)
	}
	for i := range r.shares {
		r.shares[i] /= r.shares[len(points)]
	}
	return r
}

func (r ring) at(share float64) vec {
	i, _ := slices.BinarySearch(r.shares, share+sameShare)
	from := r.points[i-1]
	to := r.points[i%len(r.points)]
	if share-r.shares[i-1] < sameShare {
		return from
	}
	return from.Add(to.Sub(from).Mul((share - r.shares[i-1]) / (r.shares[i] - r.shares[i-1])))
}

// sameShare is the least by which two corners of a loft differ.
const sameShare = 1e-5

// matched gives one outline of each section the same number of corners, and starts each where it twists least.
func matched(sections [][][]vec, normals []vec, k int) (all [][]vec) {
	const probes = 24
	isEven := !slices.ContainsFunc(sections, func(s [][]vec) bool { return len(s[k]) != len(sections[0][k]) })
	rings := []ring{ringOf(sections[0][k], isEven)}
	shares := slices.Clone(rings[0].shares)
	for i := 1; i < len(sections); i++ {
		loop := sections[i][k]
		turn := mgl64.QuatBetweenVectors(normals[i-1], normals[i])
		before, middle := geom.Mean(rings[i-1].points), geom.Mean(loop)
		var best ring
		most := math.Inf(-1)
		for start := 0; start < len(loop); start += 1 + len(loop)/1024 {
			r := ringOf(slices.Concat(loop[start:], loop[:start]), isEven)
			likeness := 0.0
			for j := range probes {
				share := float64(j) / probes
				likeness += turn.Rotate(rings[i-1].at(share).Sub(before)).Dot(r.at(share).Sub(middle))
			}
			if likeness > most+1e-9*math.Abs(likeness) {
				best, most = r, likeness
			}
		}
		rings = append(rings, best)
		shares = append(shares, best.shares...)
	}
	slices.Sort(shares)
	shares = slices.CompactFunc(shares, func(a, b float64) bool { return math.Abs(a-b) < sameShare })
	for _, r := range rings {
		var points []vec
		for _, share := range shares[:len(shares)-1] {
			points = append(points, r.at(share))
		}
		all = append(all, points)
	}
	return all
}

// smoothed puts rings between some others, on a spline whose slope at each is that of the parabola through three.
func smoothed(rings [][]vec, tolerance float64) (all [][]vec) {
	const mostSteps = 64
	last := len(rings) - 1
	gap := func(i int) float64 { return geom.Mean(rings[i+1]).Sub(geom.Mean(rings[i])).Len() }
	slopes := make([][]vec, len(rings))
	for i := range rings {
		m := max(1, min(i, last-1))
		before, after := gap(m-1), gap(m)
		share := []float64{-before, before, before + 2*after}[1+i-m] / (before + after)
		for j := range rings[i] {
			a, b := rings[m][j].Sub(rings[m-1][j]).Mul(1/before), rings[m+1][j].Sub(rings[m][j]).Mul(1/after)
			slopes[i] = append(slopes[i], geom.Lerp(a, b, share))
		}
	}
	for i := range last {
		third := gap(i) / 3
		controls := make([][4]vec, len(rings[i]))
		bend := 0.0
		for j, from := range rings[i] {
			to := rings[i+1][j]
			c := [4]vec{from, from.Add(slopes[i][j].Mul(third)), to.Sub(slopes[i+1][j].Mul(third)), to}
			bend = max(bend, c[0].Add(c[2]).Sub(c[1].Mul(2)).Len(), c[1].Add(c[3]).Sub(c[2].Mul(2)).Len())
			controls[j] = c
		}
		steps := mgl64.Clamp(math.Ceil(math.Sqrt(0.75*bend/tolerance)), 1, mostSteps)
		for step := range int(steps) {
			var points []vec
			for _, c := range controls {
				points = append(points, mgl64.CubicBezierCurve3D(float64(step)/steps, c[0], c[1], c[2], c[3]))
			}
			all = append(all, points)
		}
	}
	return append(all, rings[last])
}

// addTube gives the vertices of its two ends.
func addTube(d *mesh.Data, rings [][]vec) (first, last []mesh.Vert) {
	for i, points := range rings {
		var verts []mesh.Vert
		for _, p := range points {
			verts = append(verts, mesh.Vert(len(d.Positions)))
			d.Positions = append(d.Positions, p)
		}
		for j := range last {
			next := (j + 1) % len(last)
			quad := []vec{rings[i-1][j], rings[i-1][next], points[next], points[j]}
			if isFlat(quad) {
				d.AddFace(last[j], last[next], verts[next], verts[j])
			} else {
				d.AddFace(last[j], last[next], verts[next])
				d.AddFace(last[j], verts[next], verts[j])
			}
		}
		last = verts
		if i == 0 {
			first = slices.Clone(verts)
		}
	}
	return first, last
}

func isFlat(quad []vec) bool { return geom.IsFlatAndConvex(quad, 1e-9*quad[0].Sub(quad[2]).Len()) }
