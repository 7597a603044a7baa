package gltf

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

// usualRate is Blender's. glTF itself has times, and no frames.
const usualRate = 24

var (
	curves = map[gltf.Interpolation]scene.Curve{gltf.InterpolationLinear: scene.Linear, gltf.InterpolationStep: scene.Step, gltf.InterpolationCubicSpline: scene.Cubic}
	// properties is what each track of a motion is called in a node.
	properties  = [...]string{"translation", "rotation", "scale", "weights", "extensions/" + nodeVisibility + "/visible"}
	pointerForm = regexp.MustCompile(`^/nodes/(\d{1,9})/(.*)$`)
)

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

// document is the library's, with our animations.
type document struct {
	gltf.Document
	Animations []*animation `json:"animations,omitempty"`
}

// track gives the node that a channel drives, and the place of its track in a motion, which is negative if it has none.
func (t channelTarget) track() (node, place int) {
	if t.Node != nil {
		return *t.Node, slices.Index(properties[:], t.Path)
	} else if parts := pointerForm.FindStringSubmatch(t.Extensions[animationPointer].Pointer); parts != nil {
		node, _ = strconv.Atoi(parts[1])
		return node, slices.Index(properties[:], parts[2])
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
		motions := map[int]*scene.Motion{}
		clip := scene.Clip{Name: cmp.Or(soup.ClipName(a.Name), fmt.Sprint("clip", i+1)), Rate: usualRate}
		for taken[clip.Name] {
			clip.Name += fmt.Sprint("_", i+1)
		}
		if rate := extrasOf(a.Extras).Rate; rate >= 1e-3 && rate <= 1e5 {
			clip.Rate = rate
		}
		taken[clip.Name] = true
		for _, c := range a.Channels {
			node, place := c.Target.track()
			if place < 0 {
				f.source.LeaveOut("the animation of what is not a node")
				continue
			}
			known := postureOf(at(f.Nodes, node, "node"))
			sampler := at(a.Samplers, c.Sampler, "sampler")
			if times[sampler.Input] == nil {
				times[sampler.Input], _ = f.numbers(sampler.Input, 1)
			}
			track := scene.Track{Curve: curves[sampler.Interpolation], Times: times[sampler.Input]}
			track.Values, _ = f.numbers(sampler.Output, [...]int{3, 4, 3, 1, 1}[place])
			f.nodes[node].animation = cmp.Or(f.nodes[node].animation, &scene.Animation{Rest: known})
			if len(track.Times) == 0 || properties[place] == "weights" && f.nodes[node].animation.Morphs == nil {
				continue
			} else if motions[node] == nil {
				motions[node] = new(scene.Motion)
				f.nodes[node].animation.Motions = append(f.nodes[node].animation.Motions, motions[node])
			}
			*motions[node].Tracks()[place] = track
			clip.Seconds = max(clip.Seconds, track.Times[len(track.Times)-1])
		}
		for _, m := range motions {
			m.Clip = clip
		}
	}
}

// lendClips gives the clips of a file that has no meshes to the objects that have the names of its nodes, and reports
// whether there were any.
func (f *file) lendClips() (lent bool) {
	for i, n := range f.Nodes {
		lent = rig.Lend(f.draft, n.Name, f.nodes[i].animation) || lent
	}
	return lent
}
