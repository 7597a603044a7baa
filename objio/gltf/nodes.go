package gltf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/empties"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/scene"
)

// node is what is worked out about one.
type node struct {
	parent    int // negative for a root
	depth     int // zero for one that no root leads to
	world     mgl64.Mat4
	bone      *scene.Bone
	animation *scene.Animation
	// object makes its object, and those above it, when it is first called. It is nil for a node outside the scene.
	object func() scene.Handle
}

func postureOf(n *gltf.Node) scene.Posture {
	turn := n.RotationOrDefault()
	p := scene.Posture{Move: n.Translation, Turn: rig.Quat(turn[:]), Scale: n.Scale}
	if m := mgl64.Mat4(n.MatrixOrDefault()); m != mgl64.Ident4() && geom.Det(&m) != 0 {
		p.Move = m.Col(3).Vec3()
		p.Turn = mgl64.Mat4ToQuat(geom.Axes(m).Mat4())
		p.Scale = geom.PoseOf(m).Scale
	}
	var extension struct{ Visible *bool }
	decodeExtension(n.Extensions, nodeVisibility, &extension)
	p.Hidden = extension.Visible != nil && !*extension.Visible
	return p
}

// decodeExtension leaves into as it is, if the extension is absent.
func decodeExtension[T any](from gltf.Extensions, name string, into *T) {
	raw, ok := from[name].(json.RawMessage)
	if !ok {
		return
	}
	if err := json.Unmarshal(raw, into); err != nil {
		unwind.Fail("a " + name + " cannot be read")
	}
}

func localOf(n *gltf.Node) mgl64.Mat4 {
	if m := mgl64.Mat4(n.MatrixOrDefault()); m != mgl64.Ident4() {
		return m
	}
	return postureOf(n).Matrix()
}

func (f *file) addScene() {
	roots := f.link()
	f.readClips()
	if len(f.Meshes) == 0 {
		lent := f.lendClips()
		if lent {
			return
		}
	}
	f.markBones()
	had := f.draft.Len()
	var skinned []int
	for _, root := range roots {
		f.addNode(root, func() scene.Handle { return scene.None }, f.source.ToScene(), &skinned)
	}
	for _, i := range skinned {
		f.addSkinned(i)
	}
	placed := map[int]bool{}
	for i, n := range f.Nodes {
		f.leaveOutIf(f.nodes[i].object == nil && len(f.Scenes) < 2, "nodes that are in no scene")
		if n.Mesh != nil {
			placed[*n.Mesh] = true
		}
	}
	f.leaveOutIf(len(f.Nodes) > 0 && len(placed) < len(f.Meshes), "meshes that no node has")
	if len(f.Nodes) == 0 { // a library of meshes
		for i := range f.Meshes {
			name := at(f.Meshes, i, "mesh").Name
			o := scene.Object{Name: name, Mesh: f.mesh(i, nil, nil), Transform: f.source.ToScene()}
			f.add(o, keptNode{Mesh: f.keepMesh(i)})
		}
	}
	if f.draft.Len() == had {
		unwind.With(soup.ErrNoFaces)
	}
	f.markInstances(f.draft.Handles()[had:])
	f.keepFile()
}

func (f *file) shownScene() int {
	if f.Scene == nil {
		return 0
	}
	return max(0, *f.Scene)
}

func (f *file) keepNode(i int) keptNode {
	n := f.Nodes[i]
	kept := keptNode{Node: keptOwner{owner: f.keep(f.owners.Nodes[i], bodyKey)}}
	if n.Mesh != nil {
		kept.Mesh = f.keepMesh(*n.Mesh)
	}
	if n.Camera != nil {
		camera := entry(f.Cameras, *n.Camera, "camera")
		delete(camera, "extensions")
		kept.Camera = encode(camera)
		f.usedCameras[*n.Camera] = true
	}
	return kept
}

// add adds an object, with whatever of its node scorp would not write again by itself.
func (f *file) add(o scene.Object, kept keptNode) scene.Handle {
	h := f.draft.Add(o)
	o = f.draft.Object(h)
	kept.Node.Became = o.Name
	if kept.Node.Name == o.Name || kept.Node.Name == "" {
		kept.Node.Name = ""
		kept.Node.Became = ""
	}
	if text := encode(kept); string(text) != "{}" {
		f.spend(len(text))
		var err error
		o.Data, err = o.Data.With(dataName, text)
		unwind.With(err)
	}
	switch {
	case o.Mesh.Counts().Faces > 0 || o.Bone != nil:
	case kept.Camera != nil:
		o = empties.Mark(o, empties.Camera)
	case kept.Node.Extensions[lights] != nil:
		o = empties.Mark(o, empties.Light)
	default:
		o = empties.Mark(o, empties.Plain)
	}
	f.draft.Set(h, o)
	return h
}

