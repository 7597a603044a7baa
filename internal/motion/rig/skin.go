package rig

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Skinning is what the bones do to a mesh, in its own space. shaders/place.glsl does the same.
type Skinning struct {
	// Bones takes each bone's vertices from where they were bound to where they are now. Rests is as in the skin.
	Bones, Rests []mgl64.Mat4
}

func bendOf(rest, posed *scene.Scene, h scene.Handle) *Skinning {
	skin := rest.Object(h).Skin
	was := rest.World(h)
	is := posed.World(h)
	b := &Skinning{Bones: make([]mgl64.Mat4, len(skin.Bones)), Rests: skin.Rests}
	for i, bone := range skin.Bones {
		b.Bones[i] = mgl64.Ident4()
		if rest.Has(bone) {
			b.Bones[i] = geom.Relative(is, posed.World(bone)).Mul4(geom.Relative(rest.World(bone), was))
		}
		if b.Rests != nil {
			b.Bones[i] = b.Bones[i].Mul4(b.Rests[i])
		}
	}
	return b
}

// Shares are those of w, made to add up to 1. They are all zero for a vertex that has no bone.
func Shares(w mesh.Weights) (shares [4]float64) {
	total := 0.0
	for k, x := range w.Shares {
		if x > 0 && x <= math.MaxFloat32 {
			shares[k] = float64(x)
			total += float64(x)
		}
	}
	if total > 0 {
		for k := range shares {
			shares[k] /= total
		}
	}
	return shares
}

// Blend mixes transforms by the weights of a vertex. A bone that has none counts as the identity.
func Blend(transforms []mgl64.Mat4, w mesh.Weights) mgl64.Mat4 {
	identity := mgl64.Ident4()
	sum := identity
	for k, share := range Shares(w) {
		bone := int(w.Bones[k])
		if share == 0 || bone >= len(transforms) {
			continue
		}
		for i := range sum {
			sum[i] += share * (transforms[bone][i] - identity[i])
		}
	}
	return sum
}

// RestToBind takes a vertex from where it rests to where it was bound.
func RestToBind(rests []mgl64.Mat4, w mesh.Weights) mgl64.Mat4 {
	if rests != nil {
		if rest := Blend(rests, w); geom.Det(&rest) != 0 {
			return geom.Inverse(&rest)
		}
	}
	return mgl64.Ident4()
}

// Of takes a vertex from where it rests to where it is now.
func (b *Skinning) Of(w mesh.Weights) mgl64.Mat4 {
	if b.Rests == nil {
		return Blend(b.Bones, w)
	}
	return Blend(b.Bones, w).Mul4(RestToBind(b.Rests, w))
}

// SkinBounds bounds a skin in any pose, without a look at its vertices.
type SkinBounds struct {
	mesh  *mesh.Mesh
	skin  *scene.Skin
	boxes []mesh.Box // round the vertices of each bone where they were bound, and last round those of none
}

// Of returns the reach of a skinned object, which is r if that has not changed.
func (r SkinBounds) Of(o scene.Object) SkinBounds {
	if r.mesh == o.Mesh && r.skin == o.Skin {
		return r
	}
	none := len(o.Skin.Bones)
	r = SkinBounds{o.Mesh, o.Skin, slices.Repeat([]mesh.Box{mesh.EmptyBox()}, none+1)}
	for v := range o.Mesh.Verts() {
		w := o.Mesh.Weights(v)
		bound := geom.Point(new(RestToBind(o.Skin.Rests, w)), o.Mesh.Position(v))
		shares := Shares(w)
		for k, share := range shares {
			if share > 0 {
				r.boxes[min(int(w.Bones[k]), none)].Add(bound)
			}
		}
		if shares == [4]float64{} {
			r.boxes[none].Add(bound)
		}
	}
	return r
}

// Box holds the mesh when it is bent, since each vertex lies among the places that its bones would take it to.
func (r SkinBounds) Box(b *Skinning) mesh.Box {
	box := r.boxes[len(b.Bones)]
	for i, bone := range b.Bones {
		box = box.Join(r.boxes[i].Transformed(bone))
	}
	return box
}
