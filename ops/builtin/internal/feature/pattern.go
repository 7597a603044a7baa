package feature

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

type (
	patternParams struct {
		Count     int        `default:"3" min:"1" max:"10000" help:"how many are in a row, with the first"`
		Offset    mgl64.Vec3 `default:"(0.5,0,0)" unit:"length" means:"offset" help:"from each to the next"`
		Rows      int        `default:"1" min:"1" max:"10000" means:"option" help:"how many rows there are"`
		RowOffset mgl64.Vec3 `default:"(0,0,0.5)" unit:"length" means:"option" help:"from each row to the next"`
	}
	radialPatternParams struct {
		Count int        `default:"6" min:"2" max:"10000" help:"how many there are, with the first"`
		Axis  mgl64.Vec3 `default:"(0,1,0)" unit:"direction" from:"line" help:"the direction to turn round"`
		About mgl64.Vec3 `unit:"length" means:"pivot" from:"spot" help:"a point of the axis"`
		Angle float64    `default:"360" min:"-360" max:"360" unit:"angle" help:"from the first to the last, or all round"`
	}
)

func init() {
	ops.Register(ops.Op[patternParams]{
		Name:    "pattern",
		Doc:     "Repeat the selected holes, pockets or bosses in a row or a grid.",
		Group:   "Part",
		Icon:    "array",
		Aliases: []string{"linear pattern", "grid", "repeat feature"},
		Fits:    ops.Fits{Hole: 4, Surface: 2},
		Verb:    "repeated in",
		Needs:   ops.Faces,
		Keeps:   ops.Closed,
		Run: func(c *ops.Context, p patternParams) error {
			return repeatFeature(c, p.Count*p.Rows, func(i int) mgl64.Mat4 {
				return geom.Translation(p.Offset.Mul(float64(i % p.Count)).Add(p.RowOffset.Mul(float64(i / p.Count))))
			})
		},
	})
	ops.Register(ops.Op[radialPatternParams]{
		Name:    "radial_pattern",
		Doc:     "Repeat the selected holes, pockets or bosses round an axis.",
		Group:   "Part",
		Icon:    "radial-array",
		Aliases: []string{"circular pattern", "bolt circle"},
		Fits:    ops.Fits{Hole: 3, Surface: 1},
		Verb:    "repeated in",
		Needs:   ops.Faces,
		Keeps:   ops.Closed,
		Run: func(c *ops.Context, p radialPatternParams) error {
			step := p.Angle / float64(p.Count-1)
			if max(p.Angle, -p.Angle) == 360 {
				step = p.Angle / float64(p.Count)
			}
			return repeatFeature(c, p.Count, func(i int) mgl64.Mat4 {
				return geom.About(p.About, geom.Rotation(step*float64(i), geom.Unit(p.Axis)))
			})
		},
	})
}

// feature is a solid in the space of its object, which was cut from that or added to it.
type feature struct {
	solid *mesh.Mesh
	op    boolean.Op
	// mouths are the faces of a cut that were open, a list for each plane.
	mouths [][]mesh.Face
}

// opened takes each mouth of a copy on through whatever of a part now covers it, so that a hole stays open there.
func (f feature) opened(part *mesh.Mesh, place mgl64.Mat4) (m *mesh.Mesh, err error) {
	m = edit.Transformed(f.solid, place)
	d := new(scene.Scene).Edit(0)
	d.Add(scene.Object{Name: "part", Mesh: part})
	alone, err := d.Commit()
	size := m.Box().Size().Len()
	for i := 0; i < len(f.mouths) && err == nil; i++ {
		mouth := f.mouths[i]
		way := m.Normal(mouth[0])
		if len(f.mouths) == 2 { // along the hole, whose ends may be slanted
			middle := func(faces []mesh.Face) mgl64.Vec3 { return geom.Mean(m.AppendPoints(nil, faces[0])) }
			if along := geom.Unit(middle(mouth).Sub(middle(f.mouths[1-i]))); along.Dot(way) > 0.2 {
				way = along
			}
		}
		cover := 0.0
		for _, v := range (scene.Part{Faces: mouth}).Vertices(m) {
			from := m.Position(v).Add(way.Mul(1e-4 * size))
			hit, found := pick.Cast(alone, pick.Ray{Origin: from, Direction: way, BackFaces: true})
			if found && part.Normal(hit.Face).Dot(way) > 0 {
				cover = max(cover, hit.T+0.01*size)
			}
		}
		if cover > 0 {
			m, err = extrude.Faces(m, mouth, extrude.Options{Distance: cover, Direction: way, ToWorld: mgl64.Ident4()})
		}
	}
	return m, err
}

