package w3d

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/scene"
)

// The chunks of a hierarchy.
const (
	hierarchyHeader = 0x101
	pivotsChunk     = 0x102
)

// skeleton is a hierarchy in the scene.
type skeleton struct {
	bones    []scene.Handle // by pivot; None for one that has been deleted
	hasModel bool
}

func hierarchyName(c chunk) string {
	header, _ := c.open(hierarchyHeader)
	return header.name(4, shortName)
}

// skeletonsIn finds those that earlier files left in a scene.
func skeletonsIn(d *scene.Draft) map[string][]*skeleton {
	named := map[string][]*skeleton{}
	byRoot := map[scene.Handle]*skeleton{}
	for h, o := range d.Objects() {
		root := h
		for root != scene.None && (d.Object(root).Bone == nil || d.Object(root).Bone.Number != 0) {
			root = d.Object(root).Parent
		}
		if root == scene.None {
			continue
		}
		name := d.Object(root).Bone.Skeleton
		if byRoot[root] == nil {
			byRoot[root] = new(skeleton)
			named[strings.ToLower(name)] = append(named[strings.ToLower(name)], byRoot[root])
		}
		s := byRoot[root]
		if o.Bone == nil {
			s.hasModel = true
		} else if o.Bone.Skeleton == name && o.Bone.Number <= math.MaxUint16 && o.Animation != nil {
			s.bones = soup.Extend(s.bones, o.Bone.Number+1)
			s.bones[o.Bone.Number] = cmp.Or(s.bones[o.Bone.Number], h)
		}
	}
	return named
}

// hierarchy finds one in this file, or in the file that is named after it.
func (f *file) hierarchy(name string) (c chunk, err error) {
	if c, known := f.hierarchies[strings.ToLower(name)]; known {
		return c, nil
	}
	path := f.source.Find(name + ".w3d")
	if path == "" {
		return c, fmt.Errorf("its skeleton is in %q, which is missing", name+".w3d")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return c, safefile.Explain(path, err)
	}
	f.budget += len(data)
	err = unwind.Catch(func() { c = pickHierarchy(topOf(data), name) })
	if err != nil {
		return c, safefile.Explain(path, err)
	}
	f.hierarchies[strings.ToLower(name)] = c
	return c, nil
}

// pickHierarchy finds the one with a name in another file, or else takes the first.
func pickHierarchy(top chunks, name string) chunk {
	found := top.with(hierarchyChunk)
	if len(found) == 0 {
		unwind.Fail("the file holds no skeleton")
	}
	picked := found[0]
	for _, c := range found {
		if strings.EqualFold(hierarchyName(c), name) {
			picked = c
			break
		}
	}
	readPivots(picked) // so that a fault in it is told with that file's name
	return picked
}

// skeletonsNamed returns the skeletons with a name, and adds one if there is none.
func (f *file) skeletonsNamed(name string) []*skeleton {
	if len(f.skeletons[strings.ToLower(name)]) == 0 {
		f.freeSkeleton(name)
	}
	return f.skeletons[strings.ToLower(name)]
}

// freeSkeleton returns a skeleton for a model: one that has none yet, or else a new one, or failing that any.
func (f *file) freeSkeleton(name string) *skeleton {
	there := f.skeletons[strings.ToLower(name)]
	c, err := f.hierarchy(name)
	if err != nil && len(there) > 0 {
		return there[len(there)-1]
	}
	unwind.With(err)
	pivots := readPivots(c)
	f.spend(16 * len(pivots))
	for _, s := range there {
		if !s.hasModel && len(s.bones) == len(pivots) {
			return s
		}
	}
	s := new(skeleton)
	for number, p := range pivots {
		o := scene.Object{
			Name:      name,
			Transform: f.source.ToScene(),
			Bone:      &scene.Bone{Skeleton: name, Number: number},
			Animation: &scene.Animation{Rest: p.rest},
		}
		if number > 0 {
			o.Name = cmp.Or(p.name, fmt.Sprint("bone", number))
			o.Parent = s.bones[p.parent]
			o.Transform = p.rest.Matrix()
		}
		if f.shortNames[strings.ToLower(o.Name)] {
			o.Name += "_bone"
		}
		s.bones = append(s.bones, f.draft.Add(o))
	}
	f.skeletons[strings.ToLower(name)] = append(there, s)
	return s
}

type pivot struct {
	name          string
	parent, depth int
	rest          scene.Posture
}

var unmoved = scene.Posture{Turn: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}

// readPivots starts with the root, which is where the model is, whatever the file says.
func readPivots(c chunk) []pivot {
	const deepest = 900
	const size, parentAt, moveAt, turnAt = 60, 16, 20, 44
	header, all := c.open(hierarchyHeader)
	count := int(header.u32(20))
	stored := all.first(pivotsChunk)
	base := header.pivotBase()
	if len(stored.data) < size*count || count >= math.MaxUint16 {
		c.fail(fmt.Sprintf("lacks some of its %d pivots, or has more than the limit of %d", count, math.MaxUint16-1))
	}
	pivots := []pivot{{rest: unmoved}}
	for i := 1 - base; i < count; i++ {
		at := size * i
		p := pivot{name: stored.name(at, shortName), rest: unmoved}
		p.parent = max(0, int(int32(stored.u32(at+parentAt)))+base)
		if p.parent >= len(pivots) || pivots[p.parent].depth == deepest {
			stored.fail(fmt.Sprintf("has the pivot %q before its parent, or nested deeper than the limit of %d",
				p.name, deepest))
		}
		p.depth = pivots[p.parent].depth + 1
		p.rest.Move = mgl64.Vec3(stored.floats(at+moveAt, 3))
		p.rest.Turn = rig.Quat(stored.floats(at+turnAt, 4))
		pivots = append(pivots, p)
	}
	return pivots
}

// places gives where each pivot rests, in the space of the root.
func (s *skeleton) places(d *scene.Draft) []mgl64.Mat4 {
	places := make([]mgl64.Mat4, len(s.bones))
	for i, bone := range s.bones {
		places[i] = geom.Relative(d.World(s.bones[0]), d.World(cmp.Or(bone, s.bones[0])))
	}
	return places
}
