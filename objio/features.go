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
)

func (f Feature) names() (names []string) {
	for i, name := range []string{"materials", "textures", "UVs", "vertex colours", "the hierarchy", "creases and seams"} {
		if f&(1<<i) != 0 {
			names = append(names, name)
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
		note(Textures, m.Maps() != [3]*scene.Texture{})
	}
	for _, o := range s.Objects() {
		note(UVs, o.Mesh.HasUVs())
		note(Colours, o.Mesh.HasColours())
		note(Hierarchy, o.Parent != scene.None)
		for range o.Mesh.MarkedEdges() {
			note(Creases, true)
			break
		}
	}
	return has
}
