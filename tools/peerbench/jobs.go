package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

// job is work for scorp, as two scripts that share no variables. In the set-up, SIDE(n) is the side of a torus that
// has n by n quads at the usual size.
type job struct {
	setUp, work string
	write       func(scale float64) error // the files that it reads, if any
	// measure adds figures about the result, or replaces the time.
	measure func(s *command.Session, f figures) error
}

const (
	torus = `add_torus(1, 0.4, SIDE(1000), SIDE(1000), name="a")`
	small = `add_torus(1, 0.4, SIDE(250), SIDE(250), name="a")`
	pair  = small + `
add_torus(1, 0.4, SIDE(250), SIDE(250), at=(0.7, 0.13, 0.21), name="b")
rotate(70, (1, 0.2, 0.1))`
	// alreadyCut has had the first cut, which costs more than the ones after.
	alreadyCut = torus + `
difference("a", add_cube(0.02, at=(0, 0, 1.4)))
add_cube(0.02, at=(1.4, 0, 0), name="b")`
	ring       = `add_torus(1, 0.4, SIDE(224), SIDE(224), name="a")`
	beside     = `; add_torus(1, 0.4, SIDE(224), SIDE(224), at=(2.6, 0.3, 0.2), name="b"); rotate(70, (1, 0.2, 0.1))`
	nested     = `; add_torus(0.4, 0.19, SIDE(224), SIDE(224), name="b")`
	large      = `set_unit("mm"); add_torus(100, 40, SIDE(1225), SIDE(1225), name="a")`
	pushed     = `; select_faces(near=(-140, 0, 0)); extrude(0.1)`
	thenEdited = `; select("a"); select_faces(near=(-1.4, 0, 0)); extrude(0.01)`
)

var jobs = map[string]job{
	"edit":      {setUp: torus, measure: editAndUndo},
	"read":      {work: `import_file("torus.obj")`, write: writeTorus},
	"write":     {setUp: `import_file("torus.obj")`, work: `export("job.obj")`, write: writeTorus},
	"subdivide": {setUp: small, work: "smooth_subdivide(2)"},
	"decimate":  {setUp: torus + "; triangulate()", work: "decimate(0.1)", measure: deviation},
	"cut":       {setUp: alreadyCut, work: `difference("a", "b")`},

	"stl":       {work: `import_file("torus.stl")`, write: writeSTL},
	"creased":   {setUp: creasedCage, work: "smooth_subdivide(2)"},
	"move":      {setUp: torus, work: "select_vertices(); move((0, 0.1, 0))"},
	"measure":   {setUp: large, work: "measure()"},
	"remeasure": {setUp: large + "; measure()" + pushed, work: "measure()"},
	"check":     {setUp: large, work: "check()"},
	"recheck":   {setUp: large + "; check()" + pushed, work: "check()"},
	"save":      {setUp: large + `; save("job.scorp")` + pushed, work: `save("job.scorp")`},

	"recut":   {setUp: alreadyCut + thenEdited, work: `difference("a", "b")`},
	"tori":    {setUp: pair + "; select_all(); triangulate()", work: `difference("a", "b")`, measure: volume},
	"sponge":  {setUp: sponge, work: "difference()", measure: volume},
	"spheres": {setUp: spheres, work: "union()", measure: volume},
	"plate":   {setUp: plate(10), work: "difference()", measure: volume},
	"sieve":   {setUp: plate(50), work: "difference()", measure: volume},
	"hull":    {setUp: cloud, work: "hull()", measure: volume},
	"gap":     {setUp: ring + beside, work: `clearance("a", "b")`, measure: gap},
	"fit":     {setUp: ring + nested, work: `clearance("a", "b")`, measure: gap},

	"cage": {
		write: writeProps, measure: moveOnCage,
		setUp: `import_file("cage.obj"); set_subdivision(2); select_vertices(near=(1.4, 0, 0))`,
	},
	"unwrap":    {write: writeProps, setUp: `import_file("bumpy.obj")`, work: "unwrap()", measure: countIslands},
	"normals":   {write: writeProps, setUp: bakingPair, work: `bake("normal", "fine", SIDE(2048))`},
	"occlusion": {write: writeProps, setUp: bakingPair, work: `bake("occlusion", "fine", SIDE(2048))`},
}

func jobNames() []string { return slices.Sorted(maps.Keys(jobs)) }

// sized defines SIDE before some code.
func sized(code string, scale float64) string {
	return fmt.Sprintf("SIDE = lambda n: int(n * %g + 0.5)\n%s", math.Sqrt(scale), code)
}

