package app

import (
	"fmt"
	"io"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/files/safefile"
)

type pluginCommand struct {
	New    newPackCommand    `cmd:"" help:"Start a pack beside the config, with an operation to change."`
	Add    addPackCommand    `cmd:"" help:"Install a pack from a folder or a zip."`
	List   listPacksCommand  `cmd:"" help:"List the packs that are installed."`
	Remove removePackCommand `cmd:"" help:"Take a pack away."`
	Stubs  stubsCommand      `cmd:"" help:"Write type stubs, from which an editor completes scorp's functions."`
}

type (
	newPackCommand struct {
		Name string `arg:"" help:"What to call it."`
	}
	addPackCommand struct {
		Path string `arg:"" help:"The folder or the zip."`
	}
	listPacksCommand  struct{}
	removePackCommand struct {
		Name string `arg:"" help:"That of the pack."`
	}
	stubsCommand struct {
		File string `arg:"" default:"__builtins__.pyi" help:"Where to write them."`
	}
)

// packPlace does not mind a broken config, which a pack may be there to mend.
func (p *program) packPlace() config.Place {
	p.register(&p.window.Bench)
	return p.place
}

func (c *newPackCommand) Run(p *program) error {
	pack, err := p.packPlace().NewPack(c.Name)
	if err == nil {
		fmt.Println("made", pack.Folder)
	}
	return err
}

func (c *addPackCommand) Run(p *program) error {
	pack, err := p.packPlace().AddPack(c.Path)
	if err == nil {
		fmt.Println("added", pack.Summary())
	}
	return err
}

func (c *removePackCommand) Run(p *program) error {
	kept, err := p.packPlace().RemovePack(c.Name)
	if err == nil {
		fmt.Printf("removed %s, and kept it in %s\n", c.Name, kept)
	}
	return err
}

func (*listPacksCommand) Run(p *program) error {
	settings, err := p.configureAndTell(&p.window.Bench)
	if err != nil {
		return err
	}
	for _, pack := range settings.Packs {
		fmt.Println(pack.Summary())
		if pack.Doc != "" {
			fmt.Println("   ", pack.Doc)
		}
	}
	return nil
}

func (c *stubsCommand) Run(p *program) error {
	settings, err := p.configureAndTell(&p.window.Bench)
	if err != nil {
		return err
	}
	return safefile.Replace(c.File, func(w io.Writer) error {
		_, err := io.WriteString(w, script.Stubs(settings.Registry))
		return err
	})
}
