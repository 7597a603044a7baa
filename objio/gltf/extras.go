package gltf

import (
	"encoding/json"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/scene"
)

// extras is what we keep in those of meshes, animations and nodes. The names of targets are there by custom.
type extras struct {
	TargetNames []string `json:"targetNames,omitempty"`
	Rate        float64  `json:"fps,omitempty"`
	Body        *body    `json:"scorp_body,omitempty"`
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
