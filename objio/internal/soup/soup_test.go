package soup

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func TestStrip(t *testing.T) {
	for name, c := range map[string]struct {
		strip []int
		want  [][3]int
	}{
		"too short":             {[]int{0, 1}, nil},
		"every other is turned": {[]int{0, 1, 2, 3, 4}, [][3]int{{0, 1, 2}, {1, 3, 2}, {2, 3, 4}}},
		"two runs":              {[]int{0, 1, 2, 2, 5, 5, 6, 7}, [][3]int{{0, 1, 2}, {5, 7, 6}}},
	} {
		if got := slices.Collect(Strip(c.strip)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestStrongest(t *testing.T) {
	for _, c := range []struct {
		name       string
		influences []Influence
		bones      [4]uint16
		shares     [4]float32
		dropped    bool
	}{
		{name: "none"},
		{
			name:       "scaled to 1",
			influences: []Influence{{4, 1}, {7, 3}},
			bones:      [4]uint16{7, 4},
			shares:     [4]float32{0.75, 0.25},
		},
		{
			name:       "one bone twice",
			influences: []Influence{{4, 1}, {4, 1}, {2, -1}, {3, math.NaN()}},
			bones:      [4]uint16{4},
			shares:     [4]float32{1},
		},
		{
			name:       "five",
			influences: []Influence{{1, 1}, {2, 0.5}, {3, 2}, {4, 4}, {5, 1}},
			bones:      [4]uint16{4, 3, 1, 5},
			shares:     [4]float32{0.5, 0.25, 0.125, 0.125},
			dropped:    true,
		},
	} {
		if got, whole := Strongest(c.influences); got.Bones != c.bones || got.Shares != c.shares || whole == c.dropped {
			t.Errorf("%s: got %v and %v", c.name, got, whole)
		}
	}
}

func TestWeldIfOpen(t *testing.T) {
	apart := func() mesh.Data {
		d := mesh.Data{Positions: []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 0}, {0, -1, 0}}}
		d.AddFace(0, 1, 2)
		d.AddFace(3, 4, 5)
		return d
	}
	weighted := apart()
	weighted.Weights = make([]mesh.Weights, 6)
	weighted.Weights[3].Shares[0] = 1
	closed := apart()
	closed.AddFace(2, 1, 0)
	closed.AddFace(5, 4, 3)
	for name, c := range map[string]struct {
		data mesh.Data
		want []mesh.Vert
	}{
		"open":          {apart(), []mesh.Vert{0, 1, 2, 1, 0, 3}},
		"other weights": {weighted, []mesh.Vert{0, 1, 2, 3, 0, 4}},
		"closed":        {closed, []mesh.Vert{0, 1, 2, 3, 4, 5}},
	} {
		WeldIfOpen(&c.data)
		if got := c.data.Corners[:6]; !slices.Equal(got, c.want) {
			t.Errorf("%s: the corners are at %v, want %v", name, got, c.want)
		}
	}
}

func TestFitColours(t *testing.T) {
	for name, c := range map[string]struct{ given, want []mesh.Colour }{
		"one says that all run to 255": {
			[]mesh.Colour{{255, 0, 0, 255}, {1, 0, 0, 1}}, []mesh.Colour{{1, 0, 0, 1}, {1.0 / 255, 0, 0, 1}},
		},
		"a little out of range": {[]mesh.Colour{{1.5, -1, 0.5, 1}}, []mesh.Colour{{1, 0, 0.5, 1}}},
		"none stays none":       {[]mesh.Colour{{}, {-1, 0, 0, 0}}, []mesh.Colour{{}, {0, 0, 0, 1.0 / 255}}},
	} {
		FitColours(c.given)
		if !slices.Equal(c.given, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.given, c.want)
		}
	}
}

func TestOnlyTheArraysThatHoldSomethingAreMade(t *testing.T) {
	var d mesh.Data
	d.AddFace(0, 1, 2)
	SetCorner(&d, 1, mesh.CornerData{UV: mesh.UV{1, 2}})
	d.AddFace(2, 1, 0)
	SetMaterial(&d, 5)
	Complete(&d)
	uvs := []mesh.UV{1: {1, 2}, 5: {}}
	if !slices.Equal(d.UVs, uvs) || !slices.Equal(d.Faces, []mesh.FaceData{{}, {Material: 5}}) || d.Normals != nil {
		t.Errorf("got %+v", d)
	}
}

func TestAMirroredObjectKeepsItsOutsideOut(t *testing.T) {
	s := meshtest.Scene(scene.Object{}, scene.Object{Mesh: meshtest.Cube()})
	placed := slices.Collect(Objects(s, mgl64.Scale3D(-2, 1, 1)))
	if len(placed) != 1 {
		t.Fatalf("%d objects have faces", len(placed))
	}
	o := placed[0]
	volume := 0.0
	for _, corners := range o.Triangles {
		volume += o.At(corners[0]).Dot(o.At(corners[1]).Cross(o.At(corners[2]))) / 6
	}
	meshtest.Near(t, "the volume", volume, 2)
	if got := o.Outline(nil, 0); !slices.Equal(got, []mesh.Corner{0, 3, 2, 1}) {
		t.Errorf("the first face runs %v", got)
	}
}

func TestSplitterMakesAVertexForEachDifferentCorner(t *testing.T) {
	cube := meshtest.Cube()
	for kinds, want := range map[int]int{1: 8, 6: 24} {
		count := 0
		splitter := NewSplitter(cube, func(mesh.Corner, mesh.CornerData) int {
			count++
			return count
		})
		for range 2 {
			for c := range mesh.Corner(24) {
				splitter.Of(c, mesh.CornerData{UV: mesh.UV{float32(int(cube.FaceOf(c)) % kinds)}})
			}
		}
		if count != want {
			t.Errorf("%d kinds of face make %d vertices, want %d", kinds, count, want)
		}
	}
}
