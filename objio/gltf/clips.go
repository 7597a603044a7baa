package gltf

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

// usualRate is Blender's. glTF itself has times, and no frames.
const usualRate = 24

// The places of the tracks in scene.Motion.Tracks.
const (
	moveTrack = iota
	turnTrack
	scaleTrack
	morphTrack
	shownTrack
)

// trackProperties is the property of a node that each track drives.
var trackProperties = [...]struct {
	path string
	kind gltf.AccessorType
}{
	moveTrack:  {"translation", gltf.AccessorVec3},
	turnTrack:  {"rotation", gltf.AccessorVec4},
	scaleTrack: {"scale", gltf.AccessorVec3},
	morphTrack: {"weights", gltf.AccessorScalar},
	shownTrack: {"extensions/" + nodeVisibility + "/visible", gltf.AccessorScalar},
}

// trackAt is the place of the track that drives a property, or is negative.
func trackAt(path string) int {
	for place, property := range trackProperties {
		if property.path == path {
			return place
		}
	}
	return -1
}

var curves = map[gltf.Interpolation]scene.Curve{
	gltf.InterpolationLinear:      scene.Linear,
	gltf.InterpolationStep:        scene.Step,
	gltf.InterpolationCubicSpline: scene.Cubic,
}

var pointerForm = regexp.MustCompile(`^/nodes/(\d{1,9})/(.*)$`)

// channel stands in for the library's, which reads every path that it does not know as a translation.
type channel struct {
	Sampler int           `json:"sampler"`
	Target  channelTarget `json:"target"`
}

type channelTarget struct {
	Node       *int               `json:"node,omitempty"`
	Path       string             `json:"path"`
	Extensions map[string]pointer `json:"extensions,omitempty"`
}

type pointer struct {
	Pointer string `json:"pointer"`
}

type animation struct {
	gltf.Animation
	Channels []channel `json:"channels"`
}

// track gives the node that a channel drives, and the place of its track in a motion, which is negative if it has none.
func (t channelTarget) track() (node, place int) {
	if t.Node != nil {
		return *t.Node, trackAt(t.Path)
	}
	if parts := pointerForm.FindStringSubmatch(t.Extensions[animationPointer].Pointer); parts != nil {
		node, _ = strconv.Atoi(parts[1])
		return node, trackAt(parts[2])
	}
	return 0, -1
}

// readClips gives an animation to each node that has morph targets or is in a clip.
func (f *file) readClips() {
	for i, n := range f.Nodes {
		if morphs := f.morphsOf(n); morphs != nil {
			f.nodes[i].animation = &scene.Animation{Rest: postureOf(n), Morphs: morphs}
		}
	}
	taken := map[string]bool{}
	times := map[int][]float64{}
	for i := range f.Animations {
		a := at(f.Animations, i, "animation")
		clip := scene.Clip{Name: cmp.Or(soup.ClipName(a.Name), fmt.Sprint("clip", i+1)), Rate: usualRate}
		for taken[clip.Name] {
			clip.Name += fmt.Sprint("_", i+1)
		}
		taken[clip.Name] = true
		if kept := f.keep(f.owners.Animations[i], rateKey); kept.Extras != nil || kept.Name != clip.Name {
			f.clips[clip.Name] = keptOwner{kept, clip.Name}
		}
		if rate := member(objectOf(f.owners.Animations[i].Extras), rateKey, 0.0); rate >= 1e-3 && rate <= 1e5 {
			clip.Rate = rate
		}
		f.readChannels(a, clip, times)
	}
}

// readChannels gives a motion to each node that a clip drives. times keeps the keys' times by accessor, to share them.
func (f *file) readChannels(a *animation, clip scene.Clip, times map[int][]float64) {
	motions := map[int]*scene.Motion{}
	for _, c := range a.Channels {
		i, place := c.Target.track()
		if place < 0 {
			f.source.LeaveOut("the animation of what is not a node")
			continue
		}
		rest := postureOf(at(f.Nodes, i, "node"))
		sampler := at(a.Samplers, c.Sampler, "sampler")
		if times[sampler.Input] == nil {
			times[sampler.Input], _ = f.numbers(sampler.Input, 1)
		}
		track := scene.Track{Curve: curves[sampler.Interpolation], Times: times[sampler.Input]}
		track.Values, _ = f.numbers(sampler.Output, trackProperties[place].kind.Components())
		node := &f.nodes[i]
		if node.animation == nil {
			node.animation = &scene.Animation{Rest: rest}
		}
		if len(track.Times) == 0 || place == morphTrack && node.animation.Morphs == nil {
			continue
		}
		if motions[i] == nil {
			motions[i] = new(scene.Motion)
			node.animation.Motions = append(node.animation.Motions, motions[i])
		}
		*motions[i].Tracks()[place] = track
		clip.Seconds = max(clip.Seconds, track.Times[len(track.Times)-1])
	}
	for _, m := range motions {
		m.Clip = clip
	}
}

// lendClips gives the clips of a file that has no meshes to the objects that have the names of its nodes, and reports
// whether there were any.
func (f *file) lendClips() (lent bool) {
	for i, n := range f.Nodes {
		took := rig.AddMotions(f.draft, n.Name, f.nodes[i].animation)
		lent = lent || took
	}
	return lent
}
