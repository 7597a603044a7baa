// Package obj registers the Wavefront OBJ format. Import it for that effect.
package obj

import "github.com/scorp/scorp/objio"

func init() {
	objio.Register(objio.Format{
		Name:       "OBJ",
		Extensions: []string{".obj"},
		Carries:    objio.Materials | objio.Textures | objio.UVs | objio.Colours,
		Read:       read,
		Write:      write,
	})
}
