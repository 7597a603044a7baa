package panels

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/document/journal"
)

// saveQuestion asks before unsaved work goes.
type saveQuestion struct {
	occasion workbench.Occasion
	chosen   workbench.Answer
	reply    func(workbench.Answer)
}

func (*saveQuestion) name() string { return "save_question" }

func (q *saveQuestion) answer() { q.reply(q.chosen) }

func (q *saveQuestion) discardButton() (title string, key imgui.Key) {
	if q.occasion == workbench.Quitting {
		return "Quit anyway (Q)", imgui.KeyQ
	}
	return "Discard (D)", imgui.KeyD
}

func (q *saveQuestion) draw(u *ui) (done bool) {
	showText(ink, "Save the changes to "+fitted(u.bench.Files.DocumentName(), u.dialogWidth(240))+"?")
	imgui.Spacing()
	if u.defaultButton("Save (Enter)") {
		q.chosen = workbench.SaveFirst
	}
	imgui.SameLine()
	title, key := q.discardButton()
	if u.button("discard", title) || pressed(key) {
		q.chosen = workbench.Discard
	}
	return u.cancelButton("Keep working (Esc)") || q.chosen != workbench.KeepWorking
}

// replaceQuestion asks before files are written over whose names the user has not typed.
type replaceQuestion struct {
	paths  []string
	agreed bool
	reply  func(bool)
}

func (*replaceQuestion) name() string { return "replace_question" }

func (q *replaceQuestion) answer() { q.reply(q.agreed) }

func (q *replaceQuestion) draw(u *ui) (done bool) {
	const mostLines = 8
	showText(ink, "These files already exist:")
	framedList("files", xy(u.dialogWidth(420), u.listHeight(min(mostLines, len(q.paths))+1)), func() {
		rows(len(q.paths), func(i int) { row{icon: "file", text: filepath.Base(q.paths[i])}.draw() })
	})
	q.agreed = u.button("confirm", "Replace them")
	return u.cancelButton("Cancel") || q.agreed
}

// recoveryOffer lists the work that other windows left unsaved.
type recoveryOffer struct {
	found  []journal.Abandoned
	chosen int
	warned bool // the next discard is for good
}

func (*recoveryOffer) name() string { return "recovery" }

func (o *recoveryOffer) draw(u *ui) (done bool) {
	room := u.dialogWidth(560)
	showWrapped(ink, "scorp ended before this work was saved. It can be opened as it was, with its undo history.", room)
	before := o.chosen
	o.drawList(u, room)
	if o.chosen != before {
		o.warned = false
	}
	confirmed := u.defaultButton("Recover (Enter)")
	if confirmed {
		left := o.found[o.chosen]
		u.afterTick(func() { u.bench.Recovery.Recover(left) })
	}
	cancelled := u.cancelButton("Later (Esc)")
	imgui.SameLine()
	o.drawDiscard(u)
	return confirmed || cancelled || len(o.found) == 0
}

func (o *recoveryOffer) drawList(u *ui, room float32) {
	const mostLines = 8
	before := o.chosen
	if pressed(imgui.KeyDownArrow) {
		o.chosen++
	}
	if pressed(imgui.KeyUpArrow) {
		o.chosen--
	}
	o.chosen = min(max(0, o.chosen), len(o.found)-1)
	framedList("left", xy(room, u.listHeight(min(mostLines, len(o.found))+1)), func() {
		if o.chosen != before {
			scrollTo(o.chosen)
		}
		rows(len(o.found), func(i int) {
			left := o.found[i]
			r := row{
				text:     document.Name(left.Path) + ": " + left.Extent(),
				note:     left.When.Format("2 Jan 15:04"),
				selected: i == o.chosen,
			}
			if r.draw() {
				o.chosen = i
			}
			u.controls.name(strconv.Itoa(i))
		})
	})
}

// drawDiscard takes two clicks.
func (o *recoveryOffer) drawDiscard(u *ui) {
	title := "Discard"
	if o.warned {
		title = "Discard it for good"
	}
	if !u.button("discard", title+"###discard") {
		return
	}
	if !o.warned {
		o.warned = true
		return
	}
	o.warned = false
	if err := o.found[o.chosen].Discard(); err != nil {
		u.bench.Fail(err)
		return
	}
	o.found = slices.Delete(o.found, o.chosen, o.chosen+1)
}
