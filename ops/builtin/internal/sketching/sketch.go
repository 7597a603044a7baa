// Package sketching registers the sketch, and has the tool that draws one.
package sketching

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

type sketchParams struct {
	Lines  []string     `arg:"required,pointed" means:"template" help:"its points, curves, constraints and dimensions, one to a line"`
	Plane  string       `arg:"pointed" default:"top" choices:"top,front,right" help:"the principal plane, if it is on no face"`
	Offset float64      `unit:"length" help:"how far it lies above that plane or face"`
	At     *mgl64.Vec3  `arg:"pointed" unit:"length" from:"spot" means:"pivot" help:"a point of the face that it is on"`
	Normal *mgl64.Vec3  `arg:"pointed" unit:"direction" from:"face" help:"the way that that face looks; found there if not given"`
	Picks  []mgl64.Vec3 `arg:"pointed" unit:"length" means:"picks" help:"the points of the part that it refers to"`
	Name   string       `arg:"pointed" help:"what to call it; numbered if empty"`
	Frame  []mgl64.Vec3 `arg:"pointed" means:"frame" help:"where at is in the sketch, and the way of its x axis; an amendment that moves the face sets it"`
}

func init() {
	ops.Register(ops.Op[sketchParams]{
		Name:    "sketch",
		Doc:     "Draw on a face or a plane, with dimensions and constraints.",
		Group:   "Add",
		Icon:    "pencil-ruler",
		Aliases: []string{"draw", "line", "arc", "slot", "spline", "profile", "constraint"},
		Fits:    ops.Fits{Nothing: 9, Wall: 7},
		Pinned:  true,
		Verb:    "sketched",
		Returns: ops.SelectedName,
		Traits:  ops.WorldAxes,
		Run:     addSketch,
		Tool:    newEditor,
	})
}

var planeNormals = map[string]mgl64.Vec3{"top": {0, 1, 0}, "front": {0, 0, 1}, "right": {1, 0, 0}}

// onFaceIn fills in a normal that is not given.
func (p sketchParams) onFaceIn(s *scene.Scene) sketchParams {
	if p.At == nil || p.Normal != nil {
		return p
	}
	if hit, found := pick.Nearest(s, *p.At); found && hit.T <= 1e-3*s.Bounds(hit.Object).Size().Len() {
		p.Normal = new(hit.Normal(s))
	}
	return p
}

// frame at first has the foot of the world's origin for its own, so that it does not depend on where a face
// was clicked.
func (p sketchParams) frame() planar.Frame {
	normal := planeNormals[p.Plane]
	if p.Normal != nil {
		normal = geom.Unit(*p.Normal)
	}
	height := p.Offset
	if p.At != nil {
		height += p.At.Dot(normal)
	}
	f := planar.Upright(normal, height)
	if len(p.Frame) == 2 && p.At != nil && normal.Cross(p.Frame[1]).Len() > 1e-9 {
		f.V = geom.Unit(normal.Cross(p.Frame[1]))
		f.U = f.V.Cross(normal)
		f.Origin = p.At.Add(normal.Mul(p.Offset))
		f.Origin = f.Lift(p.Frame[0].Vec2().Mul(-1))
	}
	return f
}

func (p sketchParams) solved(evaluate func(string) (float64, error)) (*sketch.Sketch, error) {
	s, err := sketch.Parse(p.Lines, evaluate)
	if err != nil {
		return nil, err
	}
	frame := p.frame()
	pins := map[string]sketch.Point{}
	for _, e := range s.Entities {
		if e.Pick > len(p.Picks) {
			return nil, fmt.Errorf("%s is pick %d, and there are %d", e.Name, e.Pick, len(p.Picks))
		}
		if e.Pick > 0 {
			pins[e.Name] = frame.Flatten(p.Picks[e.Pick-1])
		}
	}
	return s, s.Solve(pins)
}

func addSketch(c *ops.Context, p sketchParams) error {
	const lift = 2e-4 // of the size: the regions stand clear of the face under them, to be seen and clicked
	before, err := c.Commit()
	if err != nil {
		return err
	}
	p = p.onFaceIn(before)
	s, err := p.solved(func(string) (float64, error) { return 0, errors.New("braces cannot be nested") })
	if err != nil {
		return err
	}
	if len(s.Entities) == 1 {
		return errors.New("the sketch is empty")
	}
	tolerance := kit.ToleranceFor(c, s.Size())
	figure := s.Figure(tolerance)
	figure.Plane = p.Plane
	if p.At != nil {
		figure.Plane = "a face"
	}
	a, err := curve.Arrange(figure.Curves, tolerance, 1e-7*s.Size())
	if err != nil {
		return err
	}
	regions := make([][]curve.Cell, len(a.Cells))
	for i := range regions {
		regions[i] = a.Cells[i : i+1]
	}
	m, faces, err := sketch.Sheets(a, regions, figure.Curves, lift*s.Size(), tolerance)
	if err != nil {
		return err
	}
	o := scene.Object{Name: cmp.Or(p.Name, c.NumberedName("sketch")), Mesh: m, Transform: p.frame().Matrix()}
	var part scene.Part
	for i, cell := range a.Cells {
		if cell.Depth%2 == 0 {
			part.Faces = append(part.Faces, faces[i]...)
		} else {
			figure.Holes = append(figure.Holes, faces[i]...)
		}
	}
	data, err := json.Marshal(figure)
	if err == nil {
		o.Data, err = o.Data.With(sketch.DataName, data)
	}
	part.Object = c.Add(o)
	name := c.Object(part.Object).Name
	c.Report(fmt.Sprintf("sketched %s: closed regions %d, free %d", name, len(regions), figure.Free))
	c.Select(scene.Select(scene.ObjectMode, part))
	return err
}
