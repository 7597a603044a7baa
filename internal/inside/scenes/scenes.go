// Package scenes is what the history and the renderer know of a scene, and plugins do not.
package scenes

import (
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

var private = inside.Scenes.(interface {
	SameMaterials(a, b *scene.Scene) bool
	BytesOver(s, base *scene.Scene) int
})

// SameMaterials reports whether two scenes have the very same ones.
func SameMaterials(a, b *scene.Scene) bool { return private.SameMaterials(a, b) }

// BytesOver is the memory that s holds and does not share with base.
func BytesOver(s, base *scene.Scene) int { return private.BytesOver(s, base) }
