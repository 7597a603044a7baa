package svg

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/flat"
	"github.com/scorp/scorp/scene"
)

const pixelsPerInch = 96

// pixelsIn gives those in each unit.
var pixelsIn = map[string]float64{
	"": 1, "px": 1, "in": pixelsPerInch, "mm": pixelsPerInch / 25.4, "cm": pixelsPerInch / 2.54,
	"q": pixelsPerInch / 101.6, "pt": pixelsPerInch / 72.0, "pc": pixelsPerInch / 6, "em": 16, "ex": 8,
}

// context is what an element inherits.
type context struct {
	toPage                       mgl64.Mat3
	viewport                     point
	fill, stroke                 paint
	colour, fillRule, visibility string
	user                         *element // the use that it is drawn for, if that is straight above it
	depth                        int
}

type reader struct {
	*document
	source  *objio.Source
	drawing *flat.Drawing
	visits  int
	err     error // of the latest length
}

func read(source *objio.Source, d *scene.Draft) error {
	doc, err := parse(source)
	if err != nil {
		return err
	}
	r := &reader{document: doc, source: source, drawing: flat.NewDrawing(source, d)}
	if doc.hasUnreadStyles {
		source.LeaveOut("styles that depend on media or on rarer selectors")
	}
	box := viewBoxOf(doc.root)
	top := context{viewport: box.size, stroke: paint{colour: "none"}}
	page := r.sizeOf(doc.root, top)
	const millimetres = 25.4 / pixelsPerInch
	top.toPage = mgl64.Scale2D(millimetres, -millimetres).Mul3(mgl64.Translate2D(0, -page[1]))
	if err := r.visit(doc.root, top); err != nil {
		return err
	}
	return r.drawing.Add(source, d)
}

// length takes a percentage of the viewport along an axis, or for 2 of its diagonal.
func (r *reader) length(e *element, name string, c context, axis int, usual float64) float64 {
	text := e.attributes[name]
	if text == "" || text == "auto" {
		return usual
	}
	return r.measure(name, text, c, axis)
}

func (r *reader) measure(name, text string, c context, axis int) float64 {
	s := scanner{text: strings.ToLower(text)}
	x := s.number()
	unit, isKnown := pixelsIn[strings.TrimSpace(s.text)]
	if s.text == "%" {
		unit = c.viewport.Vec3(c.viewport.Len() / math.Sqrt2)[axis] / 100
	} else if !isKnown || s.err != nil {
		r.err = fmt.Errorf("%s is %q, which is no length", name, text)
	}
	return x * unit
}

type viewBox struct{ origin, size point }

func viewBoxOf(e *element) viewBox {
	s := scanner{text: e.attributes["viewBox"]}
	x := s.numbers()
	if len(x) != 4 || !(x[2] > 0 && x[3] > 0) {
		return viewBox{}
	}
	return viewBox{point{x[0], x[1]}, point{x[2], x[3]}}
}

// sizeOf is that of the page. It takes a missing side from the other, and the shape of the view box.
func (r *reader) sizeOf(e *element, c context) point {
	size := point{r.length(e, "width", c, 0, 0), r.length(e, "height", c, 1, 0)}
	box := viewBoxOf(e).size
	for k := range size {
		if size[k] == 0 && size[1-k] > 0 && box[k] > 0 {
			size[k] = size[1-k] * box[k] / box[1-k]
		}
	}
	return cmp.Or(size, c.viewport)
}

// enter fits the view box of an element into a size.
func (c *context) enter(e *element, size point) {
	box := viewBoxOf(e)
	c.viewport = cmp.Or(box.size, size)
	if box.size == (point{}) {
		return
	}
	ratio := e.attributes["preserveAspectRatio"]
	scale := point{size[0] / box.size[0], size[1] / box.size[1]}
	if strings.Contains(ratio, "slice") {
		scale = point{1, 1}.Mul(max(scale[0], scale[1]))
	} else if !strings.Contains(ratio, "none") {
		scale = point{1, 1}.Mul(min(scale[0], scale[1]))
	}
	var shift point
	for k, axis := range []string{"x", "Y"} {
		share := 0.5 + 0.5*float64(strings.Count(ratio, axis+"Max")-strings.Count(ratio, axis+"Min"))
		shift[k] = share*(size[k]-scale[k]*box.size[k]) - scale[k]*box.origin[k]
	}
	c.toPage = c.toPage.Mul3(mgl64.Translate2D(shift[0], shift[1])).Mul3(mgl64.Scale2D(scale[0], scale[1]))
}

