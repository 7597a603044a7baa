package repair

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// RemoveDebris takes out faces that repeat others or have no area, and the parts that are scraps beside the largest:
// those narrower than a share of it, those that are flat, and open ones of a few faces. Cavities stay.
func (j *Job) RemoveDebris(e *edit.Editor, share float64) (removed int) {
	before := e.Old.Counts().Faces
	j.removeDuplicates(e)
	e.Commit()
	j.removeSlivers(e)
	e.Commit()
	for _, p := range j.scrapsOf(e.Old, share) {
		deleteFaces(e, p.faces)
	}
	e.Commit()
	j.removeSpecks(e, speckLimits{share: share})
	return before - e.Commit().Counts().Faces
}

// part is a patch and its size.
type part struct {
	patch
	measures
}

// importance is high only for a part that is both large and detailed.
func (p *part) importance() float64 { return float64(len(p.faces)) * p.area }

func (j *Job) partsOf(m *mesh.Mesh) (parts []*part, largest *part) {
	for _, each := range j.patchesOf(m) {
		p := &part{patch: each, measures: j.measure(m, each.faces)}
		parts = append(parts, p)
		if largest == nil || p.importance() > largest.importance() {
			largest = p
		}
	}
	return parts, largest
}

func deleteFaces(e *edit.Editor, faces []mesh.Face) {
	for _, f := range faces {
		e.DeleteFace(f)
	}
}

// scrapsOf lists the small open patches, such as fins and stray triangles, but for those that help to close others.
func (j *Job) scrapsOf(m *mesh.Mesh, share float64) []*part {
	if m.Counts().Closed() {
		return nil
	}
	parts, largest := j.partsOf(m)
	return sorted.Where(parts, func(p *part) bool {
		return p != largest && p.isOpen() && p.isScrapBeside(largest, share) && j.isLoose(m, p)
	})
}

func (p *part) isScrapBeside(largest *part, share float64) bool {
	if p.diagonal() < share*largest.diagonal() {
		return true
	}
	fewFaces := len(p.faces) <= 2 && 2*len(p.faces) < len(largest.faces)
	return fewFaces || (p.area < share*largest.area && !p.mostlyClosed())
}

// isLoose reports a part without which fewer edges would be open.
func (j *Job) isLoose(m *mesh.Mesh, p *part) bool {
	gained := 0
	for own := range p.rim.edges {
		if len(own)%2 == 1 && !j.stopped() {
			gained += 1 - 2*(len(usesOf(m, own[0].edge))%2)
		}
	}
	return gained < 0
}

// removeSheets takes out the loose patches that lie in one plane, and so would wrap nothing if they were closed.
func (j *Job) removeSheets(e *edit.Editor) (area float64) {
	if e.Old.Counts().Closed() {
		return 0
	}
	parts, _ := j.partsOf(e.Old)
	for _, p := range parts {
		isFlat := p.vectorArea.Len() > p.area*(1-1e-9)
		if isFlat && p.isOpen() && j.isLoose(e.Old, p) {
			deleteFaces(e, p.faces)
			area += p.area
		}
	}
	return area
}

// speckLimits say which closed parts are debris, beside those that are flat.
type speckLimits struct {
	share  float64     // of the largest part's width, under which one that is no cavity is a speck
	skin   float64     // the thickness under which one is a skin
	scraps []mesh.Face // sorted: of the scraps that were closed, and count as specks unless they have joined more
}

func (j *Job) removeSpecks(e *edit.Editor, limits speckLimits) {
	parts, largest := j.partsOf(e.Old)
	parts = slices.DeleteFunc(parts, func(p *part) bool { return p == largest || p.isOpen() })
	isOfScrap := func(f mesh.Face) bool { return sorted.Has(limits.scraps, f) }
	for _, p := range parts {
		isSkin := len(p.flipped) == 0 && (p.flat() || p.thinnerThan(limits.skin))
		isSpeck := p.diagonal() < limits.share*largest.diagonal()
		isScrap := p.area < 2*limits.share*largest.area && slices.ContainsFunc(p.faces, isOfScrap)
		isCavity := p.volume*largest.volume < 0 && largest.box.Distance(p.box.Centre()) == 0
		if isSkin || isScrap || (isSpeck && !isCavity) {
			deleteFaces(e, p.faces)
		}
	}
}
