package joint

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/screw"
	"github.com/scorp/scorp/mesh"
)

// Pins are round, and alike.
type Pins struct {
	Diameter float64
	Length   float64 // on each side of the plane
	At       []vec
}

// site is a point of the section, and how far it is from any face of the solid.
type site struct {
	at   vec
	room float64
}

// Pins finds room for as many as it can of some, far apart. With a diameter of zero it takes the stoutest that fit.
func (c *Cut) Pins(count int, diameter float64) (most Pins) {
	size := c.Square()
	sites := c.sites(size)
	if len(sites) == 0 {
		return most
	}
	thinnest := cmp.Or(diameter, thinnestPin*c.Millimetre)
	stoutest := min(sites[0].room, 5*c.Millimetre+size.Len()/50)
	for d := cmp.Or(diameter, c.rounded(stoutest)); ; d = c.rounded(0.85 * d) {
		d = max(d, thinnest)
		for _, slenderness := range []float64{1.5, 1, 0.5} {
			pins := Pins{Diameter: d, Length: slenderness * d}
			pins.At = c.spread(pins, sites, count)
			if len(pins.At) > len(most.At) {
				most = pins
			}
			if len(most.At) == count {
				return most
			}
		}
		if d == thinnest {
			return most
		}
	}
}

// rounded goes down to a size that dowels and drills come in.
func (c *Cut) rounded(diameter float64) float64 {
	step := 0.5 * c.Millimetre
	if diameter >= 4*c.Millimetre {
		step = c.Millimetre
	}
	return step * math.Floor(diameter/step+1e-6)
}

// sites samples lines across the section, the roomiest first. The middle of each span is among them, so that a narrow
// wall has some on its centre line.
func (c *Cut) sites(size point) (sites []site) {
	const lines = 41
	axes := [2]vec{c.Plane.U, c.Plane.V}
	for k, along := range axes {
		for line := range lines {
			through := c.Plane.Origin.Add(axes[1-k].Mul(size[1-k] * ((float64(line)+0.5)/lines - 0.5)))
			for _, span := range c.Body.Spans(through, along) {
				count := 2*int(lines/2*(span.To-span.From)/size[k]) + 1
				for i := range count {
					at := through.Add(along.Mul(span.From + (span.To-span.From)*(float64(i)+0.5)/float64(count)))
					sites = append(sites, site{at: at})
				}
			}
		}
	}
	parallel.Ranges(len(sites), 16, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			sites[i].room = c.Body.Room(sites[i].at, size.Len())
		}
	})
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(c.coarse(b.room), c.coarse(a.room)) })
	return sites
}

// coarse keeps rounding from choosing among equals.
func (c *Cut) coarse(length float64) float64 { return math.Round(1e4 * length / c.Millimetre) }

// spread picks up to count sites, each as far as can be from those before. It prefers those with room to spare.
func (c *Cut) spread(pins Pins, sites []site, count int) (chosen []vec) {
	needed := pins.Diameter/2 + c.Clearance + c.wall(pins.Diameter)
	axis := c.Plane.Normal.Mul(pins.Length)
	for _, room := range []float64{1.25 * needed, needed} {
		var roomy []vec
		for _, s := range sites {
			if s.room >= room && c.Body.Clears(s.at.Sub(axis), s.at.Add(axis), needed) {
				roomy = append(roomy, s.at)
			}
		}
		chosen = c.farApart(roomy, count, 2*needed)
		if len(chosen) == count {
			break
		}
	}
	return chosen
}

// farApart takes the first point if one is wanted, and otherwise starts from that farthest from it.
func (c *Cut) farApart(points []vec, count int, spacing float64) (chosen []vec) {
	if len(points) == 0 || count == 1 {
		return points[:min(len(points), 1)]
	}
	farthestFrom := func(others []vec) (best vec, most float64) {
		for _, p := range points {
			least := math.Inf(1)
			for _, other := range others {
				least = min(least, p.Sub(other).Len())
			}
			if c.coarse(least) > c.coarse(most) {
				best, most = p, least
			}
		}
		return best, most
	}
	next, distance := farthestFrom(points[:1])
	for len(chosen) < count && distance >= spacing/2 {
		chosen = append(chosen, next)
		next, distance = farthestFrom(chosen)
		if distance < spacing {
			break
		}
	}
	return chosen
}

// Pegs are the pins, in the world. Each has a chamfered tip, and a root below the plane.
func (c *Cut) Pegs(pins Pins) (*mesh.Mesh, error) {
	r := pins.Diameter / 2
	chamfer := min(r, pins.Length) / 4
	root := -pins.Length / 2
	return c.turned(pins, []point{
		{0, root}, {r, root}, {r, pins.Length - chamfer}, {r - chamfer, pins.Length}, {0, pins.Length},
	})
}

// Sockets reach to both sides of the plane. The clearance holds across their flats.
func (c *Cut) Sockets(pins Pins) (*mesh.Mesh, error) {
	r := pins.Diameter/2 + c.Clearance
	if c.Clearance > 0 {
		r /= math.Cos(math.Pi / float64(curve.Steps(r, 2*math.Pi, c.Tolerance)))
	}
	depth := pins.Length + c.Clearance
	return c.turned(pins, []point{{0, -depth}, {r, -depth}, {r, depth}, {0, depth}})
}

func (c *Cut) turned(pins Pins, profile []point) (*mesh.Mesh, error) {
	one, err := screw.Lathe(profile, c.Tolerance)
	if err != nil {
		return nil, err
	}
	empty, _ := mesh.Build(mesh.Data{})
	all := edit.Begin(empty, mgl64.Ident4())
	for _, at := range pins.At {
		frame := c.Plane
		frame.Origin = at
		all.CopyAll(one, frame.Matrix())
	}
	return all.Commit(), nil
}
