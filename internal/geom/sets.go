package geom

// Sets is a union-find structure. A set is named by its lowest member.
type Sets []int32

// NewSets puts each of 0 to n-1 in a set of its own.
func NewSets(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// Find returns the name of the set that holds i.
func (s Sets) Find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join merges the sets of a and b, and returns by how much the number of sets fell.
func (s Sets) Join(a, b int32) int {
	a, b = s.Find(a), s.Find(b)
	if a == b {
		return 0
	}
	s[max(a, b)] = min(a, b)
	return 1
}
