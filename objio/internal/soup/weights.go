package soup

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// Influence is the share that a bone has in a vertex.
type Influence struct {
	Bone  int
	Share float64
}

// Strongest makes weights of the four strongest influences, which add up to 1, and reports whether there were no
// more.
func Strongest(influences []Influence) (w mesh.Weights, whole bool) {
	var joined []Influence
	for _, p := range influences {
		if !(p.Share > 0 && p.Share <= math.MaxFloat32) {
			continue
		}
		if at := slices.IndexFunc(joined, func(q Influence) bool { return q.Bone == p.Bone }); at >= 0 {
			joined[at].Share += p.Share
		} else {
			joined = append(joined, p)
		}
	}
	slices.SortFunc(joined, func(a, b Influence) int { return cmp.Or(cmp.Compare(b.Share, a.Share), a.Bone-b.Bone) })
	kept := joined[:min(4, len(joined))]
	total := 0.0
	for _, p := range kept {
		total += p.Share
	}
	for k, p := range kept {
		w.Bones[k] = uint16(p.Bone)
		w.Shares[k] = float32(p.Share / total)
	}
	return w, len(joined) <= 4
}
