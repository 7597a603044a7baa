package mesh

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unsafe"
)

const (
	unstamped   = -1
	defaultRole = "face"
	partRole    = "part"
)

// batch records where a run of faces came from. A mesh's batches form a list, newest first, that snapshots share.
type batch struct {
	earlier *batch
	first   Face // the run ends where the next batch starts
	step    int
	role    string
	sources []Face // ascending; nil if the faces grew from nothing
	// inherited is the lineage of the mesh that sources refer to, if that is not this one.
	inherited *batch
}

var roleForm = regexp.MustCompile(`^[a-z_]+$`)

// SetRole says what the faces added from now on are to the operation, such as "side": lower-case letters and _.
func (d *Draft) SetRole(role string) {
	if !roleForm.MatchString(role) {
		panic(fmt.Sprintf("mesh: %q cannot be a role", role))
	}
	d.role = role
}

func (d *Draft) record(f, source Face) {
	b := d.lineage
	extends := b != d.base.lineage && b.role == d.role && (b.sources == nil) == (source == NoFace) &&
		(source == NoFace || b.sources[len(b.sources)-1] <= source)
	if !extends {
		b = &batch{earlier: b, first: f, step: unstamped, role: d.role}
		d.lineage = b
	}
	if source != NoFace {
		b.sources = append(b.sources, source)
	}
}

// stamped returns m with its new faces credited to a step of the history. A scene does this when it takes a mesh.
func (m *Mesh) stamped(step int) *Mesh {
	if m.lineage.step != unstamped {
		return m
	}
	return m.withLineage(m.lineage.stamped(step))
}

func (b *batch) stamped(step int) *batch {
	if b == nil || b.step != unstamped {
		return b
	}
	fresh := *b
	fresh.step = step
	fresh.earlier = b.earlier.stamped(step)
	fresh.inherited = b.inherited.stamped(step)
	return &fresh
}

func (m *Mesh) retraced(from *Mesh, trail [][]Face) *Mesh {
	traced := m.withLineage(from.lineage)
	traced.groups = from.groups
	for _, sources := range trail {
		traced.lineage = &batch{step: unstamped, role: partRole, sources: sources, inherited: traced.lineage}
	}
	return traced
}

func (b *batch) bytesOver(base *batch) (bytes int) {
	for ; b != nil && (base == nil || b.first > base.first); b = b.earlier {
		bytes += int(unsafe.Sizeof(*b)) + 4*cap(b.sources)
	}
	return bytes
}

// birth is one link of a face's name: it was the nth face with this role that this step made from its source.
type birth struct {
	step int
	role string
	nth  int
}

// made returns the faces of b that grew from source. end is where b ends.
func (b *batch) made(source, end Face) (first Face, count int) {
	if b.sources == nil {
		if source == NoFace {
			count = int(end - b.first)
		}
		return b.first, count
	}
	lo, _ := slices.BinarySearch(b.sources, source)
	return b.first + Face(lo), sort.Search(len(b.sources)-lo, func(i int) bool { return b.sources[lo+i] > source })
}

// FaceName names f by where it came from, in terms that survive a replay of the history with other arguments.
// "1:face3/4:side2" is side 2 that step 4 made from face 3 of step 1.
func (m *Mesh) FaceName(f Face) string {
	var links []string
	for b := m.lineage; f != NoFace; {
		for b.first > f {
			b = b.earlier
		}
		source := NoFace
		if b.sources != nil {
			source = b.sources[f-b.first]
		}
		first, _ := b.made(source, f)
		nth := int(f - first)
		for end, twin := b.first, b.earlier; twin != nil && twin.step == b.step; end, twin = twin.first, twin.earlier {
			if twin.role == b.role && twin.inherited == nil {
				_, count := twin.made(source, end)
				nth += count
			}
		}
		links = append(links, fmt.Sprintf("%d:%s%d", max(b.step, 0), b.role, nth))
		f = source
		if b.inherited != nil {
			b = b.inherited
		}
	}
	slices.Reverse(links)
	return strings.Join(links, "/")
}

var linkForm = regexp.MustCompile(`^(\d{1,9}):([a-z_]+)(\d{1,9})$`)

// FindFace is the inverse of FaceName.
func (m *Mesh) FindFace(name string) (f Face, ok bool) {
	var births []birth
	for text := range strings.SplitSeq(name, "/") {
		parts := linkForm.FindStringSubmatch(text)
		if parts == nil {
			return NoFace, false
		}
		step, _ := strconv.Atoi(parts[1])
		nth, _ := strconv.Atoi(parts[3])
		births = append(births, birth{step, parts[2], nth})
	}
	f, ok = m.lineage.find(births, MaxFaces)
	return f, ok && m.HasFace(f)
}

// find resolves births in the lineage that starts at b and ends at the face end.
func (b *batch) find(births []birth, end Face) (Face, bool) {
	if len(births) == 0 {
		return NoFace, true
	}
	last := births[len(births)-1]
	before := births[:len(births)-1]
	type span struct {
		*batch
		end Face
	}
	var own []span
	for at, atEnd := b, end; at != nil; at, atEnd = at.earlier, at.first {
		if max(at.step, 0) != last.step || at.role != last.role {
			continue
		}
		if at.inherited == nil {
			own = append(own, span{at, atEnd})
		} else if source, ok := at.inherited.find(before, MaxFaces); ok {
			if first, count := at.made(source, atEnd); last.nth < count {
				return first + Face(last.nth), true
			}
		}
	}
	if len(own) == 0 {
		return NoFace, false
	}
	source, ok := b.find(before, end)
	for _, s := range slices.Backward(own) {
		first, count := s.made(source, s.end)
		if ok && last.nth < count {
			return first + Face(last.nth), true
		}
		last.nth -= count
	}
	return NoFace, false
}
