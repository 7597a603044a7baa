package paged

// Map is a small persistent hash map. The caller supplies each key's bucket, and buckets cost nothing until used.
type Map[K, V comparable] struct{ buckets Column[*entry[K, V]] }

type entry[K, V comparable] struct {
	key   K
	value V
	next  *entry[K, V]
}

// Unused reports a map that was never written to.
func (m *Map[K, V]) Unused() bool { return m.buckets.Len() == 0 }

// Get returns the value under key, or zero.
func (m *Map[K, V]) Get(bucket int, key K) (value V) {
	for e := m.buckets.At(bucket); e != nil; e = e.next {
		if e.key == key {
			return e.value
		}
	}
	return value
}

// Set stores value under key; the zero value removes the key. base is as for Column.Set.
func (m *Map[K, V]) Set(base *Map[K, V], bucket int, key K, value V) {
	if m.Get(bucket, key) == value {
		return
	}
	head := m.buckets.At(bucket).without(key)
	var zero V
	if value != zero {
		head = &entry[K, V]{key, value, head}
	}
	m.buckets.Set(&base.buckets, bucket, head)
}

// without returns the list from e on, less a key. It copies the entries before that, and shares the rest.
func (e *entry[K, V]) without(key K) *entry[K, V] {
	if e == nil {
		return nil
	}
	if e.key == key {
		return e.next
	}
	if rest := e.next.without(key); rest != e.next {
		return &entry[K, V]{e.key, e.value, rest}
	}
	return e
}

// All yields the entries in the order of their buckets.
func (m *Map[K, V]) All(yield func(K, V) bool) {
	for p := 0; p*PageSize < m.buckets.Len(); p++ {
		for _, e := range m.buckets.Page(p) {
			for ; e != nil; e = e.next {
				if !yield(e.key, e.value) {
					return
				}
			}
		}
	}
}

// Changed calls visit, in the order of the buckets, for each key whose value in m is not that in other.
func (m *Map[K, V]) Changed(other *Map[K, V], visit func(key K, now V)) {
	var zero V
	m.buckets.Changed(&other.buckets, func(bucket int) {
		for e := m.buckets.At(bucket); e != nil; e = e.next {
			if other.Get(bucket, e.key) != e.value {
				visit(e.key, e.value)
			}
		}
		for e := other.buckets.At(bucket); e != nil; e = e.next {
			if m.Get(bucket, e.key) == zero {
				visit(e.key, zero)
			}
		}
	})
}

// BytesOver is about the memory that m holds and does not share with base.
func (m *Map[K, V]) BytesOver(base *Map[K, V]) int { return m.buckets.BytesOver(&base.buckets) }
