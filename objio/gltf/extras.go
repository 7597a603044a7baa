package gltf

import (
	"encoding/json"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// extras is what we keep in those of meshes, animations, nodes and the asset. The names of targets are there by custom.
type extras struct {
	TargetNames []string `json:"targetNames,omitempty"`
	Rate        float64  `json:"fps,omitempty"`
	Body        *body    `json:"scorp_body,omitempty"`
	// Unit is that of the scene that was written, and is empty if that had none.
	Unit *scene.Unit `json:"scorp_unit,omitempty"`
}

type body struct {
	Static   bool        `json:"static"`
	Shape    scene.Shape `json:"shape"`
	Mass     float64     `json:"mass"`
	Friction float64     `json:"friction"`
	Bounce   float64     `json:"bounce"`
}

// extrasOf takes what it can, since extras may be anything.
func extrasOf(found any) (e extras) {
	if text, err := json.Marshal(found); err == nil {
		_ = json.Unmarshal(text, &e)
	}
	return e
}

func bodyOf(n *gltf.Node) *scene.Body { return (*scene.Body)(extrasOf(n.Extras).Body) }

func setBody(n *gltf.Node, b *scene.Body) {
	if b != nil {
		n.Extras = extras{Body: (*body)(b)}
	}
}

// readUnit brings back the unit of one of our own files. Many others are not in metres as they should be, so that is
// only presumed.
func (f *file) readUnit() {
	source := f.source.Inside(inside.Key{})
	switch unit := extrasOf(f.Asset.Extras).Unit; {
	case unit == nil:
		source.ShouldBeIn("m")
	case unit.Millimetres() > 0:
		source.WasConverted(*unit, "m")
	}
}
