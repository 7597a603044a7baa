package panels

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/objio"
)

// browser asks for a file, to read or to write.
type browser struct {
	title      string
	extensions []string // the first is the one that a bare name gets
	writing    bool
	reply      func(path string) // empty if none was chosen

	folder  string
	entries []fileEntry
	name    string
	chosen  string
	problem string
	warned  string // the existing file that the next confirmation replaces
	focus   bool
}

type fileEntry struct {
	name   string
	folder bool
	size   int64
}

// browserFor asks for the file that a command takes, and runs it.
func browserFor(p *Panels, c *command.Command) *browser {
	b := &browser{title: c.Title(), extensions: objio.Extensions(), writing: c.Params[0].Unit == "new file", focus: true}
	b.reply = func(path string) {
		if path != "" {
			p.bench.Call(c, starlark.Tuple{starlark.String(path)})
		}
	}
	if only := c.Params[0].Extension; only != "" {
		b.extensions = []string{only}
	} else if b.writing {
		b.extensions = append([]string{".obj"}, slices.DeleteFunc(b.extensions, func(e string) bool { return e == ".obj" || !objio.CanWrite(e) })...)
	}
	if b.writing {
		b.name = "model" + b.extensions[0]
		if path := p.bench.Session().File.Path(); path != "" {
			b.name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + b.extensions[0]
		}
	}
	b.start(p.folder)
	return b
}

// AskPath implements workbench.Dialogs.
func (p *Panels) AskPath(suggestion, reason string, reply func(string)) {
	b := &browser{title: "Save", extensions: []string{document.Extension}, writing: true, focus: true, reply: reply, name: document.Name(suggestion)}
	b.start(p.folder)
	if suggestion != "" {
		b.start(filepath.Dir(suggestion))
	}
	b.problem = ""
	if reason != "" {
		b.problem = reason + ". Save under another name, or replace it."
	}
	p.open(b)
}

func (b *browser) start(folder string) {
	b.enter(".")
	if folder != "" {
		b.enter(folder)
	}
}

func (b *browser) answer() { b.reply(b.chosen) }

func (b *browser) takes(name string) bool {
	return slices.Contains(b.extensions, strings.ToLower(filepath.Ext(name)))
}

func (b *browser) enter(folder string) {
	folder, _ = filepath.Abs(folder)
	found, err := os.ReadDir(folder)
	if err != nil {
		b.problem = safefile.Explain(folder, err).Error()
		return
	}
	b.folder, b.problem, b.entries = folder, "", nil
	for _, e := range found {
		if strings.HasPrefix(e.Name(), ".") || e.Type().IsRegular() && !b.takes(e.Name()) {
			continue
		}
		if info, err := os.Stat(filepath.Join(folder, e.Name())); err == nil && (info.IsDir() || b.takes(e.Name())) {
			b.entries = append(b.entries, fileEntry{e.Name(), info.IsDir(), info.Size()})
		}
	}
	slices.SortStableFunc(b.entries, func(x, y fileEntry) int {
		return cmp.Or(oneIf(y.folder)-oneIf(x.folder), cmp.Compare(strings.ToLower(x.name), strings.ToLower(y.name)))
	})
}

func (b *browser) draw(p *Panels) bool {
	room := p.dialogWidth(560)
	say(ink, b.title)
	if imgui.Button("Up") {
		b.enter(filepath.Dir(b.folder))
	}
	imgui.SameLine()
	if imgui.Button("Home") {
		home, _ := os.UserHomeDir()
		b.enter(home)
	}
	imgui.SameLine()
	say(dimInk, fittedEnd(b.folder, room-imgui.CursorPosX()))
	confirmed := b.list(p, room)
	if b.focus {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(room)
	hint := "A name or a path: " + strings.Join(b.extensions, " ")
	entered := imgui.InputTextWithHint("##name", hint, &b.name, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil)
	b.focus = entered || b.focus && !imgui.IsItemActive()
	if b.problem != "" {
		sayWrapped(warning, b.problem, room)
	}
	verb := b.title
	if b.warned == b.path() {
		verb = "Replace"
	}
	confirmed = toggleButton(verb+"###confirm", true) || entered || confirmed
	imgui.SameLine()
	cancelled := imgui.Button("Cancel")
	if b.writing && len(b.extensions) > 1 {
		imgui.SameLine()
		say(dimInk, fitted("The ending picks the format: "+strings.Join(b.extensions, " "), room-imgui.CursorPosX()))
	}
	return cancelled || confirmed && b.confirm(p)
}

// fittedEnd shortens a path from the front.
func fittedEnd(text string, room float32) string {
	runes := []rune(text)
	for shown := text; ; shown = "…" + string(runes) {
		if width(shown) <= room || len(runes) == 0 {
			return shown
		}
		runes = runes[1:]
	}
}

// list reports a double click on a file.
func (b *browser) list(p *Panels, room float32) (confirmed bool) {
	into := ""
	imgui.PushStyleColorVec4(imgui.ColFrameBg, vec4(darkPaper))
	if imgui.BeginChildStrV("files "+b.folder, xy(room, p.listHeight(14)), imgui.ChildFlagsFrameStyle, 0) {
		if len(b.entries) == 0 {
			say(dimInk, "No folders or files of this kind here.")
		}
		rows(len(b.entries), func(i int) {
			e := b.entries[i]
			r := row{text: e.name, note: fmt.Sprintf("%d KB", (e.size+1023)/1024), selected: e.name == b.name}
			if e.folder {
				r = row{text: e.name + "/", colour: view.Hover}
			}
			if clicked := r.draw(); clicked && e.folder && !imgui.IsMouseDoubleClicked(0) {
				into = e.name
			} else if clicked && !e.folder {
				confirmed = imgui.IsMouseDoubleClicked(0) && b.name == e.name
				b.name = e.name
				b.focus = true
			}
		})
	}
	imgui.EndChild()
	imgui.PopStyleColor()
	if into != "" {
		b.enter(filepath.Join(b.folder, into))
	}
	return confirmed
}

func (b *browser) path() string {
	path := strings.TrimSpace(b.name)
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		path = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(b.folder, path)
	}
	if info, err := os.Stat(path); filepath.Ext(path) != "" || err == nil && info.IsDir() {
		return path
	}
	for _, extension := range b.extensions {
		if _, err := os.Stat(path + extension); err == nil || b.writing {
			return path + extension
		}
	}
	return path
}

// confirm runs the command and reports true, unless there is a folder to enter or something to say first.
func (b *browser) confirm(p *Panels) bool {
	path := b.path()
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		b.enter(path)
		b.name = ""
	case (err == nil || b.writing) && !b.takes(path):
		b.problem = "The name must end in " + strings.Join(b.extensions, " or ") + "."
	case err != nil && !b.writing:
		b.problem = safefile.Explain(path, err).Error()
	case err == nil && b.writing && b.warned != path:
		b.warned = path
		b.problem = filepath.Base(path) + " already exists. Confirm again to replace it."
	default:
		p.folder = filepath.Dir(path)
		b.chosen = command.Short(path)
		return true
	}
	return false
}