func repeatFeature(c *ops.Context, count int, placeOf kit.Placement) error {
	parts := c.Faces()
	if len(parts) != 1 {
		return errors.New("select the faces of a hole, a pocket or a boss, on one object")
	}
	h := parts[0].Object
	if err := kit.RequireSolid(c.Object(h)); err != nil {
		return err
	}
	before := c.Object(h).Mesh
	features, err := featuresOf(c, parts[0])
	if err != nil {
		return err
	}
	m := before
	for _, f := range features {
		if err := kit.RefuseOversize(float64(count*f.solid.Counts().Faces), kit.EditedFace); err != nil {
			return err
		}
		operands := []boolean.Operand{{Mesh: m}}
		for i := 1; i < count; i++ {
			copied, err := f.opened(before, kit.InOwnSpace(c, h, placeOf(i)))
			if err != nil {
				return err
			}
			operands = append(operands, boolean.Operand{Mesh: copied, Place: mgl64.Ident4()})
		}
		result, err := boolean.Sound(f.op, operands, c.Progress)
		if err != nil {
			return err
		}
		m = result.Mesh
	}
	warnOfMisses(c, h, features, m, count-1)
	c.SetMesh(h, m)
	selectNew(c, []scene.Handle{h}, map[scene.Handle]*mesh.Mesh{h: before})
	return nil
}

// warnOfMisses tells of copies that have left the part, or run into something.
func warnOfMisses(c *ops.Context, h scene.Handle, features []feature, m *mesh.Mesh, copies int) {
	before := c.Object(h).Mesh
	due := 0.0
	for _, f := range features {
		volume := f.solid.Volume(mgl64.Ident4()) * float64(copies)
		if !f.op(false, true) {
			volume = -volume
		}
		due += volume
	}
	share := (m.Volume(mgl64.Ident4()) - before.Volume(mgl64.Ident4())) / due
	shellsBefore, _ := before.Shells()
	if shells, _ := m.Shells(); shells > shellsBefore {
		c.Warn(fmt.Sprint("the copies leave ", c.Object(h).Name, " in ", shells, " shells"))
	} else if share < 0.98 {
		c.Warn(fmt.Sprintf("the copies change %.0f%% of the volume that they should; some miss the part", 100*share))
	}
}

// featuresOf closes the faces where they end in planes. Otherwise it compares the part with what it is without them.
func featuresOf(c *ops.Context, part scene.Part) (features []feature, err error) {
	m := c.Object(part.Object).Mesh
	if solid, caps, isFlat := capped(m, part.Faces); isFlat {
		if solid.Volume(mgl64.Ident4()) > 0 {
			return []feature{{solid: solid, op: boolean.Union}}, nil
		}
		d := solid.Edit()
		kit.FlipFaces(d, slices.Collect(solid.Faces()))
		return []feature{{d.Commit(), boolean.Difference, caps}}, nil
	}
	if _, err := c.Call("builtin.remove_faces"); err != nil {
		return nil, fmt.Errorf("those faces are no feature that can be lifted off: %w", err)
	}
	without := c.Object(part.Object).Mesh
	c.SetMesh(part.Object, m)
	for _, each := range []struct {
		more, less *mesh.Mesh
		op         boolean.Op
	}{{m, without, boolean.Union}, {without, m, boolean.Difference}} {
		solid, err := boolean.Locally(boolean.Difference, each.more, each.less, c.Progress)
		if err != nil {
			return nil, err
		}
		if solid.Counts().Faces > 0 {
			features = append(features, feature{solid: solid, op: each.op})
		}
	}
	return features, nil
}

// capped reports false unless every outline of the faces lies in a plane, and they so enclose something.
func capped(m *mesh.Mesh, faces []mesh.Face) (solid *mesh.Mesh, caps [][]mesh.Face, ok bool) {
	empty, _ := mesh.Build(mesh.Data{})
	e := edit.Begin(edit.KnowingLike(empty, m), mgl64.Ident4())
	e.Copy(m, faces, mgl64.Ident4(), map[mesh.Vert]mesh.Vert{})
	open := e.Commit()
	e = edit.Begin(open, mgl64.Ident4())
	var edges [][2]mesh.Vert
	beside := map[mesh.Vert]mesh.Corner{}
	for f := range open.Faces() {
		for corner := range open.Corners(f) {
			if e.IsBoundary(open.EdgeAt(corner)) {
				ends := e.Ends(corner)
				edges = append(edges, [2]mesh.Vert{ends[1], ends[0]})
				beside[ends[0]] = corner
			}
		}
	}
	size := open.Box().Size().Len()
	loops, _ := planar.Chains(edges)
	for len(loops) > 0 {
		first := e.Points(loops[0])
		plane := geom.Plane{Point: first[0], Normal: geom.Unit(geom.VectorArea(first))}
		isInPlane := func(loop []mesh.Vert) bool {
			return !slices.ContainsFunc(e.Points(loop), func(p mgl64.Vec3) bool {
				return max(plane.Height(p), -plane.Height(p)) > 1e-6*size+4*edit.Rounding(m)
			})
		}
		if !isInPlane(loops[0]) {
			return nil, nil, false
		}
		earlier := len(e.Added())
		e.Cap(sorted.Where(loops, isInPlane), plane.Normal, beside)
		if added := e.Added()[earlier:]; len(added) > 0 {
			caps = append(caps, added)
		}
		loops = slices.DeleteFunc(loops, isInPlane)
	}
	solid = e.Commit()
	volume := solid.Volume(mgl64.Ident4())
	return solid, caps, solid.Counts().Closed() && max(volume, -volume) > 1e-9*size*size*size
}
