package objio

import "github.com/scorp/scorp/scene"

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
		for range o.Mesh.MarkedEdges() {
			note(Creases, true)
			break
		}
	}
	return has
}
