package viewport

import (
	"cmp"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

var boneColour = color.NRGBA{150, 235, 200, 200}

// Limb is how a bone is drawn: from its joint to that of a child, or if it has none a little way on.
type Limb struct {
	Bone     scene.Handle
	From, To mgl64.Vec3
	width    float64
}

// Limbs yields those of every visible bone in its pose, if bones are on show.
func (v *Viewport) Limbs(yield func(Limb) bool) {
	if !v.Bones || v.Cast.Bones == nil {
		return
	}
	index := v.posed().placed
	s := index.Scene()
	joint := func(h scene.Handle) mgl64.Vec3 { return index.Placed(h).World.Col(3).Vec3() }
	box := v.Index.Box()
	parents := map[scene.Handle]bool{}
	for _, h := range v.Cast.Bones {
		box.Add(joint(h))
		parents[s.Object(h).Parent] = true
	}
	size := box.Size().Len()
	for _, h := range v.Cast.Bones {
		parent := s.Object(h).Parent
		at := joint(h)
		onward := mgl64.Vec3{}
		if !index.Placed(h).Visible {
			continue
		} else if parent != scene.None && s.Object(parent).Bone != nil {
			onward = geom.Unit(at.Sub(joint(parent)))
			if onward != (mgl64.Vec3{}) && !yield(Limb{parent, joint(parent), at, min(size/80, at.Sub(joint(parent)).Len()/8)}) {
				return
			}
		}
		if !parents[h] && !yield(Limb{h, at, at.Add(cmp.Or(onward, mgl64.Vec3{0, 1, 0}).Mul(size / 30)), size / 160}) {
			return
		}
	}
}

// Outline appends the lines of a slender octahedron.
func (l Limb) Outline(lines []view.Vertex, colour color.NRGBA) []view.Vertex {
	along := l.To.Sub(l.From)
	waist := l.From.Add(along.Mul(0.15))
	out := geom.Perpendicular(geom.Unit(along)).Mul(l.width)
	for range 4 {
		next := geom.Unit(along).Cross(out)
		for _, at := range [...]mgl64.Vec3{l.From, waist.Add(out), waist.Add(out), l.To, waist.Add(out), waist.Add(next)} {
			lines = append(lines, view.Vertex{At: at, Colour: colour})
		}
		out = next
	}
	return lines
}

// BoneAt finds the bone that is drawn nearest to a pixel, within some of them.
func (v *Viewport) BoneAt(through *view.View, at mgl64.Vec2, reach float64) (bone scene.Handle) {
	for l := range v.Limbs {
		from, ahead := through.Project(l.From)
		to, alsoAhead := through.Project(l.To)
		if distance := geom.ClosestOnSegment(at.Vec3(0), from.Vec3(0), to.Vec3(0)).Sub(at.Vec3(0)).Len(); ahead && alsoAhead && distance < reach {
			bone, reach = l.Bone, distance
		}
	}
	return bone
}
