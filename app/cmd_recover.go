package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/document/journal"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/objio"
)

type recoverCommand struct {
	Number  int    `arg:"" optional:"" default:"1" help:"Which work, as --list numbers it; the latest if not given."`
	List    bool   `xor:"action" help:"List the work that can be recovered."`
	Output  string `xor:"action" short:"o" placeholder:"FILE" help:"Where to write it: a .scorp file, which keeps the history, or a model. The default is the next free recovered.scorp."`
	Discard bool   `xor:"action" help:"Throw it away."`
}

func (c *recoverCommand) Run(p *program) error {
	output := p.terminal.output()
	found, problems := journal.Find(workbench.RecoveryFolder())
	for _, problem := range problems {
		output.Warn(problem.Error())
	}
	switch {
	case c.List && len(found) == 0:
		output.Report("there is no work to recover")
	case c.List:
		for i, left := range found {
			when := left.When.Format(time.DateTime)
			name := cmp.Or(left.Path, document.Name(""))
			output.Print(fmt.Sprintf("%d  %s  %q  %s", i+1, when, name, left.Extent()))
		}
	case len(found) == 0:
		return errors.New("there is no work to recover")
	case c.Number < 1 || c.Number > len(found):
		return usageError{fmt.Errorf("there is no work number %d; the list runs from 1 to %d", c.Number, len(found))}
	case c.Discard:
		return found[c.Number-1].Discard()
	default:
		return c.write(found[c.Number-1], output)
	}
	return nil
}

func (c *recoverCommand) write(left journal.Abandoned, output command.Output) error {
	work, err := left.Load()
	if err != nil {
		return err
	}
	path := c.Output
	s := work.History.Current().Scene
	switch {
	case path == "":
		path, err = writeToFreeName(work.Document)
	case document.IsNative(path):
		err = safefile.Replace(path, work.Write)
	default:
		if s, err = live.Applied(s); err == nil {
			err = objio.Write(path, s, objio.Options{Warn: output.Warn})
		}
	}
	if err == nil {
		output.Print(command.SceneReport("recovered "+path+":", s))
	}
	return err
}

func writeToFreeName(d document.Document) (path string, err error) {
	for n := 1; ; n++ {
		path = "recovered" + document.Extension
		if n > 1 {
			path = fmt.Sprint("recovered", n, document.Extension)
		}
		file, err := safefile.Claim(path)
		if err == nil {
			err = safefile.Fill(file, d.Write)
		}
		if !errors.Is(err, fs.ErrExist) {
			return path, safefile.Explain(path, err)
		}
	}
}
