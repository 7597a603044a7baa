package uvs

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// PinsName is the one under which an object keeps its Pins.
const PinsName = "scorp.pins"

// Pins are the places on the texture at which corners are held. So they outlast any edit that carries UVs.
type Pins map[mesh.UV]bool

// PinsIn reads those that JSON wrote.
func PinsIn(text json.RawMessage) Pins {
	var places []mesh.UV
	pins := Pins{}
	if json.Unmarshal(text, &places) == nil {
		for _, uv := range places {
			pins[uv] = true
		}
	}
	return pins
}

// JSON is nil for none.
func (p Pins) JSON() json.RawMessage {
	if len(p) == 0 {
		return nil
	}
	places := slices.SortedFunc(maps.Keys(p), func(a, b mesh.UV) int { return slices.Compare(a[:], b[:]) })
	text, _ := json.Marshal(places)
	return text
}

// Hold reports a corner that is pinned.
func (p Pins) Hold(m Source, c mesh.Corner) bool { return p[m.CornerData(c).UV] }

// Following is where they are after an edit that has changed only UVs.
func (p Pins) Following(was, is *mesh.Mesh) Pins {
	moved := Pins{}
	for f := range was.Faces() {
		for c := range was.Corners(f) {
			if p.Hold(was, c) {
				moved[is.CornerData(c).UV] = true
			}
		}
	}
	return moved
}
