package scene

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
)

var idSpace = uuid.NewSHA1(uuid.NameSpaceURL, []byte("scorp:object"))

// Draft is a scene being edited. It has the reading methods of a Scene, and sees its own changes.
type Draft struct {
	state
	stamps   map[*mesh.Mesh]*mesh.Mesh // see stamp
	base     *Scene
	deleted  bool           // the selection may hold objects that are gone
	suffixes map[string]int // the last number tried after a name, so that many namesakes are not quadratic
}

// Edit starts a draft that will be the given step of the history. Several drafts in a row may belong to one step.
func (s *Scene) Edit(step int) *Draft {
	d := &Draft{state: s.state, base: s, suffixes: map[string]int{}}
	if step != s.step {
		d.step = step
		d.born = 0
	}
	return d
}

// Add adds an object and gives it its ID. A name that is taken gains a number, and a zero transform means the identity.
func (d *Draft) Add(o Object) Handle {
	o.ID = uuid.NewSHA1(idSpace, fmt.Appendf(nil, "%d.%d", d.step, d.born))
	if o.Transform == (mgl64.Mat4{}) {
		o.Transform = mgl64.Ident4()
	}
	h := Handle(max(1, d.slots.Len()))
	d.slots.Set(&d.base.slots, int(h), &slot{Object: Object{ID: o.ID}})
	d.born++
	d.objects++
	d.Set(h, o)
	return h
}

// Set replaces the object h, but for its ID. A name that is taken gains a number.
func (d *Draft) Set(h Handle, o Object) {
	old := *d.slots.At(int(h))
	if o.Name != old.Name || o.Name == "" {
		d.releaseName(old.Name)
		o.Name = d.freeName(o.Name)
		d.names.Set(&d.base.names, bucket(o.Name), o.Name, h)
	}
	if o.Parent != old.Parent {
		if d.isOrIsUnder(o.Parent, h) {
			panic("scene: " + o.Name + " cannot be its own ancestor")
		}
		d.countChild(old.Parent, -1)
		d.countChild(o.Parent, 1)
	}
	if o.Mesh == nil {
		o.Mesh, _ = mesh.Build(mesh.Data{}) // empty data is always valid
	}
	keepsDetails := o.Details != nil && o.Details == old.Details
	if keepsDetails && o.Mesh != old.Mesh && !o.Details.Stale {
		o.Details = &Details{Levels: o.Details.Levels, Box: o.Details.Box, Stale: true}
	}
	o.ID = old.ID
	o.Mesh = d.stamp(o.Mesh)
	d.slots.Set(&d.base.slots, int(h), &slot{Object: o, children: old.children})
}

func (d *Draft) isOrIsUnder(h, ancestor Handle) bool {
	for above := h; above != None; above = d.Object(above).Parent {
		if above == ancestor {
			return true
		}
	}
	return false
}

// stamp credits the new faces of m to the draft's step. It gives the same result for the same mesh, so that objects
// which share one are drawn as instances.
func (d *Draft) stamp(m *mesh.Mesh) *mesh.Mesh {
	if stamped, ok := d.stamps[m]; ok {
		return stamped
	}
	stamped := m.Inside(inside.Key{}).Stamped(d.step)
	if stamped != m {
		if d.stamps == nil {
			d.stamps = map[*mesh.Mesh]*mesh.Mesh{}
		}
		d.stamps[m] = stamped
	}
	return stamped
}

func (d *Draft) countChild(parent Handle, by int) {
	if parent != None {
		counted := *d.slots.At(int(parent))
		counted.children += by
		d.slots.Set(&d.base.slots, int(parent), &counted)
	}
}

// SetMesh gives h another mesh.
func (d *Draft) SetMesh(h Handle, m *mesh.Mesh) {
	o := d.Object(h)
	o.Mesh = m
	d.Set(h, o)
}

// SetWorld places h in the world, whatever its parent.
func (d *Draft) SetWorld(h Handle, world mgl64.Mat4) {
	o := d.Object(h)
	o.Transform = world
	if o.Parent != None {
		parent := d.World(o.Parent)
		o.Transform = geom.Inverse(&parent).Mul4(world)
	}
	d.Set(h, o)
}

// Delete removes h. Its children stay where they are, under its parent.
func (d *Draft) Delete(h Handle) {
	gone := d.Object(h)
	if d.slots.At(int(h)).children > 0 {
		for child, o := range d.Objects() {
			if o.Parent == h {
				o.Parent = gone.Parent
				o.Transform = gone.Transform.Mul4(o.Transform)
				d.Set(child, o)
			}
		}
	}
	d.countChild(gone.Parent, -1)
	d.releaseName(gone.Name)
	d.slots.Set(&d.base.slots, int(h), nil)
	d.objects--
	d.deleted = true
}

// Select replaces the selection.
func (d *Draft) Select(s Selection) { d.selection = s }

// SetSoftness sets the reach of the selection.
func (d *Draft) SetSoftness(s Softness) { d.softness = s }

// SetTolerance sets how far new curved faces may lie from their true shape. Zero is the default.
func (d *Draft) SetTolerance(length float64) { d.tolerance = length }

// SetFloor puts the floor in or takes it away.
func (d *Draft) SetFloor(floor bool) { d.floor = floor }

// NumberedName returns the next name in the run cube1, prism2, sphere3.
func (d *Draft) NumberedName(kind string) string {
	d.numbered++
	return kind + strconv.Itoa(d.numbered)
}

// freeName makes name one line of valid text that no object has.
func (d *Draft) freeName(name string) string {
	name = cmp.Or(oneLine(name), "object")
	if d.Find(name) == None {
		return name
	}
	known := max(1, d.takenUpTo.Get(bucket(name), name))
	leavesNoGap := d.suffixes[name] <= known
	d.suffixes[name] = max(d.suffixes[name], known)
	free := d.unused(name, func(name string) bool { return d.Find(name) != None })
	if leavesNoGap {
		d.takenUpTo.Set(&d.base.takenUpTo, bucket(name), name, d.suffixes[name])
	}
	return free
}

// releaseName lets another object have a name.
func (d *Draft) releaseName(name string) {
	d.names.Set(&d.base.names, bucket(name), name, None)
	underscore := strings.LastIndexByte(name, '_')
	if underscore < 0 {
		return
	}
	stem := name[:underscore]
	number, err := strconv.Atoi(name[underscore+1:])
	if err == nil && number >= 2 && number <= d.takenUpTo.Get(bucket(stem), stem) {
		d.takenUpTo.Set(&d.base.takenUpTo, bucket(stem), stem, number-1)
	}
}

func oneLine(name string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, name))
}

// unused returns name, or else the first of name_2, name_3 and so on that is not taken.
func (d *Draft) unused(name string, taken func(string) bool) string {
	free := name
	for taken(free) {
		d.suffixes[name] = max(2, d.suffixes[name]+1)
		free = name + "_" + strconv.Itoa(d.suffixes[name])
	}
	return free
}

// Commit checks what the draft changed, and returns the new scene. The draft can go on from there.
func (d *Draft) Commit() (*Scene, error) {
	if d.deleted {
		kept := sorted.Where(d.selection.parts, func(p Part) bool { return d.Has(p.Object) })
		d.selection = Selection{mode: d.selection.mode, parts: kept}
	}
	s := &Scene{d.state}
	if err := s.check(d.base); err != nil {
		return nil, err
	}
	*d = *s.Edit(s.step)
	return s, nil
}
