package mesh

import (
	"iter"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/internal/inside"
)

type (
	// UV is a texture coordinate.
	UV [2]float32
	// Normal is a shading normal given by the mesh's author. Zero means none.
	Normal [3]float32
	// Colour is sRGB and opacity, each from 0 to 1. Zero means none.
	Colour [4]float32
)

// CornerData is what a corner carries.
type CornerData struct {
	UV     UV
	Normal Normal
	Colour Colour
	More   Layers // what else a file gave it, for scorp to pass on
}

// FaceData is what a face carries.
type FaceData struct {
	Material int32
	Group    int32 // see GroupName; zero means none
	// A corner that has no normal is shaded by its face. If that is Smooth, it blends with its neighbours, but for
	// those beyond a sharp edge or, if SmoothUpTo is not zero, at more than so many degrees. If it is neither Smooth
	// nor Flat, scorp decides.
	Smooth, Flat bool
	SmoothUpTo   uint8
	Hidden       bool // from view and from selecting; it is still measured, cut and exported
}

// Weights says what moves a vertex: up to four bones, and any number of morph targets.
type Weights struct {
	Bones  [4]uint16
	Shares [4]float32
	Shifts Shifts
}

// EdgeData is what an edge carries.
type EdgeData struct {
	Crease float32
	Seam   bool
	Sharp  bool // shading is not smooth across it
	learnt bool // Sharp stands for normals that have been dropped, and is no mark of the user's
}

// attributes read as zero, and take no memory, until something else is written to them.
type attributes struct {
	uvs      paged.Column[UV]
	normals  paged.Column[Normal]
	colours  paged.Column[Colour]
	more     paged.Column[Layers]
	faceData paged.Column[FaceData]
	weights  paged.Column[Weights]
	edgeData paged.Map[Edge, EdgeData] // an edge's bucket is its vertex A
	groups   []string
}

// HasUVs reports whether corners carry texture coordinates.
func (a *attributes) HasUVs() bool { return a.uvs.Len() > 0 }

// HasNormals reports whether corners carry normals.
func (a *attributes) HasNormals() bool { return a.normals.Len() > 0 }

// HasColours reports whether corners carry colours.
func (a *attributes) HasColours() bool { return a.colours.Len() > 0 }

// Layers is further sets of UVs and colours, tangents and the like. It can only be copied and compared.
type Layers layers.Set

// HasMore reports whether corners carry anything else. It is no promise to plugins.
func (a *attributes) HasMore(inside.Key) bool { return a.more.Len() > 0 }

// HasFaceData reports whether faces carry anything.
func (a *attributes) HasFaceData() bool { return a.faceData.Len() > 0 }

// HasWeights reports whether vertices carry Weights.
func (a *attributes) HasWeights() bool { return a.weights.Len() > 0 }

// HasMarkedEdges reports whether any edge carries anything, or once did.
func (a *attributes) HasMarkedEdges() bool { return !a.edgeData.Unused() }

// CornerData returns what c carries.
func (a *attributes) CornerData(c Corner) CornerData {
	return CornerData{a.uvs.At(int(c)), a.normals.At(int(c)), a.colours.At(int(c)), a.more.At(int(c))}
}

// FaceData returns what f carries.
func (a *attributes) FaceData(f Face) FaceData { return a.faceData.At(int(f)) }

// Weights returns what moves v.
func (a *attributes) Weights(v Vert) Weights { return a.weights.At(int(v)) }

// EdgeData returns what e carries.
func (a *attributes) EdgeData(e Edge) EdgeData { return a.edgeData.Get(int(e.A), e) }

// MarkedEdges yields the edges that carry anything.
func (a *attributes) MarkedEdges() iter.Seq2[Edge, EdgeData] { return a.edgeData.All }

// GroupName returns the name of a face group, or "" for none.
func (a *attributes) GroupName(group int32) string {
	if group < 1 || int(group) > len(a.groups) {
		return ""
	}
	return a.groups[group-1]
}
