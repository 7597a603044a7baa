package panels

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/ncruces/zenity"

	"github.com/scorp/scorp/app/internal/config"
)

// browse asks for a file with the system's dialog, where there is one, and else with scorp's own.
func (u *ui) browse(b *browser) {
	switch {
	case u.bench.Config.Dialogs == config.OwnDialogs || b.problem != "" || !zenity.IsAvailable():
		u.open(b)
	case b.options != nil:
		u.open(optionsQuestion{b})
	default:
		u.askSystem(b)
	}
}

func (u *ui) askSystem(b *browser) {
	ctx, cancel := context.WithCancel(context.Background())
	d := &systemDialog{browser: b, cancel: cancel}
	u.open(d)
	go func() {
		path, err := runSystemDialog(ctx, b)
		u.bench.Post(func() { d.end(u, path, err) })
	}()
}

func runSystemDialog(ctx context.Context, b *browser) (string, error) {
	filter := zenity.FileFilter{Name: strings.Join(b.extensions, " "), CaseFold: true}
	for _, extension := range b.extensions {
		filter.Patterns = append(filter.Patterns, "*"+extension)
	}
	start := b.folder + string(filepath.Separator) + b.typed
	options := []zenity.Option{zenity.Context(ctx), zenity.Title(b.title), zenity.Filename(start), filter}
	if b.writing {
		return zenity.SelectFileSave(append(options, zenity.ConfirmOverwrite())...)
	}
	return zenity.SelectFile(options...)
}

// systemDialog holds the window while the system's dialog is open.
type systemDialog struct {
	browser *browser
	cancel  context.CancelFunc
	ended   bool
	passed  bool // on to the browser, which then replies
}

func (*systemDialog) name() string { return "system_dialog" }

func (d *systemDialog) draw(u *ui) (done bool) {
	showText(ink, "Choose the file in the other window.")
	return u.cancelButton("Cancel") || d.ended
}

func (d *systemDialog) answer() {
	d.cancel()
	if !d.passed {
		d.browser.answer()
	}
}

// end goes on in scorp's own dialog if the system's has failed, or has given a name that needs a word.
func (d *systemDialog) end(u *ui, path string, err error) {
	if u.dialog != d {
		return
	}
	b := d.browser
	if err == nil {
		b.typed = path
		b.replaces = path // the system has asked about that very name
	}
	d.ended = errors.Is(err, zenity.ErrCanceled) || err == nil && b.confirm(u)
	if !d.ended {
		d.passed = true
		u.open(b)
	}
}