// writeTorus writes 1,000,000 quads with six decimals, as most programs do.
func writeTorus(scale float64) error {
	side := int(1000*math.Sqrt(scale) + 0.5)
	d := shape.Torus(1, 0.4, side, side)
	file, err := os.Create("torus.obj")
	if err != nil {
		return err
	}
	text := bufio.NewWriter(file)
	for _, p := range d.Positions {
		fmt.Fprintf(text, "v %.6f %.6f %.6f\n", p[0], p[1], p[2])
	}
	for q := range slices.Chunk(d.Corners, 4) {
		fmt.Fprintln(text, "f", q[0]+1, q[1]+1, q[2]+1, q[3]+1)
	}
	return errors.Join(text.Flush(), file.Close())
}

// writeSTL writes 2,000,000 triangles, which take 100 MB.
func writeSTL(scale float64) error { return runScript(torus+`; export("torus.stl")`, scale) }

func runScript(code string, scale float64) error {
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<40)
	return script.Exec(context.Background(), s, sized(code, scale))
}

// timeJob prints the median of three runs, each from scratch.
func (b *bench) timeJob(name string, scale float64, profile string) error {
	j, known := jobs[name]
	if !known {
		return fmt.Errorf("the jobs are %s", jobNames())
	}
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	if err := os.Chdir(b.folder); err != nil {
		return err
	}
	if j.write != nil {
		if err := j.write(scale); err != nil {
			return err
		}
	}

	var s *command.Session
	var times, cpuTimes []float64
	for range 3 {
		s = command.NewSession(&command.Builtin, new(scene.Scene), 1<<40)
		took, err := j.run(s, scale)
		if err != nil {
			return err
		}
		times = append(times, took.wall.Seconds())
		cpuTimes = append(cpuTimes, took.cpu.Seconds())
	}

	f := figures{name: median(times), name + cpuSuffix: median(cpuTimes)}
	if j.measure != nil {
		if err := j.measure(s, f); err != nil {
			return err
		}
	}
	for key, value := range f {
		fmt.Println("figure", key, value)
	}
	return nil
}

type timing struct{ wall, cpu time.Duration }

// run sets a job up, and times its work. In a profile that has the label part=work.
func (j job) run(s *command.Session, scale float64) (took timing, err error) {
	runtime.GC()
	if err := script.Exec(context.Background(), s, sized(j.setUp, scale)); err != nil {
		return timing{}, err
	}
	runtime.GC()
	pprof.Do(context.Background(), pprof.Labels("part", "work"), func(ctx context.Context) {
		began := time.Now()
		used := cpuTime()
		err = script.Exec(ctx, s, sized(j.work, scale))
		took = timing{wall: time.Since(began), cpu: cpuTime() - used}
	})
	return took, err
}

func volume(s *command.Session, f figures) error {
	f["result"] = s.Scene().Totals(1).Volume
	return nil
}

func gap(s *command.Session, f figures) error {
	answer, err := s.Caller(context.Background()).DoBuiltin("clearance", starlark.String("a"), starlark.String("b"))
	f["result"], _ = starlark.AsFloat(answer)
	return err
}

// editAndUndo takes the mean over faces all round the torus, with the checks, and refitting the BVH both ways.
func editAndUndo(s *command.Session, f figures) error {
	const rounds = 2000
	const stride = 7919 // a prime, which spreads the faces out
	start := s.Scene()
	index := (*cluster.Index)(nil).Refit(start)
	faces := start.Totals(1).Faces
	var total time.Duration
	for round := range rounds {
		d := start.Edit(0)
		face := mesh.Face(round * stride % faces)
		d.Select(scene.Select(scene.FaceMode, scene.Part{Object: 1, Faces: []mesh.Face{face}}))
		session := command.NewSession(&command.Builtin, meshtest.Commit(d), 1<<30)
		caller := session.Caller(context.Background())

		began := time.Now()
		_, err := caller.DoBuiltin("extrude", starlark.Float(0.1))
		index = index.Refit(session.Scene())
		extruded := session.Scene().Totals(1).Faces
		caller.DoBuiltin("undo")
		index = index.Refit(session.Scene())
		total += time.Since(began)

		if err != nil || extruded != faces+4 || session.Scene().Totals(1).Faces != faces {
			return fmt.Errorf("the edit went wrong: %v", err)
		}
	}
	f["edit"] = total.Seconds() / rounds
	return nil
}

// deviation is how far the corners, and the middles of the edges and triangles, are from the true torus.
func deviation(s *command.Session, out figures) error {
	m := s.Scene().Object(1).Mesh
	for f := range m.Faces() {
		p := m.AppendPoints(nil, f)
		samples := append(p, geom.Mean(p), geom.Mean(p[:2]), geom.Mean(p[1:]), p[0].Add(p[2]).Mul(0.5))
		for _, at := range samples {
			off := math.Abs(math.Hypot(math.Hypot(at[0], at[2])-1, at[1]) - 0.4)
			out["worst"] = max(out["worst"], off)
			out["mean"] += off / float64(len(samples)) / float64(m.Counts().Faces)
		}
	}
	return nil
}
