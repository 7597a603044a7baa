package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// solidsContest is a job that ends by applying one operation to all its objects, as Manifold does too.
type solidsContest struct {
	contest
	operation string
}

var solidsContests = []solidsContest{
	{contest{"tori", "difference of two tori of 125,000 triangles", "Manifold", 1}, "difference"},
	{contest{"sponge", "Menger sponge: a cube less 219 bars", "Manifold", 1}, "difference"},
	{contest{"spheres", "union of 1,000 spheres of 320 triangles", "Manifold", 1}, "union"},
	{contest{"plate", "a plate less 100 cylinders of 32 sides", "Manifold", 1}, "difference"},
	{contest{"sieve", "a plate less 2,500", "Manifold", 0.5}, "difference"},
	{contest{"hull", "hull of 1,000,000 points", "Manifold", 1.5}, "hull"},
	{contest{"gap", "clearance of two tori of 100,000 triangles", "Manifold", 1}, "gap"},
	{contest{"fit", "  with one in the hole of the other", "Manifold", 1}, "gap"},
}

const (
	// uniform gives the same numbers from 0 to 1 on every run.
	uniform = `
state = [1]
def uniform():
    state[0] = state[0] * 48271 % 2147483647
    return state[0] / 2147483647
`
	sponge = `
add_cube(27)
def bars(x, y, side, levels):
    add_cube((side / 3, side / 3, 30), at=(x, y, 0))
    add_cube((side / 3, 30, side / 3), at=(x, 0, y))
    add_cube((30, side / 3, side / 3), at=(0, x, y))
    step = side / 3
    return [(x + i * step, y + j * step) for i in (-1, 0, 1) for j in (-1, 0, 1) if (i or j) and levels > 1]
def carve(levels):
    cells, side = [(0, 0)], 27
    for level in range(levels, 0, -1):
        cells = [cell for x, y in cells for cell in bars(x, y, side, level)]
        side /= 3
carve(3 if SIDE(100) >= 100 else 2)
select_all()`
	spheres = uniform + `
n = SIDE(100) * SIDE(10)
reach = 15 * math.pow(n / 1000, 1 / 3)
[add_icosphere(1, 2, at=(reach * uniform(), reach * uniform(), reach * uniform())) for _ in range(max(n, 2))]
select_all()`
	// cloud fills a ball. Points exist only as corners of faces.
	cloud = uniform + `
def inBall():
    y, turn, radius = 2 * uniform() - 1, 2 * math.pi * uniform(), math.pow(uniform(), 1 / 3)
    ring = radius * math.sqrt(1 - y * y)
    return (ring * math.cos(turn), radius * y, ring * math.sin(turn))
n = SIDE(500) * SIDE(500)
add_mesh([inBall() for _ in range(4 * n)], [(4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3) for i in range(n)])`
)

// plate has some rows of as many holes.
func plate(rows int) string {
	return fmt.Sprintf(`n = max(SIDE(%d), 1)
add_cube((3 * n, 2, 3 * n))
[add_cylinder(1, 4, 32, at=(3 * (i - (n - 1) / 2), 0, 3 * (j - (n - 1) / 2))) for i in range(n) for j in range(n)]
select_all()`, rows)
}

// printSolids runs the contests beside the Manifold that is installed in a folder, with its include and lib.
func (b *bench) printSolids(folder string) error {
	native := b.compile("solids", folder, "-lmanifold")
	ours := figures{}
	theirs := figures{}
	var contests []contest
	for _, c := range solidsContests {
		b.note(writeOperands(b.path("operands"), jobs[c.key]))
		b.job(c.key, 1, ours)
		b.gather(theirs, []string{native, c.operation, "operands"})
		if b.err == nil && math.Abs(ours["result"]/theirs["result"]-1) > 1e-6 {
			return fmt.Errorf("%s: the result is %g in scorp and %g in Manifold",
				c.key, ours["result"], theirs["result"])
		}
		theirs[c.key] = theirs["wall"]
		theirs[c.key+cpuSuffix] = theirs["cpu"]
		contests = append(contests, c.contest)
	}
	return b.printContests(contests, ours, map[string]figures{"Manifold": theirs})
}

// writeOperands sets a job up, and writes each object as its counts of points and of triangles, and then those.
func writeOperands(path string, j job) error {
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<40)
	if err := script.Exec(context.Background(), s, sized(j.setUp, 1)); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	for h, o := range s.Scene().Objects() {
		world := s.Scene().World(h)
		var points []float64
		for v := range mesh.Vert(o.Mesh.VertLimit()) {
			p := geom.Point(&world, o.Mesh.Position(v))
			points = append(points, p[:]...)
		}
		corners := triangleCorners(o.Mesh)
		for _, data := range []any{[]uint64{uint64(len(points) / 3), uint64(len(corners) / 3)}, points, corners} {
			err = errors.Join(err, binary.Write(out, binary.NativeEndian, data))
		}
	}
	return errors.Join(err, out.Flush(), file.Close())
}

func triangleCorners(m *mesh.Mesh) (corners []uint64) {
	var polygon mesh.Polygon
	for f := range m.Faces() {
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			for _, corner := range t {
				corners = append(corners, uint64(m.VertOf(m.FirstCorner(f)+mesh.Corner(corner))))
			}
		}
	}
	return corners
}
