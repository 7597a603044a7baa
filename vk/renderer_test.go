package vk

import (
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/malloc"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk/internal/gpu"
)

func extruded(s *scene.Scene, faces ...mesh.Face) *scene.Scene {
	d := s.Edit(1)
	m, _ := extrude.Faces(d.Object(1).Mesh, faces, extrude.Options{Distance: 0.3, Each: true, ToWorld: mgl64.Ident4()})
	d.SetMesh(1, m)
	return meshtest.Commit(d)
}

func selected(s *scene.Scene, mode scene.Mode, p scene.Part) *scene.Scene {
	d := s.Edit(1)
	d.Select(scene.Select(mode, p))
	return meshtest.Commit(d)
}

func TestPicksAgreeWithTheRenderedObject(t *testing.T) {
	// With ambient light alone, the bits of an object's handle are its red, green and blue.
	tilted := geom.About(mgl64.Vec3{1, 1, 0}, geom.Rotation(40, geom.Unit(mgl64.Vec3{1, 1, 0})))
	var objects []scene.Object
	for i, o := range []struct {
		data  mesh.Data
		place mgl64.Mat4
	}{
		{shape.Torus(3, 0.6, 60, 30), mgl64.Translate3D(0, 0.3, 0)}, // half under the floor, and round the eye
		{shape.Box(mgl64.Vec3{1, 1, 1}), tilted},
		{shape.Prism(6, 0.8, 3), mgl64.Translate3D(-1, 0.5, 0.5).Mul4(mgl64.Scale3D(-1, 1, 2))},
		{shape.Octahedron(1.2), mgl64.Translate3D(0.5, 0.6, -1)},
		{shape.Box(mgl64.Vec3{3, 1, 3}), mgl64.Translate3D(2, -1, 2)}, // wholly under the floor
	} {
		h := i + 1
		objects = append(objects, scene.Object{
			Mesh:      painted(o.data, float32(h&1), float32(h>>1&1), float32(h>>2)),
			Transform: o.place,
		})
	}
	before := withFloor(meshtest.Scene(objects...))
	shown := extruded(before, 7, 37, 400, 401, 1207)
	s := newStudio(t, 800, 600)
	random := rand.New(rand.NewPCG(1, 2))
	s.draw(before)
	seen := map[scene.Handle]int{}
	for _, s.camera = range []view.Camera{
		view.StarterCamera(), {Target: mgl64.Vec3{0, 0.6, 0}, Yaw: 2, Pitch: 0.05, Distance: 2.2},
		{Yaw: -1, Pitch: -0.5, Distance: 9}, {Yaw: 3, Pitch: 0.9, Distance: 8, Orthographic: true},
	} {
		picture := s.picture(shown)
		for compared := 0; compared < 7500; {
			x := 1 + random.IntN(798)
			y := 1 + random.IntN(598)
			if onSilhouette(picture, x, y) {
				continue
			}
			hit, _ := s.cast(float64(x)+0.5, float64(y)+0.5)
			if drawn := objectAt(picture, x, y); hit.Object != drawn {
				t.Fatalf("from %+v, pixel (%d, %d) shows object %d and picks %d", s.camera, x, y, drawn, hit.Object)
			}
			compared++
			seen[hit.Object]++
		}
	}
	for h := range scene.Handle(6) {
		if seen[h] < 200 {
			t.Errorf("object %d was sampled only %d times", h, seen[h])
		}
	}
}

func objectAt(picture *image.RGBA, x, y int) scene.Handle {
	c := picture.RGBAAt(x, y)
	return scene.Handle(c.R>>7 | c.G>>7<<1 | c.B>>7<<2)
}

func onSilhouette(picture *image.RGBA, x, y int) bool {
	for i := range 9 {
		if objectAt(picture, x-1+i%3, y-1+i/3) != objectAt(picture, x, y) {
			return true
		}
	}
	return false
}

