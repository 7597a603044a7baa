package selection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type selectChainsParams struct {
	Near *mgl64.Vec3 `unit:"length" means:"near" help:"keep only the one closest to this point"`
	Mode string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
}

func init() {
	ops.Register(ops.Op[selectChainsParams]{
		Name:   "select_chains",
		Doc:    "Select the sharp edges between the surfaces of the selected objects, or one smooth chain of them.",
		Group:  "Select",
		Traits: ops.Selects,
		Run:    selectChains,
	})
	ops.Register(ops.Op[struct{}]{
		Name:   "select_along",
		Doc:    "Extend each selected edge along its chain between surfaces, or within a surface along its loop.",
		Group:  "Select",
		Needs:  ops.Edges,
		Traits: ops.Selects,
		Run:    selectAlong,
	})
}

func selectChains(c *ops.Context, p selectChainsParams) error {
	objects := kit.SelectedObjects(c)
	if len(objects) == 0 {
		return errNoObject
	}
	found := make([]scene.Part, len(objects))
	for i, h := range objects {
		all, err := kit.Surfaces(c, h)
		if err != nil {
			return err
		}
		found[i] = scene.Part{Object: h, Edges: all.SharpEdges()}
	}
	if p.Near != nil {
		found = kit.NearestEdge(c, found, *p.Near)
		if err := extendAlongChains(c, found); err != nil {
			return err
		}
	}
	selectElements(c, scene.EdgeMode, p.Mode, found...)
	return nil
}

func selectAlong(c *ops.Context, _ struct{}) error {
	parts := c.Selection().Parts()
	if err := extendAlongChains(c, parts); err != nil {
		return err
	}
	setSelection(c, scene.EdgeMode, parts)
	return nil
}

func extendAlongChains(c *ops.Context, parts []scene.Part) error {
	for i, part := range parts {
		if len(part.Edges) == 0 {
			continue
		}
		all, err := kit.Surfaces(c, part.Object)
		if err != nil {
			return err
		}
		parts[i].Edges = chainsThrough(all, part.Edges)
	}
	return nil
}

func chainsThrough(all *surfaces.Map, seeds []mesh.Edge) (edges []mesh.Edge) {
	reached := map[mesh.Edge]bool{}
	var inner []mesh.Edge
	for _, seed := range seeds {
		for corner := range all.Mesh.CornersAlong(seed) {
			switch {
			case reached[seed]:
			case all.IsOnBorder(corner):
				for _, border := range all.ChainAt(corner) {
					for _, e := range border.Edges() {
						reached[e] = true
						edges = append(edges, e)
					}
				}
			default:
				inner = append(inner, seed)
			}
		}
	}
	return append(edges, region.Loops(all.Mesh, inner)...)
}
