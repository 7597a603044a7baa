package direct

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// Remove takes out surfaces, with their countersinks and whatever else would be left hanging, and heals the part.
func (p *Part) Remove(chosen []*surface) (Result, error) {
	const mostGrowths = 4
	chosen = p.withWalls(chosen)
	gone := setOf(p.withMouths(chosen))
	var firstErr error
	for range mostGrowths {
		result, err := p.fillIn(gone)
		firstErr = cmp.Or(firstErr, err)
		if !isBlocked(err) {
			return result, err
		}
		more := append(p.hangingFrom(gone), p.restOfFillets(gone)...)
		if len(more) == 0 {
			break
		}
		for _, s := range more {
			gone[s] = true
		}
	}
	if result, err := p.fillBores(setOf(p.withMouths(chosen))); !isBlocked(err) && p.Mesh.Counts().Closed() {
		return result, err
	}
	return Result{}, firstErr
}

// withWalls adds those of each flat floor or top that is chosen without any, such as a letter's. They must lead only
// to flat ground that looks the same way.
func (p *Part) withWalls(chosen []*surface) []*surface {
	all := setOf(chosen)
	for _, s := range chosen {
		walls := p.Neighbours(s)
		isChosen := func(wall *surface) bool { return slices.Contains(chosen, wall) }
		if s.Kind != analytic.Plane || slices.ContainsFunc(walls, isChosen) || !p.standOnGround(s, walls) {
			continue
		}
		for _, wall := range walls {
			all[wall] = true
		}
	}
	if len(all) == len(chosen) {
		return chosen
	}
	return inOrder(all)
}

func (p *Part) standOnGround(top *surface, walls []*surface) (stand bool) {
	facing := p.FaceNormal(top.Faces[0])
	for _, wall := range walls {
		for _, s := range p.Neighbours(wall) {
			if s == top || slices.Contains(walls, s) {
				continue
			}
			normal := p.FaceNormal(s.Faces[0])
			if s.Kind != analytic.Plane || !analytic.Parallel(normal, facing) || normal.Dot(facing) < 0 {
				return false
			}
			stand = true
		}
	}
	return stand
}

// fillIn is heal that must fill the holes.
func (p *Part) fillIn(gone map[*surface]bool) (Result, error) {
	result, err := p.heal(gone)
	if err == nil {
		err = p.checkFilled(result.Mesh, inOrder(gone))
	}
	if err != nil {
		return Result{}, err
	}
	return result, nil
}

// heal closes each loop round what is gone. Where that fails, the features at the surface to blame collapse instead.
func (p *Part) heal(gone map[*surface]bool) (Result, error) {
	features := p.featuresOf(gone)
	loops := make([][]loop, len(features))
	for i, feature := range features {
		loops[i] = p.loopsRound(feature, gone)
	}
	collapsing := make([]bool, len(features))
	var firstErr error
	for {
		m, err := p.tryHealing(features, loops, collapsing)
		blockers := blockersOf(err)
		if blockers == nil {
			return Result{Mesh: m}, err
		}
		firstErr = cmp.Or(firstErr, err)
		isToBlame := func(r run) bool {
			return slices.ContainsFunc(blockers, func(s *surface) bool { return r.on == s || p.isSameShape(r.on, s) })
		}
		isBeside := func(l loop) bool { return slices.ContainsFunc(l.runs, isToBlame) }
		hasAnotherWay := false
		for i, feature := range features {
			if !collapsing[i] && (slices.Contains(feature, blockers[0]) || slices.ContainsFunc(loops[i], isBeside)) {
				collapsing[i] = true
				hasAnotherWay = true
			}
		}
		if !hasAnotherWay {
			return Result{}, firstErr
		}
	}
}

func (p *Part) tryHealing(features [][]*surface, loops [][]loop, collapsing []bool) (*mesh.Mesh, error) {
	j := p.newJob(nil)
	all := slices.Concat(features...)
	var corners []mesh.Vert
	for i, feature := range features {
		for _, l := range loops[i] {
			for _, r := range l.runs {
				if r.on == nil {
					return nil, &Blocked{feature[0], "has an open edge, so there is nothing to extend"}
				}
				corners = append(corners, r.path[0])
			}
		}
		j.joinSameShapes(loops[i])
	}
	for i, feature := range features {
		if err := j.healFeature(feature, loops[i], collapsing[i]); err != nil {
			return nil, err
		}
	}
	if _, err := j.remeshAll(); err != nil {
		return nil, err
	}
	for _, f := range surfaces.FacesOf(all) {
		j.editor.DeleteFace(f)
	}
	j.dropCornersInLine(corners)
	return j.finish(all[0])
}