func TestAnEditUploadsNoMoreOnALargerMesh(t *testing.T) {
	uploads := func(side int) (edit, undo int) {
		s := newStudio(t, 32, 24)
		face := mesh.Face(side*side/2 + side/4)
		torus := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(side)})
		start := selected(torus, scene.FaceMode, scene.Part{Object: 1, Faces: []mesh.Face{face}})
		if first := s.draw(start).Uploaded; first < 50*side*side {
			t.Fatalf("the whole mesh is only %d bytes", first)
		}
		return s.draw(extruded(start, face)).Uploaded, s.draw(start).Uploaded
	}
	smallEdit, smallUndo := uploads(100)
	largeEdit, largeUndo := uploads(1000)
	t.Logf("an extrude and its undo upload %d and %d bytes on 10,000 quads, and %d and %d on 1,000,000",
		smallEdit, smallUndo, largeEdit, largeUndo)
	// One cluster each time. Its size varies a little with the length of its outline.
	if smallEdit == 0 || smallEdit > 32<<10 || largeEdit > smallEdit*11/10 || largeUndo > smallUndo*11/10 {
		t.Fail()
	}
}

func TestUpdatingGivesThePictureOfStartingAfresh(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	s := newStudio(t, 240, 180)
	s.light(0.2, view.Light{Colour: mgl64.Vec3{1, 1, 1}, Direction: mgl64.Vec3{-1, -1, -0.3}})
	s.camera.Distance = 2.5
	s.camera.Target = mgl64.Vec3{}
	s.frame.Style.SmoothAngle = 80
	start := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(36)}, scene.Object{Mesh: meshtest.Cube()})
	scenes := []*scene.Scene{start}
	for round := range 8 {
		s.frame.Style.Smooth = round >= 4
		for range 12 {
			from := scenes[max(0, len(scenes)-1-random.IntN(3))]
			m := from.Object(1).Mesh
			first := random.IntN(m.Counts().Faces - 40)
			faces := slices.Collect(m.Faces())[first : first+1+random.IntN(40)]
			corner := m.FirstCorner(faces[0])
			d := from.Edit(1)
			d.Select(scene.Select(scene.Mode(random.IntN(4)), scene.Part{
				Object: 1,
				Faces:  faces,
				Edges:  []mesh.Edge{m.EdgeAt(corner)},
				Verts:  []mesh.Vert{m.VertOf(corner)},
			}))
			switch edit := m.Edit(); random.IntN(4) {
			case 0:
				edit.SetPosition(m.VertOf(corner), m.Position(m.VertOf(corner)).Add(mgl64.Vec3{0, 0.1, 0}))
				d.SetMesh(1, edit.Commit())
			case 1:
				edit.DeleteFace(faces[0])
				d.SetMesh(1, edit.Commit())
				d.Select(scene.SelectObjects(2))
			case 2:
				d = extruded(meshtest.Commit(d), faces...).Edit(1)
			}
			scenes = append(scenes, meshtest.Commit(d))
			s.draw(scenes[len(scenes)-1])
		}
		updated := s.picture(scenes[len(scenes)-1])
		// Dropping the objects and keeping their clusters packs every one again, in the same order.
		index := s.frame.Index
		s.frame.Index = nil
		s.draw(meshtest.Scene())
		s.frame.Index = index
		if n := differing(updated, s.picture(index.Scene()), 8); n > 10 {
			t.Fatalf("round %d: %d pixels differ", round, n)
		}
	}
}

func TestAnObjectIsNeverShownHalfUploaded(t *testing.T) {
	s := newStudio(t, 32, 24)
	s.frame.Hurry, s.frame.Style.BackFaces = true, true // so that none is culled
	start := meshtest.Scene(scene.Object{Mesh: meshtest.Cube()})
	s.draw(start)
	d := start.Edit(1)
	d.SetMesh(1, meshtest.Torus(700))
	larger := meshtest.Commit(d)
	stats := s.draw(larger)
	for ; stats.Again; stats = s.draw(larger) {
		if stats.Triangles != 12 {
			t.Fatalf("%d triangles are drawn on the way", stats.Triangles)
		}
	}
	if stats.Triangles != 2*700*700 {
		t.Errorf("%d triangles are drawn in the end", stats.Triangles)
	}
}

