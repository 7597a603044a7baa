package dxf

import (
	"errors"
	"fmt"
	"math"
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
var millimetresIn = map[int]float64{1: 25.4, 2: 304.8, 4: 1, 5: 10, 6: 1000, 9: 0.0254, 10: 914.4, 13: 0.001, 14: 100}

// deepest is the limit of blocks within blocks.
const deepest = 32

type block struct {
	base     curve.Point
	entities []*record
}

type reader struct {
	source  *objio.Source
	drawing *flat.Drawing
	blocks  map[string]*block
	hidden  map[string]bool // layers
}

func read(source *objio.Source, d *scene.Draft) error {
	records, err := recordsOf(source)
	if err != nil {
		return err
	}
	r := reader{source: source, drawing: flat.NewDrawing(source, d)}
	r.blocks = map[string]*block{}
	r.hidden = map[string]bool{"DEFPOINTS": true}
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
			r.hidden[each.name(2)] = r.hidden[each.name(2)] || each.hasFlag(1) || each.number(62) < 0
		case each.kind == "BLOCK":
			into = &block{base: each.point(10)}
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
	if err := r.draw(model, mgl64.Scale2D(scale, scale), 0); err != nil {
		return err
	}
	return r.drawing.Add(source, d)
}

func (r *reader) draw(b *block, place mgl64.Mat3, depth int) error {
	for _, e := range b.entities {
		if err := r.source.Progress(0); err != nil {
			return err
		}
		err := r.drawEntity(e, place, depth)
		if _, isPlaced := errors.AsType[*objio.LineError](err); err != nil && !isPlaced && r.source.Progress(0) == nil {
			return &objio.LineError{Line: e.line, Cause: err.Error()}
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) drawEntity(e *record, place mgl64.Mat3, depth int) error {
	if err := r.drawing.Admit(nil); err != nil {
		return err
	}
	kind, isKnown := curves[e.kind]
	switch {
	case e.number(67) == 1 || e.number(60) == 1 || e.kind == "VIEWPORT": // on paper, or invisible
		return nil
	case r.hidden[e.name(8)]:
		r.source.LeaveOut("hidden layers")
		return nil
	case e.kind == "INSERT":
		return r.insert(e, place.Mul3(ownPlane(e, e.number(30))), depth)
	case e.kind == "POLYLINE" && e.hasFlag(16|64):
		r.source.LeaveOut("meshes")
		return nil
	case !isKnown:
		r.source.LeaveOut(fmt.Sprintf("%.20s entities", strings.ToLower(e.kind)))
		return nil
	}
	if kind.inOwnPlane && !(e.kind == "POLYLINE" && e.hasFlag(8)) {
		place = place.Mul3(ownPlane(e, e.numberOr(38, e.number(30))))
	}
	tolerance := r.drawing.Tolerance / 2
	segments, err := kind.segments(e, tolerance/max(place.Col(0).Len(), place.Col(1).Len()))
	if err != nil {
		return err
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

// ownPlane is the arbitrary axis algorithm, seen from above.
func ownPlane(e *record, elevation float64) mgl64.Mat3 {
	normal := geom.Unit(mgl64.Vec3{e.number(210), e.number(220), e.numberOr(230, 1)})
	if normal == (mgl64.Vec3{}) {
		return mgl64.Ident3()
	}
	x := mgl64.Vec3{0, 0, 1}.Cross(normal)
	if math.Abs(normal[0]) < 1.0/64 && math.Abs(normal[1]) < 1.0/64 {
		x = mgl64.Vec3{0, 1, 0}.Cross(normal)
	}
	x = geom.Unit(x)
	return mgl64.Mat3FromCols(x.Vec2().Vec3(0), normal.Cross(x).Vec2().Vec3(0), normal.Vec2().Mul(elevation).Vec3(1))
}

func (r *reader) insert(e *record, place mgl64.Mat3, depth int) error {
	b := r.blocks[e.name(2)]
	columns, rows := max(1, e.number(70)), max(1, e.number(71))
	switch {
	case b == nil || len(b.entities) == 0:
		r.source.LeaveOut("blocks that are empty or in other files")
		return nil
	case depth == deepest || columns*rows > curve.MostSegments:
		return errors.New("its blocks pass the limit of depth or number, as they would if one held itself")
	}
	place = place.Mul3(mgl64.Translate2D(e.point(10).Elem())).Mul3(mgl64.HomogRotate2D(mgl64.DegToRad(e.number(50))))
	own := mgl64.Scale2D(e.numberOr(41, 1), e.numberOr(42, 1)).Mul3(mgl64.Translate2D(b.base.Mul(-1).Elem()))
	for i := range int(columns) * int(rows) {
		shift := mgl64.Translate2D(float64(i%int(columns))*e.number(44), float64(i/int(columns))*e.number(45))
		if err := r.draw(b, place.Mul3(shift).Mul3(own), depth+1); err != nil {
			return err
		}
	}
	return nil
}
