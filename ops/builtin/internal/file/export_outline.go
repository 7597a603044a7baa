package file

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

type outlineParams struct {
	Path   string      `arg:"required" unit:"new file" extension:".svg,.dxf" help:"the SVG or DXF file to write"`
	Point  *mgl64.Vec3 `unit:"length" help:"one that the section passes; the middle of the selection if not given"`
	Normal *mgl64.Vec3 `unit:"direction" help:"the way that the section faces; if not given, the selected faces, or else a level section"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:    "export_outline",
		Doc:     "Write the selected flat faces, or a section of the selected objects, for a laser cutter.",
		Group:   "File",
		Icon:    "scissors",
		Aliases: []string{"svg", "dxf", "laser", "section", "template"},
		Kind:    command.Query,
		Needs:   command.Objects | command.Faces,
		Params:  command.ParamsOf[outlineParams](),
		Run:     exportOutline,
	})
}

func exportOutline(call *command.Call) (starlark.Value, error) {
	p := command.Decode[outlineParams](call.Args)
	if !slices.Contains([]string{".svg", ".dxf"}, strings.ToLower(filepath.Ext(p.Path))) {
		return nil, errors.New(p.Path + ": the name must end in .svg or .dxf")
	}
	s := call.Before
	parts := s.Selection().Parts()
	if s.Selection().Elements() == 0 || p.Normal != nil || p.Point != nil {
		var err error
		s, parts, err = sectionOf(call, p)
		if err != nil {
			return nil, err
		}
	}
	d := new(scene.Scene).Edit(0)
	d.SetUnit(s.Unit())
	area := 0.0
	for _, part := range parts {
		empty, _ := mesh.Build(mesh.Data{})
		e := edit.Begin(empty, mgl64.Ident4())
		e.Copy(s.Object(part.Object).Mesh, part.Faces, s.World(part.Object), map[mesh.Vert]mesh.Vert{})
		sheet := e.Commit()
		area += sheet.Area(mgl64.Ident4())
		d.Add(scene.Object{Name: s.Object(part.Object).Name, Mesh: sheet})
	}
	sheets, err := d.Commit()
	if err == nil {
		err = objio.Write(p.Path, sheets, objio.Options{Progress: call.Progress})
	}
	call.Report(fmt.Sprintf("wrote %s, with an area of %.6g", p.Path, area))
	return nil, err
}

// sectionOf cuts the selected objects in a session apart, and gives the faces that lie in the plane.
func sectionOf(call *command.Call, p outlineParams) (*scene.Scene, []scene.Part, error) {
	objects := command.SelectedObjects(call.Before)
	box := call.Before.Bounds(objects...)
	plane := geom.Plane{Point: box.Centre(), Normal: mgl64.Vec3{0, 1, 0}}
	if p.Point != nil {
		plane.Point = *p.Point
	}
	if p.Normal != nil {
		plane.Normal = geom.Unit(*p.Normal)
	}
	d := call.Before.Edit(call.Before.Step())
	d.Select(scene.SelectObjects(objects...))
	s, err := d.Commit()
	if err != nil {
		return nil, nil, err
	}
	if call.Before.Totals(objects...).Closed() {
		apart := call.Session.Apart(s)
		_, err = apart.Caller(call.Context).DoBuiltin("bisect", command.Value(plane.Point), command.Value(plane.Normal))
		s = apart.Scene()
	}
	var parts []scene.Part
	for _, h := range sorted.Where(objects, s.Has) {
		part := scene.Part{Object: h}
		m := edit.Transformed(s.Object(h).Mesh, s.World(h))
		for f := range m.Faces() {
			height := plane.Height(geom.Mean(m.AppendPoints(nil, f)))
			if m.Normal(f).Dot(plane.Normal) > 0.999 && max(height, -height) <= 1e-6*box.Size().Len() {
				part.Faces = append(part.Faces, f)
			}
		}
		parts = append(parts, part)
	}
	return s, parts, err
}
