package panels

import "sync/atomic"

// background works a value out off the frame loop, for one key at a time.
type background[K comparable, V any] struct {
	latest  atomic.Pointer[worked[K, V]]
	working atomic.Bool
}

type worked[K comparable, V any] struct {
	key   K
	value V
}

// get gives the latest value, and reports whether it is that of the key. If not, that is on its way.
func (b *background[K, V]) get(key K, wake func(), work func() V) (value V, isCurrent bool) {
	if known := b.latest.Load(); known != nil {
		value = known.value
		isCurrent = known.key == key
	}
	if !isCurrent && b.working.CompareAndSwap(false, true) {
		go func() {
			b.latest.Store(&worked[K, V]{key, work()})
			b.working.Store(false)
			wake()
		}()
	}
	return value, isCurrent
}
