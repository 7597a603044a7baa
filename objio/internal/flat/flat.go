// Package flat is what the formats of drawings share: outlines become a sheet on the floor, and back. They are in
// millimetres, with y up the page.
package flat

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

// Fill is closed outlines that are painted together.
type Fill struct {
	Segments []curve.Segment
	EvenOdd  bool
	Erases   bool // it is white, and makes a hole in what is under it
}

// Drawing is what a file holds.
type Drawing struct {
	Fills []Fill // in the order that they are painted
	// Lines are joined where they end near each other. What they enclose is solid and hole by turns.
	Lines []curve.Segment
	// Tolerance is how closely curves are to be followed.
	Tolerance float64
	count     int
}

// farthest is the limit of a coordinate.
const farthest = 1e9

// NewDrawing takes its tolerance from the scene, and says that the file is in millimetres.
func NewDrawing(source *objio.Source, d *scene.Draft) *Drawing {
	const usual = 0.01
	source.SetUnit("mm")
	if d.Tolerance() > 0 {
		return &Drawing{Tolerance: d.Tolerance() / mgl64.ExtractMaxScale(source.ToScene())}
	}
	return &Drawing{Tolerance: usual}
}

// Admit counts some segments against the limits.
func (g *Drawing) Admit(segments []curve.Segment) error {
	g.count += len(segments) + 1
	for _, s := range segments {
		if !(s.From.Len()+s.To.Len()+s.Centre.Len()+math.Abs(s.Sweep) < farthest) {
			return errors.New("a coordinate passes the limit of 1e9 mm")
		}
	}
	if g.count > curve.MostSegments {
		return curve.ErrTooIntricate
	}
	return nil
}

// Add makes one object of the drawing.
func (g *Drawing) Add(source *objio.Source, d *scene.Draft) error {
	all := slices.Clone(g.Lines)
	for _, f := range g.Fills {
		all = append(all, f.Segments...)
	}
	box := curve.BoxOf(all...)
	size := box.Size()
	if size < 1e-9 {
		return errors.New("it has no outline that can be read")
	}
	tolerance := min(g.Tolerance, size/1000)
	margin := max(1e-7*size, min(tolerance/10, 1e-5*size), 1e-12*box.Max.Len())
	a, err := curve.Arrange(all, tolerance, margin)
	if err != nil {
		return err
	}
	lines, err := curve.Arrange(g.Lines, tolerance, margin)
	if err != nil {
		return err
	}
	cells, err := g.solidCells(a, lines, tolerance, source.Progress)
	if err != nil {
		return err
	}
	m, _, err := sketch.Sheets(a, [][]curve.Cell{cells}, all, 0, tolerance)
	if err != nil {
		return err
	}
	figure := sketch.Figure{Curves: lines.Loose}
	if figure.Curves != nil {
		at := figure.Curves[0].From
		source.Warn(fmt.Sprintf("an outline near (%.5g, %.5g) is open, and is shown in red", at[0], at[1]))
	}
	scale := mgl64.ExtractMaxScale(source.ToScene())
	o := scene.Object{Name: source.Stem(), Mesh: m}
	o.Transform = geom.Rotation(-90, mgl64.Vec3{1, 0, 0}).Mul(scale).Mat4()
	data, _ := json.Marshal(figure) // Admit has let in only finite numbers
	o.Data, err = o.Data.With(sketch.DataName, data)
	d.Add(o)
	return err
}

// solidCells picks from a, which arranges the whole drawing; lines arranges its Lines alone.
func (g *Drawing) solidCells(
	a, lines *curve.Arrangement, tolerance float64, progress func(float64) error,
) (cells []curve.Cell, err error) {
	var shapes []curve.Shape
	for _, f := range g.Fills {
		shapes = append(shapes, curve.NewShape(f.Segments, f.EvenOdd, tolerance))
	}
	var enclosed []curve.Segment
	solids := slices.DeleteFunc(slices.Clone(lines.Cells), func(c curve.Cell) bool { return c.Depth%2 == 1 })
	for _, e := range lines.Outline(solids...) {
		enclosed = append(enclosed, curve.Line(lines.Points[e[0]], lines.Points[e[1]]))
	}
	ofLines := curve.NewShape(enclosed, false, tolerance)
	hasInk := slices.ContainsFunc(g.Fills, func(f Fill) bool { return !f.Erases })
	for i, cell := range a.Cells {
		if err := progress(float64(i) / float64(len(a.Cells))); err != nil {
			return nil, err
		}
		isSolid := ofLines.Holds(cell.Inside)
		for k, shape := range shapes {
			if shape.Holds(cell.Inside) {
				isSolid = !g.Fills[k].Erases || !hasInk
			}
		}
		if isSolid {
			cells = append(cells, cell)
		}
	}
	return cells, nil
}

// Outlines gives the loops of a scene whose faces all lie in one plane, as seen from its front.
func Outlines(target *objio.Target, s *scene.Scene) (loops [][]curve.Segment, err error) {
	scale := mgl64.ExtractMaxScale(target.FromScene())
	size := s.Bounds(s.Handles()...).Size().Len()
	var frame planar.Frame
	for h, o := range s.Objects() {
		if o.Mesh.Counts().Faces == 0 {
			continue
		}
		sheet := edit.Transformed(o.Mesh, s.World(h))
		for f := range sheet.Faces() {
			if frame.Normal == (mgl64.Vec3{}) {
				frame = planar.Upright(sheet.Normal(f), sheet.AppendPoints(nil, f)[0].Dot(sheet.Normal(f)))
			}
			if !isIn(frame, sheet, f, 1e-3*size) {
				return nil, errors.New("the scene is not flat; export_outline writes a face or a section")
			}
		}
		for _, loop := range extrude.LoopsOf(sheet) {
			points := frame.FlattenAll(loop)
			for i := range points {
				points[i] = points[i].Mul(scale)
			}
			loops = append(loops, curve.Simplified(points, scale*max(1e-7*size, 4*edit.Rounding(sheet))))
		}
	}
	if loops == nil {
		return nil, errors.New("there is no outline to write")
	}
	return loops, nil
}

func isIn(frame planar.Frame, m *mesh.Mesh, f mesh.Face, within float64) bool {
	height := m.AppendPoints(nil, f)[0].Sub(frame.Origin).Dot(frame.Normal)
	return math.Abs(height) <= within && m.Normal(f).Dot(frame.Normal) > 0.999
}