func TestEveryStyleChangesThePicture(t *testing.T) {
	s := newStudio(t, 160, 120)
	s.camera.Distance = 4
	cube := meshtest.Scene(scene.Object{Mesh: meshtest.Cube()})
	plain := s.picture(cube)
	usual := s.frame.Stage
	line := []view.Vertex{{At: mgl64.Vec3{-2, 1, 0}, Colour: view.Hover}, {At: mgl64.Vec3{2, 1, 0}, Colour: view.Hover}}
	top := scene.Part{Object: 1, Faces: []mesh.Face{3}, Edges: []mesh.Edge{{A: 6, B: 7}}, Verts: []mesh.Vert{7}}
	var pictures []*image.RGBA
	style := &s.frame.Style
	for _, change := range []*bool{&style.Edges, &style.Wireframe, &style.XRay, &style.Normals, &style.Grid} {
		*change = true
		pictures = append(pictures, s.picture(cube))
		s.frame.Style = usual.Style
	}
	for mode := range scene.Mode(4) {
		pictures = append(pictures, s.picture(selected(cube, mode, top)))
	}
	s.frame.Overlay = &view.Overlay{BoldLines: line}
	pictures = append(pictures, s.picture(cube), plain)
	for i, a := range pictures {
		for j, b := range pictures[:i] {
			if differing(a, b, 4) < 20 {
				t.Errorf("pictures %d and %d look alike", j, i)
			}
		}
	}
}

func TestEdgesFadeOnlyWhereTheyWouldCoverTheSurface(t *testing.T) {
	s := newStudio(t, 160, 120)
	for name, c := range map[string]struct {
		data  mesh.Data
		shown bool
	}{
		"thin plate":        {shape.Box(mgl64.Vec3{3, 0.001, 3}), true},
		"long, thin strips": {shape.Torus(2, 0.8, 3000, 3), false},
	} {
		object := meshtest.Scene(scene.Object{Mesh: meshtest.Build(c.data)})
		s.frame.Style.Edges = false
		bare := s.picture(object)
		s.frame.Style.Edges = true
		if n := differing(bare, s.picture(object), 2); (n > 0) != c.shown {
			t.Errorf("%s: edges change %d pixels", name, n)
		}
	}
}

func TestResizingFreesTheOldImages(t *testing.T) {
	s := newStudio(t, 1, 1)
	cube := meshtest.Scene(scene.Object{Mesh: meshtest.Cube()})
	s.draw(cube)
	_, before := s.device.MemoryHeld()
	for _, s.frame.Window = range []image.Point{{1920, 1080}, {3, 700}, {1921, 1081}, {1, 1}} {
		if got := s.picture(cube).Rect.Size(); got != s.frame.Window {
			t.Errorf("the picture is %v, want %v", got, s.frame.Window)
		}
	}
	if _, after := s.device.MemoryHeld(); after != before {
		t.Errorf("holds %d bytes, and %d before", after, before)
	}
}

func TestMemoryDoesNotGrowOver20000Frames(t *testing.T) {
	s := newStudio(t, 16, 12)
	cube := withFloor(meshtest.Scene(scene.Object{Mesh: meshtest.Cube()}))
	plain := selected(cube, scene.ObjectMode, scene.Part{Object: 1, Faces: []mesh.Face{3}})
	scenes := []*scene.Scene{plain, extruded(plain, 3)}
	run := func(frames int) (c, heap, device int) {
		for i := range frames {
			s.camera.Orbit(0.01, 0)
			s.draw(scenes[i/10%2])
		}
		s.device.Idle()
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		_, device = s.device.MemoryHeld()
		return malloc.InUse(), int(stats.HeapAlloc), device
	}
	c, heap, device := run(1000)
	laterC, laterHeap, laterDevice := run(20_000)
	t.Logf("the C heap grew by %d bytes, the Go heap by %d, device memory by %d",
		laterC-c, laterHeap-heap, laterDevice-device)
	if laterC-c > 64<<10 || laterHeap-heap > 64<<10 || laterDevice != device {
		t.Fail()
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s := newStudioWith(t, gpu.Options{}, 32, 24)
	s.lightWithShadows()
	s.frame.Style.Simplify = true
	cubes := slices.Repeat([]scene.Object{{Mesh: meshtest.Cube()}}, firstInstanced+9)
	objects := append([]scene.Object{{Mesh: meshtest.Torus(182)}}, cubes...)
	shown := selected(withFloor(meshtest.Scene(objects...)), scene.ObjectMode, scene.Part{Object: 1})
	s.draw(shown)
	if allocations := testing.AllocsPerRun(8, func() {
		s.camera.Orbit(0.01, 0)
		s.draw(shown)
	}); allocations > 0 {
		t.Errorf("a frame makes %g allocations", allocations)
	}
}