// leftOut names the elements and properties that show, and are not read.
var leftOut = map[string]string{
	"text": "text (make outlines of it first)", "flowRoot": "text (make outlines of it first)", "image": "pictures",
	"foreignObject": "foreign objects", "clip-path": "clipping", "mask": "masks", "filter": "filters",
	"marker-start": "markers", "marker-mid": "markers", "marker-end": "markers",
}

var groups = []string{"svg", "g", "a", "switch", "use"}

// applies tests the conditions of an element, for a reader of English that has no extensions.
func applies(e *element) bool {
	_, needsExtensions := e.attributes["requiredExtensions"]
	languages, needsLanguage := e.attributes["systemLanguage"]
	return !needsExtensions && (!needsLanguage || englishForm.MatchString(languages))
}

var englishForm = regexp.MustCompile(`(?i)(^|,)\s*en\b`)

// chosen is the first child of a switch that can be drawn and applies, if any does.
func chosen(children []*element) []*element {
	for _, e := range children {
		if (shapes[e.name] != nil || slices.Contains(groups, e.name) || leftOut[e.name] != "") && applies(e) {
			return []*element{e}
		}
	}
	return nil
}

func (r *reader) visit(e *element, c context) error {
	r.visits++
	c.depth++
	err := r.draw(e, c)
	if _, isPlaced := errors.AsType[*objio.LineError](err); err != nil && !isPlaced && r.source.Progress(0) == nil {
		return &objio.LineError{Line: e.line, Cause: err.Error()}
	}
	return err
}

func (r *reader) draw(e *element, c context) error {
	if c.depth > deepest || r.visits > mostElements {
		return errors.New("it passes the limit of elements or their depth, as it would if one used itself")
	}
	if err := r.source.Progress(0); err != nil {
		return err
	}
	own := r.properties(e)
	outline, isShape := shapes[e.name]
	isGroup := slices.Contains(groups, e.name) || e.name == "symbol" && c.user != nil
	if own("display") == "none" && e.name != "symbol" || zeroForm.MatchString(own("opacity")) || !applies(e) {
		return nil
	}
	if !isShape && !isGroup {
		if what := leftOut[e.name]; what != "" && e.name != "mask" && e.name != "filter" {
			r.source.LeaveOut(what)
		}
		return nil
	}
	for _, name := range []string{"clip-path", "mask", "filter", "marker-start", "marker-mid", "marker-end"} {
		if value := own(name); value != "" && value != "none" {
			r.source.LeaveOut(leftOut[name])
		}
	}
	transform, err := transformOf(own("transform"))
	if err != nil {
		return err
	}
	if transform != mgl64.Ident3() {
		c.toPage = c.toPage.Mul3(about(r.originOf(e, own, c), transform))
	}
	c.fill = c.fill.under(own, "fill")
	c.stroke = c.stroke.under(own, "stroke")
	c.colour = cmp.Or(own("color"), c.colour)
	c.fillRule = cmp.Or(own("fill-rule"), c.fillRule)
	c.visibility = cmp.Or(own("visibility"), c.visibility)
	if isShape {
		p := &pen{toPage: c.toPage, tolerance: r.drawing.Tolerance / 4}
		return cmp.Or(outline(r, e, c, p), r.err, r.paint(p.paths, c))
	}
	children := r.childrenOf(e, &c)
	if r.err != nil {
		return r.err
	}
	for _, child := range children {
		if err := r.visit(child, c); err != nil {
			return err
		}
	}
	return nil
}

// childrenOf also takes a context into the element.
func (r *reader) childrenOf(e *element, c *context) []*element {
	user := cmp.Or(c.user, e)
	c.user = nil
	switch {
	case e == r.root:
		c.enter(e, r.sizeOf(e, *c))
	case e.name == "svg" || e.name == "symbol":
		size := cmp.Or(c.viewport, viewBoxOf(e).size) // a page may have none
		for k, name := range []string{"width", "height"} {
			size[k] = r.length(user, name, *c, k, r.length(e, name, *c, k, size[k]))
		}
		if c.viewport != (point{}) && min(size[0], size[1]) <= 0 {
			return nil
		}
		c.toPage = c.toPage.Mul3(mgl64.Translate2D(r.pair(e, "x", "y", *c).Elem()))
		c.enter(e, size)
	case e.name == "switch":
		return chosen(e.children)
	case e.name == "use":
		id, isLocal := strings.CutPrefix(e.attributes["href"], "#")
		if !isLocal || id == "" || r.byID[id] == nil {
			r.source.LeaveOut("links to what is not in the file")
			return nil
		}
		c.toPage = c.toPage.Mul3(mgl64.Translate2D(r.pair(e, "x", "y", *c).Elem()))
		c.user = e
		return []*element{r.byID[id]}
	}
	return e.children
}

