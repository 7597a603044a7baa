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
	isRigged := func(h scene.Handle) bool { return c.Object(h).Skin != nil || c.Object(h).Animation != nil }
	if !slices.ContainsFunc(objects, isRigged) {
		return
	}
	first := c.Object(objects[0])
	joined := joinSkins(c, objects)
	for _, h := range objects {
		o := c.Object(h)
		losesMorphs := morphsOf(o) != nil && !slices.Equal(morphsOf(o), morphsOf(first))
		losesClips := h != objects[0] && rig.Placed(o) && o.Animation != first.Animation
		if losesMorphs || losesClips {
			c.Warn(o.Name + " loses its own morph targets and clips")
		}
		if losesMorphs || joined.donor != scene.None && joined.donor != h {
			joined.reweigh(c, h, losesMorphs)
		}
	}
	if joined.donor != scene.None {
		joined.giveTo(c, objects[0])
	}
}

// joinedSkin has the bones of several objects.
type joinedSkin struct {
	skin   *scene.Skin
	donor  scene.Handle              // the first of them that has a skin
	places map[scene.Handle][]uint16 // for each object, where its bones are in skin
}

func joinSkins(c *ops.Context, objects []scene.Handle) joinedSkin {
	joined := joinedSkin{skin: new(scene.Skin), places: map[scene.Handle][]uint16{}}
	hasRests := false
	for _, h := range objects {
		skin := c.Object(h).Skin
		if skin == nil {
			continue
		}
		joined.donor = cmp.Or(joined.donor, h)
		hasRests = hasRests || skin.Rests != nil
		for i, bone := range skin.Bones {
			at := slices.Index(joined.skin.Bones, bone)
			if at < 0 || h == joined.donor { // the donor's weights stay as they are
				rest := mgl64.Ident4()
				if skin.Rests != nil {
					rest = geom.Relative(c.World(objects[0]), c.World(h)).Mul4(skin.Rests[i])
				}
				at = len(joined.skin.Bones)
				joined.skin.Bones = append(joined.skin.Bones, bone)
				joined.skin.Rests = append(joined.skin.Rests, rest)
			}
			joined.places[h] = append(joined.places[h], uint16(at))
		}
	}
	if !hasRests {
		joined.skin.Rests = nil
	}
	return joined
}

// reweigh makes the weights of an object count in the joined skin.
func (joined joinedSkin) reweigh(c *ops.Context, h scene.Handle, dropMorphs bool) {
	o := c.Object(h)
	d := o.Mesh.Edit()
	toDonor := geom.Relative(c.World(joined.donor), c.World(h))
	places := joined.places[h]
	for v := range o.Mesh.Verts() {
		w := o.Mesh.Weights(v)
		if dropMorphs {
			w.Shifts = mesh.Shifts{}
		}
		if o.Skin == nil && joined.donor != scene.None {
			near := nearestWeights(c.Object(joined.donor).Mesh, geom.Point(&toDonor, o.Mesh.Position(v)))
			w.Bones, w.Shares = near.Bones, near.Shares
		}
		for k, bone := range w.Bones {
			if int(bone) < len(places) && w.Shares[k] > 0 {
				w.Bones[k] = places[bone]
			}
		}
		d.SetWeights(v, w)
	}
	c.SetMesh(h, d.Commit())
}

// giveTo skins an object, and puts it beside the donor without moving it.
func (joined joinedSkin) giveTo(c *ops.Context, h scene.Handle) {
	o := c.Object(h)
	o.Skin = joined.skin
	if parent := c.Object(joined.donor).Parent; !IsUnder(c, parent, h) {
		o.Parent = parent
	}
	world := c.World(h)
	c.Set(h, o)
	c.SetWorld(h, world)
}

func morphsOf(o scene.Object) []scene.Morph {
	if o.Animation == nil {
		return nil
	}
	return o.Animation.Morphs
}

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
