package builtin_test

import (
	"errors"
	"flag"
	"slices"
	"testing"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/verify/conform"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

var rounds = flag.Int("trials", 8, "conformance trials of each operation on each mesh")

// standard is what an operation is held to, beyond having no fault.
type standard struct {
	// solids and open are the least percentages of the random tries that succeed, on closed meshes and on the others.
	solids, open int
	modes        []scene.Mode // of the selections that count on solids; all if nil
	paired       bool         // it takes two objects
	needsSketch  bool         // which no subject has, so it must only refuse cleanly; sketches_test.go tries it
	thorough     bool         // it gets four times the tries
	recut        bool         // rounding decides how its faces are cut where many cross at one place
	mostRecut    int          // tries in which it does, though the shape is the same
	aboutOrigin  bool         // it works about an object's origin
	fixed        map[string]starlark.Value
	strips       bool // its purpose is to take an attribute away, so each try must
}

// usualStandard holds for every operation that is not listed, and so for each new one.
var usualStandard = standard{solids: 100, open: 100}

var smallMap = map[string]starlark.Value{"size": starlark.MakeInt(32)}

// standards lists the operations that differ. A random selection often makes no sense, and the comments say which.
var standards = map[string]standard{
	"align":        {solids: 100, open: 100, paired: true},
	"set_parent":   {solids: 100, open: 100, paired: true},
	"union":        {solids: 100, paired: true}, // booleans take only solids
	"difference":   {solids: 100, paired: true},
	"intersection": {solids: 100, paired: true},

	"delete_material": {solids: 100, open: 100, strips: true},
	"bake":            {solids: 100, open: 100, fixed: smallMap},
	"bake_occlusion":  {solids: 100, open: 100, fixed: smallMap},
	"paint":           {solids: 100, open: 100, fixed: smallMap},
	"fill_colour":     {solids: 80, open: 80, fixed: smallMap},    // a point beside the selected faces
	"set_symmetry":    {solids: 100, open: 75, aboutOrigin: true}, // a sheet with no positive side

	"inset":   {solids: 99, open: 99, thorough: true},
	"bevel":   {solids: 99, open: 40, thorough: true, mostRecut: 1}, // open edges
	"extrude": {solids: 99, open: 85, thorough: true, mostRecut: 1, modes: []scene.Mode{scene.FaceMode}},

	"move_faces":       {solids: 70, open: 60}, // neighbours that would be used up, or cannot reach
	"offset_faces":     {solids: 70, open: 60},
	"remove_faces":     {solids: 20, open: 5},   // no neighbours that meet, as round the side of a cube
	"set_diameter":     {solids: 5},             // no cylinder
	"set_size":         {solids: 100, open: 80}, // a sheet has no thickness
	"select_same_size": {solids: 3},             // nothing round
	"stretch":          {solids: 95, open: 65},  // a plane with nothing beyond it

	// These take only solids, and the sizes tried are often half that of the mesh, for which there is no room.
	"fillet":  {solids: 15, mostRecut: 1},
	"chamfer": {solids: 12, mostRecut: 1},
	"shell":   {solids: 20},
	"split":   {solids: 65}, // a plane that lies in its top or its bottom
	"offset":  {solids: 70, recut: true},

	"sketch":         {needsSketch: true},
	"loft":           {needsSketch: true},
	"sweep_along":    {needsSketch: true},
	"emboss_outline": {needsSketch: true},
	"drill":          {solids: 100},
	"emboss":         {solids: 90}, // text that is wider than a ball
	"thread":         {solids: 5},  // no cylinder
	"pattern":        {solids: 25}, // faces that are no feature
	"radial_pattern": {solids: 25},
	"extrude_to":     {solids: 10}, // faces that are not flat, or that the end crosses

	"bisect":          {solids: 90, open: 85},  // nothing on the side that is kept
	"bridge":          {solids: 8, open: 3},    // other than two patches that lie apart
	"collapse":        {solids: 55, open: 65},  // one vertex, or all of them
	"connect":         {solids: 55, open: 35},  // nothing across a face from each other
	"dissolve":        {solids: 55, open: 40},  // no neighbours
	"fill":            {open: 75},              // a solid has no hole
	"flatten":         {solids: 55, open: 70},  // too few vertices to give a plane
	"flip":            {solids: 80, open: 60},  // an edge that cannot be swung
	"hull":            {solids: 65, open: 30},  // points in one plane
	"insert_loop":     {solids: 65, open: 55},  // no quad
	"select_path":     {solids: 70, open: 70},  // one element
	"select_similar":  {solids: 75, open: 75},  // the material of an edge or a vertex
	"knife":           {solids: 55, open: 45},  // a path that crosses no face
	"lay_flat":        {solids: 85, open: 100}, // faces that look all ways
	"link_instances":  {solids: 0},             // nothing selected
	"loop_cut":        {solids: 75, open: 70},  // no quad
	"merge":           {solids: 55, open: 60},  // one vertex, or all of them
	"mirror":          {solids: 70, open: 60},  // a copy of edges or vertices
	"revolve":         {solids: 7, open: 55},   // a whole turn of anything but a sheet
	"select_box":      {solids: 100, open: 75}, // a window seen edge on
	"select_elements": {solids: 80, open: 20},  // numbers that the mesh does not have
	"select_loop":     {solids: 70, open: 60},  // nothing to show the way
	"separate":        {solids: 95, open: 80},  // every face
	"slide":           {solids: 70, open: 60},  // edges that are no loop
	"solidify":        {solids: 100, open: 75}, // the non-manifold mesh
	"sweep":           {solids: 20, open: 75},  // edges of a solid, or faces that lie along the path
}

func TestEveryOperationConforms(t *testing.T) {
	suite, err := conform.NewSuite(opstest.NewSession().Session)
	if err != nil {
		t.Fatal(err)
	}
	for name := range standards {
		if command.Builtin.Find(name) == nil {
			t.Errorf("%s has a standard, and is no operation", name)
		}
	}
	for _, c := range sorted.Where(command.Builtin.All(), conform.Applies) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			want, listed := standards[c.Name]
			if !listed {
				want = usualStandard
			}
			r := suite.Try(t.Context(), c, want.plan(c))
			if want.strips && len(r.Lost) == r.Tried {
				r.Lost = nil
			}
			recut := r.Recut[min(len(r.Recut), want.mostRecut):]
			for _, fault := range slices.Concat(r.Faults, r.Lost, r.Unlike, recut) {
				t.Error(fault)
			}
			want.hold(t, r)
		})
	}
}

