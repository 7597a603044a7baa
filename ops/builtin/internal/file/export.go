package file

import (
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type exportParams struct {
	Path      string   `arg:"required" unit:"new file" help:"the model file to write; its extension picks the format"`
	Verify    bool     `menu:"True" help:"read it back and compare; the window always does"`
	Up        *string  `choices:"y,z" help:"the way that is up in the file; that of its format if not given"`
	Encoding  *string  `choices:"binary,text,big-endian" help:"of an STL or PLY file; binary if not given"`
	Builtin   bool     `arg:"pointed" help:"use scorp's own format, even if a plugin claims the extension"`
	Only      string   `default:"all" choices:"all,visible,selected" menu:"'visible'" means:"option" help:"which objects to write"`
	Each      bool     `means:"option" help:"write a file for each object, with its name after the file's"`
	Objects   []string `arg:"pointed" help:"the names of the objects to write, whatever is visible or selected"`
	Engine    string   `default:"none" choices:"none,godot,unity,unreal" means:"option" help:"game engine, whose naming rules it follows"`
	Collision string   `default:"none" choices:"none,box,hull,parts" means:"option" help:"collision shapes to add, for a game"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:       "export",
		Doc:        "Write the scene, or some of its objects, to a model file.",
		Group:      "File",
		Icon:       "file-output",
		Aliases:    []string{"save as", "stl", "obj", "gltf", "3mf"},
		Fits:       command.Fits{command.OnNothing: 7, command.OnObject: 5, command.OnObjects: 5},
		Workspaces: command.Print | command.Texture,
		Pinned:     true,
		Kind:       command.Query,
		Params:     command.ParamsOf[exportParams](),
		Run:        export,
	})
}

func export(call *command.Call) (starlark.Value, error) {
	p := command.Decode[exportParams](call.Args)
	files, err := filesOf(call, p)
	if err != nil {
		return nil, err
	}
	person := call.Session.Person
	if person == nil {
		return write(call, files, p)
	}
	var paths []string
	for _, f := range files {
		paths = append(paths, f.path)
	}
	if p.Each {
		if err := person.AskToReplace(call, paths); err != nil {
			return nil, err
		}
	}
	same, err := write(call, files, p)
	if err != nil {
		return nil, err
	}
	return same, person.Exported(call, pinned(call, p), paths)
}

// pinned gives arguments that write the same objects again, whatever is selected by then.
func pinned(call *command.Call, p exportParams) command.Args {
	if p.Only != onlySelected || len(p.Objects) > 0 {
		return call.Args
	}
	var names []string
	for _, part := range call.Before.Selection().Parts() {
		names = append(names, call.Before.Object(part.Object).Name)
	}
	args, _ := call.Command.With(call.Args, []starlark.Tuple{command.Named("objects", command.Value(names))})
	return args
}

// write gives whether all read back the same, or nil if they were not read back.
func write(call *command.Call, files []output, p exportParams) (starlark.Value, error) {
	options := objio.Options{
		Progress: call.Progress, Warn: call.Warn, Up: given(p.Up), Encoding: given(p.Encoding), Builtin: p.Builtin,
	}
	verifies := p.Verify || call.Session.Person != nil
	allSame := true
	for _, f := range files {
		s, err := f.scene()
		if err == nil {
			s, err = forEngine(call, s, p)
		}
		if err == nil {
			err = objio.Write(f.path, s, options)
		}
		if err != nil {
			return nil, err
		}
		call.Report("wrote " + figures(f.path, s.Totals(s.Handles()...)))
		if verifies {
			same, err := verify(call, s, f.path, options)
			if err != nil {
				return nil, err
			}
			allSame = allSame && same
		}
	}
	if !verifies {
		return nil, nil
	}
	return starlark.Bool(allSame), nil
}

// withoutSketches leaves out those that are not used yet, unless they are all that there is or the file is a document.
func withoutSketches(call *command.Call, s *scene.Scene, path string) *scene.Scene {
	d := s.Edit(s.Step())
	var names []string
	for h, o := range s.Objects() {
		if figure, _ := kit.FigureOf(o); figure.Plane != "" && kit.IsSketch(o) {
			names = append(names, o.Name)
			d.Delete(h)
		}
	}
	d.Select(scene.Selection{})
	rest, err := d.Commit()
	if err != nil || names == nil || document.IsNative(path) || rest.Totals(rest.Handles()...).Faces == 0 {
		return s
	}
	call.Warn(path + ": left out " + strings.Join(names, ", "))
	return rest
}

// verify reads a file back, and reports whether it has the scene's triangles and volume, and is as closed.
func verify(call *command.Call, s *scene.Scene, path string, options objio.Options) (bool, error) {
	d := new(scene.Scene).Edit(0)
	d.SetUnit(s.Unit())
	options.Warn = nil
	if err := objio.Read(path, d, options); err != nil {
		return false, fmt.Errorf("it was written, but cannot be read back: %w", err)
	}
	wrote, read := s.Totals(s.Handles()...), d.Totals(d.Handles()...)
	same := true
	if added := d.Handles(); len(added) == 1 && kit.IsSketch(d.Object(added[0])) { // only the outline is kept
		call.Report("read " + figures(path, read))
		return true, nil
	}
	// A solid may have had triangles changed, to keep it one at the file's precision.
	sameTriangles := read.Triangles == wrote.Triangles || wrote.Closed() && read.Closed()
	if !sameTriangles || math.Abs(read.Volume-wrote.Volume) > volumeRounding(s) {
		same = false
		call.Warn(path + " does not read back as what was written; if the model is far from the origin, move it nearer")
	}
	if wrote.Closed() && !read.Closed() {
		same = false
		call.Warn(fmt.Sprintf("%s is no longer closed: its format joins vertices that are in one place at its "+
			"precision, which leaves %d open and %d non-manifold edges",
			path, read.BoundaryEdges, read.NonManifoldEdges))
	}
	verdict := "MISMATCH"
	if same {
		verdict = "ok"
	}
	call.Report("read " + figures(path, read) + " " + verdict)
	return same, nil
}

// volumeRounding is what single precision may do to the volume of a scene.
func volumeRounding(s *scene.Scene) float64 {
	totals := s.Totals(s.Handles()...)
	box := s.Bounds(s.Handles()...)
	size := box.Size().Len()
	lever := size
	if totals.BoundaryEdges > 0 { // an open mesh's volume depends on where it is
		lever += box.Centre().Len()
	}
	return 1e-5*math.Abs(totals.Volume) + 1e-6*size*size*lever
}

func figures(path string, t scene.Totals) string {
	volume := command.FormatVolume(t.Volume)
	return fmt.Sprintf("%s: %d vertices, %d triangles, volume %s", path, t.Verts, t.Triangles, volume)
}
