package tool

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/scene"
)

// Figures draws the curves and points of the sketches in a scene, which are no faces.
type Figures struct {
	of *scene.Scene
	drawing
}

// Sketch draws them.
func (f *Figures) Sketch(e *Env, s *Sketch) {
	if f.of != e.Scene() {
		*f = Figures{of: e.Scene()}
		for h, o := range f.of.Objects() {
			if figure, found := sketch.FigureIn(o.Data.Value(sketch.DataName)); found && f.of.Visible(h) {
				f.draw(figure, f.of.World(h))
			}
		}
	}
	f.sketch(e, s)
}

func (f *Figures) draw(figure sketch.Figure, world mgl64.Mat4) {
	const mostLines = 20_000
	lift := func(p curve.Point) mgl64.Vec3 { return geom.Point(&world, p.Vec3(0)) }
	draw := func(style interact.Style, segments []curve.Segment) {
		for _, s := range segments[:min(len(segments), mostLines)] {
			var points []mgl64.Vec3
			for _, p := range s.Points(s.Length() / 2000) {
				points = append(points, lift(p))
			}
			f.Line(style, points...)
		}
	}
	draw(interact.Thin, figure.Guides)
	if figure.Plane == "" { // the open outlines of an import
		draw(interact.Warning, figure.Curves)
	} else {
		draw(interact.Free, figure.Curves)
	}
	for _, p := range figure.Points {
		f.Dot(interact.Free, lift(p))
	}
}
