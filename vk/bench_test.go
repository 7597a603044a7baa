package vk

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// These are meant for a real card. docs/performance.md has the command.

func benchStudio(b *testing.B) *studio {
	s := newStudioWith(b, gpu.Options{}, 1920, 1080)
	s.lightWithShadows()
	s.camera.Target = mgl64.Vec3{}
	s.camera.Distance = 3.2
	s.frame.Style.Simplify = true
	return s
}

// useDefaultStyle is as the window starts: two lamps, a grid, smooth surfaces with outlines, and occlusion.
func (s *studio) useDefaultStyle() {
	key := view.Light{Direction: mgl64.Vec3{-0.35, -0.84, -0.41}, Colour: mgl64.Vec3{0.85, 0.83, 0.8}}
	fill := view.Light{Direction: mgl64.Vec3{0.67, 0.57, 0.49}, Colour: mgl64.Vec3{0.26, 0.29, 0.35}}
	s.light(0.2, key, fill)
	style := &s.frame.Style
	style.Shadows = false
	style.Solid = true
	style.SmoothAngle = 30
	style.Occlusion = true
	style.Grid = true
}

// finished draws a frame and waits for it. It returns the time that the CPU worked, and the device.
func (s *studio) finished(shown *scene.Scene) (cpu, device time.Duration) {
	began := time.Now()
	waited := s.draw(shown).Waited
	cpu = time.Since(began) - waited
	return cpu, s.slots[(s.count-1)%framesInFlight].commands.Wait()
}

func (s *studio) orbit(b *testing.B, shown *scene.Scene) {
	var cpu, device time.Duration
	start := s.camera
	s.finished(shown)
	b.ReportAllocs()
	for b.Loop() {
		s.camera.Yaw += 0.03
		c, d := s.finished(shown)
		cpu += c
		device += d
	}
	s.camera = start
	b.ReportMetric(1000*cpu.Seconds()/float64(b.N), "cpu-ms")
	b.ReportMetric(1000*device.Seconds()/float64(b.N), "gpu-ms")
	b.ReportMetric(float64(s.stats.Triangles), "triangles")
}

// plainly shows a mesh of quads as one indexed draw, in the place of a box of its size.
func (s *studio) plainly(m *mesh.Mesh) *scene.Scene {
	shown := meshtest.Scene(scene.Object{Mesh: meshtest.Build(shape.Box(m.Box().Size()))})
	d := m.Data()
	s.finished(shown)
	var whole piece
	for _, p := range d.Positions {
		whole.vertices = append(whole.vertices, vertex{position: geom.Singles(p), colour: clay})
	}
	for q := range slices.Chunk(d.Corners, 4) {
		a, b, c, d := uint32(q[0]), uint32(q[1]), uint32(q[2]), uint32(q[3])
		whole.indices = append(whole.indices, a, b, c, a, c, d)
	}
	slot := &s.slots[0]
	slot.begin()
	s.geometry.residents[1].chunks[0] = s.geometry.send(slot, new((&coarseMesh{pieces: []piece{whole}}).pack()))
	slot.commands.PrepareToDraw()
	slot.commands.Submit()
	s.drawn = view.Stage{}
	return shown
}

func savePNG(b *testing.B, path string, picture image.Image) {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
		b.Fatal(err)
	}
}

func BenchmarkTriangles(b *testing.B) {
	for _, millions := range []float64{1, 10, 50} {
		b.Run(fmt.Sprint(millions, "M"), func(b *testing.B) {
			m := meshtest.Torus(int(math.Ceil(math.Sqrt(millions * 5e5))))
			plain := benchStudio(b)
			s := benchStudio(b)
			box := plain.plainly(m)
			shown := meshtest.Scene(scene.Object{Mesh: m})
			began := time.Now()
			s.finished(shown)
			b.Logf("%s: clustered, uploaded and simplified in %.1f s", s.Device(), time.Since(began).Seconds())
			for _, shadows := range []bool{false, true} {
				plain.frame.Style.Shadows, s.frame.Style.Shadows = shadows, shadows
				b.Run(fmt.Sprint("plain,shadows=", shadows), func(b *testing.B) { plain.orbit(b, box) })
				b.Run(fmt.Sprint("scorp,shadows=", shadows), func(b *testing.B) {
					s.orbit(b, shown)
					want, got := plain.picture(box), s.picture(shown)
					b.ReportMetric(float64(differing(want, got, 8)), "pixels-off-by-8")
					b.ReportMetric(float64(differing(want, got, 64)), "pixels-off-by-64")
					if folder := os.Getenv("PICTURES"); folder != "" && shadows {
						savePNG(b, fmt.Sprintf("%s/plain%gM.png", folder, millions), want)
						savePNG(b, fmt.Sprintf("%s/scorp%gM.png", folder, millions), got)
					}
				})
			}
			s.useDefaultStyle()
			b.Run("scorp,default", func(b *testing.B) { s.orbit(b, shown) })
		})
	}
}

