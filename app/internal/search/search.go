// Package search reads what is typed in the palette.
package search

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/sahilm/fuzzy"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// Match is a command that the typed text may mean.
type Match struct {
	Command *command.Command
	Variant string
	Title   string
	Code    string   // set if the text is a Starlark call, to be run as it is
	words   []string // the arguments
	score   int
}

var (
	call  = regexp.MustCompile(`^\s*(\w+)\(`)
	word  = regexp.MustCompile(`(?:"[^"]*"|\([^)]*\)|\[.*\]|\S)+`)
	value = regexp.MustCompile(`^[-+.\d"'(\[~]|[=/]|\.\w+$`)
)

// Commands lists the best matches first. The name ends, and the arguments begin, at the first word that looks like a
// value, or after a command's whole name. A command that cannot act on the selection of s comes a little later.
func Commands(r *command.Registry, s *scene.Scene, text string) []Match {
	if name := call.FindStringSubmatch(text); name != nil && r.Find(name[1]) != nil {
		return []Match{{Command: r.Find(name[1]), Title: text, Code: text}}
	}
	words := word.FindAllString(text, -1)
	end := slices.IndexFunc(words, value.MatchString)
	if end < 0 {
		end = len(words)
	}
	for ; ; end-- {
		matches := named(r, s, strings.ToLower(strings.Join(words[:end], " ")), words[end:])
		if len(matches) > 0 || end <= 1 {
			return matches
		}
	}
}

func named(r *command.Registry, s *scene.Scene, query string, arguments []string) (matches []Match) {
	query = strings.ReplaceAll(query, "_", " ")
	for _, c := range r.All() {
		variants := c.MenuVariants()
		if variants == nil {
			variants = []string{""}
		}
		for _, variant := range variants {
			m := Match{Command: c, Variant: variant, Title: strings.TrimSpace(c.Title() + " " + strings.ReplaceAll(variant, "_", " ")), words: arguments}
			if m.rate(query) && (len(arguments) == 0 || len(c.Params) > 0) {
				if c.Needs.Check(s) != nil {
					m.score -= 5
				}
				matches = append(matches, m)
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.score, a.score) })
	return matches
}

// rate scores a match, and reports false for none. A command that is in no menu is found only by its whole name.
func (m *Match) rate(query string) bool {
	title := strings.ToLower(m.Title)
	name := strings.ReplaceAll(m.Command.Name, "_", " ")
	if m.Command.Label != "" {
		title += " " + name
	}
	if query == title || query == name && m.Variant == "" {
		m.score = 1e6
		return true
	}
	if m.Command.Unlisted || query == "" {
		return !m.Command.Unlisted
	}
	if found := fuzzy.Find(query, []string{title}); len(found) > 0 {
		m.score = found[0].Score
		if strings.Contains(" "+title, " "+query) {
			m.score += 1000
		}
		return true
	}
	m.score = -1000
	return len(query) > 2 && strings.Contains(" "+strings.ToLower(m.Command.Doc), " "+query)
}

// Arguments reads the words after the name: values in order, or name=value. A number may have units and arithmetic,
// three numbers in a row make a point, a choice may be cut short, and text needs quotes only if it has spaces.
func (m *Match) Arguments(unit scene.Unit) (positional starlark.Tuple, named []starlark.Tuple, err error) {
	c, words := m.Command, m.words
	if m.Variant != "" {
		positional = starlark.Tuple{starlark.String(m.Variant)}
	}
	for len(words) > 0 && err == nil {
		var v starlark.Value
		name, text, _ := strings.Cut(words[0], "=")
		if at := slices.IndexFunc(c.Params, func(p command.Param) bool { return p.Name == name }); at >= 0 && text != "" {
			v, words, err = read(&c.Params[at], append([]string{text}, words[1:]...), unit)
			named = append(named, starlark.Tuple{starlark.String(name), v})
		} else if text != "" && !strings.HasPrefix(name, `"`) {
			named = append(named, starlark.Tuple{starlark.String(name), starlark.None})
			words = words[1:] // binding will name it
		} else {
			at := min(len(positional), len(c.Params)-1)
			if c.Params[0].Rest {
				at = 0
			}
			v, words, err = read(&c.Params[at], words, unit)
			positional = append(positional, v)
		}
	}
	return positional, named, err
}

func read(p *command.Param, words []string, unit scene.Unit) (v starlark.Value, rest []string, err error) {
	number := func(text string) (float64, error) { return quantity.Parse(strings.TrimSuffix(text, ","), p.Unit, unit) }
	if p.Plain() == reflect.TypeFor[mgl64.Vec3]() && len(words) >= 3 {
		x, errX := number(words[0])
		y, errY := number(words[1])
		if z, errZ := number(words[2]); cmp.Or(errX, errY, errZ) == nil {
			return command.Value(mgl64.Vec3{x, y, z}), words[3:], nil
		}
	}
	text := words[0]
	kind := p.Plain().Kind()
	literal, notLiteral := command.Literal(text)
	_, quoted := literal.(starlark.String)
	switch {
	case kind == reflect.Float64 || kind == reflect.Int || p.Spread && !strings.Contains(text, ","):
		x, err := number(text)
		return starlark.Float(x), words[1:], err
	case kind == reflect.Bool:
		if on, err := strconv.ParseBool(text); err == nil {
			return starlark.Bool(on), words[1:], nil
		}
	case notLiteral == nil && (quoted || kind != reflect.String && !p.Rest):
		return literal, words[1:], nil
	}
	if begun := sorted.Where(p.Choices, func(choice string) bool { return strings.HasPrefix(choice, text) }); len(begun) == 1 {
		text = begun[0]
	}
	return starlark.String(text), words[1:], nil
}
