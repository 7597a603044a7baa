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
		// Never quite zero: that is how it is drawn, and the library takes zeros for no scale.
		node.Scale[k] = math.Copysign(max(math.Abs(x), 1e-6), x)
	}
	for _, m := range o.Animation.Motions {
		w.addChannel(number, m, moveTrack, w.scale[0])
		w.addChannel(number, m, turnTrack, 1)
		w.addChannel(number, m, scaleTrack, 1)
	}
	offset := rig.Offset(o)
	if offset.ApproxFuncEqual(mgl64.Ident4(), func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		return number
	}
	above := w.addNode(o.Name + "_placed")
	w.Nodes[above].Matrix = w.inMetres(orthogonalised(offset))
	w.Nodes[above].Children = []int{number}
	return above
}

// animateMesh says when a node is shown, and how it morphs.
func (w *writer) animateMesh(number int, o scene.Object) {
	var motions []*scene.Motion
	if o.Animation != nil {
		motions = o.Animation.Motions
	}
	keysVisibility := false
	for _, m := range motions {
		if w.Nodes[number].Mesh != nil && len(m.Morph.Times) > 0 {
			decompose(w.Nodes[number])
			w.addChannel(number, m, morphTrack, 1)
		}
		if rig.ClipsControlVisibility(o) && len(m.Shown.Times) > 0 {
			w.addChannel(number, m, shownTrack, 1)
			keysVisibility = true
		}
	}
	isHidden := o.Hidden || o.Skin != nil && !w.scene.Visible(o.Parent) // since its node stands at the top
	if keysVisibility || isHidden {
		w.uses(nodeVisibility)
		addExtension(&w.Nodes[number].Extensions, nodeVisibility, encode(object{"visible": encode(!isHidden)}))
	}
}

// decompose rids a node of its matrix, which none that is animated may have.
func decompose(node *gltf.Node) {
	p := postureOf(node)
	turn := p.Turn.Normalize()
	node.Matrix = mgl64.Ident4()
	node.Translation = p.Move
	node.Rotation = turn.V.Vec4(turn.W)
	node.Scale = p.Scale
}

func (w *writer) requires(extension string) {
	w.uses(extension)
	if !slices.Contains(w.ExtensionsRequired, extension) {
		w.ExtensionsRequired = append(w.ExtensionsRequired, extension)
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
	property := trackProperties[place]
	var target channelTarget
	sampler := &gltf.AnimationSampler{Input: w.timesOf(t)}
	if place == shownTrack {
		w.uses(animationPointer)
		target.Path = "pointer"
		target.Extensions = map[string]pointer{animationPointer: {fmt.Sprint("/nodes/", node, "/", property.path)}}
		sampler.Interpolation = gltf.InterpolationStep
		sampler.Output = accessor(w, flagsOf(t), property.kind, gltf.TargetNone)
	} else {
		target.Node = &node
		target.Path = property.path
		sampler.Interpolation = interpolationOf(t)
		sampler.Output = accessor(w, valuesOf(t, factor), property.kind, gltf.TargetNone)
	}
	a := w.animationOf(m.Clip)
	a.Channels = append(a.Channels, channel{Sampler: len(a.Samplers), Target: target})
	a.Samplers = append(a.Samplers, sampler)
}

func (w *writer) animationOf(clip scene.Clip) *animation {
	if w.clips[clip.Name] == nil {
		kept := w.keptClips[clip.Name]
		a := &animation{Animation: gltf.Animation{Name: kept.nameFor(clip.Name)}}
		w.restore(kept.owner, object{rateKey: encode(clip.Rate)}, &a.Extras, &a.Extensions)
		w.clips[clip.Name] = a
		w.Animations = append(w.Animations, a)
	}
	return w.clips[clip.Name]
}

// interpolationOf is linear for a single key, since a spline needs two.
func interpolationOf(t *scene.Track) gltf.Interpolation {
	for kind, curve := range curves {
		if curve == t.Curve && len(t.Times) > 1 {
			return kind
		}
	}
	return gltf.InterpolationLinear
}

func valuesOf(t *scene.Track, factor float64) []float32 {
	values := t.Values
	if len(t.Times) == 1 { // without any tangents
		values = rig.Sample(nil, t, 0)
	}
	singles := make([]float32, len(values))
	for i, x := range values {
		singles[i] = float32(x * factor)
	}
	return singles
}

// flagsOf gives 0 or 1 for each key.
func flagsOf(t *scene.Track) (flags []uint8) {
	for _, time := range t.Times {
		value := rig.Sample(nil, t, time)[0]
		flags = append(flags, uint8(math.Round(mgl64.Clamp(value, 0, 1))))
	}
	return flags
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
