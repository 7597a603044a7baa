package printing

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/bed"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type (
	layFlatParams struct {
		Bed *mgl64.Vec3 `arg:"positive,pointed" menu:"printer().size" help:"the size of a bed on which to find it a place, and the other parts too"`
	}
	orientParams struct {
		Choice int         `default:"1" min:"1" max:"20" help:"1 is the best way, 2 the next best, and so on"`
		Bed    *mgl64.Vec3 `arg:"positive,pointed" menu:"printer().size" help:"its width, depth and height; those of your printer if not given"`
	}
)

func init() {
	ops.Register(ops.Op[layFlatParams]{
		Name:       "lay_flat",
		Doc:        "Put the selected face down on the bed. The assembly stays as it was designed.",
		Group:      "Print",
		Icon:       "arrow-down-to-line",
		Aliases:    []string{"place on face", "bed", "orient"},
		Fits:       ops.Fits{Object: 9, Wall: 9, Faces: 9},
		Workspaces: ops.Print,
		Pinned:     true,
		Needs:      ops.Faces,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WorldAxes,
		Run:        layFlat,
	})
	ops.Register(ops.Op[orientParams]{
		Name:       "auto_orient",
		Doc:        "Stand parts the way that prints best: with little overhang, a good grip on the bed, and low.",
		Group:      "Print",
		Icon:       "sparkles",
		Aliases:    []string{"suggest orientation", "rotate", "supports"},
		Fits:       ops.Fits{Nothing: 9, Object: 8, Objects: 9},
		Workspaces: ops.Print,
		Pinned:     true,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WorldAxes,
		Run:        autoOrient,
	})
}

func layFlat(c *ops.Context, p layFlatParams) error {
	layout.ToBed(c.Draft)
	all := layout.Parts(c)
	var turned []layout.Part
	for _, chosen := range c.Faces() {
		normal, err := normalOf(c, chosen)
		if err != nil {
			return err
		}
		part := partOf(c, all, chosen.Object)
		turnDown(c, part, normal)
		turned = append(turned, part)
		if height := lowestOf(c, chosen); height > 1e-6*c.Bounds(part...).Size().Len() {
			c.Warn(fmt.Sprintf("the face is %s above the bed, since more of %s lies beyond it",
				inUnit(c, height, ""), c.Object(chosen.Object).Name))
		}
	}
	if turned == nil {
		return errors.New("select a face first")
	}
	c.Report("laid " + command.NameObjects(c, slices.Concat(turned...)) + " flat")
	if p.Bed == nil {
		return nil
	}
	return makeRoom(c, turned, p.Bed)
}

// normalOf is the way that some faces look together, in the world.
func normalOf(c *ops.Context, chosen scene.Part) (mgl64.Vec3, error) {
	o := c.Object(chosen.Object)
	areaMap := geom.AreaMap(new(c.World(chosen.Object)))
	var sum mgl64.Vec3
	area := 0.0
	for _, f := range chosen.Faces {
		own := areaMap.Mul3x1(o.Mesh.VectorArea(f))
		sum = sum.Add(own)
		area += own.Len()
	}
	if sum.Len() <= 1e-6*area {
		return sum, fmt.Errorf("the selected faces of %s look all ways; select those of one side", o.Name)
	}
	return geom.Unit(sum), nil
}

func lowestOf(c *ops.Context, chosen scene.Part) float64 {
	m := c.Object(chosen.Object).Mesh
	world := c.World(chosen.Object)
	box := mesh.EmptyBox()
	for _, v := range chosen.Vertices(m) {
		box.Add(geom.Point(&world, m.Position(v)))
	}
	return box.Min[1]
}

func autoOrient(c *ops.Context, p orientParams) error {
	layout.ToBed(c.Draft)
	parts := selectedOrAll(c)
	if parts == nil {
		return errors.New("there is no part to turn")
	}
	for _, part := range parts {
		stances, err := bed.Stances(trianglesOf(c, part), c.Progress)
		if err != nil {
			return err
		}
		s := stances[min(p.Choice, len(stances))-1]
		turnDown(c, part, s.Down)
		c.Report(fmt.Sprintf("turned %s: %s of overhang, %s on the bed, %s high", command.NameObjects(c, part),
			inUnit(c, s.Overhang, "²"), inUnit(c, s.Contact, "²"), inUnit(c, s.Height, "")))
	}
	return makeRoom(c, parts, p.Bed)
}

func selectedOrAll(c *ops.Context) (parts []layout.Part) {
	all := layout.Parts(c)
	if c.Selection().Len() == 0 {
		return all
	}
	for _, h := range kit.SelectedObjects(c) {
		part := partOf(c, all, h)
		isListed := slices.ContainsFunc(parts, func(other layout.Part) bool { return slices.Equal(part, other) })
		if len(part) > 0 && !isListed {
			parts = append(parts, part)
		}
	}
	return parts
}

func trianglesOf(c *ops.Context, part layout.Part) (triangles []bed.Triangle) {
	var polygon mesh.Polygon
	for _, h := range part {
		m := c.Object(h).Mesh
		world := c.World(h)
		for f := range m.Faces() {
			m.Triangulate(f, &polygon)
			for _, corners := range polygon.Triangles {
				var t bed.Triangle
				for k, corner := range corners {
					t[k] = geom.Point(&world, polygon.Points[corner])
				}
				if geom.Det(&world) < 0 {
					slices.Reverse(t[:])
				}
				triangles = append(triangles, t)
			}
		}
	}
	return triangles
}
