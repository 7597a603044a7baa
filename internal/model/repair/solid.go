package repair

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/mesh"
)

// ErrNoVolume is the failure to repair a sheet.
var ErrNoVolume = errors.New("it wraps no volume")

// Changes counts what Solid did.
type Changes struct {
	Welded    int // vertices
	Stitched  int // T-junctions
	Bridged   int // cracks
	Removed   int // faces
	Turned    int // faces
	Filled    int // holes
	Untangled int // faces that crossed, touched or lay inside others
	// Remeshed says that the faces could not be mended, and that all are new. The counts are then zero.
	Remeshed bool
}

// What is narrower than these shares of the largest part is debris. A mesh that came closed is likelier to be a design
// with small parts than a scan with specks.
const (
	debrisOfOpenMesh   = 0.01
	debrisOfClosedMesh = 0.002
)

// mostGuessed is the share of the area that may be dropped or added before the result is checked against the faces.
const mostGuessed = 0.2

// Solid makes a printable solid of any mesh, and changes as little as it can. A sound one comes back as it is.
func (j *Job) Solid(m *mesh.Mesh, world mgl64.Mat4) (*mesh.Mesh, Changes, error) {
	r := repairer{Job: j, e: edit.Begin(m, world)}
	r.join()
	joined := r.e.Old
	r.close()
	solid, err := r.unite()
	if j.Err() != nil {
		return nil, Changes{}, j.Err()
	}

	if err != nil || r.guessedArea > mostGuessed*joined.Area(mgl64.Ident4()) {
		j.share = 0.9
		if s := j.soupOf(joined); err != nil || !s.isKeptBy(j, solid) {
			solid, err = j.remesh(s)
			r.Changes = Changes{Remeshed: true}
		}
	}
	switch {
	case j.Err() != nil:
		return nil, Changes{}, j.Err()
	case err != nil:
		return nil, Changes{}, err
	case solid.Counts().Faces == 0:
		return nil, Changes{}, ErrNoVolume
	}
	if changed, related := solid.ChangedFaces(m); related && len(changed) == 0 {
		return m, Changes{}, nil
	}
	return solid, r.Changes, nil
}

// thickestSkin is a share of the mesh's width. Far from the origin, a file's rounding alone could exceed a whole part.
const thickestSkin = 1e-4

type repairer struct {
	*Job
	Changes
	e           *edit.Editor
	debris      speckLimits
	turned      []mesh.Face // so far
	guessedArea float64     // dropped or added, in the mesh's own space
}

// removing counts the faces that a step takes out.
func (r *repairer) removing(step func(*edit.Editor)) {
	before := r.e.Old.Counts().Faces
	step(r.e)
	r.Removed += max(0, before-r.e.Commit().Counts().Faces)
}

// join makes neighbours of the faces that were meant to be, and guesses nothing.
func (r *repairer) join() {
	r.Welded = r.WeldCracks(r.e)
	r.e.Commit()
	r.share = 0.1
	r.removing(r.removeDuplicates)
	r.removing(r.removeSlivers)
	r.share = 0.2
	r.Stitched = r.Stitch(r.e)
	r.share = 0.3
	r.turned = r.agree(r.e)
}

// close leaves as many faces running each way along every edge, and each shell looking the right way.
func (r *repairer) close() {
	r.debris.share = debrisOfClosedMesh
	if r.e.Old.Counts().BoundaryEdges > 0 {
		r.debris.share = debrisOfOpenMesh
	}
	r.share = 0.4
	r.removing(r.sortScraps)
	r.removing(func(e *edit.Editor) { r.guessedArea += r.removeSheets(e) })
	r.turned = eitherOf(r.turned, r.agree(r.e)) // a fin may have parted faces that disagree

	r.share = 0.5
	before := r.e.Old.Area(mgl64.Ident4())
	given := mesh.Face(r.e.FaceLimit())
	holes, beside := holesOf(r.e, r.boundary(r.e.Old))
	left := r.bridgeCracks(r.e, holes, beside)
	r.fill(r.e, left, beside)
	r.Bridged = (len(holes) - len(left)) / 2
	r.Filled = len(left)
	r.guessedArea += r.e.Commit().Area(mgl64.Ident4()) - before

	// Loops that nest in a plane may cross each other, and leave their cap with gaps.
	holes, beside = holesOf(r.e, r.boundary(r.e.Old))
	r.e.SetRole("fill")
	for _, h := range holes {
		r.fillWithTriangles(r.e, h.loop, beside)
	}
	r.e.Commit()

	r.share = 0.6
	r.turned = eitherOf(r.turned, r.turnOutward(r.e))
	r.Turned, _ = slices.BinarySearch(r.turned, given)
}

// sortScraps removes those of a few faces. Any other may be a detail that stands on the model with its back open, so it
// is closed with the rest, and goes only if it is still apart after that.
func (r *repairer) sortScraps(e *edit.Editor) {
	const fewestFacesOfDetail = 5
	for _, p := range r.scrapsOf(e.Old, r.debris.share) {
		if len(p.faces) < fewestFacesOfDetail {
			deleteFaces(e, p.faces)
			r.guessedArea += p.area
		} else {
			r.debris.scraps = append(r.debris.scraps, p.faces...)
		}
	}
	r.debris.scraps = sorted.Set(r.debris.scraps)
}

// unite resolves overlaps and crossings, and drops the specks and the skins that are left.
func (r *repairer) unite() (*mesh.Mesh, error) {
	r.share = 0.7
	if err := r.Err(); err != nil {
		return nil, err
	}
	closed := r.e.Old
	united, err := untangle.Solid(closed, func(float64) error { return r.Err() })
	if err != nil {
		return nil, err
	}
	changed, _ := united.ChangedFaces(closed)
	r.Untangled = len(slices.DeleteFunc(changed, func(f mesh.Face) bool { return !closed.HasFace(f) }))

	r.share = 0.8
	r.e = edit.Begin(united, mgl64.Ident4())
	r.debris.skin = min(rounding(r.e), thickestSkin*united.Box().Size().Len())
	r.removing(func(e *edit.Editor) { r.removeSpecks(e, r.debris) })
	return r.e.Old, nil
}
