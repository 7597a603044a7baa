package surface

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type (
	shadeParams struct {
		Kind  string  `default:"auto" choices:"auto,smooth,flat" help:"auto is smooth up to the angle"`
		Angle float64 `default:"30" min:"0" max:"180" unit:"angle" help:"edges that bend by more stay hard"`
	}
	markSharpParams struct {
		On bool `default:"True" help:"False makes them smooth again"`
	}
)

func init() {
	ops.Register(ops.Op[shadeParams]{
		Name:       "shade",
		Doc:        "Shade the selected objects or faces smooth, flat, or smooth up to an angle.",
		Group:      "Surface",
		Icon:       "sphere",
		Aliases:    []string{"smooth shading", "flat shading", "normals", "auto smooth", "weighted normals"},
		Fits:       ops.Fits{Object: 7, Objects: 7, Faces: 3},
		Workspaces: ops.Texture,
		Pinned:     true,
		Verb:       "shaded",
		Needs:      ops.Objects | ops.Faces,
		Keeps:      ops.Closed | ops.Volume,
		Run:        shade,
	})
	ops.Register(ops.Op[markSharpParams]{
		Name:       "mark_sharp",
		Doc:        "Keep the selected edges hard where the faces beside them are shaded smooth.",
		Group:      "Surface",
		Icon:       "edge",
		Aliases:    []string{"hard edges", "split normals", "soften"},
		Fits:       ops.Fits{Edges: 4},
		Workspaces: ops.Texture,
		Verb:       "marked",
		Needs:      ops.Edges,
		Keeps:      ops.Closed | ops.Volume,
		Run:        markSharp,
	})
}

func smoothUpTo(degrees float64) mesh.FaceData {
	return mesh.FaceData{Smooth: degrees > 0, Flat: degrees == 0, SmoothUpTo: uint8(math.Ceil(degrees)) % 180}
}

func shade(c *ops.Context, p shadeParams) error {
	model := smoothUpTo(map[string]float64{"auto": p.Angle, "smooth": 180, "flat": 0}[p.Kind])
	shaded := map[*mesh.Mesh]*mesh.Mesh{} // so that instances stay instances
	for _, part := range c.Elements(scene.FaceMode) {
		m := c.Object(part.Object).Mesh
		if shaded[m] == nil || c.Selection().Mode() != scene.ObjectMode {
			shaded[m] = m.Inside(inside.Key{}).Reshaded(part.Faces, model)
		}
		c.SetMesh(part.Object, shaded[m])
	}
	return nil
}

// markSharp first shades what has not been, since a mark tells only among smooth faces.
func markSharp(c *ops.Context, p markSharpParams) error {
	for _, part := range c.Selection().Parts() {
		m := c.Object(part.Object).Mesh
		if shading.IsGuessed(m) {
			unshaded := sorted.Where(slices.Collect(m.Faces()), func(f mesh.Face) bool {
				return !m.FaceData(f).Smooth && !m.FaceData(f).Flat
			})
			m = m.Inside(inside.Key{}).Reshaded(unshaded, smoothUpTo(30))
		}
		d := m.Inside(inside.Key{}).WithoutNormalsAt(part.Vertices(m)).Edit()
		for _, e := range part.Edges {
			old := d.EdgeData(e)
			d.SetEdgeData(e, mesh.EdgeData{Crease: old.Crease, Seam: old.Seam, Sharp: p.On})
		}
		c.SetMesh(part.Object, d.Commit())
	}
	return nil
}
