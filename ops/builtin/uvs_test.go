package builtin_test

import (
	"image/png"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

// mappedSheet is two squares, whose UVs run from (0, 0) to (1, 0.5).
const mappedSheet = `add_mesh([(0,0,0),(1,0,0),(2,0,0),(0,1,0),(1,1,0),(2,1,0)], [[0,1,4,3],[1,2,5,4]])
project_uvs("planar", (0,0,1))
`

func TestEditingUVs(t *testing.T) {
	const second = "select_faces(near=(1.5,0.5,0)); "
	for edit, want := range map[string][4]float64{
		"move_uvs(0.25, -1)":                     {0.25, -1, 1.25, -0.5},
		"rotate_uvs(90)":                         {0.25, -0.25, 0.75, 0.75},
		"scale_uvs(0.5, v=2)":                    {0.25, -0.25, 0.75, 0.75},
		"set_texel_density(256, 1024)":           {0.25, 0.125, 0.75, 0.375},
		second + "select_islands(); move_uvs(1)": {1, 0, 2, 0.5},
		second + "move_uvs(1, 1); select_everything(); align_uvs('top')":      {0, 1, 2, 1.5},
		second + "scale_uvs(0.5); select_edges(near=(1,0.5,0)); stitch_uvs()": {0, 0, 1, 0.5},
	} {
		s := opstest.Run(t, mappedSheet+edit).Scene()
		plain := opstest.Run(t, mappedSheet).Scene().Object(1).Mesh
		start := uvs.Box(plain, uvs.CornersOf(plain, slices.Collect(plain.Faces()))).Min
		m := s.Object(1).Mesh
		box := uvs.Box(m, uvs.CornersOf(m, slices.Collect(m.Faces())))
		low := mgl64.Vec3{want[0], want[1], 0}
		high := mgl64.Vec3{want[2], want[3], 0}
		meshtest.Within(t, edit, box, start.Add(low), start.Add(high), 1e-6)
	}
}

func TestObjectsArePackedTogetherAtOneDensity(t *testing.T) {
	s := opstest.Run(t, opstest.TwoCubes+"select_all(); unwrap(); pack_uvs()").Scene()
	var polygons [][]mgl64.Vec2
	var densities []float64
	for _, o := range s.Objects() {
		faces := slices.Collect(o.Mesh.Faces())
		densities = append(densities, uvs.Density(o.Mesh, faces, mgl64.Ident3()))
		for _, f := range faces {
			polygons = append(polygons, uvs.Of(o.Mesh, f))
		}
	}
	areEven := mgl64.FloatEqualThreshold(densities[0], densities[1], 1e-4)
	if slices.Contains(uvs.Overlapping(polygons), true) || !areEven {
		t.Errorf("they overlap, or the densities %v differ", densities)
	}
}

func TestTheLayoutIsWrittenUpright(t *testing.T) {
	t.Chdir(t.TempDir())
	opstest.Run(t, mappedSheet+`pack_uvs(0); export_uvs("a.png", 64)`)
	file, err := os.Open("a.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	img, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	isDrawn := func(x, y int) bool {
		_, _, _, alpha := img.At(x, y).RGBA()
		return alpha > 0
	}
	if !isDrawn(31, 48) || isDrawn(31, 16) || isDrawn(16, 48) {
		t.Error("the line between the squares is not alone in the lower half")
	}
}
