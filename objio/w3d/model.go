package w3d

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/scene"
)

// The chunks of a model.
const (
	modelHeader, levelChunk, attachedChunk = 0x701, 0x702, 0x705
	arrayHeader, memberChunk               = 0x703, 0x704
	oldModelHeader, oldMesh, oldSkin       = 0x301, 0x302, 0x304
)

// model puts meshes on the pivots of a hierarchy.
type model struct {
	hierarchy string
	levels    []level // from fine to coarse
}

type level struct {
	share   float64 // of the screen, up to which it may be drawn
	members []member
}

type member struct {
	pivot int
	name  string
}

func readModel(c chunk) model {
	header, all := c.open(modelHeader)
	members := func(array chunk) (members []member) {
		for _, m := range array.inside().with(memberChunk) {
			members = append(members, member{int(m.u32(0)), m.name(4, 32)})
		}
		return members
	}
	const mostLevels = 32
	m := model{hierarchy: header.name(24, 16)}
	arrays := all.with(levelChunk)
	attached := members(all.first(attachedChunk))
	if len(arrays) > mostLevels {
		c.fail(fmt.Sprintf("has more levels of detail than the limit of %d", mostLevels))
	}
	for _, array := range slices.Backward(arrays) {
		head, _ := array.open(arrayHeader)
		m.levels = append(m.levels, level{head.loose(4), append(members(array), attached...)})
	}
	return m
}

func readOldModel(c chunk) model {
	header, all := c.open(oldModelHeader)
	var only level
	for _, m := range all.with(oldMesh, oldSkin) {
		only.members = append(only.members, member{max(0, int(int16(m.u16(16)))+header.rootless()), header.name(4, 16) + "." + m.name(0, 16)})
	}
	return model{header.name(20, 16), []level{only}}
}

// seat is an object: at each level, the nth rigid mesh on some pivot, or the nth skin.
type seat struct {
	scene.Object
	meshes []*mesh.Mesh // by level
}

func (f *file) addModel(m model) {
	s := &skeleton{bones: []scene.Handle{scene.None}}
	if m.hierarchy != "" {
		s = f.bare(m.hierarchy)
	}
	seats, triangles := f.seat(m, s)
	none, _ := mesh.Build(mesh.Data{}) // empty data is always valid
	var added []scene.Handle
	for _, each := range seats {
		each.Mesh = each.meshes[0]
		added = append(added, f.draft.Add(each.Object))
		s.dressed = true
	}
	box := f.draft.Bounds(added...)
	for i := 0; i < len(added) && len(m.levels) > 1 && !box.Empty(); i++ {
		o := f.draft.Object(added[i])
		world := f.draft.World(added[i])
		toOwn := geom.Inverse(&world)
		scale, _ := geom.UniformScale(&toOwn)
		middle := geom.Point(&toOwn, box.Centre())
		half := box.Size().Mul(scale / 2)
		o.Details = &scene.Details{Box: mesh.Box{Min: middle.Sub(half), Max: middle.Add(half)}}
		for k := 1; k < len(m.levels); k++ {
			share := m.levels[k].share
			if !(share >= 0 && share < 1) { // it may always be drawn, and the games go by a budget of triangles
				share = rig.UsualShare(triangles[k], triangles[0])
			}
			o.Details.Levels = append(o.Details.Levels, scene.Level{Mesh: cmp.Or(seats[i].meshes[k], none), Share: share})
		}
		f.draft.Set(added[i], o)
	}
}

// seat also counts the triangles of each level.
func (f *file) seat(m model, s *skeleton) (seats []*seat, triangles []int) {
	const skins = -1
	places := s.places(f.draft)
	skin := &scene.Skin{Bones: s.bones}
	byPivot := map[int][]*seat{}
	triangles = make([]int, len(m.levels))
	for k, l := range m.levels {
		taken := map[int]int{}
		for _, named := range l.members {
			p, known := f.parts[strings.ToLower(named.name)]
			if !known {
				f.source.LeaveOut(fmt.Sprintf("%q, which is not a mesh of this file", named.name))
			}
			if p == nil {
				continue
			}
			o := scene.Object{Name: p.name, Hidden: p.hidden}
			on := named.pivot
			bound := []mgl64.Mat4(nil)
			switch p.used = true; {
			case m.hierarchy == "":
				o.Transform = f.source.ToScene()
			case p.pulls != nil:
				o.Parent, o.Skin, on, bound = s.bones[0], skin, skins, places
			case on >= len(s.bones):
				unwind.Fail(fmt.Sprintf("%q is on pivot %d, and its skeleton has only %d", p.name, on, len(s.bones)))
			default:
				o.Parent = cmp.Or(s.bones[on], s.bones[0])
			}
			if taken[on] == len(byPivot[on]) {
				seats = append(seats, &seat{o, make([]*mesh.Mesh, len(m.levels))})
				byPivot[on] = append(byPivot[on], seats[len(seats)-1])
			}
			byPivot[on][taken[on]].meshes[k] = f.build(p, bound)
			taken[on] = taken[on] + 1
			triangles[k] = triangles[k] + len(p.data.FaceSizes)
		}
	}
	return seats, triangles
}
