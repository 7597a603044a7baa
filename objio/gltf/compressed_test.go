package gltf

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"

	_ "github.com/scorp/scorp/internal/files/draco/native"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/formattest"
)

// packedRings are ring.glb, a model of ours, after gltf-transform and gltfpack.
var packedRings = []string{"draco.glb", "draco_sequential.glb", "meshopt_0.glb", "meshopt_1.glb"}

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCompressedFilesGiveTheSameSolid(t *testing.T) {
	plain, _ := formattest.Load(t, "a.glb", string(sample(t, "ring.glb")))
	want := plain.Totals(plain.Handles()...)
	for _, name := range packedRings {
		s, warning := formattest.Load(t, name, string(sample(t, name)))
		got := s.Totals(s.Handles()...)
		isSame := got.Triangles == want.Triangles && math.Abs(got.Volume/want.Volume-1) < 1e-3
		if !isSame || !got.Closed() || warning != "" {
			t.Errorf("%s gives %+v and %q, want %+v", name, got, warning, want)
		}
	}
}

func TestAClaimBeyondTheFileIsRefused(t *testing.T) {
	const view = `{"buffer":0,"byteLength":48}`
	const huge = `{"buffer":0,"byteLength":48,"extensions":{"EXT_meshopt_compression":
{"buffer":0,"byteLength":48,"byteStride":12,"count":2000000000,"mode":"ATTRIBUTES"}}}`
	sequential := sample(t, "draco_sequential.glb")
	const headerSize = 11
	copy(sequential[bytes.Index(sequential, []byte("DRACO\x02"))+headerSize:], "\xff\xff\xff\xff\x07")
	const refusal = "which the size of the file cannot account for"
	packed := changed(t, view, huge)
	formattest.Refuse(t, "a.gltf", []formattest.Refusal{{Name: "meshopt", File: packed, Error: refusal}})
	formattest.Refuse(t, "a.glb", []formattest.Refusal{{Name: "Draco", File: string(sequential), Error: refusal}})
}

// FuzzCompressed asks that a file is refused, or gives meshes that are whole.
func FuzzCompressed(f *testing.F) {
	for _, name := range packedRings {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := objio.Load(formattest.File(t, "a.glb", string(data)), objio.Options{}); err == nil {
			for _, o := range s.Objects() {
				meshtest.Check(t, o.Mesh)
			}
		}
	})
}
