package shape

import (
	"errors"
	"fmt"

	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type (
	symmetryParams struct {
		Axis *string `choices:"x,y,z" menu:"'x'" help:"the object's own axis to mirror along; None turns it off"`
	}
	clingParams struct {
		Surface *string `means:"object" help:"the detailed object; if not given, the other selected one, or else it stops"`
	}
	subdivisionParams struct {
		Levels int `default:"2" min:"0" max:"6" means:"levels" help:"how many times; 0 turns it off"`
	}
)

func init() {
	ops.Register(ops.Op[symmetryParams]{
		Name:    "set_symmetry",
		Doc:     "Mirror the positive half of the selected objects about their origins, and each later edit too.",
		Group:   "Shape",
		Icon:    "flip-horizontal-2",
		Aliases: []string{"live symmetry", "mirror modifier", "symmetrize"},
		Needs:   ops.Anything,
		Verb:    "set the symmetry of",
		Run:     setSymmetry,
	})
	ops.Register(ops.Op[subdivisionParams]{
		Name:    "set_subdivision",
		Doc:     "Show, measure and export the selected objects smooth, while you go on editing their cages.",
		Group:   "Shape",
		Icon:    "spline",
		Aliases: []string{"live subdivision", "subdivision surface", "subdivision modifier"},
		Needs:   ops.Anything,
		Keeps:   ops.Closed,
		Verb:    "set the subdivision of",
		Run:     setSubdivision,
	})
	ops.Register(ops.Op[clingParams]{
		Name:    "snap_to_surface",
		Doc:     "Put the selected object's vertices on a detailed object, and each that is added or moved later.",
		Group:   "Shape",
		Icon:    "magnet",
		Aliases: []string{"retopology", "shrinkwrap"},
		Needs:   ops.Anything,
		Keeps:   ops.Closed,
		Run:     snapToSurface,
	})
	ops.Register(ops.Op[struct{}]{
		Name:  "apply_subdivision",
		Doc:   "Replace the cages of the selected objects by the smooth meshes that they show.",
		Group: "Shape",
		Icon:  "check",
		Needs: ops.Anything,
		Keeps: ops.Closed,
		Verb:  "smoothed",
		Run:   applySubdivision,
	})
}

func setSymmetry(c *ops.Context, p symmetryParams) error {
	for _, h := range kit.SelectedObjects(c) {
		o := c.Object(h)
		settings := live.Of(o)
		settings.Symmetry = ""
		if p.Axis != nil {
			settings.Symmetry = *p.Axis
		}
		c.Set(h, live.With(o, settings))
		axis, isSymmetric := settings.Axis()
		if !isSymmetric {
			continue
		}
		if o.Skin != nil {
			return errors.New(o.Name + " has a skin, whose mirrored half would follow the wrong bones")
		}
		m, err := live.Symmetric(o.Mesh, axis)
		if err != nil {
			return fmt.Errorf("%s: %w", o.Name, err)
		}
		live.Replace(c.Draft, h, m)
	}
	return nil
}

func snapToSurface(c *ops.Context, p clingParams) error {
	coarse, fine, err := kit.CoarseAndFine(c, p.Surface)
	if err != nil {
		return err
	}
	o := c.Object(coarse)
	settings := live.Of(o)
	if coarse == fine {
		settings.ClingsTo = ""
		c.Report(o.Name + " snaps to no surface")
	} else {
		settings.ClingsTo = live.Identity(c.Object(fine))
		c.Report(o.Name + " snaps to " + c.Object(fine).Name)
	}
	c.Set(coarse, live.With(o, settings))
	if c.Selection().Mode() == scene.ObjectMode {
		c.Select(scene.SelectObjects(coarse))
	}
	return nil
}

func setSubdivision(c *ops.Context, p subdivisionParams) error {
	for _, h := range kit.SelectedObjects(c) {
		o := c.Object(h)
		if err := live.CheckSize(o.Mesh, p.Levels); err != nil {
			return fmt.Errorf("%s: %w", o.Name, err)
		}
		settings := live.Of(o)
		settings.Levels = p.Levels
		c.Set(h, live.With(o, settings))
	}
	return nil
}

func applySubdivision(c *ops.Context, _ struct{}) error {
	objects := kit.SelectedObjects(c)
	for _, h := range objects {
		o := c.Object(h)
		settings := live.Of(o)
		if settings.Levels == 0 {
			continue
		}
		var err error
		if o.Mesh, err = live.Smooth(o.Mesh, settings.Levels); err != nil {
			return fmt.Errorf("%s: %w", o.Name, err)
		}
		settings.Levels = 0
		c.Set(h, live.With(o, settings))
	}
	c.Select(scene.SelectObjects(objects...))
	return nil
}
