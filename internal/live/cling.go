package live

import (
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Identity is how Settings name an object.
func Identity(o scene.Object) string { return o.ID.String() }

// Follow keeps the objects that a step has edited on the surfaces that they cling to, and symmetric.
func Follow(before, after *scene.Scene) (*scene.Scene, error) {
	after, err := cling(before, after)
	if err != nil {
		return nil, err
	}
	return Mirror(before, after)
}

// cling takes the vertices that are new or have moved, or all of them if the setting is new.
func cling(before, after *scene.Scene) (*scene.Scene, error) {
	var d *scene.Draft
	for _, h := range after.Changed(before) {
		if !before.Has(h) || !after.Has(h) || Of(after.Object(h)).ClingsTo == "" {
			continue
		}
		was, is := before.Object(h), after.Object(h)
		surface, err := surfaceCalled(after, Of(is).ClingsTo)
		if err != nil {
			return nil, err
		}
		verts := freshVerts(was.Mesh, is.Mesh)
		if Of(was).ClingsTo != Of(is).ClingsTo {
			verts = slices.Collect(is.Mesh.Verts())
		}
		if surface == nil || len(verts) == 0 {
			continue
		}
		if d == nil {
			d = after.Edit(after.Step())
		}
		d.SetMesh(h, project(&nearest.Placed{Mesh: is.Mesh, World: after.World(h)}, verts, surface))
	}
	if d == nil {
		return after, nil
	}
	return d.Commit()
}

// surfaceCalled is nil for an object that has been deleted.
func surfaceCalled(s *scene.Scene, identity string) (*nearest.Placed, error) {
	for h, o := range s.Objects() {
		if Identity(o) == identity {
			seen, err := SeenOf(o)
			return &nearest.Placed{Mesh: seen.Mesh, World: s.World(h)}, err
		}
	}
	return nil, nil
}

func freshVerts(was, is *mesh.Mesh) (verts []mesh.Vert) {
	faces, related := is.ChangedFaces(was)
	if !related {
		return slices.Collect(is.Verts())
	}
	for _, f := range sorted.Where(faces, is.HasFace) {
		verts = is.AppendVerts(verts, f)
	}
	return sorted.Where(sorted.Set(verts), func(v mesh.Vert) bool {
		return !was.HasVert(v) || was.Position(v) != is.Position(v)
	})
}

func project(own *nearest.Placed, verts []mesh.Vert, onto *nearest.Placed) *mesh.Mesh {
	const vertsPerTask = 64
	toLocal := geom.Inverse(&own.World)
	places := make([]vec, len(verts))
	closest := onto.Finder(len(verts))
	parallel.Ranges(len(verts), vertsPerTask, func(from, to int) {
		for i := from; i < to; i++ {
			places[i] = own.Mesh.Position(verts[i])
			if at, found := closest(geom.Point(&own.World, places[i])); found {
				places[i] = geom.Point(&toLocal, at)
			}
		}
	})
	d := own.Mesh.Edit()
	for i, v := range verts {
		d.SetPosition(v, places[i])
	}
	return d.Commit()
}
