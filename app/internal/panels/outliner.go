package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// outliner lists the objects as a tree.
type outliner struct {
	scene      *scene.Scene
	lines      []outlinerLine
	selected   map[scene.Handle]bool
	toggled    map[scene.Handle]bool // folded or unfolded the other way than at first
	overMeshes map[scene.Handle]bool // with something but bones below it

	renaming      scene.Handle
	newName       string
	renamingTicks int
}

type outlinerLine struct {
	object      scene.Handle
	depth       int
	hasChildren bool
}

func (o *outliner) load(s *scene.Scene) {
	o.scene = s
	o.selected = map[scene.Handle]bool{}
	for _, part := range s.Selection().Parts() {
		o.selected[part.Object] = true
	}
	o.overMeshes = map[scene.Handle]bool{}
	children := map[scene.Handle][]scene.Handle{}
	for h, object := range s.Objects() {
		children[object.Parent] = append(children[object.Parent], h)
		if object.Bone != nil {
			continue
		}
		for above := object.Parent; above != scene.None && !o.overMeshes[above]; above = s.Object(above).Parent {
			o.overMeshes[above] = true
		}
	}
	o.lines = o.lines[:0]
	o.addLines(children, scene.None, 0)
}

func (o *outliner) addLines(children map[scene.Handle][]scene.Handle, parent scene.Handle, depth int) {
	for _, h := range children[parent] {
		o.lines = append(o.lines, outlinerLine{object: h, depth: depth, hasChildren: children[h] != nil})
		if !o.isFolded(o.scene, h) {
			o.addLines(children, h, depth+1)
		}
	}
}

// isFolded starts with a skeleton folded at its first bone, unless the meshes hang on that.
func (o *outliner) isFolded(s *scene.Scene, h scene.Handle) bool {
	startsFolded := s.Object(h).Bone != nil && !o.overMeshes[h]
	if o.toggled[h] {
		return !startsFolded
	}
	return startsFolded
}

func (o *outliner) toggleFold(h scene.Handle) {
	if o.toggled == nil {
		o.toggled = map[scene.Handle]bool{}
	}
	o.toggled[h] = !o.toggled[h]
	o.scene = nil // so that the next tick lists it again
}

func (o *outliner) draw(u *ui) {
	s := u.bench.Scene()
	if s != o.scene {
		o.load(s)
		firstSelected := slices.IndexFunc(o.lines, func(l outlinerLine) bool { return o.selected[l.object] })
		if firstSelected >= 0 && !imgui.IsWindowHovered() {
			scrollTo(firstSelected)
		}
	}
	if len(o.lines) == 0 {
		showText(dimInk, "None yet. Use the Add menu.")
	}
	renaming := o.renaming
	o.renaming = scene.None // unless its row is drawn and says otherwise
	rows(len(o.lines), func(i int) {
		if line := o.lines[i]; line.object == renaming {
			o.drawNewName(u, line.object)
		} else {
			o.drawLine(u, s, line)
		}
	})
}

func (o *outliner) drawLine(u *ui, s *scene.Scene, line outlinerLine) {
	const deepestIndent = 8
	h := line.object
	object := s.Object(h)
	iconSize := imgui.TextLineHeight()
	left := imgui.CursorPosX()
	right := left + roomLeft()
	r := row{
		text:     object.Name,
		selected: o.selected[h],
		indent:   iconSize * float32(min(line.depth, deepestIndent)+1),
		reserved: 2.8 * iconSize,
	}
	if !s.Visible(h) || object.Locked {
		r.colour = dimInk
	}
	if r.draw() {
		o.click(u, h, object)
	}
	u.controls.name(object.Name)
	u.explain("Click: select\tShift+Click: add\tDouble click: rename\tRight click: parent")
	o.drawMenu(u, s, h)
	if line.hasChildren {
		clicked, pen := u.icon(object.Name, "fold", left+r.indent-iconSize, "Click: fold or unfold")
		pen.foldArrow(o.isFolded(s, h))
		if clicked {
			o.toggleFold(h)
		}
	}
	drawPadlock(u, object, right-2.4*iconSize)
	drawEye(u, object, right-1.1*iconSize)
}

func drawPadlock(u *ui, object scene.Object, x float32) {
	clicked, pen := u.icon(object.Name, "lock", x, "Click: lock or unlock. The pointer passes through a locked object.")
	pen.padlock(object.Locked)
	switch {
	case clicked && object.Locked:
		u.runBuiltin("unlock", starlark.String(object.Name))
	case clicked:
		u.runBuiltin("lock", starlark.String(object.Name))
	}
}

func drawEye(u *ui, object scene.Object, x float32) {
	clicked, pen := u.icon(object.Name, "hide", x, "Click: hide or show")
	pen.eye(object.Hidden)
	switch {
	case clicked && object.Hidden:
		u.runBuiltin("reveal", starlark.String(object.Name))
	case clicked:
		u.runBuiltin("hide", starlark.String(object.Name))
	}
}

func (o *outliner) click(u *ui, h scene.Handle, object scene.Object) {
	if doubleClicked() {
		o.startRenaming(h, object.Name)
		return
	}
	if object.Locked {
		u.bench.Note(workbench.Warned, object.Name+" is locked. Click its padlock to unlock it.")
		return
	}
	how := starlark.String("set")
	if keys := imgui.CurrentIO(); keys.KeyShift() || keys.KeyCtrl() {
		how = "toggle"
	}
	u.run(u.bench.Builtin("select"), starlark.Tuple{starlark.String(object.Name)}, command.Named("mode", how))
}

func (o *outliner) drawMenu(u *ui, s *scene.Scene, h scene.Handle) {
	if !imgui.BeginPopupContextItem() {
		return
	}
	defer imgui.EndPopup()
	m := menu{u}
	object := s.Object(h)
	if m.action("rename", "Rename", true) {
		o.startRenaming(h, object.Name)
	}
	if m.action("set_parent", "Put the selected objects under this", s.Selection().Len() > 0 && !o.selected[h]) {
		u.runBuiltin("set_parent", starlark.String(object.Name))
	}
	if m.action("clear_parent", "Move to the top level", object.Parent != scene.None) {
		u.runBuiltin("clear_parent", starlark.String(object.Name))
	}
}

func (o *outliner) startRenaming(h scene.Handle, name string) {
	o.renaming = h
	o.newName = name
	o.renamingTicks = 0
}

func (o *outliner) drawNewName(u *ui, h scene.Handle) {
	// The second press of a double click would take the keyboard away again.
	awaitsRelease := o.renamingTicks == 0 && imgui.IsMouseDown(imgui.MouseButtonLeft)
	if !awaitsRelease {
		if o.renamingTicks == 0 {
			imgui.SetKeyboardFocusHere()
		}
		o.renamingTicks++
	}
	imgui.SetNextItemWidth(-1)
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, 0)
	imgui.InputTextWithHint("##name", "", &o.newName, imgui.InputTextFlagsAutoSelectAll, nil)
	imgui.PopStyleVar()
	if stillTyping(o.renamingTicks) {
		o.renaming = h
		return
	}
	if old := u.bench.Scene().Object(h).Name; o.newName != old && !pressed(imgui.KeyEscape) {
		which := command.Named("names", starlark.Tuple{starlark.String(old)})
		u.run(u.bench.Builtin("rename"), starlark.Tuple{starlark.String(o.newName)}, which)
	}
}
