package w3d_test

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scorp/scorp/objio"
	_ "github.com/scorp/scorp/objio/all"
	"github.com/scorp/scorp/scene"
)

// These write files from the format's description, and share nothing with the reader.

type piece []byte

func u8(xs ...uint8) piece    { return xs }
func u16(xs ...uint16) piece  { return packed(xs) }
func u32(xs ...uint32) piece  { return packed(xs) }
func f32(xs ...float32) piece { return packed(xs) }

func packed[T uint16 | uint32 | float32](xs []T) piece {
	data, _ := binary.Append(nil, binary.LittleEndian, xs)
	return data
}

func named(size int, name string) piece { return append(piece(name), make(piece, size-len(name))...) }

func box(id uint32, pieces ...piece) piece {
	payload := slices.Concat(pieces...)
	return append(u32(id, uint32(len(payload))|id%2<<31), payload...) // writers do not agree on the top bit
}

const modern, ancient = 0x40002, 0x20000

// square has the corners (0,0), (1,0), (1,1) and (0,1) at z = 0, times a size.
func square(version uint32, name string, flags uint32, size float32, more ...piece) piece {
	header := box(0x1F, u32(version, flags), named(16, name), named(16, "M"), u32(2, 4), make(piece, 68))
	rest := make(piece, 20)
	positions := box(2, f32(0, 0, 0, size, 0, 0, size, size, 0, 0, size, 0))
	triangles := box(0x20, u32(0, 1, 2), rest, u32(0, 2, 3), rest)
	return box(0, header, positions, triangles, slices.Concat(more...))
}

func joint(name string, parent int32, x, y, z, degreesAboutZ float32) piece {
	sin, cos := math.Sincos(float64(degreesAboutZ) * math.Pi / 360)
	return slices.Concat(named(16, name), u32(uint32(parent)), f32(x, y, z, 7, 7, 7, 0, 0, float32(sin), float32(cos)))
}

func hierarchy(version uint32, joints ...piece) piece {
	header := box(0x101, u32(version), named(16, "Skl"), u32(uint32(len(joints))), f32(9, 9, 9))
	return box(0x100, header, box(0x102, joints...))
}

// legs has a root whose transform must be ignored, a at (10,0,0) turned a quarter, and b at (10,5,0).
var legs = hierarchy(modern, joint("root", -1, 3, 3, 3, 45), joint("a", 0, 10, 0, 0, 90), joint("b", 1, 5, 0, 0, -90))

func on(pivot uint32, name string) piece { return box(0x704, u32(pivot), named(32, name)) }

func array(id uint32, share float32, members ...piece) piece {
	return box(id, box(0x703, u32(uint32(len(members))), f32(share)), slices.Concat(members...))
}

func hlod(arrays ...piece) piece {
	header := box(0x701, u32(0x10000, uint32(len(arrays))), named(16, "M"), named(16, "SKL"))
	return box(0x700, header, slices.Concat(arrays...))
}

func only(members ...piece) piece { return hlod(array(0x702, math.MaxFloat32, members...)) }

func plain(version uint32, channels ...piece) piece {
	header := box(0x201, u32(version), named(16, "go"), named(16, "skl"), u32(20, 10))
	return box(0x200, header, slices.Concat(channels...))
}

func compressed(flavour uint16, channels ...piece) piece {
	header := box(0x281, u32(1), named(16, "go"), named(16, "skl"), u32(20), u16(10, flavour))
	return box(0x280, header, slices.Concat(channels...))
}

// open reads a file in its own axes, with a picture beside it.
func open(t testing.TB, pieces ...piece) (s *scene.Scene, warning string, err error) {
	folder := t.TempDir()
	pixel := slices.Concat(u8(0, 0, 2), make(piece, 9), u16(1, 1), u8(24, 0, 1, 2, 3))
	path := filepath.Join(folder, "m.w3d")
	if err := os.WriteFile(path, slices.Concat(pieces...), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "SKIN.TGA"), pixel, 0o600); err != nil {
		t.Fatal(err)
	}
	s, err = objio.Load(path, objio.Options{Up: "y", Warn: func(message string) { warning = message }})
	return s, warning, err
}

func opened(t *testing.T, pieces ...piece) *scene.Scene {
	t.Helper()
	s, _, err := open(t, pieces...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}
