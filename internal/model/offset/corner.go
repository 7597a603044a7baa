package offset

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/mesh"
)

// spread gives an old vertex its new ones: one for each fan, and an arc across each crease. It fills the loop of those.
func (b *builder) spread(v *vertex) {
	fans, moves := b.fansOf(v)
	l := b.lidAt(v)
	a := b.axleAt(v)
	var loop []mesh.Vert
	var loopMoves []vec
	verts := make([]mesh.Vert, len(fans))
	for i, fan := range fans {
		verts[i] = b.addVert(v, a, b.placed(&l, fan, moves[i]))
		for _, s := range fan {
			b.arcs[s.corner] = verts[i : i+1]
		}
	}
	if len(fans) == 1 {
		return
	}

	isAnchored := b.style == full && v.has(closing)
	var anchor mesh.Vert
	if isAnchored {
		anchor = b.editor.AddVertAtOffset(v.vert, l.extend(vec{}))
	}
	isPassing := len(fans) == 2 && fans[0][0].crease == fans[1][0].crease // one crease goes through
	for i, fan := range fans {
		before := (i + len(fans) - 1) % len(fans)
		if isPassing && i == 1 {
			b.arcs[fan[0].corner] = slices.Clone(b.arcs[fans[0][0].corner])
			slices.Reverse(b.arcs[fan[0].corner])
			return
		}
		arc := []mesh.Vert{verts[before]}
		loopMoves = append(loopMoves, b.placed(&l, fans[before], moves[before]))
		between := b.across(fan[0], moves[before], moves[i])
		for _, move := range a.stopped(moves[before], between, moves[i]) {
			loopMoves = append(loopMoves, l.extend(move))
			arc = append(arc, b.addVert(v, a, l.extend(move)))
		}
		if isAnchored && fan[0].crease == closing {
			arc = append(arc, anchor)
		}
		loop = append(loop, arc...)
		b.arcs[fan[0].corner] = append(arc, verts[i])
	}
	if isAnchored {
		b.addFan(v, loop, anchor)
	} else {
		b.fill(v, loop, loopMoves)
	}
	if isAnchored && !v.has(rim) {
		b.addPeak(v)
	}
}

func (b *builder) placed(l *lid, fan []spoke, move vec) vec {
	if b.open[fan[0].on] {
		return l.top
	}
	return l.extend(move)
}

// fansOf also says where each fan goes. For sharp corners, fans that part stay together if their surfaces meet again.
// The tip of a cone that shrinks stays one vertex.
func (b *builder) fansOf(v *vertex) (fans [][]spoke, moves []vec) {
	cone := v.spokes[0].on
	isOffCone := func(s spoke) bool { return s.on != cone || s.crease == opening }
	if b.style == lean && v.isTipOf(cone) && !b.open[cone] && !slices.ContainsFunc(v.spokes, isOffCone) {
		way := math.Copysign(1, v.spokes[0].facing.Dot(cone.Axis))
		return [][]spoke{v.spokes}, []vec{cone.Axis.Mul(way * b.distance / math.Abs(math.Sin(cone.Angle)))}
	}
	if b.corners == Sharp && v.has(opening) && (b.style == lean || !v.has(closing)) {
		joined := vertex{vert: v.vert, at: v.at, spokes: slices.Clone(v.spokes)}
		for i, s := range joined.spokes {
			if s.crease == opening {
				joined.spokes[i].crease = smooth
			}
		}
		fans = joined.fans()
		for _, fan := range fans {
			if move, meets := b.meetingOf(v, fan); meets || b.open[fan[0].on] {
				moves = append(moves, move)
			}
		}
		if len(moves) == len(fans) {
			return fans, moves
		}
	}
	fans = v.fans()
	moves = nil
	for _, fan := range fans {
		moves = append(moves, b.moveOf(fan))
	}
	return fans, moves
}

// across gives the moves between those of two fans. Only fans that part have any.
func (b *builder) across(s spoke, from, to vec) (moves []vec) {
	if s.crease != opening {
		return nil
	}
	angle := dome.Angle(from, to)
	if b.corners == Sharp {
		if reach := 1 / math.Cos(angle/2); reach <= mitreLimit {
			return []vec{dome.Between(from, to, 0.5).Mul(reach)}
		}
		reach := 1 / math.Cos(angle/4) // a knife's edge is cut square
		return []vec{dome.Between(from, to, 0.25).Mul(reach), dome.Between(from, to, 0.75).Mul(reach)}
	}
	segments := dome.Segments(angle, b.step)
	for i := 1; i < segments; i++ {
		moves = append(moves, dome.Between(from, to, float64(i)/float64(segments)))
	}
	return moves
}

// fill closes the loop round a vertex. Only a vertex that sticks out has a patch of its own in the offset.
func (b *builder) fill(v *vertex, loop []mesh.Vert, moves []vec) {
	source := b.Mesh.FaceOf(v.spokes[0].corner)
	if len(loop) < 3 {
		return
	}
	middle := geom.Mean(moves)
	leadsOut := func(s spoke) bool { return s.edge.Dot(geom.Unit(middle)) > -1e-3 }
	sticksOut := !v.has(rim) && (!v.has(closing) || !slices.ContainsFunc(v.spokes, leadsOut))
	if sticksOut && b.corners == Round && len(loop) > 3 {
		b.addDome(v, loop, moves)
		return
	}
	if len(loop) == 3 && (b.corners == Round || !sticksOut) {
		b.addFace(source, loop...)
		return
	}
	if sticksOut {
		middle, _ = mitreOf(v.spokes)
		middle = middle.Mul(b.distance)
	}
	b.addFan(v, loop, b.editor.AddVertAtOffset(v.vert, middle))
}

func (b *builder) addDome(v *vertex, loop []mesh.Vert, moves []vec) {
	points, triangles := dome.Fill(moves, b.step)
	verts := slices.Clone(loop)
	for _, move := range points[len(loop):] {
		verts = append(verts, b.editor.AddVertAtOffset(v.vert, move))
	}
	for _, t := range triangles {
		b.addFace(b.Mesh.FaceOf(v.spokes[0].corner), verts[t[0]], verts[t[1]], verts[t[2]])
	}
}

func (b *builder) addFan(v *vertex, loop []mesh.Vert, hub mesh.Vert) {
	for i := range loop {
		b.addFace(b.Mesh.FaceOf(v.spokes[0].corner), loop[i], loop[(i+1)%len(loop)], hub)
	}
}
