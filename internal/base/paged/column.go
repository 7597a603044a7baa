// Package paged holds the persistent containers that make a snapshot free and an edit cost what it touches.
package paged

import (
	"math"
	"slices"
	"unsafe"
)

// PageSize is the number of elements that a write copies. A local edit writes to about ten pages, so small pages keep
// an undo step small.
const PageSize = 1 << pageBits

const (
	pageBits   = 8
	branchBits = 8
	branchSize = 1 << branchBits
)

type (
	page[T comparable]   = [PageSize]T
	branch[T comparable] = [branchSize]*page[T]
)

// Column is a copy-on-write array that reads as zero wherever it was never written. Copying the struct is a snapshot.
type Column[T comparable] struct {
	root  []*branch[T] // a nil branch or page is all zeros
	paged int          // elements under root; a multiple of PageSize
	tail  []T          // the last page, kept apart so that small columns and appends need no branch
}

// Adopt makes a column of s without copying it. The caller must not write to s again.
func Adopt[T comparable](s []T) Column[T] {
	if len(s) == 0 {
		return Column[T]{}
	}
	pages := (len(s) - 1) / PageSize
	c := Column[T]{paged: pages * PageSize, tail: slices.Clip(s[pages*PageSize:])}
	for p := range pages {
		if p%branchSize == 0 {
			c.root = append(c.root, new(branch[T]))
		}
		c.root[p/branchSize][p%branchSize] = (*page[T])(s[p*PageSize:])
	}
	return c
}

// Len is one more than the highest index written.
func (c *Column[T]) Len() int { return c.paged + len(c.tail) }

// At returns element i. It and Ref repeat each other so that both stay small enough to be inlined.
func (c *Column[T]) At(i int) (v T) {
	if i < c.paged {
		if b := c.root[i>>(pageBits+branchBits)]; b != nil {
			if p := b[i>>pageBits&(branchSize-1)]; p != nil {
				return p[i&(PageSize-1)]
			}
		}
	} else {
		i -= c.paged
		if i < len(c.tail) {
			return c.tail[i]
		}
	}
	return
}

// Ref is At without the copy, for reading only. It is nil where nothing was written.
func (c *Column[T]) Ref(i int) *T {
	if i < c.paged {
		if b := c.root[i>>(pageBits+branchBits)]; b != nil {
			if p := b[i>>pageBits&(branchSize-1)]; p != nil {
				return &p[i&(PageSize-1)]
			}
		}
	} else {
		i -= c.paged
		if i < len(c.tail) {
			return &c.tail[i]
		}
	}
	return nil
}

// AppendRange appends n elements, from i on, to out.
func (c *Column[T]) AppendRange(out []T, i, n int) []T {
	page := c.Page(i >> pageBits)
	from := i & (PageSize - 1)
	if i >= 0 && from+n <= len(page) {
		return append(out, page[from:from+n]...)
	}
	if rest := c.Page(i>>pageBits + 1); i >= 0 && len(page) == PageSize && from+n-PageSize <= len(rest) {
		return append(append(out, page[from:]...), rest[:from+n-PageSize]...)
	}
	for end := i + n; i < end; i++ {
		out = append(out, c.At(i))
	}
	return out
}

// Page returns the stored elements of page p, for reading only. It is short or nil where the rest is zero.
func (c *Column[T]) Page(p int) []T {
	if p*PageSize == c.paged {
		return c.tail
	}
	if full := c.page(p); full != nil {
		return full[:]
	}
	return nil
}

func (c *Column[T]) branch(b int) *branch[T] {
	if b < len(c.root) {
		return c.root[b]
	}
	return nil
}

func (c *Column[T]) page(p int) *page[T] {
	if b := c.branch(p / branchSize); b != nil {
		return b[p%branchSize]
	}
	return nil
}

// Set writes element i. base is the snapshot that c was copied from: whatever c still shares with it is copied first.
func (c *Column[T]) Set(base *Column[T], i int, v T) {
	if i < c.paged {
		if c.At(i) != v {
			c.ownPage(base, i/PageSize)[i%PageSize] = v
		}
		return
	}
	if i >= c.paged+PageSize {
		c.moveTail(base, i/PageSize)
	}
	i -= c.paged
	length := max(i+1, len(c.tail))
	if same(c.tail, base.tail) || i >= cap(c.tail) {
		capacity := min(PageSize, length*5/4+8)
		if c.paged > base.paged+PageSize { // a column that has grown by whole pages is likely to fill this one
			capacity = PageSize
		}
		c.tail = append(make([]T, 0, capacity), c.tail...)
	}
	c.tail = c.tail[:length]
	c.tail[i] = v
}

// moveTail puts the tail under the root, and starts an empty one at page p.
func (c *Column[T]) moveTail(base *Column[T], p int) {
	if len(c.tail) == PageSize && !same(c.tail, base.tail) {
		*c.ownSlot(base, c.paged/PageSize) = (*page[T])(c.tail)
	} else if len(c.tail) > 0 {
		copy(c.ownPage(base, c.paged/PageSize)[:], c.tail)
	}
	c.paged = p * PageSize
	c.tail = nil
	c.ownRoot(base, (p+branchSize-1)/branchSize)
}

