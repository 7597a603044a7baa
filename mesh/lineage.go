package mesh

import (
	"fmt"
	"regexp"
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

// record notes where a new face came from.
func (d *Draft) record(f, source Face) {
	shared := d.lineage == d.base.lineage
	if shared || !d.lineage.accepts(d.role, source) {
		d.lineage = &batch{earlier: d.lineage, first: f, step: unstamped, role: d.role}
	}
	if source != NoFace {
		d.lineage.sources = append(d.lineage.sources, source)
	}
}

// accepts reports whether one more face can go at the end of b.
func (b *batch) accepts(role string, source Face) bool {
	if b.role != role {
		return false
	}
	if source == NoFace {
		return b.sources == nil
	}
	return b.sources != nil && b.sources[len(b.sources)-1] <= source
}

// stamped returns m with its new faces credited to a step of the history. A scene does this when it takes a mesh.
func (m *Mesh) stamped(step int) *Mesh {
	if m.lineage.step != unstamped {
		return m
	}
	return m.withLineage(m.lineage.restamped(unstamped, step))
}

func (b *batch) restamped(from, to int) *batch {
	if b == nil || b.step != from {
		return b
	}
	fresh := *b
	fresh.step = to
	fresh.earlier = b.earlier.restamped(from, to)
	fresh.inherited = b.inherited.restamped(from, to)
	return &fresh
}

func (m *Mesh) retraced(from *Mesh, trail [][]Face) *Mesh {
	traced := m.withLineage(from.lineage)
	traced.groups = from.groups
	traced.shapes = from.shapes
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
