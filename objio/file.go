package objio

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// file is what reading and writing share.
type file struct {
	path    string
	options Options
	zUp     bool
	unit    scene.Unit // of the scene
	scale   float64    // from the file's numbers to the scene's
	leftOut []string
}

func newFile(path string, format Format, options Options, unit scene.Unit) file {
	zUp := format.ZUp
	if options.Up != "" {
		zUp = options.Up == "z"
	}
	f := file{path: path, options: options, zUp: zUp, unit: unit}
	f.setFileUnit(format.Unit)
	return f
}

func (f *file) setFileUnit(unit scene.Unit) {
	f.scale = 1
	if unit != "" && f.unit != "" {
		f.scale = unit.Millimetres() / f.unit.Millimetres()
	}
}

// Stem is the file's name without its folder or its extension.
func (f *file) Stem() string { return strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path)) }

// LeaveOut notes what cannot be carried over. The user hears of it all in one warning.
func (f *file) LeaveOut(what ...string) {
	const most = 12
	for _, each := range what {
		if len(f.leftOut) > most {
			return
		}
		if len(f.leftOut) == most {
			each = "more"
		}
		if !slices.Contains(f.leftOut, each) {
			f.leftOut = append(f.leftOut, each)
		}
	}
}

// Warn tells the user of anything else that is amiss.
func (f *file) Warn(message string) {
	if f.options.Warn != nil {
		f.options.Warn(f.path + ": " + message)
	}
}

func (f *file) warnOfLeftOut() {
	if f.leftOut != nil {
		f.Warn("left out " + strings.Join(f.leftOut, ", "))
	}
}

// Progress tells the user the share that is done. Give up if it returns an error.
func (f *file) Progress(done float64) error {
	if f.options.Progress == nil {
		return nil
	}
	return f.options.Progress(done)
}

// rotation takes the file's axes to the scene's.
func (f *file) rotation() mgl64.Mat3 {
	if f.zUp {
		return geom.Rotation(-90, mgl64.Vec3{1, 0, 0})
	}
	return mgl64.Ident3()
}
