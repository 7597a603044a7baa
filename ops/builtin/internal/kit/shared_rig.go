package kit

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// ShareRig readies some objects to become one, the first. That gets the bones of them all, and their weights then
// count in those. An object with no skin takes the weights of the nearest vertices of one that has.
func ShareRig(c *ops.Context, objects []scene.Handle) {
	first := c.Object(objects[0])
	if !slices.ContainsFunc(objects, func(h scene.Handle) bool { return c.Object(h).Skin != nil || c.Object(h).Animation != nil }) {
		return
	}
	shared := new(scene.Skin)
	donor := scene.None
	rested := false
	places := map[scene.Handle][]uint16{}
	for _, h := range objects {
		skin := c.Object(h).Skin
		if skin == nil {
			continue
		}
		donor = cmp.Or(donor, h)
		rested = rested || skin.Rests != nil
		for i, bone := range skin.Bones {
			at := slices.Index(shared.Bones, bone)
			if rest := mgl64.Ident4(); at < 0 || h == donor {
				if skin.Rests != nil {
					rest = geom.Relative(c.World(objects[0]), c.World(h)).Mul4(skin.Rests[i])
				}
				at = len(shared.Bones)
				shared.Bones = append(shared.Bones, bone)
				shared.Rests = append(shared.Rests, rest)
			}
			places[h] = append(places[h], uint16(at))
		}
	}
	for _, h := range objects {
		o := c.Object(h)
		ownMorphs := !slices.Equal(morphsOf(o), morphsOf(first)) && morphsOf(o) != nil
		if ownMorphs || h != objects[0] && rig.Placed(o) && o.Animation != first.Animation {
			c.Warn(o.Name + " loses its own morph targets and clips")
		}
		if !ownMorphs && (donor == scene.None || donor == h) {
			continue
		}
		d := o.Mesh.Edit()
		toDonor := geom.Relative(c.World(donor), c.World(h))
		for v := range o.Mesh.Verts() {
			w := o.Mesh.Weights(v)
			if ownMorphs {
				w.Shifts = mesh.Shifts{}
			}
			if o.Skin == nil && donor != scene.None {
				near := nearestWeights(c.Object(donor).Mesh, geom.Point(&toDonor, o.Mesh.Position(v)))
				w.Bones, w.Shares = near.Bones, near.Shares
			}
			for k, bone := range w.Bones {
				if int(bone) < len(places[h]) && w.Shares[k] > 0 {
					w.Bones[k] = places[h][bone]
				}
			}
			d.SetWeights(v, w)
		}
		c.SetMesh(h, d.Commit())
	}
	first = c.Object(objects[0])
	if donor != scene.None {
		first.Skin = shared
		first.Parent = c.Object(donor).Parent
		if !rested {
			shared.Rests = nil
		}
		if IsUnder(c, first.Parent, objects[0]) {
			first.Parent = c.Object(objects[0]).Parent
		}
		world := c.World(objects[0])
		c.Set(objects[0], first)
		c.SetWorld(objects[0], world)
	}
}

func morphsOf(o scene.Object) []scene.Morph { return cmp.Or(o.Animation, new(scene.Animation)).Morphs }

func nearestWeights(m *mesh.Mesh, p mgl64.Vec3) (w mesh.Weights) {
	least := math.MaxFloat64
	m.Search(func(box mesh.Box) float64 { return box.Distance(p) }, func(f mesh.Face) float64 {
		for c := range m.Corners(f) {
			if distance := m.Position(m.VertOf(c)).Sub(p).Len(); distance < least {
				least = distance
				w = m.Weights(m.VertOf(c))
			}
		}
		return least
	})
	return w
}
