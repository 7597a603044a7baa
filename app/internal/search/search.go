// Package search reads what is typed in the palette.
package search

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sahilm/fuzzy"

	"github.com/scorp/scorp/internal/base/override"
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
	// callStart is a name and an opening bracket.
	callStart = regexp.MustCompile(`^\s*((?:` + regexp.QuoteMeta(override.Prefix) + `)?\w+)\(`)
	// valueLike is a word that starts as a literal or a path does, has = or / in it, or ends in an extension.
	valueLike = regexp.MustCompile(`^[-+.\d"'(\[~]|[=/]|\.\w+$`)
)

// What the kinds of match score. A fuzzy match scores some tens either way.
const (
	wholeNameScore  = 1_000_000
	wordStartBonus  = 1000
	aliasScore      = 900
	docScore        = -1000
	unusablePenalty = 5
)

// shortestDocQuery keeps a letter or two from matching every doc.
const shortestDocQuery = 3

// Commands lists the best matches first. The name ends, and the arguments begin, at the first word that looks like a
// value, or after a command's whole name. A command that cannot act on the selection of s comes a little later.
// A user's command comes before the built-in of its name, and "builtin." before a name leaves the user's out.
func Commands(r *command.Registry, s *scene.Scene, text string) []Match {
	if call := callStart.FindStringSubmatch(text); call != nil {
		if c := r.Find(call[1]); c != nil {
			return []Match{{Command: c, Title: text, Code: text}}
		}
	}
	if rest, qualified := strings.CutPrefix(strings.TrimSpace(text), override.Prefix); qualified {
		r = r.OnlyBuiltins()
		text = rest
	}

	words := splitWords(text)
	nameLength := slices.IndexFunc(words, valueLike.MatchString)
	if nameLength < 0 {
		nameLength = len(words)
	}
	for {
		matches := matching(r, s, strings.Join(words[:nameLength], " "), words[nameLength:])
		if len(matches) > 0 || nameLength <= 1 {
			return matches
		}
		nameLength-- // its last word may be an argument
	}
}

// matching lists the commands and variants that a name may mean, best first.
func matching(r *command.Registry, s *scene.Scene, name string, arguments []string) (matches []Match) {
	query := spaced(strings.ToLower(name))
	for _, c := range r.All() {
		if len(arguments) > 0 && len(c.Params) == 0 {
			continue
		}
		variants := c.MenuVariants()
		if variants == nil {
			variants = []string{""}
		}
		for _, variant := range variants {
			title := strings.TrimSpace(c.Title() + " " + spaced(variant))
			m := Match{Command: c, Variant: variant, Title: title, words: arguments}
			score, found := m.scoreFor(query)
			if !found {
				continue
			}
			if c.Needs.Check(s) != nil {
				score -= unusablePenalty
			}
			m.score = score
			matches = append(matches, m)
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.score, a.score) })
	return matches
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// scoreFor says how well a query fits. A command that is in no menu is found only by its whole name.
func (m *Match) scoreFor(query string) (score int, found bool) {
	c := m.Command
	name := spaced(c.Name)
	searched := strings.ToLower(m.Title)
	if c.Label != "" {
		searched += " " + name
	}
	switch {
	case query == searched || query == name && m.Variant == "":
		return wholeNameScore, true
	case c.Unlisted:
		return 0, false
	case query == "":
		return 0, true
	}
	texts := []string{searched}
	if !c.IsBuiltin() {
		// A longer text scores less, and "(yours)" must not put a command behind the built-in of its name.
		texts = append(texts, strings.TrimSpace(name+" "+spaced(m.Variant)))
	}
	isAlias := func(alias string) bool {
		return len(query) >= shortestDocQuery && startsAWord(query, strings.ToLower(alias))
	}
	if slices.ContainsFunc(c.Aliases, isAlias) && !startsAWord(query, searched) {
		return aliasScore, true
	}
	if fits := fuzzy.Find(query, texts); len(fits) > 0 {
		score = fits[0].Score                   // the best
		if strings.HasPrefix(searched, query) { // or the t of "to" would put "extrude to" before "extrude"
			rest := min(len(searched), len(texts[len(texts)-1])) - len(query)
			score = fuzzy.Find(query, []string{query})[0].Score - rest
		}
		if startsAWord(query, searched) {
			score += wordStartBonus
		}
		return score, true
	}
	return docScore, len(query) >= shortestDocQuery && startsAWord(query, strings.ToLower(c.Doc))
}

func startsAWord(query, text string) bool { return strings.Contains(" "+text, " "+query) }

// splitWords cuts at the spaces that are outside quotes and brackets.
func splitWords(text string) []string {
	depth := 0
	quoted := false
	previous := ' '
	var words []string
	var word strings.Builder
	for _, r := range text {
		isInchMark := !quoted && unicode.IsDigit(previous)
		previous = r
		switch {
		case r == '"' && !isInchMark:
			quoted = !quoted
		case quoted:
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth = max(0, depth-1)
		case unicode.IsSpace(r) && depth == 0:
			words = append(words, word.String())
			word.Reset()
			continue
		}
		word.WriteRune(r)
	}
	return slices.DeleteFunc(append(words, word.String()), func(word string) bool { return word == "" })
}