// roughTorus is as uneven as a scan: its tube has ripples of 5% and 1% of its radius, and noise of 0.06%.
func roughTorus(side int) *mesh.Mesh {
	d := shape.Torus(1, 0.4, side, side)
	random := rand.New(rand.NewPCG(1, 2))
	for i, p := range d.Positions {
		centre := geom.Unit(mgl64.Vec3{p[0], 0, p[2]})
		ripple := func(frequency float64) float64 {
			return math.Sin(frequency*p[0]) * math.Sin(frequency*p[1]) * math.Sin(frequency*p[2])
		}
		swell := 1 + 0.05*ripple(20) + 0.01*ripple(100) + 0.0006*(2*random.Float64()-1)
		d.Positions[i] = centre.Add(p.Sub(centre).Mul(swell))
	}
	return meshtest.Build(d)
}

// BenchmarkRough orbits 10,000,000 triangles that simplify badly, at 4K, in the window's default style: with frames
// like those of a moving view, and like the one that is drawn when it stops.
func BenchmarkRough(b *testing.B) {
	s := benchStudio(b)
	s.frame.Window = image.Pt(3840, 2160)
	s.useDefaultStyle()
	shown := meshtest.Scene(scene.Object{Mesh: roughTorus(2237)})
	b.Run("still", func(b *testing.B) { s.orbit(b, shown) })
	s.frame.Moving = true
	b.Run("moving", func(b *testing.B) { s.orbit(b, shown) })
}

func BenchmarkObjects(b *testing.B) {
	for name, count := range map[string]int{"distinct": 10_000, "instances": 100_000} {
		b.Run(name, func(b *testing.B) {
			objects := make([]scene.Object, count)
			side := int(math.Sqrt(float64(count)))
			m := meshtest.Cube()
			for i := range objects {
				if name == "distinct" {
					m = meshtest.Torus(4 + i%5)
				}
				at := mgl64.Vec3{float64(i%side)/float64(side) - 0.5, 0, float64(i/side)/float64(side) - 0.5}.Mul(2)
				size := 0.7 / float64(side)
				place := geom.Translation(at).Mul4(mgl64.Scale3D(size, size, size))
				objects[i] = scene.Object{Name: fmt.Sprint(i), Mesh: m, Transform: place}
			}
			benchStudio(b).orbit(b, meshtest.Scene(objects...))
		})
	}
}

// BenchmarkEditing runs each command through to its finished frame, on 5,000,000 faces.
func BenchmarkEditing(b *testing.B) {
	s := benchStudio(b)
	start := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(2237)})
	var patch []mesh.Vert
	for i := range 1000 {
		patch = append(patch, mesh.Vert(i/40*2237+i%40))
	}
	for code, chosen := range map[string]*scene.Scene{
		"extrude(0.001)":     selected(start, scene.FaceMode, scene.Part{Object: 1, Faces: []mesh.Face{100}}),
		"move((0, 1e-6, 0))": selected(start, scene.VertexMode, scene.Part{Object: 1, Verts: patch}),
	} {
		b.Run(code, func(b *testing.B) {
			session := command.NewSession(&command.Builtin, chosen, 1<<30)
			worst := time.Duration(0)
			s.frame.Hurry = false
			s.finished(chosen)
			runtime.GC()
			s.frame.Hurry = true
			var device time.Duration
			for b.Loop() {
				began := time.Now()
				if err := script.Exec(b.Context(), session, code); err != nil {
					b.Fatal(err)
				}
				_, took := s.finished(session.Scene())
				worst = max(worst, time.Since(began))
				device += took
			}
			b.ReportMetric(1000*worst.Seconds(), "worst-ms")
			b.ReportMetric(1000*device.Seconds()/float64(b.N), "gpu-ms")
			b.ReportMetric(float64(s.stats.Triangles), "triangles")
		})
	}
	b.Run("pick", func(b *testing.B) {
		s.finished(start)
		random := rand.New(rand.NewPCG(1, 2))
		hits := 0.0
		for b.Loop() {
			if _, hit := s.cast(480+960*random.Float64(), 270+540*random.Float64()); hit {
				hits++
			}
		}
		b.ReportMetric(hits/float64(b.N), "hits/op")
	})
}
