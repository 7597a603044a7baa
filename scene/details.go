package scene

import (
	"fmt"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
)

// Details is an object's coarser levels of detail. They are only drawn: everything else uses its own mesh, level 0.
type Details struct {
	Levels []Level // from fine to coarse
	// Box, in the object's own space, is what counts for its size on the screen. The parts of one model have one box.
	Box mesh.Box
	// Stale is set once the object's mesh has been edited. The levels are then drawn only on request.
	Stale bool
}

// Level is a mesh to draw while the sphere round the box covers at most a share of the view's area.
type Level struct {
	Mesh  *mesh.Mesh
	Share float64
}

const mostLevels = 32

func (d *Details) check() error {
	valid := func(l Level) bool { return l.Mesh != nil && finite(l.Share) }
	if len(d.Levels) > mostLevels || !all(d.Levels, valid) || !geom.Finite(d.Box.Size()) {
		return fmt.Errorf("its levels of detail are more than the limit of %d, or are not finite", mostLevels)
	}
	return nil
}

func (d *Details) bytesOver(base *Details) (bytes int) {
	if d == nil || (base != nil && sorted.Identical(d.Levels, base.Levels)) {
		return 0
	}
	for _, l := range d.Levels {
		bytes += l.Mesh.Inside(inside.Key{}).BytesOver(nil)
	}
	return bytes
}
