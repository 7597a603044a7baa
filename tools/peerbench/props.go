package main

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"os"
	"text/tabwriter"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

//go:embed props.py
var blenderProps string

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
	s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<30)
	return script.Exec(context.Background(), s, sized(finish, scale))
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
	return nil
}

var propContests = []contest{
	{"cage", "move a vertex of a cage of 100,000 faces, at level 2", "s", "blender", 1},
	{"unwrap", "unwrap a bumpy ball of 70,000 triangles", "s", "blender", 1},
	{"normals", "bake normals of 2,048 from 500,000 triangles", "s", "blender", 1},
	{"occlusion", "bake occlusion likewise", "s", "blender", 1},
}

func (b *bench) printProps(blender string) error {
	b.note(os.Chdir(b.folder))
	b.note(writeProps(1))
	ours := figures{}
	theirs := figures{}
	for _, c := range propContests {
		b.job(c.key, 1, ours)
	}
	words := []string{blender, "-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", blenderProps}
	b.gather(theirs, b.running(words...))
	if b.err != nil {
		return b.err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, c := range propContests {
		fmt.Fprintln(table, c.row(ours[c.key], theirs[c.key]))
	}
	return table.Flush()
}
