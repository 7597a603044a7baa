package sketch

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// DataName is that of the custom data in which an object keeps its Figure.
const DataName = "scorp.sketch"

// Figure is what a solved sketch or an imported outline leaves on its object. It lies in the object's x-y plane, and
// its regions are the object's faces.
type Figure struct {
	Curves []curve.Segment `json:",omitempty"` // of an import, only those that bound nothing
	Guides []curve.Segment `json:",omitempty"`
	Points []Point         `json:",omitempty"` // that are on no curve
	Holes  []mesh.Face     `json:",omitempty"` // the faces that lie within an odd number of outlines
	Free   int             `json:",omitempty"`
	// Plane says in a word or two what it was drawn on. It is empty for an import.
	Plane string `json:",omitempty"`
}

// FigureIn reads the custom data of an object.
func FigureIn(data json.RawMessage) (f Figure, found bool) {
	return f, data != nil && json.Unmarshal(data, &f) == nil
}

// Figure follows splines within a tolerance.
func (s *Sketch) Figure(tolerance float64) (f Figure) {
	used := map[string]bool{Origin: true}
	for _, e := range s.Entities {
		for _, p := range e.Points {
			used[p] = true
		}
		if !e.IsGuide {
			f.Curves = append(f.Curves, s.Segments(e, tolerance)...)
		} else if !s.Get(e.Points[0]).IsPinned() || e.Points[0] == Origin {
			f.Guides = append(f.Guides, s.Segments(e, tolerance)...)
		}
	}
	for _, e := range s.Entities {
		isOldCorner := func(r Rule) bool {
			return r.Relation == Coincident && slices.Contains(r.On, e.Name) && slices.ContainsFunc(r.On, s.isSide)
		}
		if e.Kind == Dot && !used[e.Name] && e.Pick == 0 && len(sorted.Where(s.Rules, isOldCorner)) < 2 {
			f.Points = append(f.Points, e.At)
		}
	}
	f.Free, _ = s.Freedom()
	return f
}

func (s *Sketch) isSide(name string) bool { return s.Get(name).Kind == Line && !s.Get(name).IsGuide }

// Sheets makes faces at some height for each list of cells. Lists share no vertices, so a click takes one. It also
// gives the faces of each. The mesh knows the walls that the arcs among some curves would sweep.
func Sheets(
	a *curve.Arrangement, regions [][]curve.Cell, curves []curve.Segment, height, tolerance float64,
) (m *mesh.Mesh, faces [][]mesh.Face, err error) {
	var d mesh.Data
	for _, cells := range regions {
		verts := map[int32]mesh.Vert{}
		var own []mesh.Face
		for _, polygon := range planar.Faces(a.Outline(cells...), func(v int32) Point { return a.Points[v] }) {
			var corners []mesh.Vert
			for _, v := range polygon {
				if _, isMade := verts[v]; !isMade {
					verts[v] = mesh.Vert(len(d.Positions))
					d.Positions = append(d.Positions, a.Points[v].Vec3(height))
				}
				corners = append(corners, verts[v])
			}
			own = append(own, mesh.Face(len(d.FaceSizes)))
			d.AddFace(corners...)
		}
		faces = append(faces, own)
	}
	m, err = mesh.Build(d)
	if err != nil {
		return nil, nil, err
	}
	var walls []known.Shape
	for _, s := range curves {
		if s.IsArc() {
			centre := s.Centre.Vec3(0)
			wall := analytic.Shape{Kind: analytic.Cylinder, Point: centre, Axis: mgl64.Vec3{0, 0, 1}}
			wall.Radius = s.Radius()
			sag := known.Sag(wall.Radius, 2*math.Pi/float64(curve.Steps(wall.Radius, 2*math.Pi, tolerance)))
			walls = append(walls, known.Near(wall, sag, []mgl64.Vec3{centre}, wall.Radius))
		}
	}
	space := edit.SpaceOf(mgl64.Ident4())
	return space.Knowing(m, walls...), faces, nil
}

// Path joins the curves of a figure end to end. It reports false unless they make one run.
func (f Figure) Path() (run []curve.Segment, ok bool) {
	if len(f.Curves) == 0 {
		return nil, false
	}
	margin := 1e-6 * curve.BoxOf(f.Curves...).Size()
	run = []curve.Segment{f.Curves[0]}
	rest := slices.Clone(f.Curves[1:])
	for range 2 {
		for {
			end := run[len(run)-1].To
			at := slices.IndexFunc(rest, func(s curve.Segment) bool {
				return s.From.Sub(end).Len() <= margin || s.To.Sub(end).Len() <= margin
			})
			if at < 0 {
				break
			}
			next := rest[at]
			if next.From.Sub(end).Len() > margin {
				next = next.Reversed()
			}
			run = append(run, next)
			rest = slices.Delete(rest, at, at+1)
		}
		curve.Reverse(run)
	}
	return run, len(rest) == 0
}
