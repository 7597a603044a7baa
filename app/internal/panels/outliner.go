package panels

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/empties"
	"github.com/scorp/scorp/scene"
)

// outliner lists the objects as a tree.
type outliner struct {
	scene      *scene.Scene
	lines      []outlinerLine
	selected   map[scene.Handle]bool
	toggled    map[scene.Handle]bool // folded or unfolded the other way than at first
	overMeshes map[scene.Handle]bool // with something but bones below it

	searching  bool
	wantsFocus bool
	filter     string
	anchor     scene.Handle // where a range starts
	dragged    scene.Handle // or none
	target     scene.Handle // that it is over
	stale      bool         // the lines must be listed again
	reveals    bool         // the first selected one must be scrolled to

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
	o.stale = false
	if o.filter == "" {
		o.addLines(children, scene.None, 0)
		return
	}
	wanted := strings.ToLower(o.filter)
	for h, object := range s.Objects() {
		if strings.Contains(strings.ToLower(object.Name), wanted) {
			o.lines = append(o.lines, outlinerLine{object: h})
		}
	}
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
	o.stale = true
}

func (o *outliner) follow(u *ui) *scene.Scene {
	if s := u.bench.Scene(); s != o.scene || o.stale {
		o.reveals = s != o.scene
		o.load(s)
	}
	return o.scene
}

func (o *outliner) height(u *ui) float32 {
	const mostShare = 0.3 // of the window, unless there is more to spare
	o.follow(u)
	lines := max(1, len(o.lines))
	if o.searching {
		lines = max(3, lines) + 2
	}
	return min(float32(lines)*rowHeight(), max(3*rowHeight(), mostShare*float32(u.layout.window.Dy())))
}

func (o *outliner) drawButtons(u *ui, place int) {
	if u.titleButton("find", "search", place, o.searching, "Find objects by name.") {
		o.searching = !o.searching
		o.wantsFocus = o.searching
		o.filter = ""
		o.stale = true
	}
}

func (o *outliner) draw(u *ui) {
	if o.searching {
		o.drawSearch(u)
	}
	scrolling("lines", xy(0, 0), func() { o.drawLines(u) })
}

func (o *outliner) drawSearch(u *ui) {
	if o.wantsFocus {
		imgui.SetKeyboardFocusHere()
		o.wantsFocus = false
	}
	imgui.SetNextItemWidth(-1)
	if imgui.InputTextWithHint("##filter", "Part of a name", &o.filter, 0, nil) {
		o.stale = true
	}
	u.controls.name("filter")
}

func (o *outliner) drawLines(u *ui) {
	s := o.follow(u)
	if o.reveals {
		firstSelected := slices.IndexFunc(o.lines, func(l outlinerLine) bool { return o.selected[l.object] })
		if firstSelected >= 0 && !imgui.IsWindowHovered() {
			scrollTo(firstSelected)
		}
		o.reveals = false
	}
	if s.Len() == 0 {
		row{text: "None yet. Add one from the Create menu.", colour: dimInk}.draw()
	}
	defer o.followDrag(u, s)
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
	r := row{
		icon:     objectIcon(object),
		text:     object.Name,
		selected: o.selected[h],
		indent:   u.px(14) * float32(min(line.depth, deepestIndent)),
		reserved: 2 * rowHeight(),
	}
	if line.hasChildren {
		r.icon = "none" // the arrow takes its place
	}
	if !s.Visible(h) || object.Locked {
		r.colour = dimInk
	}
	left := imgui.CursorScreenPos()
	if r.draw() && o.dragged == scene.None {
		o.click(u, h, object)
	}
	u.controls.name(object.Name)
	u.explain("Click: select\tShift+Click: a range\tCtrl+Click: add\tDouble click: rename\tDrag: put under another")
	hovered := rowIsHovered()
	if imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, u.px(6)) {
		o.dragged = h
	}
	if o.dragged != scene.None && o.dragged != h && hovered {
		o.target = h
		imgui.WindowDrawList().AddRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), packed(linkInk), u.px(5), 0, u.px(1))
	}
	u.itemMenu(func(m menu) { o.drawMenu(m, s, h) })
	if line.hasChildren {
		o.drawFold(u, s, h, left.Add(xy(r.indent+u.px(2), 0)))
	}
	if hovered || object.Locked {
		drawPadlock(u, object)
	}
	drawEye(u, object)
}

