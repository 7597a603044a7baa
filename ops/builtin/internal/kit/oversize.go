package kit

import (
	"fmt"
	"runtime/debug"

	"github.com/scorp/scorp/internal/base/memory"
	"github.com/scorp/scorp/mesh"
)

// FaceCost is the peak memory, in bytes, that an operation takes for each face that it makes.
type FaceCost float64

// These are a little over the peak resident sizes measured for results of 250,000 to 2,000,000 faces.
const (
	BuiltFace  FaceCost = 140 // in a mesh that is built whole: 85 to 125
	CopiedFace FaceCost = 350 // copied into a draft: 250 to 335
	EditedFace FaceCost = 550 // worked out in a draft, and selected: 330 to 530

	cornerDataCost FaceCost = 150
)

// On is the cost of a face that takes its UVs, normals and colours from m.
func (cost FaceCost) On(m *mesh.Mesh) FaceCost {
	if m.HasUVs() || m.HasNormals() || m.HasColours() {
		return cost + cornerDataCost
	}
	return cost
}

// RefuseOversize is asked before the work starts, with an estimate of the result.
func RefuseOversize(faces float64, cost FaceCost) error {
	return refuseOversize(faces, cost, memory.Available)
}

func refuseOversize(faces float64, cost FaceCost, available func() float64) error {
	const worthAsking = 16 << 20 // bytes
	if faces > mesh.MaxFaces {
		return fmt.Errorf("that would make %.3g faces, and the limit is %d", faces, mesh.MaxFaces)
	}
	need := faces * float64(cost)
	if need < worthAsking || need <= available() {
		return nil
	}
	debug.FreeOSMemory() // garbage may be all that is in the way
	if room := available(); need > room {
		const message = "that would make %.3g faces, which need about %.3g GB of memory, and %.3g GB is free"
		return fmt.Errorf(message, faces, need/1e9, room/1e9)
	}
	return nil
}
