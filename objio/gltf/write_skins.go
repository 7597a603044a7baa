package gltf

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

// joints is the bones of a skin as glTF has them: each once, and one for every vertex.
type joints struct {
	skin    *scene.Skin
	objects []scene.Handle
	rests   []mgl64.Mat4
	places  []int // of each of the skin's bones, in objects
	still   int   // the place of the skinned object itself, which stands in where there is no bone
}

func jointsOf(s *scene.Scene, h scene.Handle) *joints {
	o := s.Object(h)
	j := &joints{skin: o.Skin}
	places := map[scene.Handle]int{}
	placeOf := func(bone scene.Handle, rest mgl64.Mat4) int {
		if _, known := places[bone]; !known {
			places[bone] = len(j.objects)
			j.objects = append(j.objects, bone)
			j.rests = append(j.rests, rest)
		}
		return places[bone]
	}
	for i, bone := range o.Skin.Bones {
		rest := mgl64.Ident4()
		if o.Skin.Rests != nil {
			rest = o.Skin.Rests[i]
		}
		if !s.Has(bone) {
			bone = h
		}
		j.places = append(j.places, placeOf(bone, rest))
	}
	for v := range o.Mesh.Verts() {
		if w := o.Mesh.Weights(v); rig.Shares(w) == [4]float64{} || int(slices.Max(w.Bones[:])) >= len(j.places) {
			j.still = placeOf(h, mgl64.Ident4())
		}
	}
	return j
}

func (j *joints) of(w mesh.Weights) (bones [4]uint16, shares [4]float32) {
	pulls := []soup.Influence{{Bone: j.still, Share: 1}}
	for k, share := range rig.Shares(w) {
		if share > 0 && int(w.Bones[k]) < len(j.places) {
			pulls = append(pulls, soup.Influence{Bone: j.places[w.Bones[k]], Share: share})
			pulls[0].Share -= share
		}
	}
	if pulls[0].Share < 1e-9 {
		pulls = pulls[1:]
	}
	w, _ = soup.Strongest(pulls)
	return w.Bones, w.Shares
}

// needNodes finds the joints of each skin, and tells which objects others depend on. A skinned mesh is a node apart at
// the top, so its object needs a node of its own only if it is one of those.
func (w *writer) needNodes() map[scene.Handle]bool {
	needed := map[scene.Handle]bool{}
	w.joints = map[scene.Handle]*joints{}
	for h, o := range w.scene.Objects() {
		needed[o.Parent] = true
		if o.Skin != nil && o.Mesh.Counts().Faces > 0 {
			w.joints[h] = jointsOf(w.scene, h)
			for _, bone := range w.joints[h].objects {
				needed[bone] = true
			}
		}
	}
	return needed
}

func (w *writer) addSkinned() {
	roots := w.Scenes[0].Nodes
	rootOf := map[int]int{}
	worlds := map[int]mgl64.Mat4{}
	var place func(node, root int, parent mgl64.Mat4)
	place = func(node, root int, parent mgl64.Mat4) {
		rootOf[node] = root
		worlds[node] = parent.Mul4(localOf(w.Nodes[node]))
		for _, child := range w.Nodes[node].Children {
			place(child, root, worlds[node])
		}
	}
	for i := 0; i < len(roots) && len(w.joints) > 0; i++ {
		place(roots[i], roots[i], mgl64.Ident4())
	}
	var skinned []int
	scattered := false
	for _, h := range slices.Sorted(maps.Keys(w.joints)) {
		o := w.scene.Object(h)
		j := w.joints[h]
		toFile := w.target.FromScene().Mul4(w.scene.World(h))
		skin := &gltf.Skin{Name: o.Name}
		fromFile := geom.Inverse(&toFile)
		var binds []float32
		for i, bone := range j.objects {
			joint := w.numbers[bone]
			skin.Joints = append(skin.Joints, joint)
			if w.scene.Object(bone).Bone != nil {
				skin.Name = w.scene.Object(bone).Bone.Skeleton
			}
			scattered = scattered || rootOf[joint] != rootOf[skin.Joints[0]]
			for _, x := range geom.Relative(worlds[joint], toFile).Mul4(j.rests[i]).Mul4(fromFile) {
				binds = append(binds, float32(x))
			}
		}
		skin.InverseBindMatrices, w.Skins = new(accessor(w, binds, gltf.AccessorMat4, gltf.TargetNone)), append(w.Skins, skin)
		node := w.addNode(o.Name)
		w.Nodes[node].Mesh, w.Nodes[node].Skin, skinned = w.mesh(o, toFile, j), new(len(w.Skins)-1), append(skinned, node)
		w.animateMesh(node, o)
		setBody(w.Nodes[node], o.Body)
	}
	if scattered { // the joints of a skin must have one root
		all := w.addNode("root")
		w.Nodes[all].Children = roots
		roots = []int{all}
	}
	w.Scenes[0].Nodes = append(roots, skinned...)
}
