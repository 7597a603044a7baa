package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/document/journal"
)

// AskToSave implements workbench.Dialogs.
func (p *Panels) AskToSave(discard string, reply func(workbench.Answer)) {
	p.open(&saveQuestion{discard: discard, reply: reply})
}

type saveQuestion struct {
	discard string
	chosen  workbench.Answer
	reply   func(workbench.Answer)
}

func (q *saveQuestion) answer() { q.reply(q.chosen) }

func (q *saveQuestion) draw(p *Panels) (done bool) {
	say(ink, "Save the changes to "+fitted(p.bench.DocumentName(), p.dialogWidth(240))+"?")
	imgui.Spacing()
	if toggleButton("Save (Enter)", true) || pressed(imgui.KeyEnter) {
		q.chosen = workbench.SaveFirst
	}
	imgui.SameLine()
	if imgui.Button(q.discard+" ("+q.discard[:1]+")") || pressed(imgui.KeyA+imgui.Key(q.discard[0]-'A')) {
		q.chosen = workbench.Discard
	}
	imgui.SameLine()
	return imgui.Button("Keep working (Esc)") || q.chosen != workbench.KeepWorking
}

// OfferRecovery implements workbench.Dialogs. It waits for another time if a dialog is in use.
func (p *Panels) OfferRecovery(found []journal.Left) {
	if p.dialog == nil {
		p.open(&recoveryOffer{found: found})
	}
}

type recoveryOffer struct {
	found  []journal.Left
	chosen int
	warned bool // the next discard is for good
}

func (o *recoveryOffer) draw(p *Panels) (done bool) {
	room := p.dialogWidth(560)
	sayWrapped(ink, "scorp ended before this work was saved. It can be opened as it was, with its undo history.", room)
	was := o.chosen
	o.chosen = min(max(0, o.chosen+oneIf(pressed(imgui.KeyDownArrow))-oneIf(pressed(imgui.KeyUpArrow))), len(o.found)-1)
	imgui.PushStyleColorVec4(imgui.ColFrameBg, vec4(darkPaper))
	if imgui.BeginChildStrV("left", xy(room, p.listHeight(min(8, len(o.found))+1)), imgui.ChildFlagsFrameStyle, 0) {
		if o.chosen != was {
			scrollTo(o.chosen)
		}
		rows(len(o.found), func(i int) {
			left := o.found[i]
			if (row{text: document.Name(left.Path) + ": " + left.Extent(), note: left.When.Format("2 Jan 15:04"), selected: i == o.chosen}).draw() {
				o.chosen = i
			}
		})
	}
	imgui.EndChild()
	imgui.PopStyleColor()
	left, discard := o.found[o.chosen], "Discard"
	done = toggleButton("Recover (Enter)", true) || pressed(imgui.KeyEnter)
	if done {
		p.do(func() { p.bench.Recover(left) })
	}
	imgui.SameLine()
	done = imgui.Button("Later (Esc)") || done
	o.warned = o.warned && o.chosen == was
	if o.warned {
		discard = "Discard it for good"
	}
	imgui.SameLine()
	if imgui.Button(discard + "###discard") {
		o.warned = !o.warned
		if !o.warned {
			o.discard(p)
		}
	}
	return done || len(o.found) == 0
}

func (o *recoveryOffer) discard(p *Panels) {
	if err := o.found[o.chosen].Discard(); err != nil {
		p.bench.Fail(err)
	} else {
		o.found = slices.Delete(o.found, o.chosen, o.chosen+1)
	}
}
