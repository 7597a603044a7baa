package objio

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/empties"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// Feature is something that a scene has and a format may lack. Combine them with |.
type Feature uint32

// The features.
const (
	Materials Feature = 1 << iota
	Textures
	UVs
	Colours
	Hierarchy
	Creases // and seams
	Rigs    // skins, morph targets and clips
	Levels  // of detail
	Bodies
	// Extras is the rest that glTF has: copyright, empty nodes, cameras, lights, further layers and maps, and so on.
	Extras
)

var featureNames = []struct {
	feature Feature
	name    string
}{
	{Materials, "materials"},
	{Textures, "textures"},
	{UVs, "UVs"},
	{Colours, "vertex colours"},
	{Hierarchy, "the hierarchy"},
	{Creases, "creases and seams"},
	{Rigs, "skins, morph targets and clips"},
	{Levels, "levels of detail"},
	{Bodies, "bodies"},
}

// extrasOf names those that a scene has.
func extrasOf(s *scene.Scene) (names []string) {
	note := func(name string, present bool) {
		if present && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, k := range s.Inside(inside.Key{}).Kept() {
		copyright := k.Inside(inside.Key{}).Copyright
		note(fmt.Sprintf("the copyright %q", copyright), copyright != "")
	}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		note("roughness and occlusion maps", m.RoughnessMap != nil || m.OcclusionMap != nil)
		note("how textures are sampled", m.Sampling != scene.Material{}.Sampling)
		keepsSome := m.Kept != nil && strings.Contains(m.Kept.Inside(inside.Key{}).JSON, `"extensions"`)
		note("the extensions of materials", m.Unlit || keepsSome)
	}
	isParent := map[scene.Handle]bool{}
	for _, o := range s.Objects() {
		isParent[o.Parent] = true
	}
	for h, o := range s.Objects() {
		note("further UVs and colours", o.Mesh.HasMore(inside.Key{}))
		note("empty nodes, cameras and lights", empties.Is(o) && !isParent[h])
	}
	return names
}

func (f Feature) names() (names []string) {
	for _, each := range featureNames {
		if f&each.feature != 0 {
			names = append(names, each.name)
		}
	}
	return names
}

func featuresOf(s *scene.Scene) (has Feature) {
	note := func(f Feature, present bool) {
		if present {
			has |= f
		}
	}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		note(Materials, true)
		note(Textures, m.Textured())
	}
	for _, o := range s.Objects() {
		note(UVs, o.Mesh.HasUVs())
		note(Colours, o.Mesh.HasColours())
		note(Hierarchy, o.Parent != scene.None)
		note(Rigs, o.Skin != nil || o.Animation != nil && len(o.Animation.Morphs)+len(o.Animation.Motions) > 0)
		note(Levels, o.Details != nil)
		note(Bodies, o.Body != nil)
		for _, data := range o.Mesh.MarkedEdges() {
			note(Creases, data.Crease > 0 || data.Seam)
		}
	}
	return has
}
