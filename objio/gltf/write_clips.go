package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/scene"
)

// animatePlace gives a node the tracks that place it. It returns the node to put in the hierarchy, which is a new one
// above it if the object has been moved since they were made.
func (w *writer) animatePlace(number int, o scene.Object) int {
	node, rest := w.Nodes[number], o.Animation.Rest
	turn := rest.Turn.Normalize()
	node.Matrix = mgl64.Ident4()
	node.Translation = rest.Move.Mul(w.scale[0])
	node.Rotation = turn.V.Vec4(turn.W)
	for k, x := range rest.Scale {
		node.Scale[k] = math.Copysign(max(math.Abs(x), 1e-6), x) // as it is drawn, and since the library takes zeros for none
	}
	for _, m := range o.Animation.Motions {
		for place, factor := range [3]float64{w.scale[0], 1, 1} {
			w.addChannel(number, m, place, factor)
		}
	}
	offset := rig.Offset(o)
	if offset.ApproxFuncEqual(mgl64.Ident4(), func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		return number
	}
	above := w.addNode(o.Name + "_placed")
	w.Nodes[above].Matrix, w.Nodes[above].Children = w.inMetres(squared(offset)), []int{number}
	return above
}

// animateMesh says when a node is shown, and how it morphs.
func (w *writer) animateMesh(number int, o scene.Object) {
	const morph, shown = 3, 4
	blinks := false
	for i := 0; o.Animation != nil && i < len(o.Animation.Motions); i++ {
		m := o.Animation.Motions[i]
		if w.Nodes[number].Mesh != nil {
			w.addChannel(number, m, morph, 1)
		}
		if rig.Obeys(o) && len(m.Shown.Times) > 0 {
			w.addChannel(number, m, shown, 1)
			blinks = true
		}
	}
	if blinks || o.Hidden {
		w.uses(nodeVisibility)
		w.Nodes[number].Extensions = gltf.Extensions{nodeVisibility: map[string]bool{"visible": !o.Hidden}}
	}
}

func (w *writer) uses(extension string) {
	if !slices.Contains(w.ExtensionsUsed, extension) {
		w.ExtensionsUsed = append(w.ExtensionsUsed, extension)
	}
}

// addChannel adds the track at a place in a motion, unless it is empty.
func (w *writer) addChannel(node int, m *scene.Motion, place int, factor float64) {
	t := m.Tracks()[place]
	if len(t.Times) == 0 {
		return
	}
	if w.clips[m.Clip.Name] == nil {
		w.clips[m.Clip.Name] = &animation{Animation: gltf.Animation{Name: m.Clip.Name, Extras: extras{Rate: m.Clip.Rate}}}
		w.Animations = append(w.Animations, w.clips[m.Clip.Name])
	}
	a := w.clips[m.Clip.Name]
	target := channelTarget{Node: &node, Path: properties[place]}
	sampler := &gltf.AnimationSampler{Input: w.timesOf(t)}
	for kind, curve := range curves {
		if curve == t.Curve && len(t.Times) > 1 {
			sampler.Interpolation = kind
		}
	}
	values := t.Values
	if len(t.Times) == 1 { // a spline needs two keys
		values = rig.Sample(nil, t, 0)
	}
	if t == &m.Shown {
		var flags []uint8
		for _, at := range t.Times {
			flags = append(flags, uint8(math.Round(mgl64.Clamp(rig.Sample(nil, t, at)[0], 0, 1))))
		}
		w.uses(animationPointer)
		sampler.Interpolation = gltf.InterpolationStep
		sampler.Output = accessor(w, flags, gltf.AccessorScalar, gltf.TargetNone)
		target = channelTarget{Path: "pointer", Extensions: map[string]pointer{animationPointer: {fmt.Sprint("/nodes/", node, "/", properties[place])}}}
	} else {
		singles := make([]float32, len(values))
		for i, x := range values {
			singles[i] = float32(x * factor)
		}
		sampler.Output = accessor(w, singles, [...]gltf.AccessorType{gltf.AccessorVec3, gltf.AccessorVec4, gltf.AccessorVec3, gltf.AccessorScalar}[place], gltf.TargetNone)
	}
	a.Channels, a.Samplers = append(a.Channels, channel{len(a.Samplers), target}), append(a.Samplers, sampler)
}

// timesOf writes them once, and keeps them apart in single precision.
func (w *writer) timesOf(t *scene.Track) int {
	if n, ok := w.times[&t.Times[0]]; ok && w.Accessors[n].Count == len(t.Times) {
		return n
	}
	singles := make([]float32, len(t.Times))
	least := float32(0)
	for i, at := range t.Times {
		singles[i] = max(float32(at), least)
		least = math.Nextafter32(singles[i], math.MaxFloat32)
	}
	w.times[&t.Times[0]] = w.bounded(singles, gltf.AccessorScalar, gltf.TargetNone)
	return w.times[&t.Times[0]]
}
