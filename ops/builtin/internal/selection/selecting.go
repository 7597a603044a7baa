package selection

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// keeps says, for each way of combining, whether a thing ends up selected.
var keeps = map[string]func(was, found bool) bool{
	"set":    func(_, found bool) bool { return found },
	"add":    func(was, found bool) bool { return was || found },
	"remove": func(was, found bool) bool { return was && !found },
	"toggle": func(was, found bool) bool { return was != found },
}

// selectObjects combines whole objects with the selection, and returns to object mode.
func selectObjects(c *ops.Context, how string, found ...scene.Part) {
	if old := c.Selection(); how == "add" && old.Mode() == scene.ObjectMode && old.Len() > 1 {
		// Neither adding nor the report goes through the objects that are selected already.
		c.Select(old.Inside(inside.Key{}).Extended(found...))
		c.Report("selected " + scene.ObjectMode.Count(c.Selection().Len()))
		return
	}
	was := map[scene.Handle]bool{}
	isFound := map[scene.Handle]bool{}
	var parts []scene.Part
	if how != "set" {
		for _, p := range c.Selection().Parts() {
			was[p.Object] = true
			if c.Selection().Mode() != scene.ObjectMode {
				p = scene.Part{Object: p.Object}
			}
			parts = append(parts, p)
		}
	}
	for _, p := range found {
		isFound[p.Object] = true
	}
	parts = slices.DeleteFunc(append(parts, found...), func(p scene.Part) bool {
		return !keeps[how](was[p.Object], isFound[p.Object])
	})
	setSelection(c, scene.ObjectMode, parts)
}

// selectElements combines elements with the selection, and enters their mode. The selected objects stay selected.
func selectElements(c *ops.Context, mode scene.Mode, how string, found ...scene.Part) {
	parts := c.Selection().Parts()
	at := map[scene.Handle]int{}
	for i, p := range parts {
		at[p.Object] = i
		if c.Selection().Mode() != mode || how == "set" {
			parts[i] = scene.Part{Object: p.Object}
		}
	}
	for _, p := range scene.Select(mode, found...).Parts() {
		if _, selected := at[p.Object]; !selected {
			at[p.Object] = len(parts)
			parts = append(parts, scene.Part{Object: p.Object})
		}
		parts[at[p.Object]] = combine(parts[at[p.Object]], p, keeps[how])
	}
	setSelection(c, mode, parts)
}

// selectInMode combines what the pointer found with the selection, whichever objects that was on.
func selectInMode(c *ops.Context, how string, found ...scene.Part) {
	mode := c.Selection().Mode()
	if mode == scene.ObjectMode {
		selectObjects(c, how, found...)
		return
	}
	if how == "set" {
		c.Select(scene.Select(mode))
	}
	selectElements(c, mode, how, found...)
}

// setSelection replaces the selection and reports it.
func setSelection(c *ops.Context, mode scene.Mode, parts []scene.Part) {
	for i, p := range parts {
		parts[i] = withoutHidden(c.Object(p.Object).Mesh, p)
	}
	c.Select(scene.Select(mode, parts...))
	c.Report("selected " + describeSelection(c))
}

// withoutHidden drops the hidden faces, and the edges and vertices that only they have.
func withoutHidden(m *mesh.Mesh, p scene.Part) scene.Part {
	if !m.HasFaceData() {
		return p
	}
	isHidden := func(f mesh.Face) bool { return m.FaceData(f).Hidden }
	allHidden := func(corners iter.Seq[mesh.Corner]) (hidden bool) {
		for c := range corners {
			hidden = isHidden(m.FaceOf(c))
			if !hidden {
				break
			}
		}
		return hidden
	}
	p.Faces = without(p.Faces, isHidden)
	p.Edges = without(p.Edges, func(e mesh.Edge) bool { return allHidden(m.CornersAlong(e)) })
	p.Verts = without(p.Verts, func(v mesh.Vert) bool { return allHidden(m.CornersAt(v)) })
	return p
}

// without returns the very list if nothing goes, so that steps go on sharing it.
func without[T any](list []T, goes func(T) bool) []T {
	if !slices.ContainsFunc(list, goes) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), goes)
}

// describeSelection names a whole surface for what it is.
func describeSelection(c *ops.Context) string {
	selection := c.Selection()
	usual := command.DescribeSelection(c)
	switch {
	case !c.BySurface():
		return usual
	case selection.Len() == 0:
		return "nothing (surface mode)"
	case selection.Len() > 1 || selection.Elements() == 0:
		return usual
	}
	return describeSurfaces(c, selection.Parts()[0])
}

func describeSurfaces(c *ops.Context, part scene.Part) string {
	all, err := kit.Surfaces(c, part.Object)
	if err != nil { // the user has cancelled
		return ""
	}
	held := all.Holding(part.Faces)
	what := fmt.Sprint(len(held), " surfaces")
	if len(surfaces.FacesOf(held)) != len(part.Faces) {
		what = scene.FaceMode.Count(len(part.Faces))
	} else if len(held) == 1 {
		what = strings.ToLower(all.Noun(held[0])) + strings.TrimPrefix(all.Describe(held[0]), all.Noun(held[0]))
	}
	return fmt.Sprintf("%s (%s)", c.Object(part.Object).Name, what)
}

// reselect replaces the elements of each selected object with what change makes of them, in a mode.
func reselect(c *ops.Context, mode scene.Mode, change func(*mesh.Mesh, scene.Part) scene.Part) error {
	setSelection(c, mode, reselected(c, change))
	return nil
}

func reselected(c *ops.Context, change func(*mesh.Mesh, scene.Part) scene.Part) []scene.Part {
	parts := c.Selection().Parts()
	for i, p := range parts {
		parts[i] = change(c.Object(p.Object).Mesh, p)
		parts[i].Object = p.Object
	}
	return parts
}

// combine merges two parts of one object.
func combine(was, found scene.Part, keep func(was, found bool) bool) scene.Part {
	was.Faces = sorted.Merge(was.Faces, found.Faces, keep, cmp.Compare)
	was.Edges = sorted.Merge(was.Edges, found.Edges, keep, mesh.Edge.Compare)
	was.Verts = sorted.Merge(was.Verts, found.Verts, keep, cmp.Compare)
	return was
}

var errNoObject = errors.New("select an object first: only the selected objects are searched")
