package conform_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/verify/conform"
	"github.com/scorp/scorp/mesh"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

func newSuite(t *testing.T) *conform.Suite {
	t.Helper()
	suite, err := conform.NewSuite(command.NewSession(&command.Builtin, new(scene.Scene), 0))
	if err != nil {
		t.Fatal(err)
	}
	return suite
}

// onFirstFace is a user's operation that edits the subject's mesh.
func onFirstFace(change func(*mesh.Draft, mesh.Face) error) *command.Command {
	c := command.Declared("tried", "mine.go:1")
	c.Run = func(call *command.Call) (starlark.Value, error) {
		m := call.Draft.Object(1).Mesh
		d := m.Edit()
		err := change(d, slices.Collect(m.Faces())[0])
		call.Draft.SetMesh(1, d.Commit())
		return nil, err
	}
	return &c
}

func scripted(t *testing.T, code string) *command.Command {
	t.Helper()
	macro := script.NewMacro(command.Declared("tried", "config.toml:1"))
	if err := macro.Compile(&command.Builtin, script.Source{Text: code}); err != nil {
		t.Fatal(err)
	}
	return &macro.Command
}

func with(c *command.Command, keeps command.Promise, traits command.Trait) *command.Command {
	c.Keeps = keeps
	c.Traits = traits
	return c
}

func leaveAlone(*mesh.Draft, mesh.Face) error { return nil }
func refuse(*mesh.Draft, mesh.Face) error     { return errors.New("no") }
func crash(*mesh.Draft, mesh.Face) error      { panic("oops") }

func puncture(d *mesh.Draft, f mesh.Face) error {
	d.DeleteFace(f)
	return nil
}

func collapse(d *mesh.Draft, f mesh.Face) error {
	for _, v := range d.AppendVerts(nil, f) {
		d.SetPosition(v, mgl64.Vec3{})
	}
	return nil
}

func dropUV(d *mesh.Draft, f mesh.Face) error {
	data := d.CornerData(d.FirstCorner(f))
	data.UV = mesh.UV{}
	d.SetCornerData(d.FirstCorner(f), data)
	return nil
}

func stretchAlongX(d *mesh.Draft, _ mesh.Face) error {
	for _, v := range slices.Collect(d.Verts()) {
		p := d.Position(v)
		d.SetPosition(v, mgl64.Vec3{2 * p[0], p[1], p[2]})
	}
	return nil
}

func TestFaultyOperationsAreCaught(t *testing.T) {
	runs := int32(0)
	remember := func(d *mesh.Draft, f mesh.Face) error {
		runs++
		d.SetFaceData(f, mesh.FaceData{Material: 1, Smooth: runs%2 == 0})
		return nil
	}
	suite := newSuite(t)
	for _, c := range []struct {
		name    string
		command *command.Command
		fault   string
	}{
		{"a panic", onFirstFace(crash), "it crashed"},
		{"a broken promise", with(onFirstFace(puncture), command.Closed, 0), "promises to keep a solid closed"},
		{"a sliver", onFirstFace(collapse), "has no area"},
		{"hidden state", onFirstFace(remember), "a second run gives another result"},
		{"a mistake in a script", scripted(t, "[][0]"), "out of range"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := suite.Try(t.Context(), c.command, conform.Plan{Rounds: 1})
			if len(r.Faults) == 0 || !strings.Contains(r.Faults[0], c.fault) {
				t.Errorf("the faults are %q, want %s", r.Faults, c.fault)
			}
		})
	}
}

func TestWhatIsNoFaultIsReportedApart(t *testing.T) {
	suite := newSuite(t)
	for _, c := range []struct {
		name         string
		command      *command.Command
		paired       bool
		rate         float64
		lost, unlike bool
	}{
		{name: "sound", command: onFirstFace(leaveAlone), rate: 1},
		{name: "a refusal", command: onFirstFace(refuse)},
		{name: "a script's refusal", command: scripted(t, "fail('no')")},
		{name: "no partner", command: scripted(t, "select('partner')")},
		{name: "a partner", command: scripted(t, "select('partner')"), paired: true, rate: 1},
		{name: "lost UVs", command: onFirstFace(dropUV), rate: 1, lost: true},
		{name: "declared UVs", command: with(onFirstFace(dropUV), 0, command.WritesUVs), rate: 1},
		{name: "a world axis", command: onFirstFace(stretchAlongX), rate: 1, unlike: true},
		{name: "a declared axis", command: with(onFirstFace(stretchAlongX), 0, command.WorldAxes), rate: 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := suite.Try(t.Context(), c.command, conform.Plan{Rounds: 1, Paired: c.paired})
			if r.Faults != nil || r.Tried == 0 || r.Rate() != c.rate {
				t.Errorf("it did %+v with the faults %q, want a rate of %g", r.Tally, r.Faults, c.rate)
			}
			if (r.Lost != nil) != c.lost || (r.Unlike != nil) != c.unlike {
				t.Errorf("lost: %q; unlike: %q", r.Lost, r.Unlike)
			}
		})
	}
}

func TestApplies(t *testing.T) {
	for name, want := range map[string]bool{"extrude": true, "measure": false, "undo": false, "import_file": false} {
		if got := conform.Applies(command.Builtin.Find(name)); got != want {
			t.Errorf("%s gives %v", name, got)
		}
	}
}
