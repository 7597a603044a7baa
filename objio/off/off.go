// Package off registers the Object File Format. Import it for that effect.
package off

import (
	"github.com/scorp/scorp/objio"
)

func init() {
	objio.Register(objio.Format{
		Name:       "OFF",
		Extensions: []string{".off"},
		Carries:    objio.Colours,
		Read:       read,
		Write:      write,
	})
}
