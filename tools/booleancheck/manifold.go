package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

//go:embed manifold.mjs
var manifoldScript string

type triangles struct {
	Points    []mgl64.Vec3
	Triangles [][3]mesh.Vert
}

func trianglesOf(p pair, name string) (t triangles) {
	m, world, _ := run(p, "union('"+name+"'); triangulate()")
	data := edit.Transformed(m, world).Data()
	for corners := range slices.Chunk(data.Corners, 3) {
		t.Triangles = append(t.Triangles, [3]mesh.Vert(corners))
	}
	t.Points = data.Positions
	return t
}

// compareWithManifold allows for the single precision in which that takes its input.
func compareWithManifold(folder string, outcomes []outcome) (faults int) {
	var input bytes.Buffer
	for _, o := range outcomes {
		json.NewEncoder(&input).Encode([]triangles{trianglesOf(o.pair, "a"), trianglesOf(o.pair, "b")})
	}
	node := exec.Command("node", "--input-type=module", "-e", manifoldScript)
	node.Dir = folder
	node.Stdin = &input
	node.Stderr = os.Stderr
	printed, _ := node.Output()
	answers := json.NewDecoder(bytes.NewReader(printed))
	worst := 0.0
	for _, o := range outcomes {
		var theirs [2][3]float64 // volumes, then areas
		if answers.Decode(&theirs) != nil {
			fmt.Println("manifold-3d gave no answer")
			return len(outcomes)
		}
		off := 0.0
		for i := range 3 {
			volumeOff := math.Abs(theirs[0][i]-o.volumes[i]) / o.volumes[union]
			areaOff := math.Abs(theirs[1][i]-o.areas[i]) / o.areas[union]
			off = max(off, volumeOff, areaOff)
		}
		worst = max(worst, off)
		if off > 1e-4 {
			faults++
		}
	}
	fmt.Printf("%d of %d pairs differ from manifold-3d; the worst by %.2g\n", faults, len(outcomes), worst)
	return faults
}
