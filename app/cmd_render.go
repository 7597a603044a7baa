package app

import (
	"image"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/safefile"
)

type renderCommand struct {
	Files  []string `arg:"" optional:"" name:"file" help:"Models or scripts to draw; the starter scene if none."`
	Output string   `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write."`
	Size   size     `default:"800x600" placeholder:"WxH" help:"Its size."`
}

func (c *renderCommand) Run(p *program) error {
	if err := viewport.CheckPNGName(c.Output); err != nil {
		return usageError{err}
	}
	session, host, err := p.headless(image.Point(c.Size))
	if err != nil {
		return err
	}
	defer host.Close()
	session.Output.Report = nil
	if err := open(p.ctx, session, c.Files); err != nil {
		return err
	}
	host.Aimed = host.Aimed || len(c.Files) == 0
	picture, err := viewport.Picture(&command.Call{Before: session.Scene()}, host)
	if err == nil {
		err = safefile.Replace(c.Output, viewport.Encode(picture))
	}
	if err == nil {
		session.Output.Print(viewport.Wrote(c.Output, picture))
	}
	return err
}