func (j *job) healFeature(feature []*surface, loops []loop, collapsing bool) error {
	if collapsing {
		return j.collapse(feature, setOf(feature))
	}
	for _, l := range loops {
		if err := j.closeLoop(l.runs); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) dropCornersInLine(verts []mesh.Vert) {
	for _, v := range sorted.Set(verts) {
		if j.isInLine(v) {
			rewire.DissolveVerts(j.editor, []mesh.Vert{v})
		}
	}
}

// isInLine reports a vertex in the middle of a straight side of polygons.
func (j *job) isInLine(v mesh.Vert) bool {
	e := j.editor
	for c := range e.CornersAt(v) {
		before, after := e.At(e.VertOf(e.Prev(c))), e.At(e.VertOf(e.Next(c)))
		if e.FaceSize(e.FaceOf(c)) == 3 || e.At(v).Sub(geom.ClosestOnSegment(e.At(v), before, after)).Len() > j.Slack {
			return false
		}
	}
	return e.HasVert(v)
}

// featuresOf sorts surfaces into those that hang together.
func (p *Part) featuresOf(set map[*surface]bool) (features [][]*surface) {
	reached := map[*surface]bool{}
	for _, seed := range inOrder(set) {
		if reached[seed] {
			continue
		}
		reached[seed] = true
		feature := []*surface{seed}
		for i := 0; i < len(feature); i++ {
			for _, other := range p.Neighbours(feature[i]) {
				if set[other] && !reached[other] {
					reached[other] = true
					feature = append(feature, other)
				}
			}
		}
		features = append(features, feature)
	}
	return features
}

// run is a part of a loop that has one neighbour.
type run struct {
	on   *surface // nil along open edges
	path []mesh.Vert
}

// loop goes round a feature, which is on its left.
type loop struct {
	start mesh.Corner
	runs  []run
}

func (l loop) verts() (verts []mesh.Vert) {
	for _, r := range l.runs {
		verts = append(verts, r.path[1:]...)
	}
	return verts
}

func (p *Part) loopsRound(feature []*surface, set map[*surface]bool) (loops []loop) {
	seen := map[mesh.Corner]bool{}
	inside := func(s *surface) bool { return set[s] }
	for _, s := range feature {
		for _, start := range p.Outline(s) {
			if seen[start] || set[p.Across(start)] {
				continue
			}
			l := loop{start: start}
			for c := start; !seen[c]; c = p.NextOnOutline(c, inside) {
				seen[c] = true
				l.runs = append(l.runs, run{p.Across(c), []mesh.Vert{p.Mesh.VertOf(c), p.Mesh.VertOf(p.Mesh.Next(c))}})
			}
			l.runs = joinRuns(l.runs, func(a, b *surface) bool { return a == b })
			loops = append(loops, l)
		}
	}
	return loops
}

// joinRuns makes one of the runs of a loop that follow each other on the same surface.
func joinRuns(runs []run, same func(a, b *surface) bool) (joined []run) {
	for _, r := range runs {
		if last := len(joined) - 1; last >= 0 && same(joined[last].on, r.on) {
			joined[last].path = append(joined[last].path, r.path[1:]...)
		} else {
			joined = append(joined, run{r.on, slices.Clone(r.path)})
		}
	}
	if last := len(joined) - 1; last > 0 && same(joined[last].on, joined[0].on) {
		joined[0].path = append(joined[last].path, joined[0].path[1:]...)
		joined = joined[:last]
	}
	return joined
}

// joinSameShapes finds the neighbours that a feature has parted, such as the two sides of a groove.
func (j *job) joinSameShapes(loops []loop) {
	var met []*surface
	for _, l := range loops {
		for _, r := range l.runs {
			if r.on == nil || slices.Contains(met, r.on) {
				continue
			}
			at := slices.IndexFunc(met, func(other *surface) bool { return j.isSameShape(r.on, other) })
			if at >= 0 && j.leaders[r.on] == nil && j.outlines[r.on] == nil && j.leaderOf(met[at]) != r.on {
				j.join(r.on, j.leaderOf(met[at]))
			}
			met = append(met, r.on)
		}
	}
}

func (j *job) join(s, leader *surface) {
	for follower, earlier := range j.leaders {
		if earlier == s {
			j.leaders[follower] = leader
		}
	}
	j.leaders[s] = leader
}

func (p *Part) isSameShape(a, b *surface) bool {
	if a == nil || b == nil || a.Kind != b.Kind || a.Kind == analytic.Free || a.Concave != b.Concave {
		return false
	}
	if a.Area > b.Area {
		a, b = b, a
	}
	if a.Kind == analytic.Plane && a.Axis.Dot(b.Axis) < 0.999 {
		return false
	}
	return !slices.ContainsFunc(p.Points(a), func(at vec) bool {
		return math.Abs(b.Distance(at)-a.Distance(at)) > 2*p.Slack
	})
}

// restOfFillets lists the fillets that carry on from some, round one corner after another.
func (p *Part) restOfFillets(gone map[*surface]bool) (rest []*surface) {
	reached := maps.Clone(gone)
	for queue := inOrder(gone); len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if !p.IsFillet(s) {
			continue
		}
		for _, c := range p.contactsOf(s) {
			if !reached[c.other] && p.IsFillet(c.other) && !rollsOn(s, c.other) && !rollsOn(c.other, s) {
				reached[c.other] = true
				rest = append(rest, c.other)
				queue = append(queue, c.other)
			}
		}
	}
	return rest
}

// hangingFrom lists the neighbours that have a whole loop of a feature for their outer rim: the floor of a pocket, or
// the top of a boss.
func (p *Part) hangingFrom(gone map[*surface]bool) (hanging []*surface) {
	for _, l := range p.loopsRound(inOrder(gone), gone) {
		if len(l.runs) != 1 || l.runs[0].on == nil {
			continue
		}
		s := l.runs[0].on
		if p.isRimOf(l, s) {
			hanging = append(hanging, s)
		}
	}
	return hanging
}

func (p *Part) isRimOf(l loop, s *surfaces.Surface) bool {
	var points []vec
	for _, v := range l.verts() {
		points = append(points, p.At(v))
	}
	var facing vec
	for _, f := range s.Faces {
		facing = facing.Add(p.FaceNormal(f).Mul(p.Mesh.VectorArea(f).Len()))
	}
	isCap := s.Kind == analytic.Plane || s.Kind != analytic.Cylinder && s.Area < 2.5*geom.VectorArea(points).Len()
	return isCap && geom.VectorArea(points).Dot(facing) < 0
}
