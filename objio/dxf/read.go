package dxf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/flat"
	"github.com/scorp/scorp/scene"
)

// millimetresIn is by the value of $INSUNITS.
var millimetresIn = map[int]float64{
	1: 25.4, 2: 304.8, 3: 1609344, 4: 1, 5: 10, 6: 1e3, 7: 1e6, 8: 25.4e-6, 9: 0.0254, 10: 914.4, 11: 1e-7, 12: 1e-6,
	13: 1e-3, 14: 100, 15: 1e4, 16: 1e5, 21: surveyFoot, 22: surveyFoot / 12, 23: 3 * surveyFoot, 24: 5280 * surveyFoot,
}

const surveyFoot = 1200e3 / 3937

// deepest is the limit of blocks within blocks.
const deepest = 32

type block struct {
	base     mgl64.Vec3
	entities []*record
}

type reader struct {
	source  *objio.Source
	drawing *flat.Drawing
	blocks  map[string]*block
	// Layers. One that is frozen hides all of a block that is inserted on it.
	off, frozen map[string]bool
}

// context is what the entities of a block take from its insertion.
type context struct {
	place mgl64.Mat4
	layer string // which stands for layer 0
	depth int
}

func read(source *objio.Source, d *scene.Draft) error {
	records, err := recordsOf(source)
	if err != nil {
		return err
	}
	r := reader{source: source, drawing: flat.NewDrawing(source, d)}
	r.blocks = map[string]*block{}
	r.off = map[string]bool{"DEFPOINTS": true}
	r.frozen = map[string]bool{}
	model := new(block)
	var into *block
	scale := 0.0
	for _, each := range records {
		switch {
		case each.kind == "SECTION" && each.name(2) == "ENTITIES":
			into = model
		case each.kind == "SECTION" && each.name(2) == "HEADER":
			if at := slices.IndexFunc(each.pairs, func(p pair) bool { return p.text == "$INSUNITS" }); at >= 0 {
				scale = millimetresIn[int(each.pairs[min(at+1, len(each.pairs)-1)].number)]
			}
		case each.kind == "LAYER":
			r.off[each.name(2)] = r.off[each.name(2)] || each.number(62) < 0
			r.frozen[each.name(2)] = each.hasFlag(1)
		case each.kind == "BLOCK":
			into = &block{base: each.vector(10)}
			r.blocks[each.name(2)] = into
		case each.kind == "ENDBLK" || each.kind == "ENDSEC":
			into = nil
		case into == nil || each.kind == "SEQEND":
		case each.kind == "VERTEX" && len(into.entities) > 0:
			polyline := into.entities[len(into.entities)-1]
			polyline.vertices = append(polyline.vertices, each)
		default:
			into.entities = append(into.entities, each)
		}
	}
	if scale == 0 {
		source.Warn("it names no unit, so it is taken to be in millimetres")
		scale = 1
	}
	if err := r.draw(model, context{place: mgl64.Scale3D(scale, scale, scale), layer: "0"}); err != nil {
		return err
	}
	return r.drawing.Add(source, d)
}

func (r *reader) draw(b *block, c context) error {
	for _, e := range b.entities {
		if err := r.source.Progress(0); err != nil {
			return err
		}
		err := r.drawEntity(e, c)
		if _, isPlaced := errors.AsType[*objio.LineError](err); err != nil && !isPlaced && r.source.Progress(0) == nil {
			return &objio.LineError{Line: e.line, Cause: err.Error()}
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) drawEntity(e *record, c context) error {
	if err := r.drawing.Admit(nil); err != nil {
		return err
	}
	segmentsOf, isKnown := curves[e.kind]
	if layer := e.name(8); layer != "0" && layer != "" {
		c.layer = layer
	}
	switch {
	case e.number(67) == 1 || e.number(60) == 1 || e.kind == "VIEWPORT": // on paper, or invisible
		return nil
	case r.frozen[c.layer] || r.off[c.layer] && e.kind != "INSERT":
		r.source.LeaveOut("hidden layers")
		return nil
	case e.kind == "INSERT":
		return r.insert(e, c)
	case e.kind == "POLYLINE" && e.hasFlag(16|64):
		r.source.LeaveOut("meshes")
		return nil
	case !isKnown:
		r.source.LeaveOut(fmt.Sprintf("%.20s entities", strings.ToLower(e.kind)))
		return nil
	case isWide(e):
		r.source.LeaveOut("the widths of polylines")
	}
	x, y, _, origin := c.place.Mul4(planeOf(e)).Cols()
	place := mgl64.Mat3FromCols(x.Vec2().Vec3(0), y.Vec2().Vec3(0), origin.Vec2().Vec3(1)) // seen from above
	tolerance := r.drawing.Tolerance / 2
	segments, err := segmentsOf(e, tolerance/max(place.Col(0).Len(), place.Col(1).Len()))
	if err != nil {
		return err
	}
	if segments == nil && e.kind == "ARC" { // which may have been meant for a circle
		r.source.LeaveOut("arcs of no length")
	}
	for _, s := range segments {
		placed := s.Under(place, tolerance)
		if err := r.drawing.Admit(placed); err != nil {
			return err
		}
		r.drawing.Lines = append(r.drawing.Lines, placed...)
	}
	return nil
}

func (r *reader) insert(e *record, c context) error {
	b := r.blocks[e.name(2)]
	columns, rows := max(1, e.number(70)), max(1, e.number(71))
	switch {
	case b == nil || len(b.entities) == 0:
		r.source.LeaveOut("blocks that are empty or in other files")
		return nil
	case c.depth == deepest || columns*rows > curve.MostSegments:
		return errors.New("its blocks pass the limit of depth or number, as they would if one held itself")
	}
	turn := mgl64.HomogRotate3DZ(mgl64.DegToRad(e.number(50)))
	place := c.place.Mul4(ownAxes(e)).Mul4(geom.Translation(e.vector(10))).Mul4(turn)
	own := mgl64.Scale3D(e.numberOr(41, 1), e.numberOr(42, 1), e.numberOr(43, 1)).Mul4(geom.Translation(b.base.Mul(-1)))
	for i := range int(columns) * int(rows) {
		shift := mgl64.Translate3D(float64(i%int(columns))*e.number(44), float64(i/int(columns))*e.number(45), 0)
		if err := r.draw(b, context{place.Mul4(shift).Mul4(own), c.layer, c.depth + 1}); err != nil {
			return err
		}
	}
	return nil
}
