package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

func (f *file) markBones() {
	for _, n := range f.Nodes {
		if n.Mesh == nil || n.Skin == nil {
			continue
		}
		skin := at(f.Skins, *n.Skin, "skin")
		f.spend(len(skin.Joints))
		for number, joint := range skin.Joints {
			at(f.Nodes, joint, "node")
			if f.nodes[joint].bone == nil {
				f.nodes[joint].bone = &scene.Bone{Skeleton: cmp.Or(skin.Name, f.source.Stem()), Number: number}
			}
		}
	}
}

// addSkinned puts a skinned mesh beside its bones, since they place it and its own node does not.
func (f *file) addSkinned(i int) {
	n := f.Nodes[i]
	from := f.Skins[*n.Skin]
	skin := new(scene.Skin)
	var binds []float64
	if from.InverseBindMatrices != nil {
		binds, _ = f.numbers(*from.InverseBindMatrices, 16)
	}
	for k, joint := range from.Joints {
		bone := scene.None
		rest := f.nodes[joint].world
		if f.nodes[joint].object != nil {
			bone = f.nodes[joint].object()
		}
		if len(binds) >= 16*(k+1) {
			rest = rest.Mul4(mgl64.Mat4(binds[16*k:]))
			rest.SetRow(3, mgl64.Vec4{0, 0, 0, 1})
		}
		skin.Bones = append(skin.Bones, bone)
		skin.Rests = append(skin.Rests, rest)
	}
	o := scene.Object{
		Name:      f.nameOf(n),
		Mesh:      f.mesh(*n.Mesh, f.morphsOf(n), skin.Rests),
		Skin:      skin,
		Hidden:    postureOf(n).Hidden,
		Animation: meshAnimation(f.nodes[i].animation),
		Body:      f.bodyOf(i),
	}
	if alike(skin.Rests, o.Mesh.Box()) {
		skin.Rests = nil
	}
	if above := f.holderOf(from.Joints); above >= 0 && f.nodes[above].object != nil {
		o.Parent = f.nodes[above].object()
	}
	o.Hidden = o.Hidden || f.isUnderHidden(i) && f.draft.Visible(o.Parent)
	kept := f.keepNode(i)
	kept.Skin = f.keep(f.owners.Skins[*n.Skin])
	f.draft.SetWorld(f.add(o, kept), f.source.ToScene())
}

func (f *file) isUnderHidden(node int) bool {
	for above := f.nodes[node].parent; above >= 0; above = f.nodes[above].parent {
		if postureOf(f.Nodes[above]).Hidden {
			return true
		}
	}
	return false
}

// alike reports whether the bones all did the same to a mesh, but for rounding, to bring it to rest in a box.
func alike(rests []mgl64.Mat4, box mesh.Box) bool {
	return !slices.ContainsFunc(rests, func(rest mgl64.Mat4) bool {
		change := rest.Mul4(geom.Inverse(&rests[0]))
		for i := range 8 {
			if !(geom.Point(&change, box.Corner(i)).Sub(box.Corner(i)).Len() <= 1e-5*box.Size().Len()) {
				return true
			}
		}
		return false
	})
}

// holderOf is the node that holds some joints: the lowest that is not a bone, or else their root. It is negative if
// they share none.
func (f *file) holderOf(joints []int) int {
	if len(joints) == 0 {
		return -1
	}
	holder := joints[0]
	for _, joint := range joints {
		if f.nodes[joint].depth == 0 {
			return -1
		}
		holder = f.commonAncestor(joint, holder)
		if holder < 0 {
			return -1
		}
	}
	for f.nodes[holder].bone != nil && f.nodes[holder].parent >= 0 {
		holder = f.nodes[holder].parent
	}
	return holder
}

// commonAncestor is the lowest node that is, or is above, both of two. It is negative if there is none.
func (f *file) commonAncestor(a, b int) int {
	for a != b {
		if f.nodes[a].depth < f.nodes[b].depth {
			a, b = b, a
		}
		a = f.nodes[a].parent
		if a < 0 {
			return -1
		}
	}
	return a
}

// nodeAnimation is the part of a skinned node's animation that places it.
func nodeAnimation(a *scene.Animation) *scene.Animation {
	if a == nil {
		return nil
	}
	kept := &scene.Animation{Rest: a.Rest}
	for _, m := range a.Motions {
		keepIfKeyed(kept, &scene.Motion{Clip: m.Clip, Move: m.Move, Turn: m.Turn, Scale: m.Scale, Shown: m.Shown})
	}
	return kept
}

// meshAnimation is the part that is about its mesh.
func meshAnimation(a *scene.Animation) *scene.Animation {
	if a == nil {
		return nil
	}
	kept := &scene.Animation{Rest: a.Rest, Morphs: a.Morphs}
	for _, m := range a.Motions {
		keepIfKeyed(kept, &scene.Motion{Clip: m.Clip, Morph: m.Morph, Shown: m.Shown})
	}
	return kept
}

func keepIfKeyed(a *scene.Animation, m *scene.Motion) {
	if rig.Places(m) || len(m.Morph.Times) > 0 || len(m.Shown.Times) > 0 {
		a.Motions = append(a.Motions, m)
	}
}

// morphsOf lists the morph targets of a node's mesh.
func (f *file) morphsOf(n *gltf.Node) (morphs []scene.Morph) {
	if n.Mesh == nil {
		return nil
	}
	m := at(f.Meshes, *n.Mesh, "mesh")
	names := member[[]string](objectOf(f.owners.Meshes[*n.Mesh].Extras), targetNamesKey, nil)
	shares := m.Weights
	if len(n.Weights) > 0 {
		shares = n.Weights
	}
	for k := range m.Primitives {
		for i := len(morphs); i < len(at(m.Primitives, k, "primitive").Targets); i++ {
			names = soup.Extend(names, i+1)
			shares = soup.Extend(slices.Clip(shares), i+1)
			morphs = append(morphs, scene.Morph{Name: cmp.Or(names[i], fmt.Sprint("target", i)), Share: shares[i]})
		}
	}
	f.spend(len(m.Primitives) + len(morphs))
	return morphs
}
