package layout

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// Part is the objects that print as one piece: a single one, or those under a group that has no faces of its own.
type Part []scene.Handle

// TopOf is the same for all the objects of a part, and for their group.
func TopOf(s Scene, h scene.Handle) scene.Handle {
	for {
		parent := s.Object(h).Parent
		if parent == scene.None || s.Object(parent).Mesh.Counts().Faces > 0 {
			return h
		}
		h = parent
	}
}

// Parts lists those that can be seen.
func Parts(s Scene) (parts []Part) {
	index := map[scene.Handle]int{}
	for h, o := range s.Objects() {
		if o.Mesh.Counts().Faces == 0 || !s.Visible(h) {
			continue
		}
		top := TopOf(s, h)
		if _, known := index[top]; !known {
			index[top] = len(parts)
			parts = append(parts, nil)
		}
		parts[index[top]] = append(parts[index[top]], h)
	}
	return parts
}

// Move moves a part, and leaves the other parts that hang under it where they are.
func Move(d *scene.Draft, part Part, motion mgl64.Mat4) {
	places := map[scene.Handle]mgl64.Mat4{}
	for _, h := range part {
		places[h] = motion.Mul4(d.World(h))
	}
	for h, o := range d.Objects() {
		_, isOwn := places[h]
		if !isOwn && slices.Contains(part, o.Parent) {
			places[h] = d.World(h)
		}
	}
	place(d, places)
}

// Drop stands a part on the floor.
func Drop(d *scene.Draft, part Part) {
	Move(d, part, geom.Translation(mgl64.Vec3{0, -d.Bounds(part...).Min[1], 0}))
}