// paint takes a shape that is only stroked for lines to cut along.
func (r *reader) paint(paths [][]curve.Segment, c context) error {
	isFilled, isWhite := c.fill.look(c.colour)
	isStroked, _ := c.stroke.look(c.colour)
	if c.visibility == "hidden" || c.visibility == "collapse" || !isFilled && !isStroked {
		return nil
	}
	fill := flat.Fill{EvenOdd: c.fillRule == "evenodd", Erases: isWhite}
	for _, path := range paths {
		if err := r.drawing.Admit(path); err != nil {
			return err
		}
		enclosesNothing := len(path) == 1 && !path[0].IsArc()
		if !isFilled || isStroked && (enclosesNothing || fill.Erases) {
			r.drawing.Lines = append(r.drawing.Lines, path...)
		} else if len(path) > 0 {
			fill.Segments = append(fill.Segments, path...)
			fill.Segments = append(fill.Segments, curve.Polyline(path[len(path)-1].To, path[0].From)...)
		}
	}
	if fill.Segments != nil {
		r.drawing.Fills = append(r.drawing.Fills, fill)
	}
	return nil
}

var shapes = map[string]func(*reader, *element, context, *pen) error{
	"path":     func(_ *reader, e *element, _ context, p *pen) error { return p.drawPath(e.attributes["d"]) },
	"polyline": func(_ *reader, e *element, _ context, p *pen) error { return drawPoints(e, p, "") },
	"polygon":  func(_ *reader, e *element, _ context, p *pen) error { return drawPoints(e, p, "Z") },
	"line": func(r *reader, e *element, c context, p *pen) error {
		p.moveTo(r.pair(e, "x1", "y1", c))
		p.lineTo(r.pair(e, "x2", "y2", c))
		return nil
	},
	"circle": func(r *reader, e *element, c context, p *pen) error {
		p.drawEllipse(r.pair(e, "cx", "cy", c), point{1, 1}.Mul(r.length(e, "r", c, 2, 0)))
		return nil
	},
	"ellipse": func(r *reader, e *element, c context, p *pen) error {
		p.drawEllipse(r.pair(e, "cx", "cy", c), r.radii(e, c))
		return nil
	},
	"rect": func(r *reader, e *element, c context, p *pen) error {
		p.drawRectangle(r.pair(e, "x", "y", c), r.pair(e, "width", "height", c), r.radii(e, c))
		return nil
	},
}

func (r *reader) pair(e *element, x, y string, c context) point {
	return point{r.length(e, x, c, 0, 0), r.length(e, y, c, 1, 0)}
}

// radii takes a missing one from the other.
func (r *reader) radii(e *element, c context) point {
	given := r.pair(e, "rx", "ry", c)
	return point{r.length(e, "rx", c, 0, given[1]), r.length(e, "ry", c, 1, given[0])}
}

func drawPoints(e *element, p *pen, end string) error {
	if e.attributes["points"] == "" {
		return nil
	}
	return p.drawPath("M" + e.attributes["points"] + end)
}

func (p *pen) drawEllipse(centre, radii point) {
	if radii[0] > 0 && radii[1] > 0 {
		place := mgl64.Translate2D(centre[0], centre[1]).Mul3(mgl64.Scale2D(radii[0], radii[1]))
		p.moveTo(centre)
		p.add(centre, curve.Circle(point{}, 1).Under(p.toPage.Mul3(place), p.tolerance))
	}
}

func (p *pen) drawRectangle(corner, size, radii point) {
	if !(size[0] > 0 && size[1] > 0) {
		return
	}
	rx, ry := mgl64.Clamp(radii[0], 0, size[0]/2), mgl64.Clamp(radii[1], 0, size[1]/2)
	if rx == 0 || ry == 0 {
		rx, ry = 0, 0
	}
	w, h := size.Elem()
	ends := []point{{w - rx, 0}, {w, ry}, {w, h - ry}, {w - rx, h}, {rx, h}, {0, h - ry}, {0, ry}, {rx, 0}}
	p.moveTo(corner.Add(ends[7]))
	for i := 0; i < len(ends); i += 2 {
		p.lineTo(corner.Add(ends[i]))
		p.arcTo(point{rx, ry}, 0, false, true, corner.Add(ends[i+1]))
	}
}
