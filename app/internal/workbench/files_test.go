package workbench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/document/journal"
)

func (b *bench) answer(occasion Occasion, answer Answer) {
	b.t.Helper()
	b.until("it asks whether to save", func() bool { return b.dialogs.saveReply != nil })
	if b.dialogs.occasion != occasion {
		b.t.Errorf("it asks on occasion %d, want %d", b.dialogs.occasion, occasion)
	}
	reply := b.dialogs.saveReply
	b.dialogs.saveReply = nil
	reply(answer)
}

func (b *bench) givePath(path string) {
	b.t.Helper()
	b.until("it asks for a path", func() bool { return b.dialogs.pathReply != nil })
	reply := b.dialogs.pathReply
	b.dialogs.pathReply = nil
	reply(path)
}

func TestSavingAsksForAPathOnlyOnce(t *testing.T) {
	b := newBench(t, "")
	path := filepath.Join(b.dir, "part.scorp")
	saves := func(n int) func() bool {
		return func() bool { return strings.Count(b.stdout.String(), "saved ") == n }
	}
	b.press("1")
	if got := b.Files.Title(); got != "untitled.scorp* - scorp" {
		t.Errorf("before saving, the title is %q", got)
	}
	b.strike("ctrl+s")
	b.givePath(path)
	b.until("it is saved", saves(1))
	b.finish()
	if got := b.Files.Title(); got != "part.scorp - scorp" || !slices.Equal(b.Files.Recent, Recent{path}) {
		t.Errorf("after saving, the title is %q and the recent files are %q", got, b.Files.Recent)
	}
	b.press("1 ctrl+s")
	b.until("it is saved again", saves(2))
	b.press("ctrl+n")
	b.Commands.RunBuiltin("open", starlark.String(path))
	b.finish()
	b.expect(2, 3, 3)
}

func TestBeforeUnsavedWorkGoes(t *testing.T) {
	for _, c := range []struct {
		name        string
		answer      Answer
		path        string
		goes, saved bool
	}{
		{name: "keep working", answer: KeepWorking},
		{name: "discard", answer: Discard, goes: true},
		{name: "save", answer: SaveFirst, path: "a.scorp", goes: true, saved: true},
		{name: "save, but give no path", answer: SaveFirst},
		{name: "save, but it fails", answer: SaveFirst, path: "config.toml/a.scorp"},
	} {
		for key, occasion := range map[string]Occasion{"ctrl+n": Replacing, "ctrl+q": Quitting} {
			t.Run(key+", "+c.name, func(t *testing.T) {
				b := newBench(t, "")
				b.press("1")
				b.strike(key)
				b.answer(occasion, c.answer)
				if c.path != "" {
					b.givePath(filepath.Join(b.dir, c.path))
				} else if c.answer == SaveFirst {
					b.givePath("")
				}
				b.finish()
				_, err := os.Stat(filepath.Join(b.dir, "a.scorp"))
				goes := b.Done || b.Scene().Len() == 0
				if goes != c.goes || (err == nil) != c.saved {
					t.Errorf("the work goes: %v; its file: %v\n%s", goes, err, &b.stderr)
				}
			})
		}
	}
}

func TestWhatIsLeftToRecover(t *testing.T) {
	for _, c := range []struct {
		name string
		work func(*bench)
		left int
	}{
		{name: "nothing was changed", work: func(*bench) {}},
		{name: "unsaved work", work: func(b *bench) { b.press("1") }, left: 1},
		{name: "saved work", work: func(b *bench) {
			b.enter(fmt.Sprintf("add_cube(); save(%q)", filepath.Join(b.dir, "a.scorp")))
		}},
		{name: "work that the user let go", work: func(b *bench) {
			b.press("1 ctrl+q")
			b.answer(Quitting, Discard)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBench(t, "")
			c.work(b)
			b.close()
			if found, problems := journal.Find(RecoveryFolder()); len(found) != c.left || problems != nil {
				t.Errorf("%d journals are left (%v)", len(found), problems)
			}
		})
	}
}

func TestRecoveredWorkHasItsHistory(t *testing.T) {
	first := newBench(t, "")
	first.click(cubeTop)
	first.press("e e")
	first.close()

	b := openBench(t, first.dir)
	b.Recovery.Offer(false)
	b.until("the work is offered", func() bool { return b.dialogs.offered != nil })
	b.Recovery.Recover(b.dialogs.offered[0])
	b.finish()
	b.expect(3, 2, 2)
	b.press("ctrl+z")
	b.expect(2, 1.5, 1.5)
	b.until("the old journal is gone", func() bool {
		found, _ := journal.Find(RecoveryFolder())
		return len(found) == 0
	})
}

func TestRecentFilesAreNewestFirstAndFew(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	var recent Recent
	for _, name := range strings.Fields("a b c d e f g h i j k d") {
		recent.Add("/" + name)
	}
	want := Recent(strings.Fields("/d /k /j /i /h /g /f /e /c /b"))
	if !slices.Equal(recent, want) || !slices.Equal(loadRecent(), want) {
		t.Errorf("got %q, and on the disk %q", recent, loadRecent())
	}
}
