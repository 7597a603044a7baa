package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/instances"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

const moves, turns, scales = "TRANSLATION", "ROTATION", "SCALE"

var instanceWidths = map[string]int{moves: 3, turns: 4, scales: 3}

// addInstances gives the object of a node a child for each.
func (f *file) addInstances(n *gltf.Node, parent scene.Handle) {
	var extension struct{ Attributes map[string]int }
	decodeExtension(n.Extensions, instancing, &extension)
	columns := map[string][]float64{}
	count := 1
	for _, name := range slices.Sorted(maps.Keys(extension.Attributes)) {
		width := instanceWidths[name]
		f.leaveOutIf(width == 0, fmt.Sprintf("the attribute %q of instances", name))
		if width > 0 {
			columns[name], _ = f.numbers(extension.Attributes[name], width)
			count = len(columns[name]) / width
		}
	}
	const numbersEach = 100
	f.spend(numbersEach * count)
	o := scene.Object{Parent: parent, Mesh: f.rigidMesh(n)}
	kept := keptNode{Mesh: f.keepMesh(*n.Mesh), Instance: true}
	for i := range count {
		p := scene.Posture{Turn: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
		if len(columns[moves]) >= 3*(i+1) {
			p.Move = mgl64.Vec3(columns[moves][3*i:])
		}
		if len(columns[turns]) >= 4*(i+1) {
			p.Turn = rig.Quat(columns[turns][4*i:][:4])
		}
		if len(columns[scales]) >= 3*(i+1) {
			p.Scale = mgl64.Vec3(columns[scales][3*i:])
		}
		o.Name = fmt.Sprint(f.draft.Object(parent).Name, "_", i+1)
		o.Transform = p.Matrix()
		f.add(o, kept)
	}
}

// markInstances marks the objects that share their mesh.
func (f *file) markInstances(added []scene.Handle) {
	uses := map[*mesh.Mesh]int{}
	for _, h := range added {
		uses[f.draft.Object(h).Mesh]++
	}
	for _, h := range added {
		if o := f.draft.Object(h); (uses[o.Mesh] > 1 || keptOf(o).Instance) && o.Mesh.Counts().Faces > 0 {
			f.draft.Set(h, instances.With(o, instances.Undecided))
		}
	}
}

// foldable lists, for each object that had instances, those of them that still are no more than that.
func (w *writer) foldable(needed map[scene.Handle]bool) map[scene.Handle][]scene.Handle {
	folds := map[scene.Handle][]scene.Handle{}
	for h, o := range w.scene.Objects() {
		isPlain := o.Parent != scene.None && !needed[h] && !o.Hidden && o.Animation == nil && o.Body == nil
		if !isPlain || instances.StateOf(o) == instances.Apart || !keptOf(o).Instance || w.sheared(h) {
			continue
		}
		parent := w.scene.Object(o.Parent)
		if keptOf(parent).Instanced && parent.Mesh.Counts().Faces == 0 {
			folds[o.Parent] = append(folds[o.Parent], h)
		}
	}
	for parent, all := range folds {
		uses := map[*mesh.Mesh]int{}
		commonest := w.scene.Object(all[0]).Mesh
		for _, h := range all {
			m := w.scene.Object(h).Mesh
			uses[m]++
			if uses[m] > uses[commonest] {
				commonest = m
			}
		}
		folds[parent] = slices.DeleteFunc(all, func(h scene.Handle) bool { return w.scene.Object(h).Mesh != commonest })
	}
	return folds
}

// fold writes some objects as the instances of a node.
func (w *writer) fold(node *gltf.Node, all []scene.Handle) {
	columns := map[string][]float32{}
	add := func(name string, values ...float64) {
		for _, x := range values {
			columns[name] = append(columns[name], float32(x))
		}
	}
	for _, h := range all {
		place := w.inMetres(w.scene.Object(h).Transform)
		turn := mgl64.Mat4ToQuat(geom.Axes(place).Mat4()).Normalize()
		scale := geom.PoseOf(place).Scale
		add(moves, place[12:15]...)
		add(turns, turn.V[0], turn.V[1], turn.V[2], turn.W)
		add(scales, scale[:]...)
	}
	attributes := map[string]int{}
	for _, name := range []string{moves, turns, scales} {
		attributes[name] = accessor(w, columns[name], vectorTypes[instanceWidths[name]], gltf.TargetNone)
	}
	node.Mesh = w.mesh(w.scene.Object(all[0]), w.scale, nil)
	w.requires(instancing) // or a reader without it would show one of them, and say nothing
	addExtension(&node.Extensions, instancing, encode(map[string]map[string]int{"attributes": attributes}))
}
