// Package printing has the operations that make a design ready for a printer.
package printing

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/bed"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// usualGap is between parts on the bed, in millimetres.
const usualGap = 5

type (
	arrangeParams struct {
		Gap *float64    `min:"0" unit:"length" help:"between parts; 5 mm if not given"`
		Bed *mgl64.Vec3 `arg:"positive" menu:"printer().size" means:"option" help:"its width, depth and height; those of your printer if not given"`
	}
	toBedParams struct {
		Bed *mgl64.Vec3 `arg:"positive,pointed" menu:"printer().size" help:"its width, depth and height; those of your printer if not given"`
	}
)

func init() {
	ops.Register(ops.Op[arrangeParams]{
		Name:       "arrange",
		Doc:        "Lay the visible parts out on the bed, with a gap. The assembly stays as it was designed.",
		Group:      "Print",
		Icon:       "layout-grid",
		Aliases:    []string{"pack", "nest", "plate", "layout", "bed"},
		Fits:       ops.Fits{Nothing: 8, Objects: 8},
		Workspaces: ops.Print,
		Pinned:     true,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WorldAxes,
		Run:        arrange,
	})
	ops.Register(ops.Op[toBedParams]{
		Name:       "go_to_bed",
		Doc:        "Put the parts in their places on the bed, and find one for each that has none.",
		Group:      "Print",
		Icon:       "printer",
		Aliases:    []string{"layout", "plate"},
		Workspaces: ops.Print,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WorldAxes,
		Run:        goToBed,
	})
	ops.Register(ops.Op[struct{}]{
		Name:       "go_to_assembly",
		Doc:        "Put the parts back as they were designed. Their places on the bed are kept.",
		Group:      "Print",
		Icon:       "group",
		Aliases:    []string{"assemble"},
		Workspaces: ops.Print,
		Keeps:      ops.Closed | ops.Volume,
		Run: func(c *ops.Context, _ struct{}) error {
			layout.ToAssembly(c.Draft)
			c.Report("the parts are as they were designed")
			return nil
		},
	})
	ops.Register(ops.Op[struct{}]{
		Name:       "forget_assembly",
		Doc:        "Make the parts' present places their only ones, as suits parts that do not go together.",
		Group:      "Print",
		Icon:       "ungroup",
		Aliases:    []string{"keep layout"},
		Workspaces: ops.Print,
		Run:        forgetAssembly,
	})
}

func arrange(c *ops.Context, p arrangeParams) error {
	layout.ToBed(c.Draft)
	parts := layout.Parts(c)
	if parts == nil {
		return errors.New("there is no visible part to arrange")
	}
	gap := usualGap * kit.Millimetre(c.Unit())
	if p.Gap != nil {
		gap = *p.Gap
	}
	c.Report("arranged " + command.NameObjects(c, slices.Concat(parts...)))
	return findPlaces(c, parts, nil, p.Bed, gap)
}

func goToBed(c *ops.Context, p toBedParams) error {
	layout.ToBed(c.Draft)
	c.Report("the parts are on the bed")
	return makeRoom(c, nil, p.Bed)
}

func forgetAssembly(c *ops.Context, _ struct{}) error {
	wasOnBed := layout.IsOnBed(c)
	for h, o := range c.Objects() {
		c.Set(h, layout.Without(o))
	}
	if wasOnBed {
		layout.ToBed(c.Draft)
	}
	c.Report("the parts have no other places")
	return nil
}

// makeRoom finds places for some parts, and for those that have none yet. The rest stay.
func makeRoom(c *ops.Context, turned []layout.Part, size *mgl64.Vec3) error {
	var moving, staying []layout.Part
	for _, part := range layout.Parts(c) {
		isTurned := slices.ContainsFunc(turned, func(other layout.Part) bool { return other[0] == part[0] })
		if isTurned || !layout.IsPlaced(c, part[0]) {
			moving = append(moving, part)
		} else {
			staying = append(staying, part)
		}
	}
	return findPlaces(c, moving, staying, size, usualGap*kit.Millimetre(c.Unit()))
}

func findPlaces(c *ops.Context, moving, staying []layout.Part, size *mgl64.Vec3, gap float64) error {
	if size == nil {
		var printer printerRecord
		answer, err := c.Call("builtin.printer")
		if err = cmp.Or(err, answer.Into(&printer)); err != nil {
			return err
		}
		size = &printer.Size
	}
	var footprints []bed.Footprint
	var taken []bed.Rectangle
	for _, part := range moving {
		footprints = append(footprints, footprintOf(c, part))
	}
	for _, part := range staying {
		box := c.Bounds(part...)
		taken = append(taken, bed.Rectangle{Min: fromAbove(box.Min), Max: fromAbove(box.Max)})
	}
	places, err := bed.Arrange(footprints, taken, size.Vec2(), gap, c.Progress)
	if err != nil {
		return err
	}

	var leftOut []scene.Handle
	for i, place := range places {
		lift := -c.Bounds(moving[i]...).Min[1]
		turn := geom.Rotation(-mgl64.RadToDeg(place.Turn), mgl64.Vec3{0, 1, 0}).Mat4()
		layout.Move(c.Draft, moving[i], geom.Translation(mgl64.Vec3{place.Move[0], lift, place.Move[1]}).Mul4(turn))
		if !place.IsOnBed {
			leftOut = append(leftOut, moving[i]...)
		}
	}
	if leftOut != nil {
		c.Warn("the bed has no room for " + command.NameObjects(c, leftOut) + "; split cuts a part in two")
	}
	return nil
}

func fromAbove(p mgl64.Vec3) planar.Point { return planar.Point{p[0], p[2]} }

func footprintOf(c *ops.Context, part layout.Part) bed.Footprint {
	var points []planar.Point
	for _, h := range part {
		m := c.Object(h).Mesh
		world := c.World(h)
		for v := range m.Verts() {
			points = append(points, fromAbove(geom.Point(&world, m.Position(v))))
		}
	}
	return bed.FootprintOf(points)
}

// partOf gives the part that an object is in, or whose group it is. A hidden object is one by itself.
func partOf(c *ops.Context, all []layout.Part, h scene.Handle) layout.Part {
	top := layout.TopOf(c, h)
	for _, part := range all {
		isOwnGroup := c.Object(h).Mesh.Counts().Faces == 0 && layout.TopOf(c, part[0]) == top
		if isOwnGroup || slices.Contains(part, h) {
			return part
		}
	}
	return sorted.Where(layout.Part{h}, func(h scene.Handle) bool { return c.Object(h).Mesh.Counts().Faces > 0 })
}

// turnDown stands a part on the floor with a direction of the world down, by the least turn.
func turnDown(c *ops.Context, part layout.Part, direction mgl64.Vec3) {
	down := mgl64.Vec3{0, -1, 0}
	axis := direction.Cross(down)
	degrees := mgl64.RadToDeg(math.Atan2(axis.Len(), direction.Dot(down)))
	if axis.Len() < 1e-12 {
		axis = mgl64.Vec3{1, 0, 0}
	}
	layout.Move(c.Draft, part, geom.About(c.Bounds(part...).Centre(), geom.Rotation(degrees, geom.Unit(axis))))
	layout.Drop(c.Draft, part)
}

// inUnit writes a length, or with the power ² an area.
func inUnit(c *ops.Context, x float64, power string) string {
	if c.Unit() == "" {
		return surfaces.Figure(x)
	}
	return fmt.Sprintf("%s %s%s", surfaces.Figure(x), c.Unit(), power)
}
