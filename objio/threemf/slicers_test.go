package threemf

import (
	"archive/zip"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/formattest"
	"github.com/scorp/scorp/scene"
)

func loadParts(t *testing.T, parts map[string]string) *scene.Scene {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.3mf")
	if err := os.WriteFile(path, []byte(zipped(parts)), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := objio.Load(path, objio.Options{Warn: func(message string) { t.Error(message) }})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// nested is one mesh of tetrahedra of some sides, each moved some way along x.
func nested(shifts, sides []float64) string {
	var vertices, triangles string
	for i, side := range sides {
		for _, p := range [][3]float64{{}, {side}, {0, side}, {0, 0, side}} {
			vertices += fmt.Sprintf(`<vertex x="%g" y="%g" z="%g"/>`, p[0]+shifts[i], p[1], p[2])
		}
		for _, v := range [][3]int{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}} {
			triangles += fmt.Sprintf(`<triangle v1="%d" v2="%d" v3="%d"/>`, 4*i+v[0], 4*i+v[1], 4*i+v[2])
		}
	}
	return `<model><resources><object id="1"><mesh><vertices>` + vertices + "</vertices><triangles>" + triangles +
		`</triangles></mesh></object></resources><build><item objectid="1"/></build></model>`
}

// Each is a tetrahedron of side 4, less a copy that has been moved by 2, and so overlaps an eighth of it.
func TestNegativeVolumesAreCut(t *testing.T) {
	const large, shifted = ` transform="4 0 0 0 4 0 0 0 4 0 0 0"`, ` transform="4 0 0 0 4 0 0 0 4 2 0 0"`
	group := func(others, components string) string {
		return formattest.Replaced(t, tetrahedron, `<item objectid="1"/>`, `<item objectid="9"/>`,
			"</resources>", others+`<object id="9"><components>`+components+`</components></object></resources>`)
	}
	const wrapped = `<components><component objectid="1"/></components></object>`
	for name, parts := range map[string]map[string]string{
		"Bambu Studio, with one mesh for both": {
			mainPart: group("", `<component objectid="1"`+large+`/><component objectid="1"`+shifted+`/>`),
			bambuSettings[1:]: `<config><object id="9"><part id="1" subtype="normal_part"/>` +
				`<part id="1" subtype="negative_part"/></object></config>`,
		},
		"PrusaSlicer 3, likewise": {
			mainPart: group(`<object id="2">`+wrapped+`<object id="3">`+wrapped,
				`<component objectid="3"`+shifted+`/><component objectid="2"`+large+`/>`),
			prusa3Settings[1:]: `{"objects": [{"id": 9, "volumes": [{"id": 2}, {"id": 3, "type": "NegativeVolume"}]}]}`,
		},
		"PrusaSlicer 2, with volumes inside each other": {
			mainPart: nested([]float64{0, 0.1, 2, 2.1}, []float64{4, 3, 4, 3}),
			prusa2Settings[1:]: `<config><object id="1"><volume firstid="8" lastid="15">` +
				`<metadata key="volume_type" value="NegativeVolume"/></volume></object></config>`,
		},
		"PrusaSlicer 2": {
			mainPart: formattest.Replaced(t, tetrahedron, `<item objectid="1"`, `<item objectid="1"`+large,
				"</vertices>", `<vertex x="0.5" y="0" z="0"/><vertex x="1.5" y="0" z="0"/>`+
					`<vertex x="0.5" y="1" z="0"/><vertex x="0.5" y="0" z="1"/></vertices>`,
				"</triangles>", `<triangle v1="4" v2="6" v3="5"/><triangle v1="4" v2="5" v3="7"/>`+
					`<triangle v1="4" v2="7" v3="6"/><triangle v1="5" v2="6" v3="7"/></triangles>`),
			prusa2Settings[1:]: `<config><object id="1"><volume firstid="0" lastid="3"/>` +
				`<volume firstid="4" lastid="7">` +
				`<metadata key="volume_type" value="NegativeVolume"/></volume></object></config>`,
		},
	} {
		s := loadParts(t, parts)
		const want = 64.0 / 6 * 7 / 8
		if got := s.Totals(s.Handles()...); !got.Closed() || math.Abs(got.Volume-want) > 1e-9 {
			t.Errorf("%s gives %+v, want a volume of %g", name, got, want)
		}
	}
}

func TestWhatIsNotPrintedComesInHidden(t *testing.T) {
	for _, change := range [][]string{
		{`<item objectid="1"`, `<item objectid="1" printable="0"`},
		{`<object id="1"`, `<object id="1" type="support"`},
		{`<object id="1"`, `<object id="1" type="solidsupport"`},
	} {
		s := loadParts(t, map[string]string{mainPart: formattest.Replaced(t, tetrahedron, change...)})
		if visible := sorted.Where(s.Handles(), s.Visible); s.Len() != 1 || len(visible) > 0 {
			t.Errorf("with %s, %d of %d objects are visible", change[1], len(visible), s.Len())
		}
	}
}

func TestAFileHasAPictureOfItsModel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.3mf")
	if err := objio.Write(path, loadParts(t, map[string]string{mainPart: tetrahedron}), objio.Options{}); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	file, err := archive.Open("Metadata/thumbnail.png")
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	_, _, _, middle := picture.At(size.X/2, size.Y/2).RGBA()
	if _, _, _, corner := picture.At(0, 0).RGBA(); middle == 0 || corner > 0 {
		t.Errorf("its alpha is %d in the middle, and %d in a corner", middle, corner)
	}
}
