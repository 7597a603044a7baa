package native

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scorp/scorp/internal/files/draco"
	"github.com/scorp/scorp/internal/verify/meshtest"
)

// FuzzDecode asks that a stream gives no more than it claims, and no index without a point.
func FuzzDecode(f *testing.F) {
	for _, name := range []string{"draco.glb", "draco_sequential.glb"} {
		file, err := os.ReadFile(filepath.Join(meshtest.Root(), "objio", "gltf", "testdata", name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(file[bytes.Index(file, []byte("DRACO\x02")):])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		claimed, err := draco.Claim(data)
		if err != nil || claimed > 100*len(data) {
			return
		}
		m, err := draco.Decode(data, []int{0})
		if err != nil || len(m.Indices) == 0 {
			return
		}
		first := m.Attributes[0]
		if len(m.Indices)/3 > claimed || int(slices.Max(m.Indices))*first.Width >= len(first.Values) {
			t.Errorf("it claims %d, and has %d indices and %d numbers", claimed, len(m.Indices), len(first.Values))
		}
	})
}
