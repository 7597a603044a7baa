// Package empties tells apart the objects that are only a place: sockets, cameras and lights.
package empties

import (
	"encoding/json"

	"github.com/scorp/scorp/scene"
)

// Kind is what one stands for.
type Kind string

const (
	Plain  Kind = "empty"
	Camera Kind = "camera"
	Light  Kind = "light"
)

const dataName = "scorp.empty"

// Mark makes an object one.
func Mark(o scene.Object, kind Kind) scene.Object {
	text, _ := json.Marshal(kind)
	o.Data, _ = o.Data.With(dataName, text)
	return o
}

// KindOf is empty for any other object.
func KindOf(o scene.Object) (kind Kind) {
	if text := o.Data.Value(dataName); text != nil && o.Mesh.Counts().Faces == 0 {
		_ = json.Unmarshal(text, &kind) // which a plugin may have made anything
	}
	return kind
}

// Is reports one.
func Is(o scene.Object) bool { return KindOf(o) != "" }
