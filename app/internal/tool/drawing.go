package tool

import (
	"image/color"
	"math"
	"slices"
	"unicode/utf8"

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
	caption string
	Buttons []Button
}

// Button is one of a tool's bar.
type Button struct {
	Name, Icon, Help string
	On               bool
}

type knob struct {
	name  string
	point mgl64.Vec3
	width float64 // in points, beyond the usual reach
}

func colourOf(style interact.Style) color.NRGBA {
	switch style {
	case interact.Accent:
		return view.Accent
	case interact.Faint:
		return color.NRGBA{150, 160, 180, 70}
	case interact.Thin:
		return color.NRGBA{125, 138, 165, 255}
	case interact.Free:
		return handleColour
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
	if d.caption != "" {
		s.LabelPointer(e, d.caption)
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
			if len(run) > 1 && (style == interact.Faint || style == interact.Thin) {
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
	d.knobs = append(d.knobs, knob{name: name, point: point})
	colour := handleColour
	if name == d.lit {
		colour = view.Hover
	}
	d.add(func(e *Env, s *Sketch) {
		s.dots(e, shade, knobRadius+1, []mgl64.Vec3{point})
		s.dots(e, colour, knobRadius, []mgl64.Vec3{point})
	})
}

func (d *drawing) Tag(name string, style interact.Style, point mgl64.Vec3, text string) {
	const pointsPerRune = 7
	d.knobs = append(d.knobs, knob{name, point, pointsPerRune * float64(utf8.RuneCountInString(text))})
	colour := colourOf(style)
	if name == d.lit && name != "" {
		colour = view.Hover
	}
	d.add(func(e *Env, s *Sketch) {
		if at, inFront := e.Through.Project(point); inFront && text != "" && e.shows(at) {
			s.Shapes = append(s.Shapes, Shape{Points: []mgl64.Vec2{at}, Colour: colour, Text: text, Centred: true})
		}
	})
}

func (e *Env) shows(at mgl64.Vec2) bool {
	return at[0] >= 0 && at[1] >= 0 && at[0] < float64(e.Size.X) && at[1] < float64(e.Size.Y)
}

func (d *drawing) Button(name, icon, help string, on bool) {
	d.Buttons = append(d.Buttons, Button{name, icon, help, on})
}

// handleAt names the knob that is nearest to the pointer, if any is in reach.
func (d *drawing) handleAt(e *Env) (name string) {
	least := e.points(snapRadius)
	for _, k := range d.knobs {
		at, inFront := e.Through.Project(k.point)
		off := at.Sub(e.At)
		distance := math.Hypot(max(0, math.Abs(off[0])-e.points(k.width/2)), off[1])
		if k.name != "" && inFront && distance < least {
			name, least = k.name, distance
		}
	}
	return name
}

func (d *drawing) Mark(spot interact.Spot) {
	d.add((&marker{at: spot.Point, kind: markerKinds[spot.Feature]}).sketch)
}

func (d *drawing) Caption(text string) { d.caption = text }

func (d *drawing) Hint(text string) { d.hint = text }
