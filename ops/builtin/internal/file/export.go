package file

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

type exportParams struct {
	Path     string  `arg:"required" unit:"new file" help:"the model file to write; its extension picks the format"`
	Verify   bool    `menu:"True" help:"read it back and compare; the window always does"`
	Up       *string `choices:"y,z" help:"the way that is up in the file; that of its format if not given"`
	Encoding *string `choices:"binary,text,big-endian" help:"of an STL or PLY file; binary if not given"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name: "export", Doc: "Write the scene to a model file.", Group: "File", Kind: command.Query,
		Params: command.ParamsOf[exportParams](), Run: export,
	})
}

func export(call *command.Call) (starlark.Value, error) {
	p := command.Decode[exportParams](call.Args)
	s := call.Before
	wrote := s.Totals(s.Handles()...)
	if wrote.Faces == 0 {
		return nil, errors.New("the scene has no faces to write")
	}
	options := objio.Options{Progress: call.Progress, Warn: call.Warn, Up: *cmp.Or(p.Up, new("")), Encoding: *cmp.Or(p.Encoding, new(""))}
	if err := objio.Write(p.Path, s, options); err != nil {
		return nil, err
	}
	call.Reports = []string{"wrote " + figures(p.Path, wrote)}
	if !p.Verify && call.Session.Person == nil {
		return nil, nil
	}
	d := new(scene.Scene).Edit(0)
	d.SetUnit(s.Unit())
	options.Warn = nil
	if err := objio.Read(p.Path, d, options); err != nil {
		return nil, fmt.Errorf("it was written, but cannot be read back: %w", err)
	}
	read := d.Totals(d.Handles()...)
	verdict := "ok"
	// Some formats have only single precision.
	box := s.Bounds(s.Handles()...)
	size := box.Size().Len()
	if read.Triangles != wrote.Triangles || math.Abs(read.Volume-wrote.Volume) > 1e-5*math.Abs(wrote.Volume)+1e-6*size*size*(size+box.Centre().Len()*float64(min(1, wrote.BoundaryEdges))) {
		verdict = "MISMATCH"
		call.Warn(p.Path + " does not read back as what was written; if the model is far from the origin, move it nearer")
	}
	if wrote.Closed() && !read.Closed() {
		verdict = "MISMATCH"
		call.Warn(fmt.Sprintf("%s is no longer closed: its format joins vertices that are in one place at its precision, which leaves %d open and %d non-manifold edges",
			p.Path, read.BoundaryEdges, read.NonManifoldEdges))
	}
	call.Reports = append(call.Reports, "read "+figures(p.Path, read)+" "+verdict)
	return starlark.Bool(verdict == "ok"), nil
}

func figures(path string, t scene.Totals) string {
	return fmt.Sprintf("%s: %d vertices, %d triangles, volume %s", path, t.Verts, t.Triangles, command.FormatVolume(t.Volume))
}
