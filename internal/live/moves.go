package live

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
)

// change is how an edit has altered a mesh.
type change struct {
	was, is  *mesh.Mesh
	related  bool        // they share handles; if not, nothing more is known
	faces    []mesh.Face // added, deleted or altered
	moved    []mesh.Vert // of the faces that both have
	rewired  bool        // a face has come, gone or got other corners
	remaps   bool        // a face that stays has other UVs
	repaints bool        // or other attributes, apart from the normals that a move drops
}

func changeOf(was, is *mesh.Mesh) change {
	c := change{was: was, is: is}
	c.faces, c.related = is.ChangedFaces(was)
	c.rewired = !c.related
	var before, after []mesh.Vert
	for _, f := range c.faces {
		if !was.HasFace(f) || !is.HasFace(f) {
			c.rewired = true
			continue
		}
		before = was.AppendVerts(before[:0], f)
		after = is.AppendVerts(after[:0], f)
		if !slices.Equal(before, after) {
			c.rewired = true
		} else {
			c.compareAttributes(f)
		}
		for _, v := range after {
			if was.HasVert(v) && was.Position(v) != is.Position(v) {
				c.moved = append(c.moved, v)
			}
		}
	}
	c.moved = sorted.Set(c.moved)
	return c
}

// compareAttributes takes a face that has the same vertices in both.
func (c *change) compareAttributes(f mesh.Face) {
	c.repaints = c.repaints || c.was.FaceData(f) != c.is.FaceData(f)
	old := c.was.FirstCorner(f)
	for corner := range c.is.Corners(f) {
		before := c.was.CornerData(old)
		after := c.is.CornerData(corner)
		edge := c.is.EdgeAt(corner)
		v := c.is.VertOf(corner)
		c.remaps = c.remaps || before.UV != after.UV
		c.repaints = c.repaints || before.Colour != after.Colour || c.was.Weights(v) != c.is.Weights(v) ||
			c.was.EdgeData(edge) != c.is.EdgeData(edge)
		old = c.was.Next(old)
	}
}

func (c *change) onlyMoves() bool { return !c.rewired && !c.repaints }
