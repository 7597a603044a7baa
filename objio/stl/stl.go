// Package stl registers the STL format, text and binary. Import it for that effect.
package stl

import (
	"encoding/binary"

	"github.com/scorp/scorp/objio"
)

// A binary file is a header, which ends in the count of triangles, and then each as a normal, three corners and two
// bytes of attributes.
const (
	commentSize  = 80
	headerSize   = commentSize + 4
	vectorSize   = 12
	triangleSize = 4*vectorSize + 2
)

var little = binary.LittleEndian

func init() {
	objio.Register(objio.Format{
		Name:       "STL",
		Extensions: []string{".stl"},
		ZUp:        true,
		Unit:       "mm",
		Read:       read,
		Write:      write,
	})
}