func (s standard) plan(c *command.Command) conform.Plan {
	plan := conform.Plan{Rounds: *rounds, Paired: s.paired, Recut: s.recut, AboutOrigin: s.aboutOrigin, Fixed: s.fixed}
	if s.thorough {
		plan.Rounds *= 4
	} else if c.Needs == 0 || c.Traits.Has(command.Selects) {
		plan.Rounds /= 4
	}
	return plan
}

func (s standard) hold(t *testing.T, r conform.Report) {
	var solids conform.Tally
	open := r.Tally
	for mode, tally := range r.OnSolids {
		open.Tried -= tally.Tried
		open.Refused -= tally.Refused
		if s.modes == nil || slices.Contains(s.modes, scene.Mode(mode)) {
			solids.Tried += tally.Tried
			solids.Refused += tally.Refused
		}
	}
	t.Logf("it succeeds in %.0f%% of %d tries on solids, and %.0f%% of %d on open meshes (%v)",
		100*solids.Rate(), solids.Tried, 100*open.Rate(), open.Tried, r.Refusal)
	if 100*solids.Rate() < float64(s.solids) || 100*open.Rate() < float64(s.open) {
		t.Errorf("it must succeed in %d%% and %d%%", s.solids, s.open)
	}
	if r.Refused == r.Tried && !s.needsSketch {
		t.Error("it never succeeds")
	}
}

func TestNoOperationCrashesOnAnObjectWithNoFaces(t *testing.T) {
	for _, c := range command.Builtin.All() {
		if c.Kind != command.Edit {
			continue
		}
		s := opstest.Run(t, "a = add_cube(); difference(a, add_cube()); duplicate(); select_all()")
		if _, err := s.Caller(t.Context()).Do(c, c.Defaults()); errors.Is(err, command.ErrCrashed) {
			t.Error(err)
		}
	}
}
