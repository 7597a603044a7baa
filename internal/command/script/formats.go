package script

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

var extensionForm = regexp.MustCompile(`^\.[a-z0-9_]+$`)

// fileFormat is the function by which a file declares one.
func (p *Plugin) fileFormat(
	_ *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var f scriptedFormat
	var format objio.Format
	var extension, unit string
	err := starlark.UnpackArgs(b.Name(), positional, named, "name", &format.Name, "extension", &extension,
		"read??", &f.read, "write??", &f.write, "binary?", &f.isBinary, "z_up?", &format.ZUp, "unit?", &unit)
	format.Unit = scene.Unit(unit)
	format.Extensions = []string{extension}
	switch {
	case err != nil:
		return nil, err
	case !extensionForm.MatchString(extension) || extension == Extension || document.IsNative(extension):
		return nil, fmt.Errorf("%q cannot be an extension: use a dot and small letters, but not scorp's own", extension)
	case f.read == nil && f.write == nil:
		return nil, errors.New("a format needs read, or write, or both")
	case unit != "" && format.Unit.Millimetres() == 0:
		return nil, fmt.Errorf("there is no unit %q", unit)
	}
	format.Read = f.readFile
	if f.write != nil {
		format.Write = f.writeFile
	}
	p.Formats = append(p.Formats, format)
	return starlark.None, nil
}

type scriptedFormat struct {
	read, write starlark.Callable
	isBinary    bool
}

// readMesh is one item of what a reader returns.
type readMesh struct {
	Points []mgl64.Vec3 `arg:"required" help:"where its vertices are"`
	Faces  [][]int      `arg:"required" help:"for each, its vertices, counted from 0"`
	Name   string       `help:"what to call it"`
}

var readMeshFields = &command.Command{Name: "dict", Params: command.ParamsOf[readMesh]()}

func (f *scriptedFormat) contentOf(source io.Reader) (starlark.Value, error) {
	if !f.isBinary {
		text, err := textfile.ReadFrom("it", source)
		return starlark.String(text), err
	}
	data, err := io.ReadAll(io.LimitReader(source, textfile.MaxSize+1))
	if len(data) > textfile.MaxSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MB", textfile.MaxSize>>20)
	}
	return starlark.Bytes(data), err
}

func (f *scriptedFormat) readFile(source *objio.Source, _ *scene.Draft) error {
	if f.read == nil {
		return errors.New("such files can be written but not read")
	}
	content, err := f.contentOf(source)
	if err != nil {
		return err
	}
	found, err := callAlone(source.Progress, f.read, content)
	if err != nil {
		return err
	}
	errForm := errors.New(f.read.Name() + " must return a list of dicts, each with points, faces and perhaps a name")
	if !command.IsSequence(found) {
		return errForm
	}
	for item := range starlark.Elements(found.(starlark.Iterable)) {
		fields, isDict := item.(*starlark.Dict)
		if !isDict {
			return errForm
		}
		read, err := command.Unpack[readMesh](readMeshFields, nil, fields.Items())
		if err != nil {
			return fmt.Errorf("%w: %w", errForm, err)
		}
		data := mesh.Data{Positions: read.Points}
		for _, face := range read.Faces {
			data.AddFace(mapped(face, func(v int) mesh.Vert { return mesh.Vert(max(-1, min(v, math.MaxInt32))) })...)
		}
		if err := source.Add(read.Name, data); err != nil {
			return err
		}
	}
	return nil
}

// writeFile hands over the meshes in the file's axes and unit, with their vertices numbered from 0 without gaps.
func (f *scriptedFormat) writeFile(target *objio.Target, s *scene.Scene) error {
	d := s.Edit(s.Step())
	var meshes []starlark.Value
	for h, o := range s.Objects() {
		if o.Mesh.Counts().Faces == 0 {
			continue
		}
		var err error
		if o.Mesh, err = mesh.Build(o.Mesh.Data()); err != nil {
			return err
		}
		o.Parent = scene.None
		o.Transform = target.FromScene().Mul4(s.World(h))
		d.Set(h, o)
		meshes = append(meshes, fixedMesh(d, h))
	}
	content, err := callAlone(target.Progress, f.write, starlark.NewList(meshes))
	if err != nil {
		return err
	}
	switch content := content.(type) {
	case starlark.String:
		_, err = io.WriteString(target, string(content))
	case starlark.Bytes:
		_, err = io.WriteString(target, string(content))
	default:
		err = fmt.Errorf("%s must return text or bytes, not %s", f.write.Name(), content.Type())
	}
	return err
}
