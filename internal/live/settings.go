// Package live keeps an object symmetric, or on another's surface, as it is edited, and subdivides it for whatever
// shows, measures or exports it. The mesh that is stored and edited is the cage.
package live

import (
	"encoding/json"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// MostLevels is of subdivision.
const MostLevels = 6

// Settings are those of an object. They are stored with it, as JSON.
type Settings struct {
	Symmetry string `json:"symmetry,omitempty"` // the axis that it is mirrored along: "x", "y" or "z"
	Levels   int    `json:"levels,omitempty"`
	ClingsTo string `json:"clings_to,omitempty"` // the UUID of the object on whose surface its vertices stay
}

// Of gives the settings of an object.
func Of(o scene.Object) (s Settings) {
	if text := o.Data.Value(inside.LiveData); text != nil && json.Unmarshal(text, &s) == nil {
		s.Levels = min(max(s.Levels, 0), MostLevels)
	}
	return s
}

// With is the object with other settings.
func With(o scene.Object, s Settings) scene.Object {
	var text json.RawMessage
	if s != (Settings{}) {
		text, _ = json.Marshal(s)
	}
	o.Data, _ = o.Data.With(inside.LiveData, text)
	return o
}

// Axis is the number of the axis of symmetry, if there is one.
func (s Settings) Axis() (axis int, isSymmetric bool) {
	axis, isSymmetric = map[string]int{"x": 0, "y": 1, "z": 2}[s.Symmetry]
	return axis, isSymmetric
}