// link fills in where the nodes are, and returns the roots of the scene.
func (f *file) link() (roots []int) {
	f.nodes = slices.Repeat([]node{{parent: -1}}, len(f.Nodes))
	for i := range f.Nodes {
		for _, child := range at(f.Nodes, i, "node").Children {
			at(f.Nodes, child, "node")
			if f.nodes[child].parent >= 0 {
				unwind.Fail(fmt.Sprintf("node %d has two parents", child))
			}
			f.nodes[child].parent = i
		}
	}
	for i := range f.nodes {
		if f.nodes[i].parent < 0 {
			roots = append(roots, i)
			f.place(i, mgl64.Ident4(), 1)
		}
	}
	if len(f.Scenes) == 0 {
		return roots
	}
	return sorted.Set(at(f.Scenes, f.shownScene(), "scene").Nodes)
}

func (f *file) place(i int, parent mgl64.Mat4, depth int) {
	const deepest = 1000
	if depth > deepest {
		unwind.Fail(fmt.Sprintf("its nodes are nested deeper than the limit of %d", deepest))
	}
	f.nodes[i].world = parent.Mul4(localOf(f.Nodes[i]))
	f.nodes[i].depth = depth
	for _, child := range f.Nodes[i].Children {
		f.place(child, f.nodes[i].world, depth+1)
	}
}

func (f *file) nameOf(n *gltf.Node) string {
	if n.Mesh != nil {
		return cmp.Or(n.Name, at(f.Meshes, *n.Mesh, "mesh").Name, f.source.Stem())
	}
	return cmp.Or(n.Name, f.source.Stem())
}

// addNode leaves skinned meshes for later. Their nodes become objects too only if they are bones or have children.
func (f *file) addNode(i int, parent func() scene.Handle, before mgl64.Mat4, skinned *[]int) {
	n := at(f.Nodes, i, "node")
	local := localOf(n)
	known := &f.nodes[i]
	if known.depth == 0 {
		unwind.Fail(fmt.Sprintf("node %d is its own ancestor", i))
	}
	if known.object != nil {
		return
	}
	mayGrow := known.animation != nil || known.bone != nil || n.Skin != nil
	if geom.Det(&local) == 0 || slices.Contains(n.Scale[:], 0) && !mayGrow && n.Mesh != nil {
		f.source.LeaveOut("nodes that are scaled to nothing")
		return
	}
	unwind.With(f.source.Progress(1))
	o := scene.Object{
		Name:      f.nameOf(n),
		Transform: before.Mul4(local),
		Hidden:    postureOf(n).Hidden,
		Bone:      known.bone,
		Animation: known.animation,
		Body:      f.bodyOf(i),
	}
	kept := f.keepNode(i)
	isSkinned := n.Mesh != nil && n.Skin != nil
	switch {
	case isSkinned:
		kept = keptNode{}
		*skinned = append(*skinned, i)
		o.Name += "_rig"
		o.Animation = nodeAnimation(o.Animation)
		o.Body = nil
	case n.Mesh != nil && n.Extensions[instancing] != nil:
		kept.Instanced = true
		kept.Mesh = keptMesh{}
	case n.Mesh != nil:
		o.Mesh = f.rigidMesh(n)
	case n.Name == "" && known.bone != nil:
		o.Name = fmt.Sprint("bone", known.bone.Number)
	}
	known.object = sync.OnceValue(func() scene.Handle {
		o.Parent = parent()
		return f.add(o, kept)
	})
	if !isSkinned || o.Bone != nil {
		known.object()
	}
	if kept.Instanced {
		f.addInstances(n, known.object())
	}
	for _, child := range n.Children {
		f.addNode(child, known.object, mgl64.Ident4(), skinned)
	}
}

// rigidMesh is shared between the nodes that have it, but for one with morph weights of its own.
func (f *file) rigidMesh(n *gltf.Node) *mesh.Mesh {
	if len(n.Weights) > 0 {
		return f.mesh(*n.Mesh, f.morphsOf(n), nil)
	}
	if f.meshes[*n.Mesh] == nil {
		f.meshes[*n.Mesh] = f.mesh(*n.Mesh, f.morphsOf(n), nil).Inside(inside.Key{}).Stamped(f.draft.Step())
	}
	return f.meshes[*n.Mesh]
}
