package vk

import (
	"image/color"
	"math"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/mesh"
)

// clay is the colour of a surface that has none.
var clay = color.NRGBA{196, 200, 208, 255}

type vertex struct {
	position [3]float32
	normal   uint32 // see encodeNormal
	colour   color.NRGBA
	uv       mesh.UV
	secondUV [2]uint16 // in half precision, with v down
}

type skinnedVertex struct {
	bones  [4]uint16
	shares [4]float32
	vertex
}

// Sizes in bytes.
const (
	vertexSize  = int(unsafe.Sizeof(vertex{}))
	skinnedSize = int(unsafe.Sizeof(skinnedVertex{}))
	indexSize   = 4
)

// The lists of indices that follow a chunk's vertices, in order. A selected list comes straight after its plain one, so
// that one draw can take both.
const (
	plainFaces = iota
	selectedFaces
	plainEdges
	selectedEdges
	plainVerts
	selectedVerts
	normalLines
	borderEdges // between surfaces
	hardEdges   // across which the author's normals differ
	creasedEdges
	seamEdges
	listCount
)

// chunk is one cluster on the device.
type chunk struct {
	part
	layout
}

// layout says where things are in a chunk.
type layout struct {
	starts [listCount + 1]int32 // in indices, from the start of the chunk
	// grain is the side of squares whose edges would cover as much of the surface as its own do.
	grain  float32
	runs   []run     // nil if no face has a material
	faces  *faceList // nil if none has, or the mesh is too large to sort
	stride int       // of its vertices
	cone   cone
}

// filledLists has a bit for each list that is not empty.
func (l *layout) filledLists() (bits uint) {
	for list := range listCount {
		if l.starts[list+1] > l.starts[list] {
			bits |= 1 << list
		}
	}
	return bits
}

// wholeList gives plainFaces or selectedFaces as one run with no material.
func (l *layout) wholeList(list int) run {
	return run{selected: list == selectedFaces, first: l.starts[list], count: l.starts[list+1] - l.starts[list]}
}

// run is the faces of one list that have one material.
type run struct {
	material     int32
	selected     bool
	first, count int32 // indices, as for starts
	middle       [3]float32
}

// What an encoded normal is for. toEye in shaders/place.glsl decodes it.
const (
	forShading = 1
	forLineTip = 3 // the far end of a line that shows a normal
)

// encodeNormal has ten bits for each axis, and its use in the top two. Zero is no normal.
func encodeNormal(n mgl64.Vec3, use uint32) uint32 {
	if n == (mgl64.Vec3{}) {
		return 0
	}
	channel := func(x float64) uint32 { return uint32(x*511 + 511.5) }
	return channel(n[0]) | channel(n[1])<<10 | channel(n[2])<<20 | use<<30
}

// half cuts a number down to half precision.
func half(x float32) uint16 {
	const largest, rebias = 65504, 0x1p-112 // which takes the exponent from one bias to the other
	size := min(float32(math.Abs(float64(x))), largest) * rebias
	return uint16(math.Float32bits(x)>>16)&0x8000 | uint16((math.Float32bits(size)+0x1000)>>13)
}

// secondUV finds the first further set that a file gave a corner.
func secondUV(more layers.Set) [2]uint16 {
	for l := range more.All {
		if strings.HasPrefix(l.Name, "TEXCOORD_") {
			return [2]uint16{half(l.Values[0]), half(l.Values[1])}
		}
	}
	return [2]uint16{}
}
