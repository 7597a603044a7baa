package kit

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// FigureOf gives that of an object which is a sketch or an imported outline, and is still flat.
func FigureOf(o scene.Object) (sketch.Figure, bool) {
	figure, found := sketch.FigureIn(o.Data.Value(sketch.DataName))
	return figure, found && (o.Mesh.Counts().Faces == 0 || o.Mesh.Box().Size()[2] == 0)
}

// IsSketch reports an object that has a figure.
func IsSketch(o scene.Object) bool {
	_, found := FigureOf(o)
	return found
}

// Regions is the faces to act on. Of a sketch that has none marked, it is the regions that are no holes.
func Regions(c *ops.Context) (parts []scene.Part) {
	usual := c.Faces()
	for _, part := range c.Selection().Parts() {
		o := c.Object(part.Object)
		figure, isSketch := FigureOf(o)
		at := slices.IndexFunc(usual, func(p scene.Part) bool { return p.Object == part.Object })
		if at >= 0 && !isSketch {
			part = usual[at]
		}
		if isSketch && len(part.Faces) == 0 {
			part.Faces = slices.DeleteFunc(slices.Collect(o.Mesh.Faces()), Among(figure.Holes))
		}
		if len(part.Faces) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// Profile is some flat faces, as a sheet of their own in the world.
type Profile struct {
	Sheet  *mesh.Mesh
	Frame  planar.Frame
	Source scene.Handle
}

// ProfileOf joins the regions of a sketch where they touch, and takes them down to its very plane.
func ProfileOf(c *ops.Context, part scene.Part) (Profile, error) {
	o := c.Object(part.Object)
	if len(part.Faces) == 0 {
		return Profile{}, errors.New(o.Name + " has no closed region")
	}
	world := c.World(part.Object)
	isSketch := IsSketch(o)
	var d mesh.Data
	welded := map[mgl64.Vec3]mesh.Vert{}
	for _, f := range part.Faces {
		var verts []mesh.Vert
		for _, p := range o.Mesh.AppendPoints(nil, f) {
			if isSketch {
				p[2] = 0
			}
			if _, isKnown := welded[p]; !isKnown {
				welded[p] = mesh.Vert(len(d.Positions))
				d.Positions = append(d.Positions, p)
			}
			verts = append(verts, welded[p])
		}
		d.AddFace(verts...)
	}
	local, err := mesh.Build(d)
	if err != nil {
		return Profile{}, err
	}
	p := Profile{Sheet: edit.Transformed(edit.KnowingLike(local, o.Mesh), world), Source: part.Object}
	p.Frame = planar.FrameOf(p.Sheet.Position(0), p.Sheet.Normal(0))
	for f := range p.Sheet.Faces() {
		height := p.Sheet.AppendPoints(nil, f)[0].Sub(p.Frame.Origin).Dot(p.Frame.Normal)
		if p.Sheet.Normal(f).Dot(p.Frame.Normal) < 1-1e-6 || max(height, -height) > 1e-5*p.Size() {
			return p, errors.New("for that, the faces must lie in one plane")
		}
	}
	return p, nil
}

// Size is the diagonal of its box.
func (p Profile) Size() float64 { return p.Sheet.Box().Size().Len() }

// Faces lists those of its sheet.
func (p Profile) Faces() []mesh.Face { return slices.Collect(p.Sheet.Faces()) }

// Solids lists those in sight that reach a box of the world, the selected ones first.
func Solids(c *ops.Context, near mesh.Box) (solids []scene.Handle) {
	for _, h := range append(sorted.Where(SelectedObjects(c), c.Has), c.Handles()...) {
		o := c.Object(h)
		box := o.Mesh.Box().Transformed(c.World(h))
		isSolid := !box.Empty() && o.Mesh.Counts().Closed() && c.Visible(h) && !o.Locked
		if isSolid && !slices.Contains(solids, h) && overlap(boxtree.Grown(box, 1e-6*box.Size().Len()), near) {
			solids = append(solids, h)
		}
	}
	return solids
}

// SolidAt finds the face of a solid in sight that is nearest to a point. Of equals, that of a selected one wins.
func SolidAt(c *ops.Context, at mgl64.Vec3) (scene.Handle, mesh.Face, error) {
	return SolidFacing(c, at)
}

// SolidFacing is SolidAt among the faces that look one of some ways, if any are given.
func SolidFacing(c *ops.Context, at mgl64.Vec3, ways ...mgl64.Vec3) (scene.Handle, mesh.Face, error) {
	cones := make([]Cone, max(1, len(ways)))
	for i := range ways {
		cones[i] = Cone{Direction: &ways[i], Degrees: 1}
	}
	far := mgl64.Vec3{1e300, 1e300, 1e300}
	var parts []scene.Part
	for _, h := range Solids(c, mesh.Box{Min: far.Mul(-1), Max: far}) {
		for _, cone := range cones {
			parts = append(parts, FindFaces(c, []scene.Handle{h}, Region{Near: &at}, cone)...)
		}
	}
	for _, part := range NearestFace(c, parts, at) {
		if len(part.Faces) > 0 {
			return part.Object, part.Faces[0], nil
		}
	}
	return scene.None, mesh.NoFace, errors.New("there is no closed solid to work on")
}

// PointOn gives the point of a face that is nearest to another, and the normal of its surface there, in the world.
func PointOn(all *surfaces.Map, f mesh.Face, near mgl64.Vec3) (at, normal mgl64.Vec3) {
	var polygon mesh.Polygon
	all.Mesh.Triangulate(f, &polygon)
	near = all.FromWorld(near)
	for i, t := range polygon.Triangles {
		corner := func(k int) mgl64.Vec3 { return all.FromLocal(polygon.Points[t[k]]) }
		p := geom.ClosestOnTriangle(near, corner(0), corner(1), corner(2))
		if i == 0 || p.Sub(near).Len() < at.Sub(near).Len() {
			at = p
		}
	}
	normal = all.FaceNormal(f)
	if s := all.Of(f); s.Kind != analytic.Free {
		normal = s.Normal(at)
	}
	if s := all.Of(f); s.Kind.IsCurved() {
		at = s.Closest(near)
		normal = s.Normal(at)
	}
	return all.ToWorld(at), all.Direction(normal)
}

func overlap(a, b mesh.Box) bool {
	for k := range 3 {
		if a.Min[k] > b.Max[k] || b.Min[k] > a.Max[k] {
			return false
		}
	}
	return true
}

// IsInside reports a point of the world that a solid holds.
func IsInside(c *ops.Context, h scene.Handle, p mgl64.Vec3) bool {
	local := geom.Point(new(geom.Inverse(new(c.World(h)))), p)
	return boolean.Windings(c.Object(h).Mesh, []mgl64.Vec3{local})[0] != 0
}

// Combined is the mesh of a solid after a boolean with a tool that is in the world.
func Combined(c *ops.Context, h scene.Handle, op boolean.Op, tool *mesh.Mesh) (*mesh.Mesh, error) {
	local := edit.Transformed(tool, geom.Inverse(new(c.World(h))))
	return boolean.Locally(op, c.Object(h).Mesh, nearest.Dressed(local, c.Object(h).Mesh), c.Progress)
}

// Cut takes a tool that is in the world out of some solids, and lists those that it has changed.
func Cut(c *ops.Context, solids []scene.Handle, tool *mesh.Mesh) (changed []scene.Handle, err error) {
	for _, h := range solids {
		m, err := Combined(c, h, boolean.Difference, tool)
		if err != nil {
			return nil, err
		}
		if before := c.Object(h).Mesh.Volume(mgl64.Ident4()); m.Volume(mgl64.Ident4()) < before*(1-1e-12) {
			c.SetMesh(h, m)
			changed = append(changed, h)
		}
	}
	if changed == nil {
		return nil, errors.New("there is nothing there to cut")
	}
	return changed, nil
}

// Outcome says what becomes of a solid that is made from a profile.
type Outcome struct {
	Combine string // auto, join, cut or new
	Keep    bool   // the sketch stays
	// Headings gives the ways in which a point of the profile sets off.
	Headings func(mgl64.Vec3) []mgl64.Vec3
}

// startsInside reports that most of a profile sets off into some solid.
func (p Profile) startsInside(c *ops.Context, solids []scene.Handle, o Outcome) bool {
	const mostProbes = 40
	var polygon mesh.Polygon
	balance := 0.0
	faces := p.Faces()
	for _, f := range faces[:min(len(faces), mostProbes)] {
		p.Sheet.Triangulate(f, &polygon)
		for i := 0; i < len(polygon.Triangles); i += 1 + len(polygon.Triangles)/mostProbes {
			t := polygon.Triangles[i]
			corners := []mgl64.Vec3{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]}
			isOutside := func(way mgl64.Vec3) bool {
				probe := geom.Mean(corners).Add(geom.Unit(way).Mul(1e-4 * p.Size()))
				return !slices.ContainsFunc(solids, func(h scene.Handle) bool { return IsInside(c, h, probe) })
			}
			if slices.ContainsFunc(o.Headings(geom.Mean(corners)), isOutside) {
				balance -= geom.VectorArea(corners).Len()
			} else {
				balance += geom.VectorArea(corners).Len()
			}
		}
	}
	return balance > 0
}

// Use joins a solid that was made from the profile to what it touches, cuts it out, or leaves it as a new object.
func (p Profile) Use(c *ops.Context, tool *mesh.Mesh, o Outcome) error {
	source := c.Object(p.Source)
	solids := Solids(c, tool.Box())
	figure, isSketch := FigureOf(source)
	isLoose := !source.Mesh.Counts().Closed()
	if !isLoose {
		solids = []scene.Handle{p.Source}
	}
	if o.Combine == "auto" && isLoose && figure.Plane == "" {
		o.Combine = "new"
	} else if o.Combine == "auto" && p.startsInside(c, solids, o) {
		o.Combine = "cut"
	}
	var results []scene.Handle
	var err error
	if o.Combine == "cut" {
		results, err = Cut(c, solids, tool)
	} else if o.Combine != "new" {
		results, err = join(c, solids, tool)
	}
	if err != nil {
		return err
	}
	if results == nil && o.Combine == "join" {
		return errors.New("it touches no solid to join")
	}
	isUsedUp := !o.Keep && isLoose && (isSketch || source.Mesh.Counts().Faces == p.Sheet.Counts().Faces)
	if isUsedUp {
		c.Delete(p.Source)
	}
	if results == nil {
		name := source.Name
		if !isUsedUp || strings.HasPrefix(name, "sketch") {
			name = c.NumberedName("part")
		}
		results = append(results, c.Add(scene.Object{Name: name, Mesh: tool}))
	}
	c.Select(scene.SelectObjects(sorted.Where(results, c.Has)...))
	return nil
}

// join gives the first solid that a tool touches, or nothing.
func join(c *ops.Context, solids []scene.Handle, tool *mesh.Mesh) ([]scene.Handle, error) {
	shellsOf := func(m *mesh.Mesh) int {
		shells, _ := m.Shells()
		return shells
	}
	for _, h := range solids {
		m, err := Combined(c, h, boolean.Union, tool)
		if err != nil {
			return nil, err
		}
		if shellsOf(m) != shellsOf(c.Object(h).Mesh)+shellsOf(tool) {
			c.SetMesh(h, m)
			return []scene.Handle{h}, nil
		}
	}
	return nil, nil
}

// FacesOff lists the faces that an edit has made, other than pieces of the old ones.
func FacesOff(m, old *mesh.Mesh) []mesh.Face {
	changed, isRelated := m.ChangedFaces(old)
	if !isRelated {
		changed = slices.Collect(m.Faces())
	}
	margin := 8 * boolean.Margin(old.Box(), old.Box())
	var polygon mesh.Polygon
	return sorted.Where(changed, func(f mesh.Face) bool {
		if !m.HasFace(f) {
			return false
		}
		m.Triangulate(f, &polygon)
		t := polygon.Triangles[0]
		p := geom.Mean([]mgl64.Vec3{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]})
		near := boxtree.FacesIn(old, boxtree.Grown(mesh.Box{Min: p, Max: p}, margin))
		return !slices.ContainsFunc(near, func(g mesh.Face) bool {
			old.Triangulate(g, &polygon)
			return slices.ContainsFunc(polygon.Triangles, func(t geom.Triangle) bool {
				corners := polygon.Points
				return geom.DistanceToTriangle(p, corners[t[0]], corners[t[1]], corners[t[2]]) <= margin
			})
		})
	})
}
