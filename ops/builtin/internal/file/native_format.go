package file

import (
	"slices"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// As a model format, a .scorp file is its objects alone. That is what import_file and export see of it.
func init() {
	objio.Register(objio.Format{
		Name:       "scorp",
		Extensions: []string{document.Extension},
		Carries:    ^objio.Feature(0),
		Read:       readObjects,
		Write:      writeObjects,
	})
}

func readObjects(source *objio.Source, d *scene.Draft) error {
	read, err := document.Read(source)
	if err != nil {
		return err
	}
	s := read.History.Current().Scene
	source.SetUnit(s.Unit())
	for _, kept := range s.Inside(inside.Key{}).Kept() {
		d.Inside(inside.Key{}).Keep(kept)
	}
	copier := meshCopier{step: d.Step(), materials: map[int32]int32{}, copies: map[*mesh.Mesh]*mesh.Mesh{}}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		copier.materials[n+1] = d.AddMaterial(m)
	}

	handles := map[scene.Handle]scene.Handle{}
	for h, o := range s.Objects() {
		if o.Parent == scene.None {
			o.Transform = source.ToScene().Mul4(o.Transform)
		}
		o.Parent = scene.None // until that has been added
		if err := copier.replaceMeshes(&o); err != nil {
			return err
		}
		handles[h] = d.Add(o)
	}

	for h, o := range s.Objects() {
		added := d.Object(handles[h])
		added.Parent = handles[o.Parent]
		d.Set(handles[h], added)
		kit.Rebind(d, handles[h], func(bone scene.Handle) scene.Handle { return handles[bone] })
	}
	return nil
}

// meshCopier builds meshes afresh, since their faces are named by the steps of another history.
type meshCopier struct {
	step      int
	materials map[int32]int32
	copies    map[*mesh.Mesh]*mesh.Mesh // so that what was shared stays so
}

func (c meshCopier) replaceMeshes(o *scene.Object) (err error) {
	if o.Mesh, err = c.copyOf(o.Mesh); err != nil || o.Details == nil {
		return err
	}
	details := *o.Details
	details.Levels = slices.Clone(details.Levels)
	for i, level := range details.Levels {
		if details.Levels[i].Mesh, err = c.copyOf(level.Mesh); err != nil {
			return err
		}
	}
	o.Details = &details
	return nil
}

func (c meshCopier) copyOf(m *mesh.Mesh) (*mesh.Mesh, error) {
	if c.copies[m] != nil {
		return c.copies[m], nil
	}
	data := m.Data()
	for f := range data.Faces {
		data.Faces[f].Material = c.materials[data.Faces[f].Material]
	}
	built, err := mesh.Build(data)
	if err != nil {
		return nil, err
	}
	c.copies[m] = edit.KnowingLike(built, m).Inside(inside.Key{}).Stamped(c.step)
	return c.copies[m], nil
}

func writeObjects(target *objio.Target, s *scene.Scene) error {
	return document.Document{History: document.Begin(s, 0)}.Write(target)
}
