package document

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/klauspost/compress/zstd"

	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func reread(t *testing.T, d Document) Document {
	t.Helper()
	again, err := Read(bytes.NewReader(encoded(d)))
	if err != nil {
		t.Fatal(err)
	}
	return again
}

func TestAFileHoldsEverythingExactly(t *testing.T) {
	again := reread(t, sample())
	if dump(again) != dump(sample()) {
		t.Fatalf("read\n%s\nwant\n%s", dump(again), dump(sample()))
	}
	for _, step := range again.History.Line() {
		for _, o := range step.Scene.Objects() {
			meshtest.Check(t, o.Mesh)
		}
	}
	if start := again.History.Line()[0].Scene; start.Object(1).Mesh != start.Object(2).Mesh {
		t.Error("two objects no longer share their mesh")
	}
	if !bytes.Equal(encoded(again), encoded(sample())) {
		t.Error("saving it again gives other bytes")
	}
}

// The file was written by the first release of the format, and must never be made again.
func TestFormat1StillOpens(t *testing.T) {
	d, _, err := Open("testdata/format1.scorp", nil)
	if err != nil || dump(d) != dump(sample()) {
		t.Fatalf("it reads as another document (%v)", err)
	}
}

func TestAHistoryThatWasTrimmedIsSavedAsItIs(t *testing.T) {
	d := sample()
	d.History.limit = 1
	d.History = d.History.Commit(Invocation{Op: "last"}, new(scene.Scene), "")
	if d.History.Line()[0].Scene != nil || dump(reread(t, d)) != dump(d) {
		t.Fatal("it was not trimmed, or reads as another")
	}
}

func TestWithoutItsHistoryADocumentNumbersOn(t *testing.T) {
	d := sample()
	path := filepath.Join(t.TempDir(), "a.scorp")
	if err := NewFile("", d.History).Save(path, d, false)(); err != nil {
		t.Fatal(err)
	}
	again, file, err := Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	step := again.History.Current()
	sameScene := audit.Dump(step.Scene) == audit.Dump(d.History.Current().Scene)
	if len(again.History.Line()) != 1 || step.Number != 4 || !sameScene || file.Unsaved(step.Scene) {
		t.Errorf("it opens at step %d of %d", step.Number, len(again.History.Line()))
	}
}

func TestEveryTruncationAndBitFlipIsAnErrorThatNamesTheFile(t *testing.T) {
	good := encoded(sample())
	path := filepath.Join(t.TempDir(), "hurt.scorp")
	refused := func(how string, data []byte) {
		os.WriteFile(path, data, 0o666)
		_, _, err := Open(path, nil)
		if err == nil || !strings.HasPrefix(err.Error(), path+": ") || strings.Contains(err.Error(), "newer") {
			t.Fatalf("%s: %v", how, err)
		}
	}
	for i := range good {
		refused(fmt.Sprint("cut at ", i), good[:i])
		for bit := range 8 {
			hurt := bytes.Clone(good)
			hurt[i] ^= 1 << bit
			refused(fmt.Sprint("bit ", bit, " of byte ", i), hurt)
		}
	}
	refused("a byte too many", append(good, 0))
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func header(version uint32) []byte {
	h := binary.LittleEndian.AppendUint32([]byte("\x89SCORP\r\n"), version)
	return binary.LittleEndian.AppendUint32(h, crc32.Checksum(h, castagnoli))
}

func TestANewerFileIsRefusedAsSuch(t *testing.T) {
	_, err := Read(bytes.NewReader(header(wire.Version + 1)))
	if err == nil || !strings.Contains(err.Error(), "saved by a newer scorp") {
		t.Error(err)
	}
}

var packer, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))

// framed makes a file by the description in the docs, so that a fuzzer gets past the checksums.
func framed(records, seal []byte) []byte { return framedAs(wire.Version, records, seal) }

func framedAs(version uint32, records, seal []byte) []byte {
	file := header(version)
	sum := binary.LittleEndian.Uint32(file[12:])
	add := func(kind byte, raw []byte) {
		stored := packer.EncodeAll(raw, nil)
		block := binary.LittleEndian.AppendUint32([]byte{kind}, uint32(len(stored)))
		block = append(binary.LittleEndian.AppendUint32(block, uint32(len(raw))), stored...)
		sum = crc32.Update(sum, castagnoli, block)
		file = binary.LittleEndian.AppendUint32(append(file, block...), sum)
	}
	add('D', records)
	add('S', seal)
	return file
}

