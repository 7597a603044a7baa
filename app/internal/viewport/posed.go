package viewport

import (
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/scene"
)

// posed is a shot at a moment. Each part is worked out when it is first wanted.
type posed struct {
	of      *cluster.Index
	moment  rig.Moment
	pose    rig.Pose
	placed  *cluster.Index // of the pose's scene, in which skins are at rest
	drawn   *cluster.Index // likewise, with its skins to be deformed on the GPU
	seen    Snapshot       // with them deformed on the CPU
	failure error          // which leaves the scene at rest
	skinned int            // vertices
	reaches map[scene.Handle]rig.SkinBounds
}

// posed brings the cache up to date with the scene and the moment.
func (v *Viewport) posed() *posed {
	p := &v.pose
	moment := v.Moment()
	if p.of == v.Index && p.moment == moment {
		return p
	}
	oldReaches := p.reaches
	*p = posed{of: v.Index, moment: moment, placed: v.Index, drawn: v.Shown, seen: v.Snapshot}
	if moment.Clip == "" {
		return p
	}
	p.pose, p.failure = v.Cast.At(moment)
	if p.pose.Scene == v.Scene() {
		return p
	}
	p.placed = v.Index.Refit(p.pose.Scene)
	p.seen = Snapshot{} // left for Seen to work out
	p.reaches = map[scene.Handle]rig.SkinBounds{}
	shown := p.placed
	if v.Shown != v.Index {
		shown = v.Shown.Refit(v.live.Shown(p.pose.Scene))
	}
	p.drawn = shown.Bent(p.pose.Bends, func(h scene.Handle) rig.SkinBounds {
		o := shown.Scene().Object(h)
		p.reaches[h] = oldReaches[h].Of(o)
		p.skinned += o.Mesh.Counts().Verts
		return p.reaches[h]
	})
	return p
}

// Posed reports whether the scene is shown out of its rest pose.
func (v *Viewport) Posed() bool { return v.posed().drawn != v.Shown }

// PoseFailure is why the moment on show cannot be posed, if it cannot.
func (v *Viewport) PoseFailure() error { return v.posed().failure }

// Seen is the shot as it is on the screen, for picking and measuring. It has the handles of the one at rest.
func (v *Viewport) Seen() Snapshot {
	p := v.posed()
	if p.seen.Index == nil {
		baked, err := p.pose.Baked()
		p.seen = v.Snapshot
		if err == nil {
			p.seen.Index = p.placed.Refit(baked)
			p.seen.Shown = p.seen.Index
			p.seen.Focus = focusOf(baked)
		}
	}
	return p.seen
}

// SeenIsCostly reports that Seen would cost too much to ask for in every frame.
func (v *Viewport) SeenIsCostly() bool {
	const mostVertices = 10_000
	return v.Player.Playing && v.posed().skinned > mostVertices
}

// SeenIfCheap is Seen, or while that is costly the shot at rest.
func (v *Viewport) SeenIfCheap() Snapshot {
	if v.SeenIsCostly() {
		return v.Snapshot
	}
	return v.Seen()
}
