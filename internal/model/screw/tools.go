package screw

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

func sheetOf(points []vec) (*mesh.Mesh, error) {
	d := mesh.Data{Positions: points}
	face := make([]mesh.Vert, len(points))
	for i := range face {
		face[i] = mesh.Vert(i)
	}
	d.AddFace(face...)
	return mesh.Build(d)
}

// Lathe turns a polygon of radii and heights about the axis. The solid knows its surfaces.
func Lathe(profile []planar.Point, tolerance float64) (*mesh.Mesh, error) {
	var points []vec
	widest := 0.0
	for _, p := range slices.Compact(slices.Clone(profile)) {
		points = append(points, vec{p[0], 0, p[1]})
		widest = max(widest, p[0])
	}
	sheet, err := sheetOf(points)
	if err != nil {
		return nil, err
	}
	return extrude.Solid(sheet, func(e *edit.Editor) (extrude.Track, error) {
		steps := curve.Steps(widest, 2*math.Pi, tolerance)
		return extrude.Revolution(points, vec{}, vec{0, 0, 1}, 360, steps, e.Tolerance())
	})
}

// Post stands an outline between two heights.
func Post(outline []planar.Point, low, high float64) (*mesh.Mesh, error) {
	var points []vec
	for _, p := range outline {
		points = append(points, p.Vec3(low))
	}
	sheet, err := sheetOf(points)
	if err != nil {
		return nil, err
	}
	return extrude.Prism(sheet, vec{0, 0, 1}, func(vec) float64 { return high - low }, 0)
}

// Hexagon has a corner along y, so that it prints without support when that is up.
func Hexagon(acrossFlats float64) (corners []planar.Point) {
	for i := range 6 {
		corners = append(corners, curve.Turned(planar.Point{0, acrossFlats / math.Sqrt(3)}, float64(i)*math.Pi/3))
	}
	return corners
}

// Teardrop is a circle with a roof of 45 degrees along y.
func Teardrop(radius, tolerance float64) []planar.Point {
	eave := planar.Point{-1, 1}.Mul(radius / math.Sqrt2)
	return append(curve.Arc(planar.Point{}, eave, 1.5*math.Pi).Points(tolerance), planar.Point{0, radius * math.Sqrt2})
}

// Groove is the tool that cuts a right-handed thread between two heights. At height zero its crest is along x.
type Groove struct {
	Thread
	Low, High float64
	// IsInner makes a tap, and else it is a die.
	IsInner bool
	// Wall is the radius of the cylinder that it cuts, and Sag how far the facets of that stray.
	Wall, Sag float64
	Clearance float64 // across the axis
	Tolerance float64
}

// radii gives that of the root and of the crest, and the width of the crest. Where the cylinder itself is to be the
// flat, the flanks go on past it, so that no faces nearly coincide.
func (g Groove) radii() (root, crest, width float64) {
	margin := g.Sag + 2*g.Tolerance
	crest = g.Major/2 - g.Clearance
	if g.IsInner {
		crest = g.Major/2 + g.Clearance
	}
	root = crest - g.Depth
	width = g.Crest
	rootWidth := g.Pitch - width - 2*g.Depth*g.Slope
	if g.IsInner && g.Wall > root-margin {
		root = max(min(root, g.Wall-margin), root-0.45*rootWidth/g.Slope)
	} else if !g.IsInner && g.Wall < crest+margin {
		rise := min(max(0, g.Wall+margin-crest), 0.45*width/g.Slope)
		crest += rise
		width -= 2 * rise * g.Slope
	}
	return root, crest, width
}

// Root is the least radius of an outer thread.
func (g Groove) Root() float64 { return g.Major/2 - g.Clearance - g.Depth }

// Top is the greatest radius of an inner thread.
func (g Groove) Top() float64 { return g.Major/2 + g.Clearance }

// Faces is about how many it has.
func (g Groove) Faces() float64 {
	return 8 * float64(curve.Steps(g.Major/2, 2*math.Pi, g.Tolerance)) * (g.High - g.Low) / g.Pitch
}

// Mesh has a column of vertices for each step round the axis, on the corners of the profile and at both ends.
func (g Groove) Mesh() (*mesh.Mesh, error) {
	root, crest, width := g.radii()
	flank := (crest - root) * g.Slope
	heights := []float64{-width / 2, width / 2, width/2 + flank, g.Pitch - width/2 - flank}
	radii := []float64{crest, crest, root, root}
	radiusAt := func(z float64) float64 {
		fromCrest := math.Abs(math.Remainder(z, g.Pitch))
		return mgl64.Clamp(crest-(fromCrest-width/2)/g.Slope, root, crest)
	}
	steps := curve.Steps(crest, 2*math.Pi, g.Tolerance)
	firstTurn := math.Floor(g.Low/g.Pitch) - 3
	rows := 4 * (int((g.High-g.Low)/g.Pitch) + 7)
	var d mesh.Data
	add := func(step int, radius, z float64) mesh.Vert {
		sin, cos := geom.SinCos(360 * float64(step) / float64(steps))
		d.Positions = append(d.Positions, vec{radius * cos, radius * sin, z})
		return mesh.Vert(len(d.Positions) - 1)
	}
	columns := make([][]mesh.Vert, steps, steps+1)
	for step := range columns {
		rise := g.Pitch * float64(step) / float64(steps)
		low, high := add(step, radiusAt(g.Low-rise), g.Low), add(step, radiusAt(g.High-rise), g.High)
		for row := range rows {
			switch z := (firstTurn+float64(row/4))*g.Pitch + heights[row%4] + rise; {
			case z < g.Low+g.Pitch/500:
				columns[step] = append(columns[step], low)
			case z > g.High-g.Pitch/500:
				columns[step] = append(columns[step], high)
			default:
				columns[step] = append(columns[step], add(step, radii[row%4], z))
			}
		}
	}
	columns = append(columns, append(slices.Clone(columns[0][4:]), columns[0][rows-4:]...)) // a turn later
	face := func(verts ...mesh.Vert) {
		if !g.IsInner {
			slices.Reverse(verts)
		}
		d.AddFace(verts...)
	}
	var bottom, top []mesh.Vert
	for step, a := range columns[:steps] {
		b := columns[step+1]
		for row := range rows - 1 {
			if b[row] != b[row+1] {
				face(a[row], b[row], b[row+1])
			}
			if a[row] != a[row+1] {
				face(a[row], b[row+1], a[row+1])
			}
		}
		bottom = append(bottom, a[0])
		top = append(top, a[rows-1])
	}
	if g.IsInner {
		slices.Reverse(bottom)
		d.AddFace(bottom...)
		d.AddFace(top...)
		return mesh.Build(d)
	}
	outer := max(crest, g.Wall)/math.Cos(math.Pi/float64(steps)) + g.Sag + 2*g.Tolerance
	rims := make([][2]mesh.Vert, steps)
	for step := range rims {
		rims[step] = [2]mesh.Vert{add(step, outer, g.Low), add(step, outer, g.High)}
	}
	for step, rim := range rims {
		next := (step + 1) % steps
		d.AddFace(rim[0], rims[next][0], rims[next][1], rim[1])
		d.AddFace(bottom[step], bottom[next], rims[next][0], rim[0])
		d.AddFace(top[next], top[step], rim[1], rims[next][1])
	}
	return mesh.Build(d)
}
