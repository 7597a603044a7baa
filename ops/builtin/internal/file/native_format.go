package file

import (
	"slices"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// As a model format, a .scorp file is its objects alone. That is what import_file and export see of it.
func init() {
	objio.Register(objio.Format{Name: "scorp", Extensions: []string{document.Extension}, Carries: ^objio.Feature(0), Read: readObjects, Write: writeObjects})
}

func readObjects(source *objio.Source, d *scene.Draft) error {
	read, err := document.Read(source)
	if err != nil {
		return err
	}
	s := read.History.Current().Scene
	source.SetUnit(s.Unit())
	materials := map[int32]int32{}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		materials[n+1] = d.AddMaterial(m)
	}
	handles := map[scene.Handle]scene.Handle{}
	copies := map[*mesh.Mesh]*mesh.Mesh{}
	// Faces are named by the steps that made them, and those belong to another history.
	adopted := func(m *mesh.Mesh) *mesh.Mesh {
		if copies[m] == nil && err == nil {
			data := m.Data()
			for f := range data.Faces {
				data.Faces[f].Material = materials[data.Faces[f].Material]
			}
			if copies[m], err = mesh.Build(data); err == nil {
				copies[m] = copies[m].Inside(inside.Key{}).Stamped(d.Step())
			}
		}
		return copies[m]
	}
	for h, o := range s.Objects() {
		if o.Parent == scene.None {
			o.Transform = source.ToScene().Mul4(o.Transform)
		}
		o.Mesh = adopted(o.Mesh)
		o.Parent = scene.None
		if o.Details != nil {
			o.Details = &scene.Details{Levels: slices.Clone(o.Details.Levels), Box: o.Details.Box, Stale: o.Details.Stale}
			for i, l := range o.Details.Levels {
				o.Details.Levels[i].Mesh = adopted(l.Mesh)
			}
		}
		handles[h] = d.Add(o)
	}
	for h, o := range s.Objects() {
		added := d.Object(handles[h])
		added.Parent = handles[o.Parent]
		d.Set(handles[h], added)
		kit.Rebind(d, handles[h], func(bone scene.Handle) scene.Handle { return handles[bone] })
	}
	return err
}

func writeObjects(target *objio.Target, s *scene.Scene) error {
	return document.Document{History: document.Begin(s, 0)}.Write(target)
}
