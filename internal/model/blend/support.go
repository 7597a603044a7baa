package blend

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// supports measures from the surfaces that blends rest on. It keeps what it finds, for blends of any size.
type supports struct {
	*Part
	flush   float64 // the gap under which a tool counts as on the faces
	indices map[*surface]*nearest.Index
	smooth  map[*surface][]*surface
	normals map[surfaceVert]vec
	whole   *boolean.Surface
}

type surfaceVert struct {
	surface *surface
	vert    mesh.Vert
}

func newSupports(p *Part) *supports {
	return &supports{
		Part:    p,
		flush:   p.Flush(),
		indices: map[*surface]*nearest.Index{},
		smooth:  map[*surface][]*surface{},
		normals: map[surfaceVert]vec{},
	}
}

// footing is the point of a surface's faces that is nearest to another.
type footing struct {
	nearest.Hit
	on *surface
}

func (s *supports) indexOf(on *surface) *nearest.Index {
	if s.indices[on] == nil {
		s.indices[on] = nearest.New(s.Mesh, &s.Space, on.Faces)
	}
	return s.indices[on]
}

// tangentTo lists the surfaces that a ball can roll onto from one.
func (s *supports) tangentTo(on *surface) []*surface {
	found, known := s.smooth[on]
	if known {
		return found
	}
	for _, b := range s.Borders(on) {
		if !slices.Contains(found, b.Right) && !s.IsSharp(b) {
			found = append(found, b.Right)
		}
	}
	s.smooth[on] = found
	return found
}

// footingOf starts on one side of a link, and goes on over tangent borders for as long as that leads nearer to p.
func (s *supports) footingOf(sides [2]*surface, side int, p vec) footing {
	best := footing{s.indexOf(sides[side]).Closest(p), sides[side]}
	for from := (*surface)(nil); from != best.on && s.isAtOutline(best); {
		from = best.on
		for _, next := range s.tangentTo(from) {
			if next == sides[1-side] {
				continue
			}
			if hit, found := s.indexOf(next).Within(p, best.Distance); found && hit.Distance < best.Distance-s.flush {
				best = footing{hit, next}
			}
		}
	}
	return best
}

// isAtOutline is false of a point inside a triangle.
func (s *supports) isAtOutline(f footing) bool {
	return min(f.Weights[0], f.Weights[1], f.Weights[2]) < 1e-9
}

// normalOf is smooth across the faces of a free surface.
func (s *supports) normalOf(f footing) vec {
	if f.on.Kind != analytic.Free {
		return f.on.Normal(f.Point)
	}
	var sum vec
	for k, v := range f.Verts {
		key := surfaceVert{f.on, v}
		if _, known := s.normals[key]; !known {
			s.normals[key] = s.NormalAt(f.on, v)
		}
		sum = sum.Add(s.normals[key].Mul(f.Weights[k]))
	}
	return geom.Unit(sum)
}

// shapeNear is the shape that one side of a link has near a point. That of a free surface is its tangent plane.
func (s *supports) shapeNear(sides [2]*surface, side int, p vec) (shape analytic.Shape, isFree bool) {
	if own := sides[side]; own.Kind != analytic.Free && len(s.tangentTo(own)) == 0 {
		return own.Shape, false
	}
	f := s.footingOf(sides, side, p)
	if f.on.Kind != analytic.Free {
		return f.on.Shape, false
	}
	return analytic.Shape{Kind: analytic.Plane, Point: f.Point, Axis: s.normalOf(f)}, true
}

// shapeAt is the shape of a surface, or the tangent plane of a free one at a vertex.
func (s *supports) shapeAt(on *surfaces.Surface, v mesh.Vert) analytic.Shape {
	if on.Kind != analytic.Free {
		return on.Shape
	}
	return analytic.Shape{Kind: analytic.Plane, Point: s.At(v), Axis: s.NormalAt(on, v)}
}

// isSquareTo reports a point that is at its footing, or straight above or below that.
func (s *supports) isSquareTo(f footing, p vec) bool {
	height := math.Abs(f.Point.Sub(p).Dot(s.normalOf(f)))
	return f.Distance <= s.flush+1.1*height
}

// roughness is how far, in sizes, a contact may be from faces that have no true shape.
const roughness = 0.03

// sagOf is how far the faces of a surface may be from where a ball of some size is taken to touch it.
func sagOf(on *surface, size float64) float64 {
	if on.Kind == analytic.Free {
		return roughness * size
	}
	return on.Sag
}

func (s *supports) isSolidAt(p vec) bool {
	if s.whole == nil {
		s.whole = boolean.WholeSurface(s.Mesh)
	}
	return s.whole.Winding(s.ToLocal(p)) != 0
}
