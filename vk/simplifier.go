package vk

import (
	"runtime"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
)

// simplifier rebuilds the patches that are out of date, in the background, one resident at a time. A frame collects
// what is done. None has to be drawn for that, since the picture is the same without.
type simplifier struct {
	waiting []*resident
	job     *simplifyJob // nil if there is none
	arrived []arrival    // to upload, the last first
}

// simplifyJob works on copies. The frame loop leaves it alone until done is closed.
type simplifyJob struct {
	pyramid *pyramid
	tiers   [][]patch
	made    []arrival
	done    chan struct{}
}

// arrival is a patch that a job has made.
type arrival struct {
	pyramid            *pyramid
	tier, index, edits int
	packed             packed
}

// want notes that some of a resident's patches are out of date.
func (s *simplifier) want(r *resident) {
	if !r.pyramid.queued {
		// Nothing is started while the style does not simplify, and those that were evicted would keep their meshes.
		s.waiting = slices.DeleteFunc(s.waiting, func(r *resident) bool { return r.pyramid.gone.Load() })
		r.pyramid.queued = true
		s.waiting = append(s.waiting, r)
	}
}

// simplify moves the work along. Without a hurry it finishes it.
func (g *geometry) simplify(s *slot, hurry bool) (uploaded int) {
	sim := &g.simplifier
	sim.advance(g.packing)
	for !hurry && sim.job != nil {
		<-sim.job.done
		sim.advance(g.packing)
	}
	for len(sim.arrived) > 0 && (!hurry || uploaded < stagingSize/2) {
		last := len(sim.arrived) - 1
		a := &sim.arrived[last]
		if p := a.patch(); p != nil {
			p.chunk = g.send(s, &a.packed)
			uploaded += len(a.packed.bytes)
		}
		sim.arrived = slices.Delete(sim.arrived, last, last+1)
	}
	return uploaded
}

// advance collects the job if it is done, and starts the next if there is then none. It never waits.
func (s *simplifier) advance(how packing) {
	if s.job != nil && s.job.finished() {
		s.collect()
	}
	for s.job == nil && len(s.waiting) > 0 {
		s.start(s.waiting[0], how)
		s.waiting = slices.Delete(s.waiting, 0, 1)
	}
}

// patch is nil if an edit has overtaken a.
func (a *arrival) patch() *patch {
	if a.pyramid.gone.Load() || a.pyramid.tiers[a.tier][a.index].edits != a.edits {
		return nil
	}
	return &a.pyramid.tiers[a.tier][a.index]
}

func (j *simplifyJob) finished() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

func (s *simplifier) collect() {
	for _, a := range s.job.made {
		if p := a.patch(); p != nil {
			p.coarseMesh = s.job.tiers[a.tier][a.index].coarseMesh
			s.arrived = append(s.arrived, a)
		}
	}
	s.job = nil
}

func (s *simplifier) start(r *resident, how packing) {
	r.pyramid.queued = false
	if r.pyramid.gone.Load() {
		return
	}
	s.job = &simplifyJob{pyramid: r.pyramid, done: make(chan struct{})}
	for _, tier := range r.pyramid.tiers {
		s.job.tiers = append(s.job.tiers, slices.Clone(tier))
	}
	how.normals = false
	go s.job.run(&resident{set: r.set, origin: r.origin, part: r.part, grouping: r.grouping}, how)
}

func (j *simplifyJob) run(r *resident, how packing) {
	defer close(j.done)
	workers := max(1, runtime.GOMAXPROCS(0)-1) // one core is left to the frames
	for tier, patches := range j.tiers {
		from := len(j.made)
		for i, p := range patches {
			if p.coarseMesh == nil {
				j.made = append(j.made, arrival{pyramid: j.pyramid, tier: tier, index: i, edits: p.edits})
			}
		}
		made := j.made[from:]
		parallel.Ranges(len(made), len(made)/workers+1, func(lo, hi int) {
			packer := newPacker(r, how)
			for i := lo; i < hi && !j.pyramid.gone.Load(); i++ {
				at := made[i].index
				if tier == 0 {
					patches[at].coarseMesh = packer.simplifyClusters(at, j.pyramid.standsAlone)
				} else {
					below := j.tiers[tier-1]
					patches[at].coarseMesh = simplifyPatches(below[fanOut*at : min(fanOut*(at+1), len(below))])
				}
				made[i].packed = patches[at].coarseMesh.pack()
			}
		})
	}
}

// stop abandons the job under way.
func (s *simplifier) stop() {
	if s.job != nil {
		s.job.pyramid.gone.Store(true)
		<-s.job.done
	}
}