func unframed(file []byte) (records, seal []byte) {
	unpacker, _ := zstd.NewReader(nil)
	defer unpacker.Close()
	end := 25 + binary.LittleEndian.Uint32(file[17:])
	records, _ = unpacker.DecodeAll(file[25:end], nil)
	seal, _ = unpacker.DecodeAll(file[end+13:len(file)-4], nil)
	return records, seal
}

// usable holds whatever was read to what the program takes for granted.
func usable(t *testing.T, d Document) {
	for _, step := range d.History.Line() {
		if step.Scene == nil {
			continue
		}
		for h, o := range step.Scene.Objects() {
			if step.Scene.Find(o.Name) != h {
				t.Fatalf("%q cannot be found", o.Name)
			}
			afresh := meshtest.Build(o.Mesh.Data())
			if o.Mesh.Counts() != afresh.Counts() || o.Mesh.Box() != afresh.Box() {
				t.Fatalf("%q measures %v, and built afresh %v", o.Name, o.Mesh.Counts(), afresh.Counts())
			}
		}
	}
	if dump(reread(t, d)) != dump(d) {
		t.Fatal("it does not survive being saved")
	}
}

func FuzzRead(f *testing.F) {
	records, seal := unframed(encoded(sample()))
	if _, err := Read(bytes.NewReader(framed(records, seal))); err != nil {
		f.Fatal(err)
	}
	f.Add(records, seal)
	f.Add(encoded(sample()), []byte{})
	f.Fuzz(func(t *testing.T, records, seal []byte) {
		for _, file := range [][]byte{records, framed(records, seal)} {
			if d, err := Read(bytes.NewReader(file)); err == nil {
				usable(t, d)
			}
		}
	})
}

func TestRecordsThatAreWrongBehindGoodChecksumsNeverBreakAScene(t *testing.T) {
	records, seal := unframed(encoded(sample()))
	refused := 0
	for i := 0; i < len(records); i += 3 {
		hurt := bytes.Clone(records)
		hurt[i] ^= 1 << (i % 8)
		if d, err := Read(bytes.NewReader(framed(hurt, seal))); err == nil {
			usable(t, d)
		} else {
			refused++
		}
	}
	if refused < len(records)/15 {
		t.Errorf("only %d of %d were refused", refused, len(records)/3)
	}
}

func TestAMeshThatCompressesToNothingStillOpens(t *testing.T) {
	data := mesh.Data{Positions: make([]mgl64.Vec3, 200_000)}
	data.AddFace(0, 1, 2)
	d := Document{History: Begin(meshtest.Scene(scene.Object{Mesh: meshtest.Build(data)}), 0)}
	size := len(encoded(d))
	if reread(t, d).History.Current().Scene.Object(1).Mesh.VertLimit() != 200_000 || size < 24*200_000/256 {
		t.Errorf("the file has %d bytes", size)
	}
}

func TestAThousandEditsOfAMillionFacesCostLittle(t *testing.T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	h := Begin(meshtest.Scene(scene.Object{Mesh: meshtest.Torus(1000)}), 1<<40)
	plain := len(encoded(Document{History: h}))
	before := heap()
	for i := range 1000 {
		d := h.Current().Scene.Edit(i + 1)
		d.SetMesh(1, poke(d.Object(1).Mesh.Edit(), mesh.Face(i*997)))
		h = h.Commit(Invocation{Op: "poke"}, meshtest.Commit(d), "")
	}
	memory := heap() - before
	file := float64(len(encoded(Document{History: h}))-plain) / 1e6
	t.Logf("they add %.1f MB to memory, and %.2f MB to a file of %.1f MB", memory, file, float64(plain)/1e6)
	if memory > 100 || file > 20 {
		t.Fail()
	}
	again := reread(t, Document{History: h}).History
	if got, want := again.Current().Scene.Totals(1), h.Current().Scene.Totals(1); got != want || again.Bytes() > 100e6 {
		t.Errorf("it reads back as %+v in %d bytes of history, want %+v", got, again.Bytes(), want)
	}
}
