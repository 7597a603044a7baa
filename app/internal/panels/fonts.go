package panels

// #include <stdlib.h>
import "C"

import (
	_ "embed"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/scorp/scorp/internal/base/icons"
)

var (
	//go:embed fonts/Inter-Regular.otf
	interRegular []byte
	//go:embed fonts/Inter-SemiBold.otf
	interSemiBold []byte
)

// fonts is those of Dear ImGui's one context.
var fonts fontSet

type fontSet struct {
	regular, bold, mono, icons *imgui.Font

	// Letters that Inter lacks are looked for among the system's fonts, off the frame loop.
	asked  map[rune]bool
	wanted chan rune
	found  chan systemFont
}

// lastInInter ends the run of scripts that Inter covers, and its symbols lie between the other two.
const lastInInter, firstSymbol, lastSymbol = 0x52f, 0x2010, 0x22ff

func (f *fontSet) open(wake func()) {
	*f = fontSet{asked: map[rune]bool{}, wanted: make(chan rune, 4096), found: make(chan systemFont, 16)}
	f.regular = addFont(interRegular, 0, nil) // the first is the usual one
	f.bold = addFont(interSemiBold, 0, nil)
	f.mono = addFont(gomono.TTF, 0, nil)
	f.icons = addFont(icons.Font, 0, nil)
	go findSystemFonts(f.wanted, f.found, wake)
}

func (f *fontSet) close() { close(f.wanted) }

// addFont hands over a copy in C memory, which the atlas frees. If into is not nil, the letters go to that font.
func addFont(data []byte, index uint32, into *imgui.Font) *imgui.Font {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontData(uintptr(C.CBytes(data)))
	config.SetFontDataSize(int32(len(data)))
	config.SetFontNo(index)
	if into != nil {
		config.SetMergeMode(true)
		config.SetDstFont(into)
	}
	return imgui.CurrentIO().Fonts().AddFont(config)
}

// need asks for the letters of some text.
func (f *fontSet) need(text string) {
	for _, r := range text {
		if r <= lastInInter || firstSymbol <= r && r <= lastSymbol || f.asked[r] {
			continue
		}
		select {
		case f.wanted <- r:
			f.asked[r] = true
		default: // it is asked for again in the next tick
		}
	}
}

// addFound must be called between frames.
func (f *fontSet) addFound() {
	for len(f.found) > 0 {
		found := <-f.found
		for _, font := range []*imgui.Font{f.regular, f.bold, f.mono} {
			addFont(found.data, found.index, font)
			imgui.InternalImFontAtlasFontDiscardBakes(imgui.CurrentIO().Fonts(), font, 0) // which note what is missing
		}
	}
}
