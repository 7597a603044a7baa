package shape

import (
	"errors"

	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type loftParams struct {
	Smooth  bool   `default:"True" help:"curve the walls through the sections"`
	Combine string `default:"auto" choices:"auto,join,cut,new" means:"combine" help:"what to do with the solid"`
	Keep    bool   `help:"leave the sketches in the scene"`
}

func init() {
	ops.Register(ops.Op[loftParams]{
		Name:    "loft",
		Doc:     "Make a solid through the selected sketches or flat faces, in the order that they were selected.",
		Group:   "Shape",
		Icon:    "layers",
		Aliases: []string{"blend", "transition", "sections"},
		Fits:    ops.Fits{Objects: 3},
		Verb:    "lofted",
		Needs:   ops.Objects | ops.Faces,
		Keeps:   ops.Closed,
		Run:     loftSections,
	})
}

func loftSections(c *ops.Context, p loftParams) error {
	var profiles []kit.Profile
	var sheets []*mesh.Mesh
	for _, part := range kit.Regions(c) {
		profile, err := kit.ProfileOf(c, part)
		if err != nil {
			return err
		}
		profiles = append(profiles, profile)
		sheets = append(sheets, profile.Sheet)
	}
	if len(profiles) < 2 {
		return errors.New("select two or more sketches, or a flat face of each of several objects")
	}
	tolerance := 0.0
	if p.Smooth {
		tolerance = kit.ToleranceFor(c, c.SelectionBox().Size().Len())
	}
	tool, err := extrude.Loft(sheets, tolerance)
	if err != nil {
		return err
	}
	for _, later := range profiles[1:] {
		if !p.Keep && kit.IsSketch(c.Object(later.Source)) {
			c.Delete(later.Source)
		}
	}
	way := sheets[1].Box().Centre().Sub(sheets[0].Box().Centre())
	return profiles[0].Use(c, tool, kit.Outcome{Combine: p.Combine, Keep: p.Keep, Headings: heading(way)})
}
