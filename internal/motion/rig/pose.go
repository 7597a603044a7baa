package rig

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// Moment is a time in a clip. The zero value is the rest pose.
type Moment struct {
	Clip    string
	Seconds float64
}

// Pose is a scene at a moment.
type Pose struct {
	// Scene has the objects placed, hidden and morphed. Its skins are still at rest, since the renderer bends them.
	Scene *scene.Scene
	Bends map[scene.Handle]*Skinning
}

// At poses the scene of a cast.
func (c Catalogue) At(moment Moment) (Pose, error) {
	d := c.of.Edit(c.of.Step())
	moves := false
	for _, h := range c.Moved {
		o := d.Object(h)
		if at := motionIn(o.Animation, moment.Clip); at >= 0 {
			d.Set(h, moved(o, o.Animation.Motions[at], moment.Seconds))
			moves = true
		}
	}
	if !moves {
		return Pose{Scene: c.of}, nil
	}
	posed, err := d.Commit()
	if err != nil {
		return Pose{Scene: c.of}, fmt.Errorf("in the clip %q, %w", moment.Clip, err)
	}
	p := Pose{posed, make(map[scene.Handle]*Skinning, len(c.Skinned))}
	for _, h := range c.Skinned {
		p.Bends[h] = bendOf(c.of, posed, h)
	}
	return p, nil
}

// Places reports whether m moves, turns or scales its object.
func Places(m *scene.Motion) bool { return len(m.Move.Times)+len(m.Turn.Times)+len(m.Scale.Times) > 0 }

// Placed reports whether any clip moves, turns or scales o.
func Placed(o scene.Object) bool {
	return o.Animation != nil && slices.ContainsFunc(o.Animation.Motions, Places)
}

// Offset is how the transform of o has been changed, in its parent's space, since its motions were made.
func Offset(o scene.Object) mgl64.Mat4 {
	if rest := o.Animation.Rest.Matrix(); rest != o.Transform {
		return o.Transform.Mul4(geom.Inverse(&rest))
	}
	return mgl64.Ident4()
}

// ClipsControlVisibility reports whether clips decide if o is shown. They do unless it has been hidden by hand.
func ClipsControlVisibility(o scene.Object) bool { return !o.Hidden || o.Animation.Rest.Hidden }

// moved is o at a time in one of its motions.
func moved(o scene.Object, m *scene.Motion, seconds float64) scene.Object {
	if Places(m) {
		// Sampling writes over the rest posture, and an empty track leaves that as it is.
		p := o.Animation.Rest
		Sample(p.Move[:0], &m.Move, seconds)
		Sample(p.Scale[:0], &m.Scale, seconds)
		if len(m.Turn.Times) > 0 {
			p.Turn = SampleTurn(&m.Turn, seconds)
		}
		o.Transform = Offset(o).Mul4(p.Matrix())
	}
	if shown := Sample(nil, &m.Shown, seconds); shown != nil && ClipsControlVisibility(o) {
		o.Hidden = shown[0] < 0.5
	}
	if shares := Sample(nil, &m.Morph, seconds); shares != nil {
		for i, morph := range o.Animation.Morphs {
			shares[i] -= morph.Share
		}
		o.Mesh = morphed(o.Mesh, shares)
	}
	return o
}

// Baked is the scene with its skins bent too, for measuring and picking. It costs their vertices.
func (p Pose) Baked() (*scene.Scene, error) {
	if len(p.Bends) == 0 {
		return p.Scene, nil
	}
	d := p.Scene.Edit(p.Scene.Step())
	for h, bend := range p.Bends {
		m := d.Object(h).Mesh
		bent := m.Edit()
		for v := range m.Verts() {
			bent.SetPosition(v, geom.Point(new(bend.Of(m.Weights(v))), m.Position(v)))
		}
		d.SetMesh(h, bent.Commit())
	}
	return d.Commit()
}

// Baked is s, wholly posed at a moment.
func Baked(s *scene.Scene, moment Moment) (*scene.Scene, error) {
	if moment.Clip == "" {
		return s, nil
	}
	p, err := Catalogue{}.Of(s).At(moment)
	if err != nil {
		return nil, err
	}
	return p.Baked()
}
