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

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/objio"
)

// browser asks for a file, to read or to write.
type browser struct {
	title      string
	extensions []string // the first is the one that a bare name gets
	writing    bool
	reply      func(path string) // empty if none was chosen
	options    fileOptions

	folder   string
	entries  []fileEntry
	typed    string
	chosen   string
	problem  string
	replaces string // the existing file that the next confirmation replaces
	focused  bool   // the name has been given the keyboard
}

type fileEntry struct {
	name     string
	isFolder bool
	size     int64
}

// The extension of a model whose name is typed with none, that of one in millimetres, and that of a game asset.
const usualExport, usualPartExport, usualAssetExport = ".obj", ".3mf", ".glb"

func likeliestExport(w *workbench.Workbench) string {
	s := w.Scene()
	switch {
	case w.Workspace == command.Texture:
		return usualAssetExport
	case s.Unit() == "mm":
		return usualPartExport
	case s.Unit() == "m" && s.Materials() > 0:
		return usualAssetExport
	}
	return usualExport
}

// browserFor asks for the file that a command takes, and runs it.
func browserFor(u *ui, c *command.Command) *browser {
	param := &c.Params[0]
	b := &browser{title: c.Title(), extensions: extensionsFor(param), writing: param.Unit == command.NewFile}
	b.options = optionsOf(u, c)
	b.reply = func(path string) {
		if path != "" {
			u.bench.Commands.Run(c, starlark.Tuple{starlark.String(path)}, b.options.named()...)
		}
	}
	if likeliest := likeliestExport(u.bench); b.writing && slices.Contains(b.extensions, likeliest) {
		others := slices.DeleteFunc(b.extensions, func(each string) bool { return each == likeliest })
		b.extensions = slices.Insert(others, 0, likeliest)
	}
	if b.writing {
		stem := "model"
		if path := u.bench.Session().File.Path(); path != "" {
			stem = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		}
		b.typed = stem + b.extensions[0]
	}
	b.start(u.folder)
	return b
}

func extensionsFor(param *command.Param) []string {
	if param.Extension != "" {
		return strings.Split(param.Extension, ",")
	}
	if param.Means == command.MeansPack {
		return []string{".zip", filepath.Ext(config.ManifestName)}
	}
	if param.Unit == command.Image {
		return picture.Extensions
	}
	if param.Means == command.MeansScript {
		return append(objio.Extensions(), script.Extension)
	}
	if param.Unit != command.NewFile {
		return objio.Extensions()
	}
	writable := []string{usualExport}
	for _, extension := range objio.Extensions() {
		if extension != usualExport && objio.CanWrite(inside.Key{}, extension) {
			writable = append(writable, extension)
		}
	}
	return writable
}

// saveBrowser asks where to save the document.
func saveBrowser(u *ui, suggestion, reason string, reply func(string)) *browser {
	b := &browser{
		title:      "Save",
		extensions: []string{document.Extension},
		writing:    true,
		reply:      reply,
		typed:      document.Name(suggestion),
	}
	b.start(u.folder)
	if suggestion != "" {
		b.start(filepath.Dir(suggestion))
	}
	b.problem = ""
	if reason != "" {
		b.problem = reason + ". Save under another name, or replace it."
	}
	return b
}

// start enters a folder, or failing that the working directory.
func (b *browser) start(folder string) {
	b.enter(".")
	if folder != "" {
		b.enter(folder)
	}
}

func (*browser) name() string { return "browser" }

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
	b.folder = folder
	b.problem = ""
	b.entries = nil
	for _, e := range found {
		if strings.HasPrefix(e.Name(), ".") || e.Type().IsRegular() && !b.takes(e.Name()) {
			continue
		}
		info, err := os.Stat(filepath.Join(folder, e.Name())) // which follows a link
		if err == nil && (info.IsDir() || b.takes(e.Name())) {
			b.entries = append(b.entries, fileEntry{e.Name(), info.IsDir(), info.Size()})
		}
	}
	slices.SortStableFunc(b.entries, func(x, y fileEntry) int {
		byName := cmp.Compare(strings.ToLower(x.name), strings.ToLower(y.name))
		return cmp.Or(falseFirst(!x.isFolder, !y.isFolder), byName)
	})
}

