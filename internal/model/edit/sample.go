package edit

import (
	"math"

	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// sampler keeps the triangles of the face that was last sampled.
type sampler struct {
	face    mesh.Face
	polygon mesh.Polygon
}

// locate finds the triangle of an old face that a point is in, or least outside, and its barycentric shares there.
func (e *Editor) locate(f mesh.Face, local vec) (corners [3]mesh.Corner, shares vec) {
	s := &e.sampled
	first := e.Old.FirstCorner(f)
	if s.face != f {
		s.face = f
		e.Old.Triangulate(f, &s.polygon)
	}
	corners = [3]mesh.Corner{first, first, first}
	shares = vec{1, 0, 0}
	best := math.Inf(-1)
	for _, t := range s.polygon.Triangles {
		a := s.polygon.Points[t[0]]
		ab, ac, ap := s.polygon.Points[t[1]].Sub(a), s.polygon.Points[t[2]].Sub(a), local.Sub(a)
		n := ab.Cross(ac)
		u := ap.Cross(ac).Dot(n) / n.Dot(n)
		v := ab.Cross(ap).Dot(n) / n.Dot(n)
		if least := min(u, v, 1-u-v); least > best {
			best = least
			shares = vec{1 - u - v, u, v}
			corners = [3]mesh.Corner{first + mesh.Corner(t[0]), first + mesh.Corner(t[1]), first + mesh.Corner(t[2])}
		}
		if best >= 0 {
			break
		}
	}
	return corners, shares
}

// within gives the two steps by which to mix three things, without going beyond them.
func within(shares vec) (second, third float32) {
	a, b, c := max(0, shares[0]), max(0, shares[1]), max(0, shares[2])
	return float32(b / max(a+b, 1e-30)), float32(c / (a + b + c))
}

// On is a corner at v that carries what an old face does there. Beyond the face, its texture goes on.
func (e *Editor) On(f mesh.Face, v mesh.Vert) Spot {
	if !e.Old.HasUVs() && !e.Old.HasNormals() && !e.Old.HasColours() {
		return Spot{Vert: v}
	}
	corners, shares := e.locate(f, e.Position(v))
	a, b, c := e.Old.CornerData(corners[0]), e.Old.CornerData(corners[1]), e.Old.CornerData(corners[2])
	second, third := within(shares)
	data := mix.Corners(mix.Corners(a, b, second), c, third)
	for k := range data.UV {
		data.UV[k] = float32(shares.Dot(vec{float64(a.UV[k]), float64(b.UV[k]), float64(c.UV[k])}))
	}
	return Spot{v, data}
}

// Bind gives v the bones that an old face has there.
func (e *Editor) Bind(f mesh.Face, v mesh.Vert) mesh.Vert {
	if e.Old.HasWeights() {
		corners, shares := e.locate(f, e.Position(v))
		of := func(k int) mesh.Weights { return e.Old.Weights(e.Old.VertOf(corners[k])) }
		second, third := within(shares)
		e.SetWeights(v, mix.Weights(mix.Weights(of(0), of(1), second), of(2), third))
	}
	return v
}

// Dress makes corners for the pieces of an old face: its own where it has them, and else sampled ones.
func (e *Editor) Dress(f mesh.Face, pieces [][]mesh.Vert) [][]Spot {
	own := map[mesh.Vert]Spot{}
	dressed := make([][]Spot, len(pieces))
	for _, s := range e.Outline(f) {
		own[s.Vert] = s
	}
	for i, piece := range pieces {
		for _, v := range piece {
			s, ok := own[v]
			if !ok {
				s = e.On(f, v)
			}
			dressed[i] = append(dressed[i], s)
		}
	}
	return dressed
}
