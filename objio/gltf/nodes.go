package gltf

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/sorted"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

func localOf(n *gltf.Node) mgl64.Mat4 {
	if m := mgl64.Mat4(n.MatrixOrDefault()); m != mgl64.Ident4() {
		return m
	}
	r, s := n.RotationOrDefault(), n.ScaleOrDefault()
	turn := mgl64.Quat{W: r[3], V: mgl64.Vec3{r[0], r[1], r[2]}}.Normalize().Mat4()
	return geom.Translation(n.Translation).Mul4(turn).Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
}

func (f *file) addScene() {
	children := map[int]bool{}
	for i := range f.Nodes {
		for _, child := range at(f.Nodes, i, "node").Children {
			if children[child] {
				fail(fmt.Sprintf("node %d has two parents", child))
			}
			children[child] = true
		}
	}
	var roots []int
	for i := range f.Nodes {
		if !children[i] {
			roots = append(roots, i)
			f.place(i, mgl64.Ident4(), 0)
		}
	}
	if len(f.Scenes) > 0 {
		roots = sorted.Set(at(f.Scenes, *cmp.Or(f.Scene, new(0)), "scene").Nodes)
	}
	had := f.draft.Len()
	for _, root := range roots {
		f.addNode(root, func() scene.Handle { return scene.None }, f.source.ToScene())
	}
	for i := 0; i < len(f.Meshes) && len(f.Nodes) == 0; i++ { // a library of meshes
		f.draft.Add(scene.Object{Name: at(f.Meshes, i, "mesh").Name, Mesh: f.mesh(i, nil), Transform: f.source.ToScene()})
	}
	if f.draft.Totals(f.draft.Handles()[had:]...).Faces == 0 {
		panic(fault{soup.ErrNoFaces})
	}
}

func (f *file) place(i int, parent mgl64.Mat4, depth int) {
	const deepest = 1000
	if depth == deepest {
		fail(fmt.Sprintf("its nodes are nested deeper than the limit of %d", deepest))
	}
	n := at(f.Nodes, i, "node")
	f.worlds[i] = parent.Mul4(localOf(n))
	for _, child := range n.Children {
		f.place(child, f.worlds[i], depth+1)
	}
}

// addNode makes an object of a node only once it, or one below it, turns out to have a mesh.
func (f *file) addNode(i int, parent func() scene.Handle, before mgl64.Mat4) {
	n := at(f.Nodes, i, "node")
	local := localOf(n)
	if _, rooted := f.worlds[i]; !rooted {
		fail(fmt.Sprintf("node %d is its own ancestor", i))
	} else if geom.Det(&local) == 0 {
		f.source.LeaveOut("nodes that are scaled to nothing")
		return
	} else if err := f.source.Progress(1); err != nil {
		panic(fault{err})
	}
	o := scene.Object{Name: cmp.Or(n.Name, f.source.Stem()), Transform: before.Mul4(local)}
	if n.Mesh != nil {
		o.Name = cmp.Or(n.Name, at(f.Meshes, *n.Mesh, "mesh").Name, o.Name)
	}
	if n.Mesh != nil && n.Skin != nil { // its bones place it, and its own transform does not
		f.source.LeaveOut("skeletons")
		f.draft.Add(scene.Object{Name: o.Name, Mesh: f.mesh(*n.Mesh, f.bones(*n.Skin)), Transform: f.source.ToScene()})
	} else if n.Mesh != nil {
		if f.meshes[*n.Mesh] == nil {
			f.meshes[*n.Mesh] = f.mesh(*n.Mesh, nil)
		}
		o.Mesh = f.meshes[*n.Mesh]
	}
	self := sync.OnceValue(func() scene.Handle {
		o.Parent = parent()
		return f.draft.Add(o)
	})
	if o.Mesh != nil {
		f.meshes[*n.Mesh] = f.draft.Object(self()).Mesh
	}
	for _, child := range n.Children {
		f.addNode(child, self, mgl64.Ident4())
	}
}

// bones gives what each joint of a skin does to the vertices in the rest pose.
func (f *file) bones(skin int) []mgl64.Mat4 {
	s := at(f.Skins, skin, "skin")
	var binds []float64
	if s.InverseBindMatrices != nil {
		binds, _ = f.numbers(*s.InverseBindMatrices, 16)
	}
	bones := make([]mgl64.Mat4, len(s.Joints))
	for i, joint := range s.Joints {
		if bones[i] = f.worlds[joint]; len(binds) >= 16*(i+1) {
			bones[i] = bones[i].Mul4(mgl64.Mat4(binds[16*i:]))
		}
	}
	return bones
}
