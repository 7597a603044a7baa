package document

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// sample uses every field of the format, and has steps to undo, steps to redo and an abandoned branch.
func sample() Document {
	data := shape.Box(mgl64.Vec3{1, 2, 3})
	data.Groups = []string{"lid", "bödy"}
	data.SphereRadius = 2
	d := new(scene.Scene).Edit(0)
	box := d.Add(scene.Object{Name: "box \"1\"", Mesh: meshtest.Build(data)})
	twin := d.Add(scene.Object{
		Name:      "twin",
		Mesh:      d.Object(box).Mesh,
		Parent:    box,
		Transform: mgl64.Translate3D(4, 0, 0),
		Hidden:    true,
		Locked:    true,
	})
	d.SetFloor(true)
	h := Begin(new(scene.Scene), 1<<30).Commit(Invocation{Op: "begin", Own: true}, meshtest.Commit(d), "")
	h = h.RestartAfter(h.Current().Scene)
	step := func(op string, edit func(*scene.Draft)) {
		d := h.Current().Scene.Edit(h.Current().Number + 1)
		edit(d)
		call := Invocation{Op: op, Args: []Arg{{"by", "(1, 2)"}, {"", `"name"`}}, Own: true}
		h = h.Commit(call, meshtest.Commit(d), "did "+op)
	}
	step("paint", func(d *scene.Draft) {
		m := d.Object(box).Mesh.Edit()
		m.SetCornerData(5,
			mesh.CornerData{UV: mesh.UV{0.25, 1}, Normal: mesh.Normal{0, 1, 0}, Colour: mesh.Colour{1, 0.5, 0, 1}})
		m.SetFaceData(2, mesh.FaceData{Material: 3, Group: 2, Smooth: true})
		m.SetWeights(7, mesh.Weights{Bones: [4]uint16{1, 300}, Shares: [4]float32{0.75, 0.25}})
		for v := range mesh.Vert(2) {
			shifts := mesh.ShiftsOf(mesh.Shift{By: [3]float32{1, 2, 3}}, mesh.Shift{Target: 9, By: [3]float32{-1}})
			m.SetWeights(v, mesh.Weights{Shifts: shifts})
		}
		m.SetEdgeData(m.EdgeAt(0), mesh.EdgeData{Crease: 0.5})
		m.SetEdgeData(m.EdgeAt(1), mesh.EdgeData{Seam: true})
		d.SetMesh(box, m.Commit())
		d.Select(scene.Select(scene.EdgeMode, scene.Part{Object: box, Edges: []mesh.Edge{m.EdgeAt(0)}}))
	})
	step("regret", func(d *scene.Draft) { d.Delete(box) })
	h, _ = h.Undo()
	step("poke", func(d *scene.Draft) {
		m := d.Object(box).Mesh.Edit()
		m.SetEdgeData(m.EdgeAt(1), mesh.EdgeData{})
		m.SetWeights(0, mesh.Weights{})
		m.SetWeights(1, mesh.Weights{Shares: [4]float32{1}, Shifts: m.Weights(1).Shifts})
		d.SetMesh(box, poke(m, 3))
		d.Select(scene.Select(scene.FaceMode, scene.Part{Object: box, Faces: []mesh.Face{6, 8}}))
	})
	step("rebuild", func(d *scene.Draft) {
		from := d.Object(box).Mesh
		parts := from.Data()
		parts.From = from
		parts.Sources = slices.Collect(from.Faces())
		d.Add(scene.Object{Name: d.NumberedName("copy"), Mesh: meshtest.Build(parts)})
		d.Delete(d.Add(scene.Object{}))
	})
	step("rig", func(d *scene.Draft) {
		o := d.Object(twin)
		keys := scene.Track{Curve: scene.Cubic, Times: []float64{0.5}, Values: []float64{1, 2, 3}}
		o.Bone = &scene.Bone{Skeleton: "legs", Number: 2}
		o.Skin = &scene.Skin{Bones: []scene.Handle{box}, Rests: []mgl64.Mat4{mgl64.Scale3D(1, 2, 3)}}
		o.Animation = &scene.Animation{
			Rest: scene.Posture{
				Move:   mgl64.Vec3{1, 2, 3},
				Scale:  mgl64.Vec3{4, 5, 6},
				Turn:   mgl64.QuatIdent(),
				Hidden: true,
			},
			Morphs:  []scene.Morph{{Name: "smile", Share: 0.5}},
			Motions: []*scene.Motion{{Clip: scene.Clip{Name: "wave", Seconds: 2, Rate: 30}, Morph: keys, Shown: keys}},
		}
		o.Details = &scene.Details{
			Levels: []scene.Level{{Mesh: d.Object(box).Mesh, Share: 0.1}},
			Box:    o.Mesh.Box(),
			Stale:  true,
		}
		o.Body = &scene.Body{Static: true, Shape: scene.HullShape, Mass: 2, Friction: 0.5, Bounce: 0.25}
		d.Set(twin, o)
	})
	last := h.Current()
	h = h.Amended(h.Rewound(last.Parent, nil).Skip(last.Invocation, last.Scene))
	step("prune", func(d *scene.Draft) {
		d.Delete(twin)
		d.Select(scene.Select(scene.VertexMode, scene.Part{Object: box, Verts: []mesh.Vert{1, 8}}))
	})
	h, _ = h.Undo()
	view := &View{
		Target:      mgl64.Vec3{1, 2, 3},
		Yaw:         0.1,
		Pitch:       -0.2,
		Distance:    9,
		SmoothAngle: 40,
		Lights:      "lantern",
		Switches:    []Switch{{"xray", true}, {"wireframe", false}},
	}
	return Document{History: h, View: view}
}

// poke puts a pyramid in the place of a face.
func poke(d *mesh.Draft, f mesh.Face) *mesh.Mesh {
	verts := d.AppendVerts(nil, f)
	apex := d.AddVert(d.Position(verts[0]).Add(d.Position(verts[2])).Mul(0.5).Add(d.Normal(f).Mul(0.25)))
	d.SetRole("side")
	for i, v := range verts {
		d.AddFace(f, v, verts[(i+1)%len(verts)], apex)
	}
	d.DeleteFace(f)
	return d.Commit()
}

func dump(d Document) string {
	steps := d.History.Line()
	for b := d.History.abandoned; b != nil; b = b.rest {
		for s := b.top; s != nil; s = s.rest {
			steps = append(steps, s.top)
		}
	}
	for _, s := range steps {
		if s.Replaces != nil {
			steps = append(steps, s.Replaces)
		}
	}
	var b strings.Builder
	fmt.Fprintln(&b, d.History.Current().Number, d.View)
	for _, s := range steps {
		fmt.Fprintln(&b, s.Number, s.Invocation, s.Report, s.VolumeChange, s.Off, s.Invocation.Own)
		for _, call := range s.Prologue {
			fmt.Fprintln(&b, "prologue", call, call.Own)
		}
		if s.Scene != nil {
			b.WriteString(audit.Dump(s.Scene))
		}
	}
	return b.String()
}

func encoded(d Document) []byte {
	var b bytes.Buffer
	d.Write(&b)
	return b.Bytes()
}
