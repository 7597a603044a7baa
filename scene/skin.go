package scene

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Bone marks an object as a joint of a skeleton. Clips that come in files of their own find it by these.
type Bone struct {
	Skeleton string
	Number   int
}

// Skin has a mesh follow other objects, as far as they move from where they are in the rest pose.
type Skin struct {
	// Bones is what the weights of the vertices count in. One that is not in the scene stays still.
	Bones []Handle
	// Rests is nil unless the mesh was bound in some pose other than the rest pose. It then holds, for each bone, the
	// transform that took its vertices from where they were bound to where they rest.
	Rests []mgl64.Mat4
}

func (s *Skin) check() error {
	if len(s.Bones) > math.MaxUint16 {
		return fmt.Errorf("%d bones are more than the limit of %d", len(s.Bones), math.MaxUint16)
	}
	oneForEach := s.Rests == nil || len(s.Rests) == len(s.Bones)
	allFinite := all(s.Rests, func(m mgl64.Mat4) bool { return finite(m[:]...) })
	if !oneForEach || !allFinite {
		return errors.New("its skin has no finite transform for each bone")
	}
	return nil
}
