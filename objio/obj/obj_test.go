package obj

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

func load(t testing.TB, text string) (*scene.Scene, error) {
	path := filepath.Join(t.TempDir(), "part.obj")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return objio.Load(path, objio.Options{})
}

func mustLoad(t testing.TB, text string) *scene.Scene {
	t.Helper()
	s, err := load(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func roundTrip(t testing.TB, s *scene.Scene) *scene.Scene {
	t.Helper()
	path := filepath.Join(t.TempDir(), "again.obj")
	if err := objio.Write(path, s, objio.Options{}); err != nil {
		t.Fatal(err)
	}
	again, err := objio.Load(path, objio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return again
}

func withBlockSize(t *testing.T, size int) {
	old := blockSize
	blockSize = size
	t.Cleanup(func() { blockSize = old })
}

const sample = `# two parts
o Würfel #1
v 0 0 0
v 1.5 0 0
v 0 1.5 0
v 0 0 -1.5
vt 0.25 0.5
vt 1 0
vn 0 0 1
g front
s 1
f 1/1/1 2/2/1 3/1/1
g side
s off
f 1/2 4/2 2/1
o other
v 5 0 0 1 0.5 0
v 6 0 0 1 0.5 0
v 5 1 0 1 0.5 0
f 5//1 6//1 7//1
f 1 5 7
`

func TestSample(t *testing.T) {
	s := mustLoad(t, sample)
	a := s.Object(s.Find("Würfel #1")).Mesh
	b := s.Object(s.Find("other")).Mesh
	if a.Counts().Verts != 4 || b.Counts().Verts != 4 || a.HasColours() || b.HasUVs() {
		t.Errorf("read %s", audit.Dump(s))
	}
	got := a.CornerData(0)
	want := mesh.CornerData{UV: mesh.UV{0.25, 0.5}, Normal: mesh.Normal{0, 0, 1}}
	if got != want || a.CornerData(3).UV != (mesh.UV{1, 0}) {
		t.Errorf("the corners at the first vertex have %v and %v", got, a.CornerData(3))
	}
	if got := b.CornerData(0).Colour; got != (mesh.Colour{1, 0.5, 0, 1}) {
		t.Errorf("colour is %v", got)
	}
	front, side := a.FaceData(0), a.FaceData(1)
	if a.GroupName(front.Group) != "front" || !front.Smooth || a.GroupName(side.Group) != "side" || side.Smooth {
		t.Errorf("faces have %v and %v", a.FaceData(0), a.FaceData(1))
	}
}

func TestHoweverItWasSavedItReadsTheSame(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(sample)
		return text
	}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	want := audit.Dump(mustLoad(t, sample))
	for name, text := range map[string]string{
		"CRLF":               swap("\n", "\r\n"),
		"CR":                 swap("\n", "\r"),
		"CR CR LF":           swap("\n", "\r\r\n"),
		"byte order mark":    "\uFEFF" + swap("# two parts\n", ""),
		"joined files":       swap("o other", "\uFEFFo other"),
		"UTF-16 LE":          utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE, no mark": utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"Windows-1252":       swap("ü", "\xfc"),
		"no last line end":   strings.TrimSpace(sample),
		"DOS end mark":       sample + "\x1a\x00",
		"spacing":            swap("\nv ", "\n\n \tv\t ", "\nf ", " \nf   "),
		"no-break spaces":    swap("v 1.5 0", "v\u00a01.5\u00a00", "f 1 5", "f 1\u00a05"),
		"upper case":         swap("\nv ", "\nV ", "\nf ", "\nF "),
		"decimal commas":     swap(".", ","),
		"number forms":       swap("-1.5", "-15E-1", "1.5", "+1.50000000000000000000", "0.25", ".25"),
		"weights":            swap("v 0 0 0", "v 0 0 0 1", "vt 1 0", "vt 1 0 0"),
		"comments":           swap("v 0 0 0", "v 0 0 0 # origin", "f 1 5 7", "f 1 5 7#last", "two parts", `C:\models\`),
		"continuations":      swap("f 1 5 7", "f 1 \\\r\n 5 \\ \n7", "v 1.5 0 0", "v 1.5\\\n0 0"),
		"negative indices":   swap("f 1/2 4/2 2/1", "f -4/-1 -1/-1 -3/-2", "f 1 5 7", "f -7 -3 -1"),
		"empty indices":      swap("f 1 5 7", "f 1// 5/ 7/0/0"),
		"unknown statements": swap("o other", "o nothing\no other\nl 1 2\ncstype bspline\nparm u 0 \\\n1"),
		"colours to 255":     swap("1 0.5 0\n", "255 127.5 0\n"),
		"NaN normal":         swap("vn 0 0 1\n", "vn 0 0 1\nvn -1.#IND -1.#IND -1.#IND\nvn nan nan nan\n"),
	} {
		for _, size := range []int{1, 7, 50, 1 << 20} {
			t.Run(fmt.Sprint(name, "/", size), func(t *testing.T) {
				withBlockSize(t, size)
				if got := audit.Dump(mustLoad(t, text)); got != want {
					t.Errorf("read\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	const start = "v 0 0 0\r\nv 1 0 0\r\n\r\nv 0 1 0\r\n"
	for text, want := range map[string]string{
		start + "f 1 2 4":                 "part.obj:5: there is no vertex 4; the file has 3",
		start + "f 1 2 -4\nv 1 1 1":       "part.obj:5: vertex -4 lies before the start",
		start + "f 0 1 2":                 `part.obj:5: "0" is not a face corner`,
		start + "f 1 2 99999999999":       `part.obj:5: "99999999999" is not a face corner`,
		start + "f 1 2":                   "part.obj:5: a face needs at least 3 corners",
		start + "vt 0 0\nf 1/1 2/2 3/1":   "part.obj:6: there is no texture coordinate 2",
		start + "v 1 2":                   "part.obj:5: a vertex needs 3 coordinates",
		start + "v 1 nan 2":               `part.obj:5: "nan" is not a finite number`,
		start + "v 1 1 -1.#IND00":         `part.obj:5: "-1.#IND00" is not a finite number`,
		start + "v 1 1e999 2":             `part.obj:5: "1e999" is not a finite number`,
		start + "v 1 1,000.5 2":           `part.obj:5: "1,000.5" is not a finite number`,
		start + "v 1 - .":                 `part.obj:5: "-" is not a finite number`,
		start + "v1.0 2 3":                `part.obj:5: "v1.0" is not an OBJ statement`,
		start + "vn 0 x 1":                `part.obj:5: "x" is not a number`,
		start + "v 1e200 0 0\nf 1 2 4":    "part.obj:5: the vertex is more than 1e+15 from the origin",
		start:                             "part.obj: the file holds no faces",
		"<!DOCTYPE html>\n<p>Not found\n": `part.obj:1: "<!doctype" is not an OBJ statement`,
	} {
		for _, size := range []int{1, 9, 1 << 20} {
			withBlockSize(t, size)
			if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q gives %v, want %s", text, err, want)
			}
		}
	}
}

func TestWhatIsLeftOutIsNamedInOneWarning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "part.obj")
	os.WriteFile(path, []byte("usemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 9 9 9\nl 1 4\nf 1/-1 2/-1 3/-1\n"), 0o600)
	var warnings []string
	_, err := objio.Load(path, objio.Options{Warn: func(w string) { warnings = append(warnings, w) }})
	want := path + `: left out references to texture coordinates that the file does not have, ` +
		`"l" statements, 1 vertex that no face uses`
	if err != nil || !slices.Equal(warnings, []string{want}) {
		t.Errorf("%v, and warnings %q", err, warnings)
	}
}

func TestNumbersMatchTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		text := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(12)-3), 'f', random.IntN(16), 64)
		if want, _ := strconv.ParseFloat(text, 64); words.Number([]byte(text)) != want {
			t.Fatalf("%s reads as %v", text, words.Number([]byte(text)))
		}
	}
}

func TestExportBakesTransformsExactlyAndKeepsNamesAsText(t *testing.T) {
	turn := geom.Rotation(31, geom.Unit(mgl64.Vec3{1, 2, 3}))
	place := geom.About(mgl64.Vec3{1e6, 1.0 / 3, 0}, turn.Mul3(mgl64.Diag3(mgl64.Vec3{-1, 2, 1e-3})))
	s := meshtest.Scene(
		scene.Object{Name: "a\nv 9 9 9 \\", Mesh: meshtest.Torus(100), Transform: place},
		scene.Object{Name: "child", Parent: 1, Mesh: meshtest.Cube()},
	)
	again := roundTrip(t, s)
	if again.Len() != 2 || again.Object(1).Name != "a v 9 9 9 _" || again.Bounds(1, 2) != s.Bounds(1, 2) {
		t.Errorf("read back %q in %v, want %v", again.Object(1).Name, again.Bounds(1, 2), s.Bounds(1, 2))
	}
	got, want := again.Totals(1, 2), s.Totals(1, 2)
	if got.Counts != want.Counts || math.Abs(got.Volume/want.Volume-1) > 1e-6 {
		t.Errorf("read back %+v, want %+v", got, want)
	}
}

func TestCorpusSurvivesARoundTripExactly(t *testing.T) {
	for _, row := range meshtest.Corpus(t) {
		if strings.HasPrefix(row.Name, "obj/") {
			s, err := objio.Load(row.Path, objio.Options{})
			if err != nil {
				t.Fatal(err)
			}
			again := roundTrip(t, s)
			if audit.Dump(asShaded(again)) != audit.Dump(asShaded(s)) {
				t.Errorf("%s differs after a round trip", row.Name)
			}
		}
	}
}

// asShaded gives every corner its normal, in the place of the marks that an export turns into normals.
func asShaded(s *scene.Scene) *scene.Scene {
	d := s.Edit(s.Step())
	for h, o := range s.Objects() {
		data := o.Mesh.Data()
		worked := (&shading.Shader{Mesh: o.Mesh}).All()
		data.Normals = soup.Extend(data.Normals, len(worked))
		for c := range worked {
			data.Normals[c] = cmp.Or(data.Normals[c], worked[c])
		}
		for f := range data.Faces {
			data.Faces[f].Smooth = false
		}
		data.Edges = nil
		d.SetMesh(h, meshtest.Build(data))
	}
	return meshtest.Commit(d)
}

func TestSmoothingGroupsMeetInSharpEdges(t *testing.T) {
	const roof = "v 0 0 0\nv 0 0 1\nv 1 1 0\nv -1 1 0\ns 1\nf 1 2 3\ns %d\nf 2 1 4\n"
	for group, normals := range map[int]int{1: 4, 2: 6} {
		path := filepath.Join(t.TempDir(), "a.obj")
		if err := os.WriteFile(path, fmt.Appendf(nil, roof, group), 0o666); err != nil {
			t.Fatal(err)
		}
		s, err := objio.Load(path, objio.Options{})
		if err == nil {
			err = objio.Write(path, s, objio.Options{})
		}
		text, _ := os.ReadFile(path)
		if strings.Count(string(text), "\nvn ") != normals || strings.Count(string(text), "\ns ") != group {
			t.Errorf("it writes (%v)\n%s", err, text)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("v 0 0 0\nv 1 0 0\nv 0 1 0\nf -1 -2 \\\n-3 1 2")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := load(t, text); err == nil {
			got := roundTrip(t, s)
			want := s.Totals(s.Handles()...).Counts
			if got.Totals(got.Handles()...).Counts != want {
				t.Errorf("a round trip changes %+v", want)
			}
		}
	})
}
