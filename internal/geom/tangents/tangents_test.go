package tangents

import (
	"math"
	"testing"
)

// sheet is 4 by 4 squares of a wavy surface, whose uneven UVs are mirrored in the middle.
func sheet() (corners []Vertex) {
	vertex := func(i, j int) Vertex {
		x := float64(i - 2)
		y := float64(j) + 0.1*x*x
		slopeX := 0.5 * math.Cos(x) * math.Cos(y)
		slopeY := -0.5 * math.Sin(x) * math.Sin(y)
		length := math.Sqrt(1 + slopeX*slopeX + slopeY*slopeY)
		return Vertex{
			Position: [3]float32{float32(x), float32(y), float32(0.5 * math.Sin(x) * math.Cos(y))},
			Normal:   [3]float32{float32(-slopeX / length), float32(-slopeY / length), float32(1 / length)},
			UV:       [2]float32{float32(math.Abs(x) + 0.05*y*y), float32(y + 0.2*math.Abs(x))},
		}
	}
	for i := range 4 {
		for j := range 4 {
			corners = append(corners, vertex(i, j), vertex(i+1, j), vertex(i+1, j+1))
			corners = append(corners, vertex(i, j), vertex(i+1, j+1), vertex(i, j+1))
		}
	}
	return corners
}

// The numbers are those that Mikkelsen's own program gives.
func TestTheyAreThoseOfMikkTSpace(t *testing.T) {
	got := Of(sheet())
	for corner, want := range map[int][4]float32{
		0:  {-0.96018, -0.24098, 0.14135, -1},
		7:  {-0.96851, -0.16958, -0.18227, -1},
		14: {-0.94783, -0.19469, 0.25243, -1},
		21: {-0.96028, -0.22338, -0.16722, -1},
		28: {-0.94788, -0.18962, -0.25607, -1},
		35: {-0.97936, -0.19172, 0.06394, -1},
		42: {-0.94783, -0.19469, 0.25243, -1},
		49: {0.94628, -0.18907, 0.26230, 1},
		56: {0.97495, -0.21561, -0.05466, 1},
		63: {0.96106, -0.19071, -0.19997, 1},
		70: {0.96270, -0.17214, -0.20876, 1},
		77: {0.96425, -0.18661, 0.18813, 1},
		84: {0.97495, -0.21561, -0.05466, 1},
		91: {0.95821, -0.23321, 0.16566, 1},
	} {
		for k := range want {
			if math.Abs(float64(got[corner][k]-want[k])) > 1e-4 {
				t.Fatalf("corner %d has %v, want %v", corner, got[corner], want)
			}
		}
	}
}

func TestUVsWithNoAreaStillGiveAUnitTangent(t *testing.T) {
	corners := sheet()
	for i := range corners {
		corners[i].UV = [2]float32{}
	}
	for i, tangent := range Of(corners) {
		squared := tangent[0]*tangent[0] + tangent[1]*tangent[1] + tangent[2]*tangent[2]
		if math.Abs(float64(squared)-1) > 1e-5 || tangent[3]*tangent[3] != 1 {
			t.Fatalf("corner %d has %v", i, tangent)
		}
	}
}

// Such a triangle stands at each pole of many spheres.
func TestATriangleWithTwoEqualPointsChangesNoOther(t *testing.T) {
	corners := sheet()
	want := Of(corners)
	twin := corners[0]
	twin.UV = [2]float32{3, -2}
	got := Of(append(corners, corners[1], corners[0], twin))
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("corner %d has %v, want %v", i, got[i], want[i])
		}
	}
}
