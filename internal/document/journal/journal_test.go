package journal

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func newWork() Work {
	h := document.Begin(meshtest.Scene(scene.Object{Mesh: meshtest.Cube()}), 1<<30)
	return Work{document.Document{History: h}, document.NewFile("part.obj", h)}
}

func (w Work) with(m *mesh.Mesh) Work {
	d := w.History.Current().Scene.Edit(w.History.Current().Number + 1)
	d.SetMesh(1, m)
	w.History = w.History.Commit(document.Invocation{Op: "edit"}, meshtest.Commit(d), "")
	return w
}

func (w Work) nudged() Work {
	d := w.History.Current().Scene.Object(1).Mesh.Edit()
	d.SetPosition(0, d.Position(0).Mul(1.1))
	return w.with(d.Commit())
}

func record(t *testing.T, j *Journal, w Work) {
	t.Helper()
	j.Record(w)
	if j.Flush() != nil {
		t.Fatal(j.Flush())
	}
}

func expectOnly(t *testing.T, folder string, want Work) {
	t.Helper()
	found, problems := Find(folder)
	if len(found) != 1 || problems != nil {
		t.Fatalf("found %v and %v", found, problems)
	}
	got, err := found[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	a, b := got.History.Current(), want.History.Current()
	sameStep := a.Number == b.Number && found[0].Step == b.Number && audit.Dump(a.Scene) == audit.Dump(b.Scene)
	if !sameStep || got.File.Path() != want.File.Path() || !got.File.Unsaved(a.Scene) {
		t.Fatalf("recovered step %d of %q, want step %d", a.Number, got.File.Path(), b.Number)
	}
}

func TestATornRecordLosesItsStepAlone(t *testing.T) {
	folder := t.TempDir()
	w := newWork().nudged()
	j := Start(folder, nil)
	record(t, j, w)
	before, _ := os.ReadFile(j.stem + suffix)
	third := w.nudged().nudged()
	last := third.nudged()
	record(t, j, last) // three steps at once, as a script makes them
	j.Close(true)
	expectOnly(t, folder, last)
	whole, _ := os.ReadFile(j.stem + suffix)
	want := third
	for size := len(whole) - 1; size >= len(before); size-- {
		os.WriteFile(j.stem+suffix, whole[:size], 0o600)
		if found, _ := Find(folder); found[0].Step == 1 && size < len(whole)-100 {
			want = w // the cut has reached the commit before
		}
		expectOnly(t, folder, want)
	}
	os.WriteFile(j.stem+suffix, append(whole, make([]byte, 4096)...), 0o600) // as a power cut can leave it
	expectOnly(t, folder, last)
}

func TestOnlyTheUnsavedWorkOfDeadWindowsIsOffered(t *testing.T) {
	folder := t.TempDir()
	lost := newWork().nudged().nudged()
	live, dead, idle := Start(folder, nil), Start(folder, nil), Start(folder, nil)
	record(t, live, newWork().nudged())
	record(t, dead, lost)
	record(t, idle, newWork())
	dead.Close(true)
	idle.Close(true)
	Tidy(folder)
	expectOnly(t, folder, lost)
	record(t, live, newWork().nudged())
	live.Close(false)
	found, _ := Find(folder)
	found[0].Discard()
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestAJournalIsCompacted(t *testing.T) {
	folder := t.TempDir()
	start := newWork()
	j := Start(folder, nil)
	w := start
	all := 0
	random := rand.New(rand.NewPCG(1, 2))
	for all < 5*slack { // each takes the place of the one before, as adjusting a step does
		data := meshtest.Torus(100).Data()
		for v := range data.Positions {
			data.Positions[v] = mgl64.Vec3{random.Float64(), random.Float64(), random.Float64()}
		}
		w = start.with(meshtest.Build(data))
		record(t, j, w)
		var alone bytes.Buffer
		w.Write(&alone)
		all += alone.Len()
	}
	j.Close(true)
	if info, _ := os.Stat(j.stem + suffix); info.Size() > int64(all/2) {
		t.Errorf("it has %d bytes of the %d that were written", info.Size(), all)
	}
	expectOnly(t, folder, w)
}

func TestADiskThatFailsIsReportedAndTriedAgain(t *testing.T) {
	obstacle := filepath.Join(t.TempDir(), "state")
	os.WriteFile(obstacle, nil, 0o666)
	folder := filepath.Join(obstacle, "recovery")
	news := make(chan error, 2)
	w := newWork()
	j := Start(folder, func(err error) { news <- err })
	for range 3 {
		w = w.nudged()
		j.Record(w)
		if j.Flush() == nil {
			t.Fatal("it says that it wrote")
		}
	}
	if err := <-news; err == nil || !strings.HasPrefix(err.Error(), folder) {
		t.Fatal(err)
	}
	os.Remove(obstacle)
	if err := <-news; err != nil {
		t.Fatal(err)
	}
	j.Close(true)
	expectOnly(t, folder, w)
}

func TestWorkFromAFormat1JournalGoesOnInANewOne(t *testing.T) {
	old := t.TempDir()
	if err := os.CopyFS(old, os.DirFS(filepath.Join(meshtest.Root(), "app/testdata/format1"))); err != nil {
		t.Fatal(err)
	}
	found, problems := Find(old)
	if len(found) != 1 || problems != nil {
		t.Fatalf("found %v and %v", found, problems)
	}
	before, _ := os.ReadFile(found[0].stem + suffix)
	w, err := found[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	w.History = newWork().History.Adopt(w.History)
	w.History = w.History.Commit(document.Invocation{Op: "crease", Own: true}, w.History.Current().Scene, "")
	j := Start(old, nil)
	record(t, j, w)
	j.Close(true)
	if after, _ := os.ReadFile(found[0].stem + suffix); !bytes.Equal(before, after) {
		t.Error("the old journal has changed")
	}
	again, err := Abandoned{place: j.place}.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range again.History.Taken() {
		if want := step == again.History.Current(); step.Invocation.Own != want {
			t.Errorf("Own is %v in step %d, %s", !want, step.Number, step.Invocation.Op)
		}
	}
}

// BenchmarkStep times a local edit of a million faces from its commit to the operating system.
func BenchmarkStep(b *testing.B) {
	j := Start(b.TempDir(), nil)
	w := newWork().with(meshtest.Torus(1000))
	defer j.Close(false)
	j.Record(w)
	j.Flush()
	var worst time.Duration
	for b.Loop() {
		d := w.History.Current().Scene.Object(1).Mesh.Edit()
		v := mesh.Vert(w.History.Current().Number)
		d.SetPosition(v, d.Position(v).Mul(1.1))
		w = w.with(d.Commit())
		began := time.Now()
		j.Record(w)
		j.Flush()
		worst = max(worst, time.Since(began))
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}
