package feature

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/screw"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type threadParams struct {
	Size      string   `help:"such as M10, M10x1, Tr8x2, Jar38 or 1/4-20; the metric one that suits the cylinder if empty"`
	Clearance *float64 `min:"0" unit:"length" help:"what comes off its radius, for a fit that can be printed; a tenth of the pitch if not given"`
	LeadIn    bool     `default:"True" help:"taper the open ends, so that it starts easily"`
}

func init() {
	ops.Register(ops.Op[threadParams]{
		Name:    "thread",
		Doc:     "Cut a right-handed screw thread on or in the selected cylinders.",
		Group:   "Part",
		Icon:    "cog",
		Aliases: []string{"screw", "bolt", "nut", "tap", "jar", "lid"},
		Fits:    ops.Fits{Hole: 5, Surface: 3},
		Verb:    "threaded",
		Needs:   ops.Faces,
		Keeps:   ops.Closed,
		Traits:  ops.WorldAxes,
		Run:     thread,
	})
}

// barrel is a cylinder to thread. Its place has z along the axis and zero height level with the world's origin, so
// threads that are cut in place mate.
type barrel struct {
	place mgl64.Mat4
	screw.Groove
	isOpen [2]bool // below and above
}

func thread(c *ops.Context, p threadParams) error {
	parts := c.Faces()
	count := 0
	for _, part := range parts {
		if err := kit.RequireSolid(c.Object(part.Object)); err != nil {
			return err
		}
		all, err := kit.Surfaces(c, part.Object)
		if err != nil {
			return err
		}
		var barrels []barrel
		for _, s := range all.Holding(part.Faces) {
			if s.Kind != analytic.Cylinder || all.Sweep(s) <= math.Pi {
				continue
			}
			b, err := barrelOf(c, part.Object, all, s, p)
			if err != nil {
				return err
			}
			barrels = append(barrels, b)
		}
		shells, genus := all.Mesh.Shells()
		var tools threadTools
		for _, b := range barrels {
			if err := tools.add(b, p.LeadIn); err != nil {
				return err
			}
		}
		if err := tools.apply(c, part.Object); err != nil {
			return err
		}
		if now, handles := c.Object(part.Object).Mesh.Shells(); now != shells || handles != genus {
			c.Warn("the thread breaks through a wall of " + c.Object(part.Object).Name)
		}
		count += len(barrels)
	}
	if count == 0 {
		return errors.New("select a hole or a boss")
	}
	c.Select(scene.SelectObjects(kit.ObjectsOf(parts)...))
	return nil
}

// sizeFor is the metric thread whose hole or rod is nearest to a diameter in millimetres.
func sizeFor(diameter float64, isInner bool) (name string) {
	least := math.Inf(1)
	for _, major := range []float64{2, 2.5, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 30, 36, 42, 48, 56, 64} {
		t, _ := screw.ThreadNamed(fmt.Sprint("M", major))
		off := math.Abs(major - diameter)
		if isInner { // a hole that is both is taken for a tap's
			off = min(off+1e-3, math.Abs(major-t.Pitch-diameter))
		}
		if off < least {
			name = fmt.Sprint("M", major)
			least = off
		}
	}
	return name
}

func barrelOf(c *ops.Context, h scene.Handle, all *surfaces.Map, s *surfaces.Surface, p threadParams) (barrel, error) {
	millimetre := kit.Millimetre(c.Unit())
	if p.Size == "" {
		p.Size = sizeFor(2*s.Radius/millimetre, s.Concave)
		c.Report("threaded " + c.Object(h).Name + " as " + p.Size)
	}
	t, err := screw.ThreadNamed(p.Size)
	if err != nil {
		return barrel{}, err
	}
	g := screw.Groove{Thread: t.Scaled(millimetre), IsInner: s.Concave, Wall: s.Radius, Sag: s.Sag}
	g.Tolerance = min(kit.Tolerance(c, h), g.Pitch/50)
	g.Clearance = typed(p.Clearance).Or(g.Pitch / 10)
	if ratio := 2 * s.Radius / g.Major; ratio < 0.5 || ratio > 1.5 || g.Root() <= 0 {
		return barrel{}, fmt.Errorf("%s does not suit a diameter of %s", p.Size, surfaces.Figure(2*s.Radius))
	}
	axis := all.Direction(s.Axis)
	if axis.Dot(mgl64.Vec3{1e-3, 1, 1e-6}) < 0 {
		axis = axis.Mul(-1)
	}
	ends := all.Ends(s)
	from, to := all.ToWorld(ends[0]), all.ToWorld(ends[1])
	g.Low = min(from.Dot(axis), to.Dot(axis))
	g.High = max(from.Dot(axis), to.Dot(axis))
	b := barrel{place: placeOf(from.Sub(axis.Mul(from.Dot(axis))), axis), Groove: g}
	beside := s.Radius + g.Depth/4
	if g.IsInner {
		beside = s.Radius - g.Depth/4
	}
	for i, z := range []float64{g.Low - g.Depth/2, g.High + g.Depth/2} {
		b.isOpen[i] = true
		for _, side := range []planar.Point{{1, 0}, {-0.5, 0.866}, {-0.5, -0.866}} {
			probe := mgl64.TransformCoordinate(side.Mul(beside).Vec3(z), b.place)
			b.isOpen[i] = b.isOpen[i] && !kit.IsInside(c, h, probe)
		}
	}
	return b, kit.RefuseOversize(4*g.Faces(), kit.EditedFace)
}

