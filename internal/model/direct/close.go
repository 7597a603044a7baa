package direct

import (
	"math"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// closeLoop extends the neighbours along a loop over what it goes round.
func (j *job) closeLoop(runs []run) error {
	for _, r := range runs {
		j.outlineOf(r.on).extend(r.path)
	}
	var corners []turn
	joined := joinRuns(runs, func(a, b *surface) bool { return j.leaderOf(a) == j.leaderOf(b) })
	size := 0.0
	for i, r := range joined {
		before := joined[(i+len(joined)-1)%len(joined)]
		corners = append(corners, turn{r.path[0], j.leaderOf(before.on), j.leaderOf(r.on)})
		for _, v := range r.path {
			size = max(size, j.At(v).Sub(j.At(runs[0].path[0])).Len())
		}
	}
	if len(corners) == 1 {
		return nil
	}
	return j.joinTurns(corners, size)
}

// turn is where a loop goes from one neighbour to the next. The border between those two has to go on from there.
type turn struct {
	vert     mesh.Vert
	from, to *surface
}

// joinTurns carries the borders on, the shortest first: to a turn between the same two surfaces, which parts the loop
// in two, or to the point where three surfaces meet.
func (j *job) joinTurns(turns []turn, size float64) error {
	const farthest = 3 // times the size of the loop
	if len(turns) == 0 {
		return nil
	}
	at := func(t turn) vec { return j.editor.At(t.vert) }
	least := math.Inf(1)
	first, second := -1, -1
	var meeting *vec
	for i, t := range turns {
		for k := i + 1; k < len(turns); k++ {
			length := at(t).Sub(at(turns[k])).Len()
			if turns[k].from == t.to && turns[k].to == t.from && length < least {
				least, first, second = length, i, k
			}
		}
	}
	for i, t := range turns {
		next := turns[(i+1)%len(turns)]
		if t.from == next.to || first >= 0 {
			continue
		}
		p, ok := j.meet(at(t).Add(at(next)).Mul(0.5), []*surface{t.from, t.to, next.to}, nil)
		if length := max(p.Sub(at(t)).Len(), p.Sub(at(next)).Len()); ok && length < min(least, farthest*size) {
			least, second, meeting = length, i, &p
		}
	}

	switch {
	case first >= 0:
		j.extendBorder(turns[first], turns[second].vert)
		if err := j.joinTurns(turns[first+1:second], size); err != nil {
			return err
		}
		return j.joinTurns(slices.Concat(turns[second+1:], turns[:first]), size)
	case meeting != nil:
		turns = slices.Concat(turns[second:], turns[:second])
		v := j.vertAt(*meeting, turns)
		j.extendBorder(turns[0], v)
		j.extendBorder(turns[1], v)
		return j.joinTurns(append([]turn{{v, turns[0].from, turns[1].to}}, turns[2:]...), size)
	}
	return &Blocked{turns[0].to, "does not meet its neighbours when it is extended"}
}

// vertAt takes that of a turn if one is at a point, and else adds one.
func (j *job) vertAt(p vec, turns []turn) mesh.Vert {
	for _, t := range turns {
		if j.editor.At(t.vert).Sub(p).Len() <= 2*j.Slack {
			return t.vert
		}
	}
	return j.addVert(p, turns[0].vert)
}

func (j *job) extendBorder(t turn, to mesh.Vert) {
	if t.vert == to {
		return
	}
	sides := []*surface{t.from, t.to}
	tolerance := max(j.toleranceOf(t.from), j.toleranceOf(t.to))
	path := slices.Concat([]mesh.Vert{t.vert}, j.between(t.vert, to, sides, tolerance), []mesh.Vert{to})
	j.outlineOf(t.from).extend(path)
	j.outlineOf(t.to).extend(reversed(path))
}
