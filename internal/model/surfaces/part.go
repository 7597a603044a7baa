package surfaces

import "github.com/go-gl/mathgl/mgl64"

// Part is what an edit by surfaces works on. Points and lengths are in the space of its Map.
type Part struct {
	*Map
	World     mgl64.Mat4
	Tolerance float64 // how far new curved faces may lie from their shapes
	Progress  func(float64) error
}

// LocalLength is the least that a length is in the mesh's own space.
func (p *Part) LocalLength(length float64) float64 { return length / mgl64.ExtractMaxScale(p.World) }
