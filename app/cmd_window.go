package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"

	"github.com/scorp/scorp/app/internal/window"
	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/safefile"
)

type windowCommand struct {
	Files    []string `arg:"" optional:"" name:"file" help:"A document, or models and scripts to start from; the starter scene if none."`
	Size     size     `placeholder:"WxH" help:"The size of the window."`
	NoPanels bool     `help:"Give the whole window to the viewport."`
	Frames   int      `placeholder:"N" help:"Draw this many frames, and quit."`
	ErrorBox bool     `help:"Show a fatal error in a message box too, as suits a start from a menu."`
}

func (c *windowCommand) Run(p *program) error {
	err := c.open(p)
	if err != nil && (c.ErrorBox || isUnread(os.Stderr) && c.Frames == 0) {
		defer context.AfterFunc(p.ctx, func() { exit(err) })()
		window.ShowError(err)
	}
	return err
}

// isUnread reports output that goes nowhere.
func isUnread(file *os.File) bool {
	own, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err != nil || os.SameFile(own, null) && runtime.GOOS != "windows" // where every device is the same file
}

func (c *windowCommand) open(p *program) error {
	if c.Frames < 0 {
		return usageError{errors.New("--frames cannot be negative")}
	}
	if err := c.checkFiles(p.subcommands); err != nil {
		return err
	}
	settings, fault := p.configure(&p.window.Bench)
	if fault != nil {
		if !p.place.Own || c.Frames > 0 {
			return fault
		}
		settings = p.place.Defaults() // a window that is started from the desktop has nowhere else to tell of it
	}
	device := p.gpuOptions()
	if cache, err := os.UserCacheDir(); err == nil {
		device.CacheFolder = filepath.Join(cache, "scorp")
	}
	return p.window.Run(p.ctx, window.Options{
		Config:      settings,
		ConfigFault: fault,
		GPU:         device,
		Size:        image.Point(c.Size),
		Panels:      !c.NoPanels,
		Frames:      c.Frames,
		Files:       c.Files,
		Stdout:      os.Stdout,
		Stderr:      os.Stderr,
		Start:       func(caller command.Caller) error { return openWithSteps(caller, c.Files, new("usual")) },
	})
}

// checkFiles refuses one that is absent. The first may be a mistyped subcommand.
func (c *windowCommand) checkFiles(subcommands []string) error {
	for i, path := range c.Files {
		_, err := os.Stat(path)
		if err == nil {
			continue
		}
		if i == 0 && filepath.Ext(path) == "" {
			hint := spelling.Hint(path, subcommands)
			return usageError{fmt.Errorf("%q is neither a command nor a file%s", path, hint)}
		}
		return safefile.Explain(path, err)
	}
	return nil
}
