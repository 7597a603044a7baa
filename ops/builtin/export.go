package builtin

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

type exportParams struct {
	Path   string `arg:"required" unit:"new file" help:"the model file to write; its extension picks the format"`
	Verify bool   `menu:"True" help:"read it back and compare"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name: "export", Doc: "Write the scene to a model file.", Group: "File", Kind: command.Query,
		Params: command.ParamsOf[exportParams](), Run: export,
	})
}

func export(call *command.Call) (starlark.Value, error) {
	p, s := command.Decode[exportParams](call.Args), call.Before
	wrote := s.Totals(s.Handles()...)
	if wrote.Faces == 0 {
		return nil, errors.New("the scene has no faces to write")
	}
	options := objio.Options{Progress: call.Progress, Warn: call.Warn}
	if err := objio.Write(p.Path, s, options); err != nil {
		return nil, err
	}
	call.Reports = []string{"wrote " + figures(p.Path, wrote)}
	if !p.Verify {
		return nil, nil
	}
	again, err := objio.Load(p.Path, options)
	if err != nil {
		return nil, fmt.Errorf("it was written, but cannot be read back: %w", err)
	}
	read, verdict := again.Totals(again.Handles()...), "MISMATCH"
	size := s.Bounds(s.Handles()...).Size().Len()
	if read.Counts == wrote.Counts && math.Abs(read.Volume-wrote.Volume) <= 1e-6*math.Abs(wrote.Volume)+1e-12*size*size*size {
		verdict = "ok"
	}
	call.Reports = append(call.Reports, "read "+figures(p.Path, read)+" "+verdict)
	return nil, nil
}

func figures(path string, t scene.Totals) string {
	return fmt.Sprintf("%s: %d vertices, %d triangles, volume %s", path, t.Verts, t.Triangles, command.FormatVolume(t.Volume))
}
