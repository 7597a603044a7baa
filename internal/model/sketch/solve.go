package sketch

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/geom/curve"
)

// How nearly equations must hold, as shares of the size: in the end, and on the way.
const exactly, roughly = 1e-12, 1e-5

// Conflict is some rules that cannot all hold, though they could without any one of them.
type Conflict struct{ Rules []Rule }

func (c *Conflict) Error() string {
	var all []string
	for _, r := range c.Rules {
		all = append(all, r.String())
	}
	if len(all) == 1 {
		return "this cannot hold: " + all[0]
	}
	return "these cannot all hold: " + strings.Join(all, "; ")
}

// Solve moves what it must for the rules to hold, once some pinned points have gone to new places. If they cannot,
// nothing changes.
func (s *Sketch) Solve(pins map[string]Point) error {
	trial := s.Clone()
	if trial.settle(pins) {
		*s = *trial
		return nil
	}
	return s.conflict(pins)
}

// settle goes in stages from where things are, so that a large change does not turn the drawing inside out.
func (s *Sketch) settle(pins map[string]Point) bool {
	const stagesPerSize, mostStages = 40, 12
	sys := s.system()
	before := s.Clone()
	lags := make([]float64, len(sys.equations))
	farthest := 0.0
	for i, eq := range sys.equations {
		lags[i] = eq.gap()
		farthest = max(farthest, math.Abs(lags[i]))
	}
	for name, to := range pins {
		farthest = max(farthest, to.Sub(s.At(name)).Len())
	}
	if math.IsNaN(farthest) {
		return false
	}
	stages := int(min(mostStages, 1+stagesPerSize*farthest/sys.size))
	sys.size = max(sys.size, farthest/10)
	for stage := 1; stage <= stages; stage++ {
		left := float64(stages-stage) / float64(stages)
		for name, to := range pins {
			s.Get(name).At = curve.Lerp(to, before.At(name), left)
		}
		for i := range sys.equations {
			sys.equations[i].lag = lags[i] * left
		}
		if !sys.converge(roughly) {
			return false
		}
	}
	return sys.converge(exactly) && !s.hasCollapsed(before)
}

// hasCollapsed reports a curve that has shrunk to nothing, which meets many rules and is never meant.
func (s *Sketch) hasCollapsed(before *Sketch) bool {
	least := 1e-6 * before.Size()
	extent := func(in *Sketch, e *Entity) float64 {
		switch e.Kind {
		case Line:
			return in.along(e).Len()
		case Circle, Arc:
			return in.radiusOf(e)
		}
		return 0
	}
	return slices.ContainsFunc(s.Entities, func(e *Entity) bool {
		return extent(s, e) < least && extent(before, before.Get(e.Name)) >= least
	})
}

// conflict leaves out, in ever smaller lots, all the rules without which the rest still fail.
func (s *Sketch) conflict(pins map[string]Point) error {
	needed := slices.Clone(s.Rules)
	for lot := len(needed); lot > 0; lot /= 2 {
		for from := 0; from < len(needed); {
			trial := s.Clone()
			trial.Rules = slices.Delete(slices.Clone(needed), from, min(from+lot, len(needed)))
			if trial.settle(pins) {
				from += lot
			} else {
				needed = trial.Rules
			}
		}
	}
	if len(needed) == 0 {
		return errors.New("a curve of the sketch has no size")
	}
	return &Conflict{needed}
}

// ErrRedundant says that the other rules already settle what a new one would.
var ErrRedundant = errors.New("the other rules settle that already")

// Require adds a rule and solves. If it conflicts, or says nothing new, nothing changes.
func (s *Sketch) Require(r Rule) error {
	if !s.Suits(r.Relation, r.On) {
		return fmt.Errorf("%s takes %s", r.Name, r.Takes())
	}
	trial := s.Clone()
	trial.Rules = append(trial.Rules, r)
	if !trial.settle(nil) {
		trial = s.Clone()
		trial.Rules = append(trial.Rules, r)
		return trial.conflict(nil)
	}
	if trial.isLastRedundant() {
		return ErrRedundant
	}
	*s = *trial
	return nil
}

// Infer is Require for a guess, which is dropped without a word if it does not do.
func (s *Sketch) Infer(r *Relation, on ...string) bool {
	trial := s.Clone()
	trial.Hold(r, on...)
	if !s.Suits(r, on) || !trial.settle(nil) || trial.isLastRedundant() {
		return false
	}
	*s = *trial
	return true
}

func (s *Sketch) isLastRedundant() bool {
	without := *s
	without.Rules = s.Rules[:len(s.Rules)-1]
	return s.system().factorise() == without.system().factorise()
}

// Drag moves an entity as near as the rules let it to where one of its places is taken. A circle changes its size.
func (s *Sketch) Drag(name string, from, to Point) {
	const stiffness = 1e-2 // how readily what is held gives way
	for _, share := range []float64{1, 0.5, 0.2, 0.05} {
		trial := s.Clone()
		e := trial.Get(name)
		sys := trial.system()
		by := to.Sub(from).Mul(share)
		for i, x := range trial.numbersOf(e) {
			sys.mobility[sys.columns[x]] = stiffness
			if e.Kind != Circle {
				*x += by[i%2]
			}
		}
		if e.Kind == Circle {
			e.Radius = from.Add(by).Sub(trial.centreOf(e)).Len()
		}
		sys.converge(roughly)
		for c := range sys.mobility {
			sys.mobility[c] = 1
		}
		if sys.converge(exactly) && !trial.hasCollapsed(s) {
			*s = *trial
			return
		}
	}
}

// Freedom counts the ways in which the sketch can still move, and names the entities that can.
func (s *Sketch) Freedom() (count int, loose map[string]bool) {
	sys := s.system()
	count = len(sys.unknowns) - sys.factorise()
	free := sys.free()
	loose = map[string]bool{}
	for _, e := range s.Entities {
		loose[e.Name] = slices.ContainsFunc(s.numbersOf(e), func(x *float64) bool { return free[sys.columns[x]] })
	}
	return count, loose
}
