package main

import (
	"context"
	"math"
	"os"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

const bakingPair = `import_file("fine.obj"); rename("fine"); import_file("coarse.obj")`

// writeProps writes the bumpy balls, and the cage.
func writeProps(scale float64) error {
	for name, rings := range map[string]float64{"bumpy": 133, "fine": 354, "coarse": 32} {
		d := new(scene.Scene).Edit(0)
		d.Add(scene.Object{Mesh: meshtest.Build(meshtest.Bumpy(max(4, int(rings*math.Sqrt(scale)))))})
		if err := objio.Write(name+".obj", meshtest.Commit(d), objio.Options{}); err != nil {
			return err
		}
	}
	const finish = `import_file("coarse.obj"); shade("smooth"); unwrap(); export("coarse.obj"); delete()
add_torus(1, 0.4, SIDE(316), SIDE(316)); export("cage.obj")`
	return runScript(finish, scale)
}

// moveOnCage takes the mean time from a move of one vertex to the index that the renderer reads.
func moveOnCage(s *command.Session, f figures) error {
	const rounds = 200
	stage := live.Stage{}.Of(s.Scene())
	index := (*cluster.Index)(nil).Refit(stage.Shown(s.Scene()))
	by := command.Value(mgl64.Vec3{1e-4, 0, 0})
	began := time.Now()
	for range rounds {
		if _, err := s.Caller(context.Background()).DoBuiltin("move", by); err != nil {
			return err
		}
		stage = stage.Of(s.Scene())
		index = index.Refit(stage.Shown(s.Scene()))
	}
	f["cage"] = time.Since(began).Seconds() / rounds
	delete(f, "cage"+cpuSuffix)
	return nil
}

var propContests = []contest{
	{"cage", "move a vertex of a cage of 100,000 faces, at level 2", "Blender", 1},
	{"unwrap", "unwrap a bumpy ball of 70,000 triangles", "Blender", 1},
	{"unwrap", "", "xatlas", 1},
	{"islands", "  its islands", "xatlas", 0},
	{"normals", "bake normals of 2,048 from 500,000 triangles", "Blender", 1},
	{"occlusion", "bake occlusion likewise", "Blender", 1},
}

// printProps takes the folder in which xatlas is installed.
func (b *bench) printProps(folder string) error {
	b.note(os.Chdir(b.folder))
	b.note(writeProps(1))
	xatlas := b.compile("unwrap", folder, "-lxatlas")
	return b.printContests(propContests, b.ours(propContests), map[string]figures{
		"Blender": b.gather(figures{}, b.inBlender("blender.py", "props", "-b")),
		"xatlas":  b.gather(figures{}, []string{xatlas, "bumpy.obj"}),
	})
}

func countIslands(s *command.Session, f figures) error {
	m := s.Scene().Object(1).Mesh
	f["islands"] = float64(len(uvs.Islands(m, slices.Collect(m.Faces()))))
	return nil
}
