package geom

// Plane divides space. The zero value has nothing above it.
type Plane struct{ Point, Normal vec }

// Exists is false for the zero value.
func (p Plane) Exists() bool { return p.Normal != vec{} }

// Height is how far a point is on the side of the normal, in lengths of that.
func (p Plane) Height(of vec) float64 { return of.Sub(p.Point).Dot(p.Normal) }
