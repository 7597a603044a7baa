package coarse

// cacheSize is about as many shaded vertices as a card keeps.
const cacheSize = 16

// Reorder sorts triangles so that more of their vertices are still in the card's cache. It draws whole fans, each round
// the oldest vertex that will outlast its own (Sander, Nehab and Barczak, 2007).
func Reorder(indices []uint32, vertices int) {
	if len(indices) <= 3*cacheSize {
		return
	}
	f := fansOf(indices, vertices)
	drawn := make([]bool, len(indices)/3)
	out := make([]uint32, 0, len(indices))
	waiting := make([]int32, vertices)
	entered := make([]int32, vertices)
	clock := int32(cacheSize + 1)
	for _, v := range indices {
		waiting[v]++
	}
	var trail []uint32 // of vertices to go back to from a dead end
	for hub, untouched := indices[0], 0; len(out) < len(indices); {
		from := len(out)
		for _, corner := range f.at(hub) {
			if t := corner / 3; !drawn[t] {
				drawn[t] = true
				out = append(out, indices[3*t:3*t+3]...)
			}
		}
		for _, v := range out[from:] {
			waiting[v]--
			if clock-entered[v] > cacheSize {
				entered[v] = clock
				clock = clock + 1
				trail = append(trail, v)
			}
		}
		oldest := int32(0)
		for _, v := range out[from:] {
			if age := clock - entered[v]; waiting[v] > 0 && age > oldest && age+2*waiting[v] <= cacheSize {
				hub, oldest = v, age
			}
		}
		for ; waiting[hub] == 0 && len(trail) > 0; trail = trail[:len(trail)-1] {
			hub = trail[len(trail)-1]
		}
		for ; waiting[hub] == 0 && untouched < len(indices); untouched++ {
			hub = indices[untouched]
		}
	}
	copy(indices, out)
}
