package main

import (
	"context"
	"errors"
	"time"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

// stage is a scene, the script that makes it from nothing, and what the last piece of that script said.
type stage struct {
	scene                      *scene.Scene
	script                     string
	printed, reports, warnings []string
}

func emptyStage() stage { return stage{scene: new(scene.Scene)} }

func (s stage) totals() scene.Totals { return s.scene.Totals(s.scene.Handles()...) }

// grace is how long a script may go on after its time is up, before it is left behind.
const grace = 10 * time.Second

var (
	errTimeout     = errors.New("the time ran out")
	errWillNotStop = errors.New("the time ran out, and it would not stop")
)

// then runs more code. The stage that it returns has the whole script even if that fails.
func (s stage) then(ctx context.Context, code string) (stage, error) {
	whole := code
	if s.script != "" {
		whole = s.script + "; " + code
	}
	next := stage{script: whole}
	session := command.NewSession(&command.Builtin, s.scene, 1<<30)
	session.Output.Print = func(line string) { next.printed = append(next.printed, line) }
	session.Output.Report = func(line string) { next.reports = append(next.reports, line) }
	session.Output.Warn = func(line string) { next.warnings = append(next.warnings, line) }

	done := make(chan error, 1)
	go func() { done <- script.Exec(ctx, session, code) }()
	select {
	case err := <-done:
		next.scene = session.Scene()
		if err != nil && ctx.Err() != nil {
			err = errTimeout
		}
		return next, err
	case <-ctx.Done():
	}
	select {
	case <-done:
		return stage{script: whole}, errTimeout
	case <-time.After(grace):
		return stage{script: whole}, errWillNotStop
	}
}
