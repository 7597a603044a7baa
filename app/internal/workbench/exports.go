package workbench

import (
	"os"
	"path/filepath"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
)

// exports is what has been exported from the document on show.
type exports struct {
	latest  command.Args
	written map[string]bool // by absolute path
}

// AskToReplace implements command.Person. It does not ask about what this document's exports wrote.
func (f *Files) AskToReplace(call *command.Call, paths []string) error {
	err := f.w.Runner.OnFrameLoop(call.Context, func() error {
		paths = sorted.Where(paths, func(path string) bool {
			_, err := os.Stat(path)
			whole, _ := filepath.Abs(path)
			return err == nil && !f.exports.written[whole]
		})
		return nil
	})
	if err != nil || len(paths) == 0 {
		return err
	}
	agreed, err := awaitDialog(f.w, call, func(reply func(bool)) { f.w.Dialogs.AskToReplace(paths, reply) })
	if err == nil && !agreed {
		return command.ErrDeclined
	}
	return err
}

// Exported implements command.Person.
func (f *Files) Exported(call *command.Call, again command.Args, paths []string) error {
	return f.w.Runner.OnFrameLoop(call.Context, func() error {
		if f.exports.written == nil {
			f.exports.written = map[string]bool{}
		}
		for _, path := range paths {
			whole, _ := filepath.Abs(path)
			f.exports.written[whole] = true
		}
		f.exports.latest = again
		return nil
	})
}

// exportAgain asks for a file the first time.
func (f *Files) exportAgain() {
	export := f.w.Builtin("export")
	if f.exports.latest == nil {
		f.w.Commands.Choose(export, "")
		return
	}
	f.w.Commands.submit(commandJob(export, f.exports.latest))
}
