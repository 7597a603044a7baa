// Package all registers every format that comes with scorp. Import it for that effect.
package all

import (
	_ "github.com/scorp/scorp/objio/dxf"
	_ "github.com/scorp/scorp/objio/gltf"
	_ "github.com/scorp/scorp/objio/obj"
	_ "github.com/scorp/scorp/objio/off"
	_ "github.com/scorp/scorp/objio/ply"
	_ "github.com/scorp/scorp/objio/step"
	_ "github.com/scorp/scorp/objio/stl"
	_ "github.com/scorp/scorp/objio/svg"
	_ "github.com/scorp/scorp/objio/threemf"
	_ "github.com/scorp/scorp/objio/w3d"
)
