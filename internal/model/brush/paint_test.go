package brush

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// sheet is a square of side 2 that looks along z, with all of the texture on it.
func sheet() *nearest.Placed {
	d := meshtest.Polygon(0, 0, 1, 0, 1, 1, 0, 1).Data()
	d.UVs = []mesh.UV{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	return &nearest.Placed{Mesh: meshtest.Build(d), World: mgl64.Scale3D(2, 2, 2)}
}

// paintedShare paints red on black, and gives the mean red of the texture.
func paintedShare(r Reach) (share float64) {
	const side = 256
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	r.PaintPixels(&Canvas{
		Size:  img.Rect.Size(),
		Place: func(uv planar.Point) planar.Point { return uv.Mul(side) },
		Wrap:  func(p image.Point) image.Point { return p.Mod(img.Rect) },
		Pixel: func(p image.Point) []byte { return img.Pix[img.PixOffset(p.X, p.Y):] },
	}, vec{1, 0, 0})
	for i := 0; i < len(img.Pix); i += 4 {
		share += float64(img.Pix[i]) / 255 / (side * side)
	}
	return share
}

func TestPaintCoversTheAreaOfItsDabs(t *testing.T) {
	const disc = math.Pi * 0.5 * 0.5 / 4 // of the sheet
	hard := Dab{Centre: vec{1, 1, 0}, Radius: 0.5, Strength: 1, Hardness: 1}
	with := func(change func(*Dab)) Dab {
		d := hard
		change(&d)
		return d
	}
	weak := with(func(d *Dab) { d.Strength = 0.4 })
	for _, c := range []struct {
		name  string
		dabs  []Dab
		share float64
	}{
		{"hard", []Dab{hard}, disc},
		{"soft", []Dab{with(func(d *Dab) { d.Hardness = 0 })}, 0.3 * disc}, // the mean of a smooth step over a disc
		{"above the sheet", []Dab{with(func(d *Dab) { d.Centre[2] = 0.3 })}, 0.64 * disc},
		{"two at once blend once", []Dab{weak, weak}, 0.4 * disc},
		{"from behind", []Dab{with(func(d *Dab) { d.Sight = vec{0, 0, 1} })}, 0},
	} {
		if got := paintedShare(Dabbed(sheet(), nil, c.dabs...)); math.Abs(got-c.share) > 0.005*disc {
			t.Errorf("%s: it paints %g of the texture, want %g", c.name, got, c.share)
		}
	}
	meshtest.Near(t, "the share that a fill paints", paintedShare(Filled(sheet(), []mesh.Face{0})), 1)
}

func TestPaintBlendsIntoTheCornersThatItReaches(t *testing.T) {
	s := sheet()
	m := Dabbed(s, nil, Dab{Radius: 1, Strength: 0.5}).PaintCorners(vec{1, 0, 0})
	for c := range m.Corners(0) {
		var want mesh.Colour
		if m.Position(m.VertOf(c)) == (vec{}) {
			want = mesh.Colour{1, 0.5, 0.5, 1}
		}
		if got := m.CornerData(c).Colour; got != want {
			t.Errorf("corner %d is %v, want %v", c, got, want)
		}
	}
	if Dabbed(s, nil, Dab{Centre: vec{1, 1, 0}, Radius: 1, Strength: 1}).PaintCorners(vec{}) != s.Mesh {
		t.Error("a dab that reaches no corner gives another mesh")
	}
}
