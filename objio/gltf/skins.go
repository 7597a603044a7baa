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
		bone, rest := scene.None, f.nodes[joint].world
		if f.nodes[joint].object != nil {
			bone = f.nodes[joint].object()
		}
		if len(binds) >= 16*(k+1) {
			rest = rest.Mul4(mgl64.Mat4(binds[16*k:]))
			rest.SetRow(3, mgl64.Vec4{0, 0, 0, 1})
		}
		skin.Bones, skin.Rests = append(skin.Bones, bone), append(skin.Rests, rest)
	}
	o := scene.Object{Name: f.nameOf(n), Mesh: f.mesh(*n.Mesh, f.morphsOf(n), skin.Rests), Skin: skin, Hidden: postureOf(n).Hidden, Animation: only(f.nodes[i].animation, true), Body: bodyOf(n)}
	if alike(skin.Rests, o.Mesh.Box()) {
		skin.Rests = nil
	}
	if above := f.above(from.Joints); above >= 0 && f.nodes[above].object != nil {
		o.Parent = f.nodes[above].object()
	}
	f.draft.SetWorld(f.draft.Add(o), f.source.ToScene())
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

// above is the node that holds some joints: the lowest that is not a bone, or else their root. It is negative if they
// share none.
func (f *file) above(joints []int) int {
	common := -1
	for k, joint := range joints {
		if f.nodes[joint].depth == 0 {
			return -1
		} else if k == 0 {
			common = joint
		}
		for joint != common && min(joint, common) >= 0 {
			if f.nodes[joint].depth < f.nodes[common].depth {
				joint, common = common, joint
			}
			joint = f.nodes[joint].parent
		}
		common = min(joint, common)
		if common < 0 {
			return -1
		}
	}
	for common >= 0 && f.nodes[common].bone != nil && f.nodes[common].parent >= 0 {
		common = f.nodes[common].parent
	}
	return common
}

// only keeps the part of an animation that is about the node's mesh, or the part that is not.
func only(a *scene.Animation, ofMesh bool) *scene.Animation {
	if a == nil {
		return nil
	}
	kept := &scene.Animation{Rest: a.Rest}
	for _, m := range a.Motions {
		part := &scene.Motion{Clip: m.Clip, Move: m.Move, Turn: m.Turn, Scale: m.Scale, Shown: m.Shown}
		if ofMesh {
			part = &scene.Motion{Clip: m.Clip, Morph: m.Morph, Shown: m.Shown}
		}
		if rig.Places(part) || len(part.Morph.Times)+len(part.Shown.Times) > 0 {
			kept.Motions = append(kept.Motions, part)
		}
	}
	if ofMesh {
		kept.Morphs = a.Morphs
	}
	return kept
}

// morphsOf lists the morph targets of a node's mesh.
func (f *file) morphsOf(n *gltf.Node) (morphs []scene.Morph) {
	if n.Mesh == nil {
		return nil
	}
	m := at(f.Meshes, *n.Mesh, "mesh")
	names := extrasOf(m.Extras).TargetNames
	shares := m.Weights
	if len(n.Weights) > 0 {
		shares = n.Weights
	}
	for k := range m.Primitives {
		for i := len(morphs); i < len(at(m.Primitives, k, "primitive").Targets); i++ {
			names, shares = soup.Extend(names, i+1), soup.Extend(slices.Clip(shares), i+1)
			morphs = append(morphs, scene.Morph{Name: cmp.Or(names[i], fmt.Sprint("target", i)), Share: shares[i]})
		}
	}
	f.spend(len(m.Primitives) + len(morphs))
	return morphs
}
