package config

import "strconv"

// Preferences are the settings of the window that have a few choices. Each is the place of its choice in Choices.
type Preferences struct {
	Theme   Theme
	Scroll  Scroll
	Start   Start
	Dialogs Dialogs
}

// These name the choices.
type (
	Theme   int
	Scroll  int
	Start   int
	Dialogs int
)

// The choices that are not the default.
const (
	LightTheme   Theme   = 1
	ScrollPans   Scroll  = 1
	StartOnScene Start   = 1
	OwnDialogs   Dialogs = 1
)

// Preference is a key of the window table.
type Preference struct {
	Key, Doc string
	Choices  []string // the first is the default
	Chosen   *int
}

// List describes each of p.
func (p *Preferences) List() []Preference {
	return []Preference{
		{"theme", "The colours of the panels and the backdrop.", []string{"dark", "light"}, (*int)(&p.Theme)},
		{"scroll", "Choose pan for a trackpad; a pinch then zooms.", []string{"zoom", "pan"}, (*int)(&p.Scroll)},
		{"start", "What the window shows when it has no file.", []string{"page", "scene"}, (*int)(&p.Start)},
		{"dialogs", "Whose file dialog to use.", []string{"system", "own"}, (*int)(&p.Dialogs)},
	}
}

func (c *Config) readWindow(n *node) error {
	fields := []field{{"scale", number(&c.Scale, 0.5, 4)}}
	for _, p := range c.List() {
		fields = append(fields, field{p.Key, choice(p.Chosen, p.Choices...)})
	}
	return n.fields(fields...)
}

// Prefer sets a key of the window table. A value that reads as a number is written as one.
func (p Place) Prefer(key, value string) error {
	written := quoted(value)
	if x, err := strconv.ParseFloat(value, 64); err == nil {
		written = strconv.FormatFloat(x, 'g', -1, 64)
	}
	return p.set("window", entry{key, written})
}