func objectIcon(object scene.Object) string {
	switch {
	case object.Picture != nil:
		return "image"
	case object.Bone != nil:
		return "bone"
	}
	return cmp.Or(emptyIcons[empties.KindOf(object)], "box")
}

var emptyIcons = map[empties.Kind]string{empties.Plain: "axis-3d", empties.Camera: "video", empties.Light: "lightbulb"}

func (o *outliner) drawFold(u *ui, s *scene.Scene, h scene.Handle, at imgui.Vec2) {
	arrow := "chevron-down"
	if o.isFolded(s, h) {
		arrow = "chevron-right"
	}
	imgui.SameLine()
	imgui.SetCursorScreenPos(at)
	if (chip{icon: arrow, height: 25}).draw("fold") {
		o.toggleFold(h)
	}
	u.controls.name(s.Object(h).Name, "fold")
}

func drawPadlock(u *ui, object scene.Object) {
	icon, action := "lock-open", "lock"
	if object.Locked {
		icon, action = "lock", "unlock"
	}
	if u.rowButton(object.Name, "lock", icon, 1, dimInk, "Lock it, so that clicks pass through, or unlock it.") {
		u.runBuiltin(action, starlark.String(object.Name))
	}
}

func drawEye(u *ui, object scene.Object) {
	icon, action := "eye", "hide"
	if object.Hidden {
		icon, action = "eye-off", "reveal"
	}
	if u.rowButton(object.Name, "hide", icon, 0, dimInk, "Hide or show.") {
		u.runBuiltin(action, starlark.String(object.Name))
	}
}

// followDrag puts what is dropped on a row under that object, and what is dropped elsewhere at the top level. A
// selected object takes the other selected ones along.
func (o *outliner) followDrag(u *ui, s *scene.Scene) {
	target := o.target
	o.target = scene.None
	if !s.Has(o.dragged) {
		o.dragged = scene.None
		return
	}
	dragged := s.Object(o.dragged)
	words := "To the top level"
	if target != scene.None {
		words = "Under " + s.Object(target).Name
	}
	drawTag(u, imgui.ForegroundDrawListViewportPtr(), imgui.MousePos().Add(u.pair(16, 8)), white, words)
	if imgui.IsMouseDown(imgui.MouseButtonLeft) {
		return
	}
	var names starlark.Tuple // none stands for the selection
	if !o.selected[o.dragged] {
		names = starlark.Tuple{starlark.String(dragged.Name)}
	}
	o.dragged = scene.None
	if target != scene.None {
		u.runBuiltin("set_parent", starlark.String(s.Object(target).Name), names)
	} else if dragged.Parent != scene.None {
		u.runBuiltin("clear_parent", names...)
	}
}

// namesBetween lists the objects that can be selected on the rows from one to another.
func (o *outliner) namesBetween(a, b scene.Handle) (names starlark.Tuple) {
	rowOf := func(h scene.Handle) int {
		return slices.IndexFunc(o.lines, func(l outlinerLine) bool { return l.object == h })
	}
	from, to := rowOf(a), rowOf(b)
	if from < 0 {
		from = to
	}
	for _, line := range o.lines[min(from, to) : max(from, to)+1] {
		if object := o.scene.Object(line.object); !object.Locked {
			names = append(names, starlark.String(object.Name))
		}
	}
	return names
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
	keys := imgui.CurrentIO()
	if keys.KeyShift() {
		u.run(u.bench.Builtin("select"), o.namesBetween(o.anchor, h))
		return
	}
	o.anchor = h
	how := starlark.String("set")
	if keys.KeyCtrl() || u.bench.Commands.Gathers() {
		how = "toggle"
	}
	u.run(u.bench.Builtin("select"), starlark.Tuple{starlark.String(object.Name)}, command.Named("mode", how))
}

func (o *outliner) drawMenu(m menu, s *scene.Scene, h scene.Handle) {
	u := m.ui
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
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, (rowHeight()-imgui.TextLineHeight())/2)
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