func (b *browser) draw(u *ui) (done bool) {
	room := u.dialogWidth(560)
	inBold(func() { showText(ink, b.title) })
	b.drawFolder(u, room)
	doubleClickedFile := b.drawList(u, room)
	entered := b.drawName(u, room)
	if b.options.draw(u) { // the name takes the keyboard back
		b.focused = false
	}
	if b.problem != "" {
		showWrapped(warning, b.problem, room)
	}
	verb := b.title
	if b.replaces == b.path() {
		verb = "Replace"
	}
	clicked := toggleButton(verb+"###confirm", true)
	u.controls.name("confirm")
	cancelled := u.cancelButton("Cancel")
	if b.writing && len(b.extensions) > 1 {
		imgui.SameLine()
		formats := "The ending picks the format: " + strings.Join(b.extensions, " ")
		showText(dimInk, fitted(formats, room-imgui.CursorPosX()))
	}
	if cancelled {
		return true
	}
	return (clicked || entered || doubleClickedFile) && b.confirm(u)
}

func (b *browser) drawFolder(u *ui, room float32) {
	if u.button("up", "Up") {
		b.enter(filepath.Dir(b.folder))
	}
	imgui.SameLine()
	if u.button("home", "Home") {
		home, _ := os.UserHomeDir()
		b.enter(home)
	}
	imgui.SameLine()
	showText(dimInk, fittedEnd(b.folder, room-imgui.CursorPosX()))
}

// drawName reports Enter.
func (b *browser) drawName(u *ui, room float32) bool {
	const flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsAutoSelectAll
	if !b.focused {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(room)
	hint := "A name or a path: " + strings.Join(b.extensions, " ")
	entered := imgui.InputTextWithHint("##name", hint, &b.typed, flags, nil)
	u.controls.name("name")
	if entered { // which takes the keyboard away
		b.focused = false
	} else if imgui.IsItemActive() {
		b.focused = true
	}
	return entered
}

// drawList reports a double click on a file.
func (b *browser) drawList(u *ui, room float32) (confirmed bool) {
	clickedFolder := ""
	framedList("files "+b.folder, xy(room, u.listHeight(14)), func() {
		if len(b.entries) == 0 {
			showText(dimInk, "No folders or files of this kind here.")
		}
		rows(len(b.entries), func(i int) {
			e := b.entries[i]
			clicked := b.rowOf(e).draw()
			u.controls.name("files", e.name)
			switch {
			case !clicked:
			case !e.isFolder:
				confirmed = doubleClicked() && b.typed == e.name
				b.typed = e.name
				b.focused = false
			case !doubleClicked(): // the first of the two clicks has already entered a folder
				clickedFolder = e.name
			}
		})
	})
	if clickedFolder != "" {
		b.enter(filepath.Join(b.folder, clickedFolder))
	}
	return confirmed
}

func (b *browser) rowOf(e fileEntry) row {
	if e.isFolder {
		return row{icon: "folder", text: e.name}
	}
	return row{icon: "file", text: e.name, note: bytesText(e.size), selected: e.name == b.typed}
}

func bytesText(size int64) string {
	const kilobyte, megabyte = 1 << 10, 1 << 20
	if size >= megabyte {
		return fmt.Sprintf("%.1f MB", float64(size)/megabyte)
	}
	return fmt.Sprintf("%d KB", (size+kilobyte-1)/kilobyte)
}

// path is what the typed name stands for.
func (b *browser) path() string {
	path := strings.TrimSpace(b.typed)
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

// confirm chooses the file and reports true, unless there is a folder to enter or something to say first.
func (b *browser) confirm(u *ui) bool {
	path := b.path()
	info, err := os.Stat(path)
	exists := err == nil
	switch {
	case exists && info.IsDir():
		b.enter(path)
		b.typed = ""
	case !exists && !b.writing:
		b.problem = safefile.Explain(path, err).Error()
	case !b.takes(path):
		b.problem = "The name must end in " + strings.Join(b.extensions, " or ") + "."
	case exists && b.writing && b.replaces != path:
		b.replaces = path
		b.problem = filepath.Base(path) + " already exists. Confirm again to replace it."
	default:
		u.folder = filepath.Dir(path)
		b.chosen = command.Short(path)
		return true
	}
	return false
}
