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
	waiting := make([]int32, vertices) // triangles that are yet to be drawn at each
	entered := make([]int32, vertices) // the clock when each last entered the cache
	clock := int32(cacheSize + 1)      // counts misses, from a time at which nothing is cached
	for _, v := range indices {
		waiting[v]++
	}
	var trail []uint32 // of vertices to go back to from a dead end
	hub := indices[0]
	untouched := 0 // the indices before this have been tried as hubs
	for len(out) < len(indices) {
		// Draw what is left of the fan.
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
				clock++
				trail = append(trail, v)
			}
		}

		// Choose the next hub: from the fan, or else from the trail, or else from anywhere.
		oldest := int32(0)
		for _, v := range out[from:] {
			if age := clock - entered[v]; waiting[v] > 0 && age > oldest && age+2*waiting[v] <= cacheSize {
				hub, oldest = v, age
			}
		}
		for waiting[hub] == 0 && len(trail) > 0 {
			hub = trail[len(trail)-1]
			trail = trail[:len(trail)-1]
		}
		for waiting[hub] == 0 && untouched < len(indices) {
			hub = indices[untouched]
			untouched++
		}
	}
	copy(indices, out)
}
