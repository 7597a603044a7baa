package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/scene"
)

// outliner lists the objects as a tree.
type outliner struct {
	of       *scene.Scene
	lines    []outlined
	selected map[scene.Handle]bool
	folded   map[scene.Handle]bool // the other way than at first
	dressed  map[scene.Handle]bool // with something but bones below it
	renaming scene.Handle
	name     string
	waiting  int // ticks since the renaming began
}

type outlined struct {
	scene.Handle
	depth    int
	branches bool
}

func (o *outliner) load(s *scene.Scene) {
	o.of = s
	o.lines = o.lines[:0]
	o.selected = map[scene.Handle]bool{}
	children := map[scene.Handle][]scene.Handle{}
	o.dressed = map[scene.Handle]bool{}
	for h, object := range s.Objects() {
		for above := object.Parent; object.Bone == nil && above != scene.None && !o.dressed[above]; above = s.Object(above).Parent {
			o.dressed[above] = true
		}
		children[object.Parent] = append(children[object.Parent], h)
	}
	var list func(parent scene.Handle, depth int)
	list = func(parent scene.Handle, depth int) {
		for _, h := range children[parent] {
			o.lines = append(o.lines, outlined{h, depth, children[h] != nil})
			if !o.isFolded(s, h) {
				list(h, depth+1)
			}
		}
	}
	list(scene.None, 0)
	for _, p := range s.Selection().Parts() {
		o.selected[p.Object] = true
	}
}

// isFolded starts with a skeleton folded at its first bone, unless the meshes hang on that.
func (o *outliner) isFolded(s *scene.Scene, h scene.Handle) bool {
	object := s.Object(h)
	return o.folded[h] != (object.Bone != nil && !o.dressed[h])
}

func (p *Panels) outlinerPanel() {
	o := &p.outliner
	s := p.bench.Scene()
	if s != o.of {
		o.load(s)
		if at := slices.IndexFunc(o.lines, func(l outlined) bool { return o.selected[l.Handle] }); at >= 0 && !imgui.IsWindowHovered() {
			scrollTo(at)
		}
	}
	if len(o.lines) == 0 {
		say(dimInk, "None yet. Use the Add menu.")
	}
	renaming := o.renaming
	o.renaming = scene.None // unless its row is drawn and says otherwise
	rows(len(o.lines), func(i int) {
		if line := o.lines[i]; line.Handle == renaming {
			p.renameField(line.Handle)
		} else {
			p.objectRow(s, line)
		}
	})
}

func (p *Panels) objectRow(s *scene.Scene, line outlined) {
	o := &p.outliner
	object := s.Object(line.Handle)
	size := imgui.TextLineHeight()
	name := starlark.String(object.Name)
	start := imgui.CursorPosX()
	room := imgui.ContentRegionAvail().X
	r := row{text: object.Name, selected: o.selected[line.Handle], indent: size * float32(min(line.depth, 8)+1), reserved: 2.8 * size}
	if !s.Visible(line.Handle) || object.Locked {
		r.colour = dimInk
	}
	if clicked := r.draw(); clicked && imgui.IsMouseDoubleClicked(0) {
		o.startRenaming(line.Handle, object.Name)
	} else if clicked && object.Locked {
		p.bench.Note(workbench.Warned, object.Name+" is locked. Click its padlock to unlock it.")
	} else if io := imgui.CurrentIO(); clicked && (io.KeyShift() || io.KeyCtrl()) {
		p.call("select", starlark.Tuple{name}, "mode", starlark.String("toggle"))
	} else if clicked {
		p.call("select", starlark.Tuple{name}, "mode", starlark.String("set"))
	}
	p.explain("Click: select\tShift+Click: add\tDouble click: rename\tRight click: parent")
	p.objectMenu(s, line.Handle)
	if line.branches && p.icon("fold", start+r.indent-size, "Click: fold or unfold", func(list *imgui.DrawList, at pen) { drawFold(list, at, o.isFolded(s, line.Handle)) }) {
		if o.folded == nil {
			o.folded = map[scene.Handle]bool{}
		}
		o.folded[line.Handle], o.of = !o.folded[line.Handle], nil
	}
	if p.icon("lock", start+room-2.4*size, "Click: lock or unlock. The pointer passes through a locked object.", func(list *imgui.DrawList, at pen) { drawLock(list, at, object.Locked) }) {
		p.do(func() { p.bench.Named(map[bool]string{false: "lock", true: "unlock"}[object.Locked], name) })
	}
	if p.icon("hide", start+room-1.1*size, "Click: hide or show", func(list *imgui.DrawList, at pen) { drawEye(list, at, object.Hidden) }) {
		p.do(func() { p.bench.Named(map[bool]string{false: "hide", true: "reveal"}[object.Hidden], name) })
	}
}

// call runs a built-in command with one named argument.
func (p *Panels) call(name string, positional starlark.Tuple, key string, value starlark.Value) {
	p.do(func() { p.bench.Call(p.bench.Find(name), positional, starlark.Tuple{starlark.String(key), value}) })
}

func (p *Panels) objectMenu(s *scene.Scene, h scene.Handle) {
	if !imgui.BeginPopupContextItem() {
		return
	}
	object := s.Object(h)
	if imgui.MenuItemBool("Rename") {
		p.outliner.startRenaming(h, object.Name)
	}
	if imgui.MenuItemBoolV("Put the selected objects under this", "", false, s.Selection().Len() > 0 && !p.outliner.selected[h]) {
		p.do(func() { p.bench.Named("set_parent", starlark.String(object.Name)) })
	}
	if imgui.MenuItemBoolV("Move to the top level", "", false, object.Parent != scene.None) {
		p.do(func() { p.bench.Named("clear_parent", starlark.String(object.Name)) })
	}
	imgui.EndPopup()
}

func (o *outliner) startRenaming(h scene.Handle, name string) {
	o.renaming, o.name, o.waiting = h, name, 0
}

func (p *Panels) renameField(h scene.Handle) {
	o := &p.outliner
	old := p.bench.Scene().Object(h).Name
	// The second press of a double click would take the keyboard away again.
	if o.waiting == 0 && !imgui.IsMouseDown(0) {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(-1)
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, 0)
	imgui.InputTextWithHint("##name", "", &o.name, imgui.InputTextFlagsAutoSelectAll, nil)
	imgui.PopStyleVar()
	if o.waiting > 0 || !imgui.IsMouseDown(0) {
		o.waiting++
	}
	if imgui.IsItemActive() || !imgui.IsItemDeactivated() && o.waiting < 4 {
		o.renaming = h
	} else if o.name != old && !pressed(imgui.KeyEscape) {
		p.call("rename", starlark.Tuple{starlark.String(o.name)}, "names", starlark.Tuple{starlark.String(old)})
	}
}
