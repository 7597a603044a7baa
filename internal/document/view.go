package document

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/wire"
)

// View is how a document was being looked at. It never changes.
type View struct {
	Target      mgl64.Vec3
	Yaw, Pitch  float64
	Distance    float64 // zero if the camera was never aimed
	SmoothAngle float64
	Lights      string
	Switches    []Switch
	Matcap      string
	Cameras     []Camera
	Environment string // the name of one that is built in, or a path
}

// Camera is a place to look from, which the user has named.
type Camera struct {
	Name                 string
	Target               mgl64.Vec3
	Yaw, Pitch, Distance float64
	Orthographic         bool
}

// Switch is a display setting, under the name of its command.
type Switch struct {
	Name string
	On   bool
}

// The fields of a view.
const (
	tagTarget wire.Tag = iota + 1
	tagOrbit
	tagSmoothAngle
	tagLights
	tagSwitches
	tagMatcap
	tagCameras
	tagEnvironment
)

// The fields of each of its cameras.
const (
	tagCameraName wire.Tag = iota + 1
	tagCameraTarget
	tagCameraOrbit
	tagCameraOrthographic
)

// The fields of each of its switches.
const (
	tagSwitchName wire.Tag = iota + 1
	tagSwitchOn
)

func init() {
	wire.Declare(wire.Kind[View]{Code: wire.ViewCode, Write: writeView, Read: readView})
}

func writeView(r *wire.Record, v, _ *View) {
	r.Floats(tagTarget, v.Target[:]...)
	r.Floats(tagOrbit, v.Yaw, v.Pitch, v.Distance)
	r.Floats(tagSmoothAngle, v.SmoothAngle)
	r.Text(tagLights, v.Lights)
	wire.List(r, tagSwitches, v.Switches, func(r *wire.Record, s Switch) {
		r.Text(tagSwitchName, s.Name)
		r.Bool(tagSwitchOn, s.On)
	})
	r.Text(tagMatcap, v.Matcap)
	r.Text(tagEnvironment, v.Environment)
	wire.List(r, tagCameras, v.Cameras, func(r *wire.Record, c Camera) {
		r.Text(tagCameraName, c.Name)
		r.Floats(tagCameraTarget, c.Target[:]...)
		r.Floats(tagCameraOrbit, c.Yaw, c.Pitch, c.Distance)
		r.Bool(tagCameraOrthographic, c.Orthographic)
	})
}

func readView(f *wire.Fields) *View {
	orbit := f.Floats(tagOrbit, 3)
	v := &View{
		Target:      mgl64.Vec3(f.Floats(tagTarget, 3)),
		Yaw:         orbit[0],
		Pitch:       orbit[1],
		Distance:    orbit[2],
		SmoothAngle: f.Float(tagSmoothAngle),
		Lights:      f.Text(tagLights),
	}
	f.Each(tagSwitches, func(f *wire.Fields) {
		v.Switches = append(v.Switches, Switch{Name: f.Text(tagSwitchName), On: f.Bool(tagSwitchOn)})
	})
	v.Matcap = f.Text(tagMatcap)
	v.Environment = f.Text(tagEnvironment)
	f.Each(tagCameras, func(f *wire.Fields) {
		orbit := f.Floats(tagCameraOrbit, 3)
		v.Cameras = append(v.Cameras, Camera{
			Name:         f.Text(tagCameraName),
			Target:       mgl64.Vec3(f.Floats(tagCameraTarget, 3)),
			Yaw:          orbit[0],
			Pitch:        orbit[1],
			Distance:     orbit[2],
			Orthographic: f.Bool(tagCameraOrthographic),
		})
	})
	return v
}
