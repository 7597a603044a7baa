package scene

// Unit is the length that the number 1 stands for. The zero value is none.
type Unit string

var millimetres = map[Unit]float64{"um": 1e-3, "mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}

// Millimetres is the length of u, or zero if it is none.
func (u Unit) Millimetres() float64 { return millimetres[u] }

// Unit returns that of the scene's lengths.
func (s *state) Unit() Unit { return s.unit }

// SetUnit says what the scene's numbers mean, and changes none of them. It panics on a unit that it does not know.
func (d *Draft) SetUnit(u Unit) {
	if u != "" && u.Millimetres() == 0 {
		panic("scene: there is no unit " + u)
	}
	d.unit = u
	d.presumed = ""
}
