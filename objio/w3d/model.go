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
	modelHeader    = 0x701
	levelChunk     = 0x702
	attachedChunk  = 0x705
	arrayHeader    = 0x703
	memberChunk    = 0x704
	oldModelHeader = 0x301
	oldMesh        = 0x302
	oldSkin        = 0x304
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
			members = append(members, member{int(m.u32(0)), m.name(4, longName)})
		}
		return members
	}
	const mostLevels = 32
	m := model{hierarchy: header.name(24, shortName)}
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
		pivot := max(0, int(int16(m.u16(16)))+header.pivotBase())
		name := header.name(4, shortName) + "." + m.name(0, shortName)
		only.members = append(only.members, member{pivot: pivot, name: name})
	}
	return model{header.name(20, shortName), []level{only}}
}

// slot is an object: at each level, the nth rigid mesh on some pivot, or the nth skin.
type slot struct {
	scene.Object
	meshes []*mesh.Mesh // by level
}

func (f *file) addModel(m model) {
	s := &skeleton{bones: []scene.Handle{scene.None}}
	if m.hierarchy != "" {
		s = f.freeSkeleton(m.hierarchy)
	}
	slots, triangles := f.fillSlots(m, s)
	var added []scene.Handle
	for _, each := range slots {
		each.Mesh = each.meshes[0]
		added = append(added, f.draft.Add(each.Object))
		s.hasModel = true
	}
	box := f.draft.Bounds(added...)
	if len(m.levels) < 2 || box.Empty() {
		return
	}
	empty, _ := mesh.Build(mesh.Data{}) // empty data is always valid
	for i, h := range added {
		o := f.draft.Object(h)
		o.Details = &scene.Details{Box: localBox(box, f.draft.World(h))}
		for k := 1; k < len(m.levels); k++ {
			share := m.levels[k].share
			if !(share >= 0 && share < 1) { // it may always be drawn, and the games go by a budget of triangles
				share = rig.UsualShare(triangles[k], triangles[0])
			}
			level := scene.Level{Mesh: cmp.Or(slots[i].meshes[k], empty), Share: share}
			o.Details.Levels = append(o.Details.Levels, level)
		}
		f.draft.Set(h, o)
	}
}

// localBox has the centre and the size of the model's box, in the space of one of its objects, so that they all change
// level together.
func localBox(box mesh.Box, world mgl64.Mat4) mesh.Box {
	toLocal := geom.Inverse(&world)
	scale, _ := geom.UniformScale(&toLocal)
	middle := geom.Point(&toLocal, box.Centre())
	half := box.Size().Mul(scale / 2)
	return mesh.Box{Min: middle.Sub(half), Max: middle.Add(half)}
}

// fillSlots also counts the triangles of each level.
func (f *file) fillSlots(m model, s *skeleton) (slots []*slot, triangles []int) {
	const skins = -1 // stands for the pivot of every skin
	places := s.places(f.draft)
	skin := &scene.Skin{Bones: s.bones}
	byPivot := map[int][]*slot{}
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
			p.used = true
			o := scene.Object{Name: p.name, Hidden: p.hidden}
			pivot := named.pivot
			var boundTo []mgl64.Mat4
			switch {
			case m.hierarchy == "":
				o.Transform = f.source.ToScene()
			case p.influences != nil:
				o.Parent = s.bones[0]
				o.Skin = skin
				pivot = skins
				boundTo = places
			case pivot >= len(s.bones):
				unwind.Fail(fmt.Sprintf("%q is on pivot %d, and its skeleton has only %d", p.name, pivot, len(s.bones)))
			default:
				o.Parent = cmp.Or(s.bones[pivot], s.bones[0])
			}
			if taken[pivot] == len(byPivot[pivot]) {
				added := &slot{Object: o, meshes: make([]*mesh.Mesh, len(m.levels))}
				slots = append(slots, added)
				byPivot[pivot] = append(byPivot[pivot], added)
			}
			byPivot[pivot][taken[pivot]].meshes[k] = f.build(p, boundTo)
			taken[pivot]++
			triangles[k] += len(p.data.FaceSizes)
		}
	}
	return slots, triangles
}
