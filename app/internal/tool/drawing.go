package tool

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/display/view"
)

// drawing is the half of interact.View that draws. It keeps points of the world, since the camera may move on.
type drawing struct {
	strokes []func(*Env, *Sketch)
	knobs   []knob
	lit     string // the name of a knob
	hint    string
}

type knob struct {
	name  string
	point mgl64.Vec3
}

func colourOf(style interact.Style) color.NRGBA {
	switch style {
	case interact.Accent:
		return view.Accent
	case interact.Faint:
		return Faded(white, 110)
	case interact.Warning:
		return color.NRGBA{255, 95, 85, 255}
	}
	return white
}

func (d *drawing) add(stroke func(*Env, *Sketch)) { d.strokes = append(d.strokes, stroke) }

func (d *drawing) sketch(e *Env, s *Sketch) {
	for _, stroke := range d.strokes {
		stroke(e, s)
	}
}

// Line leaves out what is behind the eye.
func (d *drawing) Line(style interact.Style, points ...mgl64.Vec3) {
	points = slices.Clone(points)
	d.add(func(e *Env, s *Sketch) {
		var run []mgl64.Vec2
		for i, p := range points {
			at, inFront := e.Through.Project(p)
			if inFront {
				run = append(run, at)
			}
			if inFront && i < len(points)-1 {
				continue
			}
			if len(run) > 1 && style == interact.Faint {
				s.line(colourOf(style), 1, run...)
			} else if len(run) > 1 {
				s.outlinedLine(colourOf(style), 1.75, run...)
			}
			run = nil
		}
	})
}

func (d *drawing) Dot(style interact.Style, point mgl64.Vec3) {
	d.add(func(e *Env, s *Sketch) {
		s.dots(e, shade, 4.5, []mgl64.Vec3{point})
		s.dots(e, colourOf(style), 3.5, []mgl64.Vec3{point})
	})
}

func (d *drawing) Label(point mgl64.Vec3, text string) {
	d.add(func(e *Env, s *Sketch) {
		if at, inFront := e.Through.Project(point); inFront && text != "" {
			s.label(at.Add(e.offset(10, 8)), text)
		}
	})
}

func (d *drawing) Handle(name string, point mgl64.Vec3) {
	d.knobs = append(d.knobs, knob{name, point})
	colour := handleColour
	if name == d.lit {
		colour = view.Hover
	}
	d.add(func(e *Env, s *Sketch) {
		s.dots(e, shade, knobRadius+1, []mgl64.Vec3{point})
		s.dots(e, colour, knobRadius, []mgl64.Vec3{point})
	})
}

// handleAt names the knob that is nearest to the pointer, if any is in reach.
func (d *drawing) handleAt(e *Env) (name string) {
	least := e.points(snapRadius)
	for _, k := range d.knobs {
		at, inFront := e.Through.Project(k.point)
		if distance := at.Sub(e.At).Len(); inFront && distance < least {
			name, least = k.name, distance
		}
	}
	return name
}

func (d *drawing) Mark(spot interact.Spot) {
	d.add((&marker{at: spot.Point, kind: markerKinds[spot.Feature]}).sketch)
}

func (d *drawing) Caption(text string) {
	if text != "" {
		d.add(func(e *Env, s *Sketch) { s.LabelPointer(e, text) })
	}
}

func (d *drawing) Hint(text string) { d.hint = text }
