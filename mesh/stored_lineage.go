package mesh

import (
	"math"

	"github.com/scorp/scorp/internal/files/wire"
)

// The fields of a stored batch.
const (
	tagEarlier wire.Tag = iota + 1
	tagFirst
	tagStep
	tagRole
	tagSources
	tagInherited
)

func init() {
	wire.Declare(wire.Kind[batch]{
		Code:    wire.LineageCode,
		Earlier: func(b *batch) *batch { return b.earlier },
		Write:   writeBatch,
		Read:    readBatch,
	})
}

func writeBatch(r *wire.Record, b, _ *batch) {
	wire.Put(r, tagEarlier, b.earlier, nil)
	r.Int(tagFirst, int(b.first))
	r.Int(tagStep, b.step)
	r.Text(tagRole, b.role)
	faceLayout.PutArray(r, tagSources, b.sources)
	wire.Put(r, tagInherited, b.inherited, nil)
}

func readBatch(f *wire.Fields) *batch {
	b := &batch{
		earlier:   wire.Get[batch](f, tagEarlier),
		first:     Face(f.Int(tagFirst, math.MaxInt32)),
		step:      f.Int(tagStep, math.MaxInt32),
		role:      f.Text(tagRole),
		sources:   faceLayout.Array(f, tagSources),
		inherited: wire.Get[batch](f, tagInherited),
	}
	valid := roleForm.MatchString(b.role) && b.followsEarlier() && b.sourcesExist()
	wire.Need(valid, "a face comes from one that never was")
	return b
}

func (b *batch) followsEarlier() bool {
	if b.earlier == nil {
		return b.first == 0
	}
	return b.earlier.endsAt(b.first)
}

// sourcesExist reports whether each face comes from an older one, so that following sources always ends.
func (b *batch) sourcesExist() bool {
	for i, source := range b.sources {
		limit := int(b.first) + i
		if from := b.inherited; from != nil {
			limit = math.MaxInt32
			if from.sources != nil {
				limit = int(from.first) + len(from.sources)
			}
		}
		if source < NoFace || int(source) >= limit {
			return false
		}
	}
	return true
}

func (b *batch) endsAt(end Face) bool {
	return b.first <= end && (b.sources == nil || len(b.sources) == int(end-b.first))
}
