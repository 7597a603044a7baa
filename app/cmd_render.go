package app

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strings"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
)

type renderCommand struct {
	Files  []string `arg:"" optional:"" name:"file" help:"Models or scripts to draw; the starter scene if none."`
	Output string   `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write."`
	Size   size     `default:"800x600" placeholder:"WxH" help:"Its size."`
	Clear  bool     `help:"Leave the background clear, with no floor or grid."`
	poseFlags
	Sequence  bool `help:"Write every frame of the clip, from --frame on, as OUT0000.png and so on."`
	Turntable int  `placeholder:"N" help:"Write N pictures likewise, going once round the model; with --sequence, the clip plays meanwhile."`
}

const mostPictures = 100_000

func (c *renderCommand) Run(p *program) error {
	if err := viewport.CheckPNGName(c.Output); err != nil {
		return usageError{err}
	}
	if c.Turntable < 0 || c.Turntable > mostPictures {
		return usageError{fmt.Errorf("--turntable takes up to %d pictures", mostPictures)}
	}
	if c.Sequence && c.Frame == nil {
		c.Frame = new(0.0)
	}
	session, host, err := p.headless(image.Point(c.Size))
	if err != nil {
		return err
	}
	defer host.Close()
	session.Output.Report = nil
	if err := open(session.Caller(p.ctx), c.Files); err != nil {
		return err
	}
	host.Aimed = host.Aimed || len(c.Files) == 0
	if err := c.pose(p.ctx, session); err != nil {
		return err
	}
	if c.Sequence || c.Turntable > 0 {
		return c.writeSeries(p.ctx, session, host)
	}
	return c.writePicture(session, host, c.Output)
}

func (c *renderCommand) writePicture(s *command.Session, host *viewport.Offscreen, path string) error {
	picture, err := viewport.Picture(&command.Call{Before: s.Scene()}, host, viewport.Framing{}, c.Clear)
	if err != nil {
		return err
	}
	if err := safefile.Replace(path, viewport.Encode(picture)); err != nil {
		return err
	}
	s.Output.Print(viewport.Wrote(path, picture))
	return nil
}

// writeSeries keeps the camera at one distance, from which every pose is in view.
func (c *renderCommand) writeSeries(ctx context.Context, s *command.Session, host *viewport.Offscreen) error {
	host.Snapshot = host.Snapshot.Of(s.Scene())
	clip, _ := host.Clip()
	first, frames, count := 0, 0, c.Turntable
	if c.Sequence {
		first = int(*c.Frame)
		frames = rig.LastFrame(clip) + 1
		count = cmp.Or(c.Turntable, frames-first)
	}
	pose := func(picture int) error {
		if ctx.Err() != nil || !c.Sequence {
			return ctx.Err()
		}
		return host.ShowFrame(clip, float64((first+picture)%frames))
	}
	if count > mostPictures {
		return fmt.Errorf("the clip has %d frames, which is more than the limit of %d", count, mostPictures)
	}
	box := mesh.EmptyBox()
	for i := range count {
		if err := pose(i); err != nil {
			return err
		}
		box = box.Join(host.Box())
	}
	if !host.Aimed {
		host.Frame(box)
	}
	host.Aimed = true
	extension := filepath.Ext(c.Output)
	for i := range count {
		path := fmt.Sprintf("%s%04d%s", strings.TrimSuffix(c.Output, extension), first+i, extension)
		if err := pose(i); err != nil {
			return err
		}
		if err := c.writePicture(s, host, path); err != nil {
			return err
		}
		if c.Turntable > 0 {
			host.Camera.Orbit(2*math.Pi/float64(count), 0)
		}
	}
	return nil
}
