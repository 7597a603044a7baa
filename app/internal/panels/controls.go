package panels

import (
	"encoding/json"
	"image"
	"maps"
	"os"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/command"
)

// ControlsVariable is for scorp's own tests, and is no promise. If the environment gives it the name of a file, that
// file holds a JSON object with the rectangle of each control on show, in pixels of the window.
//
// A panel or a dialog goes by its name, as in "adjust", and a widget by its panel's and its own, as in
// "adjust/distance" or "toolbar/use_tool/rotate". "viewport" is the view, "label/" and its text is a label in the
// view, and "pointer" is the pixel that the panels last saw the pointer on, by which a test can tell that they have
// had all of its input.
const ControlsVariable = "SCORP_TEST_CONTROLS"

// ticksToSettle is for how long the table must stay the same, since a new panel takes some ticks to find its size.
const ticksToSettle = 2

// controls gathers that table. With no file it does nothing.
type controls struct {
	file        string
	panel       string // that is being drawn
	steadyTicks int

	current, previous, written map[string]image.Rectangle
}

func (c *controls) add(name string, area image.Rectangle) {
	if c.current == nil {
		c.current = map[string]image.Rectangle{}
	}
	c.current[name] = area
}

// within names the current ImGui window, and the widgets that content draws after it.
func (c *controls) within(panel string, content func()) {
	outer := c.panel
	c.panel = panel
	if c.file != "" {
		c.add(panel, windowRect())
	}
	content()
	c.panel = outer
}

// name names the latest widget. Empty parts are left out.
func (c *controls) name(parts ...string) {
	if c.file == "" {
		return
	}
	name := c.panel
	for _, part := range parts {
		if part != "" {
			name += "/" + part
		}
	}
	c.add(name, rectangle(imgui.ItemRectMin(), imgui.ItemRectMax()))
}

// endTick writes the table once it has settled, if it has changed. While changing is set, it has not settled.
func (c *controls) endTick(changing bool) error {
	c.steadyTicks++
	if changing || !maps.Equal(c.current, c.previous) {
		c.steadyTicks = 0
	}
	c.previous = c.current
	c.current = nil
	if c.steadyTicks < ticksToSettle || maps.Equal(c.previous, c.written) {
		return nil
	}
	c.written = c.previous
	table, err := json.Marshal(c.written)
	if err != nil {
		return err
	}
	// A reader must never see half of it.
	if err := os.WriteFile(c.file+".new", table, 0o600); err != nil {
		return err
	}
	return os.Rename(c.file+".new", c.file)
}

// nameCommand names the latest widget as a script would name its command, which tells a built-in from the user's.
func (u *ui) nameCommand(c *command.Command, variant string) {
	if u.controls.file != "" {
		u.controls.name(u.bench.Config.Registry.ScriptName(c), variant)
	}
}

func (u *ui) publishControls() {
	c := &u.controls
	if c.file == "" {
		return
	}
	c.add("viewport", u.layout.view)
	if at := imgui.MousePos(); at.X >= 0 && at.Y >= 0 {
		c.add("pointer", rectangle(at, at.Add(xy(1, 1))))
	}
	commandUnderWay := len(u.actions) > 0 || u.bench.Runner.Busy() != nil && u.dialog == nil
	if err := c.endTick(commandUnderWay); err != nil {
		c.file = ""
		u.bench.Warn(ControlsVariable + ": " + err.Error())
	}
}

// NeedsTicks reports that the table of controls is waiting to settle, so the window must not yet sleep.
func (p *Panels) NeedsTicks() bool {
	return p.ui.controls.file != "" && p.ui.controls.steadyTicks < ticksToSettle
}
