package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

const (
	historyBytes = 8 << 20
	mostFaces    = 30_000
)

// editor makes edits that its seed alone decides. Its history is short, so that trimming and compaction happen too.
type editor struct {
	*command.Session
	random *rand.Rand
}

func newEditor(seed uint64) editor {
	e := editor{
		Session: command.NewSession(&command.Builtin, new(scene.Scene), historyBytes),
		random:  rand.New(rand.NewPCG(seed, 0)),
	}
	script.Exec(context.Background(), e.Session, "add_cube()")
	return e
}

// edit runs one command. Some fail, and change nothing.
func (e editor) edit() {
	number := func() float64 { return e.random.Float64()*4 - 2 }
	point := fmt.Sprintf("(%g, %g, %g)", number(), number(), number())
	call := e.oneOf( // those that are there twice come twice as often
		"add_cube(at="+point+")",
		"add_sphere(levels=5, at="+point+")",
		"select_all()",
		"select_faces(near="+point+")",
		"select_faces(near="+point+")",
		fmt.Sprintf("extrude(%g)", number()),
		"extrude(0.1)",
		"move("+point+")",
		"rotate(20, "+point+")",
		"subdivide()",
		"fillet(0.05)",
		"drill("+point+", 0.2)",
		`sketch(["point a 1 0", "circle c a 0.4"], plane="front")`,
		fmt.Sprintf(`set_parameter("side", %g); add_cube("side", uvs=True)`, 3+number()),
		"paint(["+point+"], radius=0.5, size=128)",
		`set_symmetry("x")`,
		"go_to_bed()",
		"delete()",
		"undo()",
		"undo()",
		"redo()",
	)
	if s := e.Scene(); s.Totals(s.Handles()...).Faces > mostFaces {
		call = e.oneOf("select_all()", "delete()")
	}
	script.Exec(context.Background(), e.Session, call)
}

func (e editor) oneOf(calls ...string) string { return calls[e.random.IntN(len(calls))] }
