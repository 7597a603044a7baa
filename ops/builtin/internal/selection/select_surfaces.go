package selection

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type selectSurfacesParams struct {
	Kind     *string     `choices:"plane,cylinder,cone,sphere,torus,free" help:"keep those of this kind"`
	Near     *mgl64.Vec3 `unit:"length" means:"near" help:"keep only the one closest to this point"`
	Diameter *float64    `arg:"positive" unit:"length" help:"keep the cylinders and spheres of this size"`
	Mode     string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	Normal   *mgl64.Vec3 `unit:"direction" help:"keep the planes that face this way"`
	Inside   *mesh.Box   `help:"keep those wholly inside this box"`
	Within   float64     `default:"0.5" min:"0" max:"180" unit:"angle" help:"how far a plane may be off the normal"`
}

func init() {
	ops.Register(ops.Op[selectSurfacesParams]{
		Name:   "select_surfaces",
		Doc:    "Select the whole surfaces of the selected objects that pass every filter given.",
		Group:  "Select",
		Traits: ops.Selects | ops.WorldAxes,
		Run:    selectSurfaces,
	})
}

func selectSurfaces(c *ops.Context, p selectSurfacesParams) error {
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
		kept := sorted.Where(all.Surfaces, func(s *surfaces.Surface) bool { return p.passes(all, s) })
		if p.Inside != nil {
			inside := kit.FindFaces(c, objects[i:i+1], kit.Region{Inside: p.Inside}, kit.Cone{})[0].Faces
			isInside := kit.Among(sorted.Set(inside))
			kept = sorted.Where(kept, func(s *surfaces.Surface) bool {
				return len(sorted.Where(s.Faces, isInside)) == len(s.Faces)
			})
		}
		found[i] = scene.Part{Object: h, Faces: surfaces.FacesOf(kept)}
	}
	if p.Near != nil {
		found = kit.NearestFace(c, found, *p.Near)
		if err := extendOverSurfaces(c, found); err != nil {
			return err
		}
	}
	c.Inside(inside.Key{}).SetBySurface(true)
	selectElements(c, scene.FaceMode, p.Mode, found...)
	return nil
}

func (p *selectSurfacesParams) passes(all *surfaces.Map, s *surfaces.Surface) bool {
	if p.Kind != nil && s.Kind.String() != *p.Kind || p.Diameter != nil && !kit.HasDiameter(s, *p.Diameter) {
		return false
	}
	if p.Normal == nil {
		return true
	}
	cosine := all.Direction(s.Axis).Dot(p.Normal.Normalize())
	return s.Kind == analytic.Plane && cosine >= math.Cos(mgl64.DegToRad(p.Within))-1e-12
}

// extendOverSurfaces gives each part all the faces of the surfaces that its own are on.
func extendOverSurfaces(c *ops.Context, parts []scene.Part) error {
	for i, part := range parts {
		if len(part.Faces) == 0 {
			continue
		}
		all, err := kit.Surfaces(c, part.Object)
		if err != nil {
			return err
		}
		parts[i].Faces = surfaces.FacesOf(all.Holding(part.Faces))
	}
	return nil
}
