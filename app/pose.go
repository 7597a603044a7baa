package app

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/objio"
)

// poseFlags choose a moment of a clip.
type poseFlags struct {
	Animation string   `placeholder:"CLIP_OR_FILE" help:"The clip to pose it by, or a file that holds one; its first if only --frame is given."`
	Frame     *float64 `placeholder:"N" help:"The frame of that clip, from 0."`
}

// pose shows the moment that the flags ask for, if they ask for one.
func (f *poseFlags) pose(ctx context.Context, s *command.Session) error {
	if f.Animation == "" && f.Frame == nil {
		return nil
	}
	name := f.Animation
	before := s.Scene()
	_, noSuchClip := (rig.Catalogue{}).Of(before).Find(name)
	namesModel := slices.Contains(objio.Extensions(), strings.ToLower(filepath.Ext(name)))
	if noSuchClip != nil && namesModel {
		if err := addClips(ctx, s, name); err != nil {
			return err
		}
		name = rig.NewClips(before, s.Scene())[0]
	}
	_, err := s.Caller(ctx).DoBuiltin("choose_clip", starlark.String(name))
	if err == nil && f.Frame != nil {
		_, err = s.Caller(ctx).DoBuiltin("go_to_frame", starlark.Float(*f.Frame))
	}
	return command.Cause(err)
}

// addClips takes those of a file for the objects that the scene has. If the file has a model too, its clips go to the
// objects with the same names.
func addClips(ctx context.Context, s *command.Session, path string) error {
	before := s.Scene()
	options := objio.Options{Warn: s.Output.Warn, Progress: func(float64) error { return ctx.Err() }}
	d := before.Edit(before.Step())
	if err := objio.Read(path, d, options); err != nil {
		return err
	}
	if d.Len() > before.Len() {
		other, err := objio.Load(path, objio.Options{})
		if err != nil {
			return err
		}
		d = before.Edit(before.Step())
		for _, o := range other.Objects() {
			rig.AddMotions(d, o.Name, o.Animation)
		}
	}
	after, err := d.Commit()
	if err != nil {
		return safefile.Explain(path, err)
	}
	if rig.NewClips(before, after) == nil {
		return safefile.Explain(path, errors.New("it has no clip for this model"))
	}
	s.History = s.History.Restart(after)
	return nil
}