// threadTools are in the world. Those of each kind are applied in one boolean, however many barrels there are.
type threadTools struct{ linings, leadIns, grooves []*mesh.Mesh }

func (t *threadTools) add(b barrel, leadIn bool) error {
	turn := func(tools *[]*mesh.Mesh, section []planar.Point) error {
		tool, err := screw.Lathe(section, b.Tolerance)
		if err == nil {
			*tools = append(*tools, edit.Transformed(tool, b.place))
		}
		return err
	}
	if ring := b.lineUp(); ring != nil {
		if err := turn(&t.linings, ring); err != nil {
			return err
		}
	}
	groove := b.Groove
	runOut := 1.5*b.Depth + b.Clearance // past a chamfer
	for i, end := range []*float64{&groove.Low, &groove.High} {
		if !b.isOpen[i] {
			continue
		}
		out := float64(2*i - 1)
		if leadIn {
			if err := turn(&t.leadIns, b.leadIn(*end, out)); err != nil {
				return err
			}
		}
		*end += out * runOut
	}
	tool, err := groove.Mesh()
	if err == nil {
		t.grooves = append(t.grooves, edit.Transformed(tool, b.place))
	}
	return err
}

func (t *threadTools) apply(c *ops.Context, h scene.Handle) error {
	for _, stage := range []struct {
		op    boolean.Op
		tools []*mesh.Mesh
	}{{boolean.Union, t.linings}, {boolean.Difference, t.leadIns}, {boolean.Difference, t.grooves}} {
		if stage.tools == nil {
			continue
		}
		m, err := kit.Combined(c, h, stage.op, edit.Together(stage.tools))
		if err != nil {
			return err
		}
		c.SetMesh(h, m)
	}
	return nil
}

// lineUp gives the section of what a hole that is too wide, or a rod that is too thin, lacks of the thread, and takes
// that as added. It is nil if nothing is lacking.
func (b *barrel) lineUp() []planar.Point {
	wanted := b.Root() + b.Depth
	lack := wanted - b.Wall
	if b.IsInner {
		wanted = b.Top() - b.Depth
		lack = b.Wall - wanted
	}
	if lack < b.Depth/4 {
		return nil
	}
	hidden := b.Wall + math.Copysign(2*b.Sag+4*b.Tolerance, b.Wall-wanted)
	b.Wall, b.Sag = wanted, b.Tolerance
	return []planar.Point{{wanted, b.Low}, {wanted, b.High}, {hidden, b.High}, {hidden, b.Low}}
}

// leadIn is the section of the tool that cuts a cone of 45 degrees at an end, from just past the thread's root.
func (b barrel) leadIn(end, out float64) []planar.Point {
	past := b.Depth / 20
	if b.IsInner {
		wide := b.Top() + past
		narrow := min(b.Wall, b.Top()-b.Depth) - b.Sag - past
		deep := end - out*(wide-narrow)
		return []planar.Point{{0, deep}, {narrow, deep}, {wide + past, end + out*past}, {0, end + out*past}}
	}
	narrow := b.Root() - past
	wide := b.Wall + b.Sag + 2*past
	return []planar.Point{{narrow - past, end + out*past}, {wide, end + out*past}, {wide, end - out*(wide-narrow)}}
}
