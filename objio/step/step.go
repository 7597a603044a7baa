// Package step registers STEP, which it reads through OpenCASCADE's Draw, as a separate program. Import it for that
// effect.
package step

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	_ "github.com/scorp/scorp/objio/gltf" // which the converter writes
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

func init() {
	objio.Register(objio.Format{Name: "STEP", Extensions: []string{".step", ".stp"}, ZUp: true, Unit: "mm", Read: read})
}

// converters are the names that Draw goes by.
var converters = []string{"occt-draw", "DRAWEXE"}

var errNoConverter = errors.New("STEP files open through OpenCASCADE's Draw, which is not installed; " +
	"on Debian or Ubuntu, install occt-draw and libocct-draw-dev")

// The script is Tcl, so it holds nothing of the user's: the model is copied to a fixed name beside it. Calling the
// document's millimetres metres, and its z y, keeps the glTF writer from changing any number.
const (
	modelName, resultName, scriptName = "model.step", "result.glb", "convert.tcl"
	readyMark                         = "scorp: ready"
	script                            = `pload MODELING XDE OCAF
puts "` + readyMark + `"
ReadStep document ` + modelName + `
# List the faults of reading and of transfer.
catch {puts [data f]}
catch {puts [tpstat f]}
# Give each solid of a part a mesh of its own, or those that touch would be welded.
foreach label [XGetTopLevelShapes document] {
	XGetShape part document $label
	if {[llength [explode part so]] > 1} {
		catch {XExpand document 1 $label}
	}
}
XGetOneShape all document
incmesh all 0.01 -angular 15 -parallel 1
puts [trinfo all]
XSetLengthUnit document m
WriteGltf document ` + resultName + ` -systemCoordSys Yup -nodeNameFormat prodOrInst
`
)

// lossForm matches a fault in a face or a solid as it is read, any fault of transfer, and faces without triangles.
var lossForm = regexp.MustCompile(`\sF:\w*(FACE|SHELL|BREP)\w*:|(?s:TRANSFER READ CHECK.*\sF:)|[1-9]\d* empty face`)

func read(source *objio.Source, d *scene.Draft) error {
	folder, err := os.MkdirTemp("", "scorp-step-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := prepare(folder, source); err != nil {
		return err
	}
	report, err := convert(folder, source.Progress)
	if err != nil {
		return err
	}
	if lossForm.Match(report) {
		source.LeaveOut("faces or solids that OpenCASCADE could not convert")
	}
	converted, err := objio.Load(filepath.Join(folder, resultName), objio.Options{Builtin: true})
	if err != nil {
		return errors.New("OpenCASCADE found no faces in it; it may be cut short, or hold only curves")
	}
	source.SetUnit("mm")
	return addParts(source, d, converted)
}

func prepare(folder string, model io.Reader) error {
	const signature = "ISO-10303-21"
	buffered := bufio.NewReader(textfile.Decode(model))
	if start, _ := buffered.Peek(buffered.Size()); !bytes.Contains(start, []byte(signature)) {
		return &objio.LineError{Line: 1, Cause: "this is not a STEP file, which starts with " + signature}
	}
	copied, err := os.Create(filepath.Join(folder, modelName))
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, buffered)
	return errors.Join(err, copied.Close(), os.WriteFile(filepath.Join(folder, scriptName), []byte(script), 0o600))
}

func convert(folder string, progress func(float64) error) (report []byte, err error) {
	at := slices.IndexFunc(converters, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
	if at < 0 {
		return nil, errNoConverter
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var output bytes.Buffer
	draw := exec.CommandContext(ctx, converters[at], "-b", "-f", scriptName)
	draw.Dir = folder
	draw.Stdout = &output
	draw.WaitDelay = time.Second
	ended := make(chan error, 1)
	go func() { ended <- draw.Run() }()
	for {
		select {
		case err := <-ended:
			if !bytes.Contains(output.Bytes(), []byte(readyMark)) {
				return nil, errNoConverter // or not its modules
			}
			if err != nil {
				return nil, fmt.Errorf("OpenCASCADE failed on it (%w)", err)
			}
			return output.Bytes(), nil
		case <-time.After(50 * time.Millisecond):
			if err := progress(0.5); err != nil {
				cancel()
				<-ended
				return nil, err
			}
		}
	}
}

// addParts adds an object for each that has faces, with its name and colours. Normals are left to its surfaces.
func addParts(source *objio.Source, d *scene.Draft, from *scene.Scene) error {
	materials := map[int32]int32{}
	for n := range from.Materials() {
		m, _ := from.Material(n + 1)
		materials[n+1] = d.AddMaterial(m)
	}
	copies := map[*mesh.Mesh]*mesh.Mesh{}
	for h, o := range from.Objects() {
		if o.Mesh.Counts().Faces == 0 {
			continue
		}
		if copies[o.Mesh] == nil {
			data := o.Mesh.Data()
			data.Normals = nil
			for f := range data.Faces {
				data.Faces[f].Material = materials[data.Faces[f].Material]
			}
			built, err := soup.Build(data)
			if err != nil {
				return err
			}
			copies[o.Mesh] = built
		}
		place := source.ToScene().Mul4(from.World(h))
		d.Add(scene.Object{Name: nameOf(source, from, h), Mesh: copies[o.Mesh], Transform: place})
	}
	return nil
}

// madeUpName matches those that OpenCASCADE gives to what has none.
var madeUpName = regexp.MustCompile(
	`^(SOLID|COMPOUND|COMPSOLID|SHELL|FACE|object|Open CASCADE STEP translator.*|=>.*)(_\d+)?$`)

// nameOf is the nearest name that the file's author gave, or else the file's.
func nameOf(source *objio.Source, s *scene.Scene, h scene.Handle) string {
	for ; h != scene.None; h = s.Object(h).Parent {
		if name := s.Object(h).Name; !madeUpName.MatchString(name) {
			return name
		}
	}
	return source.Stem()
}