// Write is Set for a run of elements.
func (c *Column[T]) Write(base *Column[T], at int, values []T) {
	if last := len(values) - 1; last >= 0 && at+last >= c.paged {
		c.Set(base, at+last, values[last]) // makes the room, and a tail of c's own
	}
	for len(values) > 0 {
		into := c.tail
		if at < c.paged {
			into = c.ownPage(base, at/PageSize)[:]
		}
		n := copy(into[at%PageSize:], values)
		at += n
		values = values[n:]
	}
}

// WriteColumn is Write for all of another column. adjust, unless it is nil, changes each run of the copies in place.
func (c *Column[T]) WriteColumn(base *Column[T], at int, from *Column[T], adjust func([]T)) {
	for done := 0; done < from.Len(); {
		first := at + done
		n := min(from.Len()-done, PageSize-first%PageSize)
		var zero T
		c.Set(base, first+n-1, zero) // makes the room, and a tail of c's own
		into := c.tail
		if first < c.paged {
			into = c.ownPage(base, first/PageSize)[:]
		}
		copies := from.AppendRange(into[first%PageSize:][:0], done, n)
		if adjust != nil {
			adjust(copies)
		}
		done += n
	}
}

// Put is Set for optional columns: a zero never makes the column grow.
func (c *Column[T]) Put(base *Column[T], i int, v T) {
	if c.At(i) != v {
		c.Set(base, i, v)
	}
}

// Append adds v at the end and returns its index.
func (c *Column[T]) Append(base *Column[T], v T) int {
	i := c.Len()
	if len(c.tail) < min(cap(c.tail), PageSize) && !same(c.tail, base.tail) {
		c.tail = append(c.tail, v)
	} else {
		c.Set(base, i, v)
	}
	return i
}

// ownRoot gives c a root that it does not share with base, and that has some branches at least.
func (c *Column[T]) ownRoot(base *Column[T], branches int) {
	if same(c.root, base.root) || branches > len(c.root) {
		root := make([]*branch[T], max(branches, len(c.root)))
		copy(root, c.root)
		c.root = root
	}
}

// ownPage returns page p for writing. It first copies whatever on the way there c shares with base.
func (c *Column[T]) ownPage(base *Column[T], p int) *page[T] {
	slot := c.ownSlot(base, p)
	if *slot == nil || *slot == base.page(p) {
		*slot = cloned(*slot)
	}
	return *slot
}

// ownSlot returns where page p hangs, in a branch that c does not share with base.
func (c *Column[T]) ownSlot(base *Column[T], p int) **page[T] {
	b := p / branchSize
	if old := c.branch(b); old == nil || old == base.branch(b) {
		c.ownRoot(base, b+1)
		c.root[b] = cloned(old)
	}
	return &c.root[b][p%branchSize]
}

func cloned[T any](old *T) *T {
	fresh := new(T)
	if old != nil {
		*fresh = *old
	}
	return fresh
}

func same[T any](a, b []T) bool { return unsafe.SliceData(a) == unsafe.SliceData(b) }

// ChangedPages calls visit, in order, for each page that c and other do not share.
func (c *Column[T]) ChangedPages(other *Column[T], visit func(p int)) {
	pages := (max(c.Len(), other.Len()) + PageSize - 1) / PageSize
	for first := 0; first < pages; first += branchSize {
		b := first / branchSize
		last := min(first+branchSize, pages)
		if c.branch(b) == other.branch(b) {
			// Only the tails, which hang outside the branch, can differ.
			lo := min(c.paged, other.paged) / PageSize
			hi := max(c.paged, other.paged) / PageSize
			for _, p := range slices.Compact([]int{lo, hi}) {
				if first <= p && p < last && !same(c.Page(p), other.Page(p)) {
					visit(p)
				}
			}
			continue
		}
		for p := first; p < last; p++ {
			if !same(c.Page(p), other.Page(p)) {
				visit(p)
			}
		}
	}
}

// Changed calls visit, in order, for each index at which c and other hold different values.
func (c *Column[T]) Changed(other *Column[T], visit func(i int)) {
	c.ChangedBelow(other, math.MaxInt, visit)
}

// ChangedBelow is Changed for the indices below a limit.
func (c *Column[T]) ChangedBelow(other *Column[T], limit int, visit func(i int)) {
	c.ChangedPages(other, func(p int) {
		if p*PageSize >= limit {
			return
		}
		long, short := c.Page(p), other.Page(p)
		if len(long) < len(short) {
			long, short = short, long
		}
		for i, v := range long[:min(len(long), limit-p*PageSize)] {
			var otherValue T // zero beyond the end of the short page
			if i < len(short) {
				otherValue = short[i]
			}
			if v != otherValue {
				visit(p*PageSize + i)
			}
		}
	})
}

// BytesOver is the memory that c holds and does not share with base.
func (c *Column[T]) BytesOver(base *Column[T]) int {
	var element T
	bytes := 0
	c.ChangedPages(base, func(p int) { bytes += cap(c.Page(p)) * int(unsafe.Sizeof(element)) })
	if !same(c.root, base.root) {
		for b, mine := range c.root {
			bytes += int(unsafe.Sizeof(mine))
			if mine != nil && mine != base.branch(b) {
				bytes += int(unsafe.Sizeof(*mine))
			}
		}
	}
	return bytes
}
