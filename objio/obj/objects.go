package obj

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
)

// object gathers the faces from one o statement to the next.
type object struct {
	name            string
	first           int // face
	faceData        []mesh.FaceData
	groups          []string
	groupByName     map[string]int32
	smoothing       []int32 // the number of each face's smoothing group
	smoothingByName map[string]int32
}

// style gives the faces up to end a group, a smoothness and a material.
func (o *object) style(from, end int, group, smoothing string, material func() int32) {
	smooth := !slices.Contains([]string{"", "0", "off"}, smoothing)
	if from == end || group == "" && !smooth && material() == 0 {
		return
	}
	if smooth {
		o.smoothingByName[smoothing] = cmp.Or(o.smoothingByName[smoothing], int32(len(o.smoothingByName)+1))
		o.smoothing = soup.Extend(o.smoothing, from-o.first)
		o.smoothing = append(o.smoothing, slices.Repeat([]int32{o.smoothingByName[smoothing]}, end-from)...)
	}
	if group != "" && o.groupByName[group] == 0 {
		o.groups = append(o.groups, group)
		o.groupByName[group] = int32(len(o.groups))
	}
	o.faceData = soup.Extend(o.faceData, end-o.first)
	data := mesh.FaceData{Material: material(), Group: o.groupByName[group], Smooth: smooth}
	for f := from; f < end; f++ {
		o.faceData[f-o.first] = data
	}
}

// addObjects splits a whole file into objects, and returns the number of vertices that none of them uses.
func (c *chunk) addObjects(source *objio.Source, materialOf func(name string) int32) (unused int, err error) {
	numbering := renumbering{local: make([]mesh.Vert, len(c.positions)), owner: make([]int32, len(c.positions))}
	o := object{groupByName: map[string]int32{}, smoothingByName: map[string]int32{}}
	var face, corner int
	var group, smoothing, material string
	for _, e := range append(c.events, event{face: len(c.sizes), keyword: "o"}) {
		o.style(face, e.face, group, smoothing, func() int32 { return materialOf(material) })
		face = e.face
		switch e.keyword {
		case "g":
			group = e.text
			if group == defaultGroup {
				group = ""
			}
		case "usemtl":
			material = e.text
		case "s":
			word, _ := cutWord([]byte(strings.ToLower(e.text)))
			smoothing = string(word)
		case "o":
			if face > o.first {
				data := c.data(o, face, corner, &numbering)
				corner += len(data.Corners)
				if len(o.smoothingByName) > 1 && data.Normals == nil {
					data.Edges = edgesBetween(&data, soup.Extend(o.smoothing, len(data.FaceSizes)))
				}
				if err := source.Add(o.name, data); err != nil {
					return 0, err
				}
				group = ""
			}
			o = object{name: e.text, first: face, groupByName: map[string]int32{}, smoothingByName: map[string]int32{}}
		}
	}
	for _, owner := range numbering.owner {
		if owner == 0 {
			unused++
		}
	}
	return unused, nil
}

// defaultGroup is where the format puts faces that have none.
const defaultGroup = "default"

func (c *chunk) data(o object, endFace, firstCorner int, numbering *renumbering) mesh.Data {
	d := mesh.Data{FaceSizes: c.sizes[o.first:endFace], Groups: o.groups}
	if o.faceData != nil {
		d.Faces = soup.Extend(o.faceData, len(d.FaceSizes))
	}
	endCorner := firstCorner
	for _, size := range d.FaceSizes {
		endCorner += int(size)
	}
	own := func(kind int) []int32 {
		if c.refs[kind].indices == nil {
			return nil
		}
		return c.refs[kind].indices[firstCorner:endCorner]
	}
	d.UVs = lookUp(c.uvs, own(uvs))
	d.Normals = lookUp(c.normals, own(normals))
	d.Colours = lookUp(c.colours, own(positions))
	if !slices.ContainsFunc(d.Colours, func(c mesh.Colour) bool { return c != mesh.Colour{} }) {
		d.Colours = nil
	}
	var used []int32
	d.Corners, used = numbering.next(own(positions))
	if len(used) == len(c.positions) {
		d.Positions = c.positions // meshes never write to it, so several may share it
	} else {
		d.Positions = lookUp(c.positions, used)
	}
	return d
}

// lookUp returns the values at indices that count from 1, or nil if every index is 0.
func lookUp[T any](values []T, indices []int32) (found []T) {
	if len(values) == 0 {
		return nil
	}
	for i, index := range indices {
		if index > 0 {
			found = soup.Extend(found, len(indices))
			found[i] = values[index-1]
		}
	}
	return found
}

// renumbering gives each object in turn the vertices that it uses, in the file's order.
type renumbering struct {
	local   []mesh.Vert
	owner   []int32 // the last object to use each vertex, counted from 1
	objects int32
}

func (r *renumbering) next(indices []int32) (corners []mesh.Vert, used []int32) {
	r.objects++
	used = make([]int32, 0, min(len(indices), len(r.owner)))
	for _, index := range indices {
		if r.owner[index-1] != r.objects {
			r.owner[index-1] = r.objects
			used = append(used, index)
		}
	}
	low := slices.Min(used)
	if int(slices.Max(used)-low) == len(used)-1 { // a run needs no sorting
		for i := range used {
			used[i] = low + int32(i)
		}
	} else {
		slices.Sort(used)
	}
	for v, index := range used {
		r.local[index-1] = mesh.Vert(v)
	}
	corners = make([]mesh.Vert, len(indices))
	for i, index := range indices {
		corners[i] = r.local[index-1]
	}
	return corners, used
}
