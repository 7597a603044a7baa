package gltf

import (
	"cmp"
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
	influences := []soup.Influence{{Bone: j.still, Share: 1}}
	for k, share := range rig.Shares(w) {
		if share > 0 && int(w.Bones[k]) < len(j.places) {
			influences = append(influences, soup.Influence{Bone: j.places[w.Bones[k]], Share: share})
			influences[0].Share -= share
		}
	}
	if influences[0].Share < 1e-9 {
		influences = influences[1:]
	}
	w, _ = soup.Strongest(influences)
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

// nodePlace is where a node stands in the file.
type nodePlace struct {
	root  int
	world mgl64.Mat4
}

func (w *writer) nodePlaces() map[int]nodePlace {
	places := map[int]nodePlace{}
	var visit func(node, root int, parent mgl64.Mat4)
	visit = func(node, root int, parent mgl64.Mat4) {
		world := parent.Mul4(localOf(w.Nodes[node]))
		places[node] = nodePlace{root: root, world: world}
		for _, child := range w.Nodes[node].Children {
			visit(child, root, world)
		}
	}
	for _, root := range w.Scenes[0].Nodes {
		visit(root, root, mgl64.Ident4())
	}
	return places
}

// addSkinned adds a node at the top for each skinned mesh.
func (w *writer) addSkinned() {
	if len(w.joints) == 0 {
		return
	}
	places := w.nodePlaces()
	var skins list
	var skinned []int
	scattered := false
	for _, h := range slices.Sorted(maps.Keys(w.joints)) {
		o := w.scene.Object(h)
		toFile := w.target.FromScene().Mul4(w.scene.World(h))
		skin := w.skin(o.Name, w.joints[h], toFile, places)
		for _, joint := range skin.Joints {
			scattered = scattered || places[joint].root != places[skin.Joints[0]].root
		}
		node := w.addNode(o.Name)
		w.Nodes[node].Mesh = w.mesh(o, toFile, w.joints[h])
		kept := keptOf(o).Skin
		skin.Name = cmp.Or(kept.Name, skin.Name)
		w.restore(kept, nil, &skin.Extras, &skin.Extensions)
		w.Nodes[node].Skin = new(skins.add(encode(skin)))
		if len(skins.entries) > len(w.Skins) {
			w.Skins = append(w.Skins, skin)
		}
		w.animateMesh(node, o)
		w.restoreNode(node, o)
		skinned = append(skinned, node)
	}
	roots := w.Scenes[0].Nodes
	if scattered { // the joints of a skin must have one root
		all := w.addNode("root")
		w.Nodes[all].Children = roots
		roots = []int{all}
	}
	w.Scenes[0].Nodes = append(roots, skinned...)
}

// skin is that of a mesh which toFile takes to the file's space.
func (w *writer) skin(name string, j *joints, toFile mgl64.Mat4, places map[int]nodePlace) *gltf.Skin {
	skin := &gltf.Skin{Name: name}
	fromFile := geom.Inverse(&toFile)
	var binds []float32
	for i, h := range j.objects {
		joint := w.numbers[h]
		skin.Joints = append(skin.Joints, joint)
		if bone := w.scene.Object(h).Bone; bone != nil {
			skin.Name = bone.Skeleton
		}
		for _, x := range geom.Relative(places[joint].world, toFile).Mul4(j.rests[i]).Mul4(fromFile) {
			binds = append(binds, float32(x))
		}
	}
	skin.InverseBindMatrices = new(accessor(w, binds, gltf.AccessorMat4, gltf.TargetNone))
	return skin
}
