package mesh

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// birth is one link of a face's name: it was the nth face with this role that this step made from its source.
type birth struct {
	step int
	role string
	nth  int
}

var birthForm = regexp.MustCompile(`^(\d{1,9}):([a-z_]+)(\d{1,9})$`)

// FaceName names f by where it came from, in terms that survive a replay of the history with other arguments.
// "1:face3/4:side2" is side 2 that step 4 made from face 3 of step 1.
func (m *Mesh) FaceName(f Face) string {
	var links []string
	b := m.lineage
	for f != NoFace {
		for b.first > f {
			b = b.earlier
		}
		source := NoFace
		if b.sources != nil {
			source = b.sources[f-b.first]
		}
		links = append(links, fmt.Sprintf("%d:%s%d", b.namedStep(), b.role, b.olderSiblings(f, source)))
		f = source
		if b.inherited != nil {
			b = b.inherited
		}
	}
	slices.Reverse(links)
	return strings.Join(links, "/")
}

// namedStep is the step in a name, where faces that are not yet stamped have zero.
func (b *batch) namedStep() int { return max(b.step, 0) }

// olderSiblings counts the faces before f, which is in b, that have its step, its role and its source.
func (b *batch) olderSiblings(f, source Face) int {
	first, _ := b.madeFrom(source, f)
	siblings := int(f - first)
	end := b.first
	for older := b.earlier; older != nil && older.step == b.step; older = older.earlier {
		if older.role == b.role && older.inherited == nil {
			_, count := older.madeFrom(source, end)
			siblings += count
		}
		end = older.first
	}
	return siblings
}

// madeFrom returns the faces of b that grew from source. end is where b ends.
func (b *batch) madeFrom(source, end Face) (first Face, count int) {
	if b.sources == nil {
		if source == NoFace {
			count = int(end - b.first)
		}
		return b.first, count
	}
	lo, _ := slices.BinarySearch(b.sources, source)
	hi, _ := slices.BinarySearch(b.sources, source+1)
	return b.first + Face(lo), hi - lo
}

// FindFace is the inverse of FaceName.
func (m *Mesh) FindFace(name string) (f Face, ok bool) {
	var births []birth
	for text := range strings.SplitSeq(name, "/") {
		parts := birthForm.FindStringSubmatch(text)
		if parts == nil {
			return NoFace, false
		}
		step, _ := strconv.Atoi(parts[1])
		nth, _ := strconv.Atoi(parts[3])
		births = append(births, birth{step: step, role: parts[2], nth: nth})
	}
	f, ok = m.lineage.find(births, MaxFaces)
	return f, ok && m.HasFace(f)
}

// withEnds yields b and those before it, newest first, each with the face at which it ends.
func (b *batch) withEnds(end Face) iter.Seq2[*batch, Face] {
	return func(yield func(*batch, Face) bool) {
		for at := b; at != nil; at = at.earlier {
			if !yield(at, end) {
				return
			}
			end = at.first
		}
	}
}

// find resolves births in the lineage that starts at b and ends at the face end.
func (b *batch) find(births []birth, end Face) (Face, bool) {
	if len(births) == 0 {
		return NoFace, true
	}
	last := births[len(births)-1]
	ancestors := births[:len(births)-1]

	// A batch whose sources are in another mesh answers alone. The others that fit number their faces together.
	type span struct {
		batch *batch
		end   Face
	}
	var own []span
	for at, atEnd := range b.withEnds(end) {
		if at.namedStep() != last.step || at.role != last.role {
			continue
		}
		if at.inherited == nil {
			own = append(own, span{batch: at, end: atEnd})
		} else if source, ok := at.inherited.find(ancestors, MaxFaces); ok {
			if first, count := at.madeFrom(source, atEnd); last.nth < count {
				return first + Face(last.nth), true
			}
		}
	}
	if len(own) == 0 {
		return NoFace, false
	}

	source, ok := b.find(ancestors, end)
	if !ok {
		return NoFace, false
	}
	nth := last.nth
	for _, s := range slices.Backward(own) {
		first, count := s.batch.madeFrom(source, s.end)
		if nth < count {
			return first + Face(nth), true
		}
		nth -= count
	}
	return NoFace, false
}
