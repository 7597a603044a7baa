package viewport

import (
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

	// Widths follow the size of the model with its skeleton.
	box := v.Index.Box()
	hasChild := map[scene.Handle]bool{}
	for _, h := range v.Cast.Bones {
		box.Add(joint(h))
		hasChild[s.Object(h).Parent] = true
	}
	size := box.Size().Len()

	for _, h := range v.Cast.Bones {
		if !index.Placed(h).Visible {
			continue
		}
		at := joint(h)
		onward := mgl64.Vec3{0, 1, 0}
		if parent := s.Object(h).Parent; parent != scene.None && s.Object(parent).Bone != nil {
			along := at.Sub(joint(parent))
			if direction := geom.Unit(along); direction != (mgl64.Vec3{}) {
				onward = direction
				fromParent := Limb{Bone: parent, From: joint(parent), To: at, width: min(size/80, along.Len()/8)}
				if !yield(fromParent) {
					return
				}
			}
		}
		if !hasChild[h] {
			stub := Limb{Bone: h, From: at, To: at.Add(onward.Mul(size / 30)), width: size / 160}
			if !yield(stub) {
				return
			}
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
		corner := waist.Add(out)
		lines = view.AppendLine(lines, l.From, corner, colour)
		lines = view.AppendLine(lines, corner, l.To, colour)
		lines = view.AppendLine(lines, corner, waist.Add(next), colour)
		out = next
	}
	return lines
}

// BoneAt finds the bone that is drawn nearest to a pixel, within a reach in pixels.
func (v *Viewport) BoneAt(through *view.View, at mgl64.Vec2, reach float64) (bone scene.Handle) {
	for l := range v.Limbs {
		from, fromInFront := through.Project(l.From)
		to, toInFront := through.Project(l.To)
		if !fromInFront || !toInFront {
			continue
		}
		nearest := geom.ClosestOnSegment(at.Vec3(0), from.Vec3(0), to.Vec3(0)).Vec2()
		if distance := nearest.Sub(at).Len(); distance < reach {
			bone, reach = l.Bone, distance
		}
	}
	return bone
}
