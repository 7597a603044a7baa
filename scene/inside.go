package scene

import "github.com/scorp/scorp/internal/inside"

// private is described by internal/inside/scenes.
type private struct{}

func init() { inside.Scenes = private{} }

func (private) SameMaterials(a, b *Scene) bool { return a.sameMaterials(b) }
func (private) BytesOver(s, base *Scene) int   { return s.bytesOver(base) }
