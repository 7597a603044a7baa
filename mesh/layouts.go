package mesh

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/wire"
)

// How the elements of each column are stored.
var (
	vertLayout = wire.Ints[Vert]()
	faceLayout = wire.Ints[Face]()
	runLayout  = wire.Pairs(
		func(r run) (int32, int32) { return int32(r.first), r.size },
		func(first, size int32) run { return run{first: Corner(first), size: size} },
	)

	positionLayout = wire.Layout[mgl64.Vec3]{
		Words: 6,
		Pack:  func(p mgl64.Vec3, w []uint32) { wire.PackDoubles(p[:], w) },
		Unpack: func(w []uint32) (p mgl64.Vec3) {
			wire.UnpackDoubles(p[:], w)
			return p
		},
	}
	uvLayout = wire.Layout[UV]{
		Words: 2,
		Pack:  func(uv UV, w []uint32) { wire.PackSingles(uv[:], w) },
		Unpack: func(w []uint32) (uv UV) {
			wire.UnpackSingles(uv[:], w)
			return uv
		},
	}
	normalLayout = wire.Layout[Normal]{
		Words: 3,
		Pack:  func(n Normal, w []uint32) { wire.PackSingles(n[:], w) },
		Unpack: func(w []uint32) (n Normal) {
			wire.UnpackSingles(n[:], w)
			return n
		},
	}
	colourLayout = wire.Layout[Colour]{
		Words: 4,
		Pack:  func(c Colour, w []uint32) { wire.PackSingles(c[:], w) },
		Unpack: func(w []uint32) (c Colour) {
			wire.UnpackSingles(c[:], w)
			return c
		},
	}
	faceDataLayout = wire.Layout[FaceData]{
		Words: 3,
		Pack: func(d FaceData, w []uint32) {
			w[0] = uint32(d.Material)
			w[1] = uint32(d.Group)
			w[2] = bit(d.Smooth) | bit(d.Hidden)<<1 | bit(d.Flat)<<2 | uint32(d.SmoothUpTo)<<8
		},
		Unpack: func(w []uint32) FaceData {
			return FaceData{
				Material: int32(w[0]), Group: int32(w[1]),
				Smooth: w[2]&1 != 0, Hidden: w[2]&2 != 0, Flat: w[2]&4 != 0, SmoothUpTo: uint8(w[2] >> 8),
			}
		},
	}
	weightsLayout = wire.Layout[Weights]{
		Words: 8,
		Pack: func(weights Weights, w []uint32) {
			for i, bone := range weights.Bones {
				w[i] = uint32(bone)
			}
			wire.PackSingles(weights.Shares[:], w[4:])
		},
		Unpack: func(w []uint32) (weights Weights) {
			for i := range weights.Bones {
				weights.Bones[i] = uint16(w[i])
			}
			wire.UnpackSingles(weights.Shares[:], w[4:])
			return weights
		},
	}
	markLayout = wire.Layout[MarkedEdge]{
		Words: 4,
		Pack: func(e MarkedEdge, w []uint32) {
			w[0] = uint32(e.Edge.A)
			w[1] = uint32(e.Edge.B)
			wire.PackSingles([]float32{e.Data.Crease}, w[2:])
			w[3] = bit(e.Data.Seam) | bit(e.Data.Sharp)<<1 | bit(e.Data.learnt)<<2
		},
		Unpack: func(w []uint32) MarkedEdge {
			var crease [1]float32
			wire.UnpackSingles(crease[:], w[2:])
			data := EdgeData{Crease: crease[0], Seam: w[3]&1 != 0, Sharp: w[3]&2 != 0, learnt: w[3]&4 != 0}
			return MarkedEdge{Edge: Edge{Vert(w[0]), Vert(w[1])}, Data: data}
		},
	}
)

func bit(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}
