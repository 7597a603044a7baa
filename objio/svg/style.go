package svg

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// style has the values of properties. The name of one that is important ends in "!".
type style map[string]string

// compound is what a selector asks of one element.
type compound struct {
	name, id   string
	classes    []string
	isAncestor bool // it may stand any way above the compound that was written after it
}

// rule is one of a style sheet, for one selector.
type rule struct {
	compounds []compound // from the right
	weight    int
	style     style
}

var (
	comment      = regexp.MustCompile(`(?s)/\*.*?\*/`)
	shapingStyle = regexp.MustCompile(`(?i)(fill|stroke|display|visibility|opacity|transform)[\w-]*\s*:`)
	compoundForm = regexp.MustCompile(`^(\*|[\pL\d_-]*)([.#][\pL\d_-]+)*$`)
	simpleForm   = regexp.MustCompile(`[.#]?[^.#*]+`)
)

func (d *document) addRules(sheet string) {
	sheet = comment.ReplaceAllString(sheet, " ")
	for sheet != "" && len(d.rules) <= mostRules {
		var head, body string
		head, body, sheet = cutBlock(sheet)
		head = strings.TrimSpace(head[strings.LastIndexByte(head, ';')+1:]) // after any @import
		if !strings.HasPrefix(head, "@") || strings.HasPrefix(head, "@media") {
			d.addRuleSet(head, body)
		}
	}
	slices.SortStableFunc(d.rules, func(a, b rule) int { return cmp.Compare(a.weight, b.weight) })
}

// cutBlock splits a sheet at its first brace, and at the one that closes that.
func cutBlock(sheet string) (head, body, rest string) {
	head, rest, _ = strings.Cut(sheet, "{")
	depth := 1
	for i, letter := range rest {
		switch letter {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return head, rest[:i], rest[i+1:]
		}
	}
	return head, rest, ""
}

func (d *document) addRuleSet(selectors, body string) {
	declared := styleIn(body)
	matters := shapingStyle.MatchString(body)
	for selector := range strings.SplitSeq(selectors, ",") {
		if r, isRead := ruleOf(selector, declared); isRead {
			d.rules = append(d.rules, r)
		} else if matters {
			d.hasUnreadStyles = true
		}
	}
}

// ruleOf reads names, classes and ids, of an element and of those above it.
func ruleOf(selector string, declared style) (r rule, isRead bool) {
	const ofName, ofClass, ofID = 1, 1 << 10, 1 << 20
	r.style = declared
	isAncestor := false
	for _, word := range slices.Backward(strings.Fields(strings.ReplaceAll(selector, ">", " > "))) {
		if word == ">" {
			isAncestor = false
			continue
		}
		if !compoundForm.MatchString(word) {
			return r, false
		}
		c := compound{isAncestor: isAncestor}
		for _, part := range simpleForm.FindAllString(word, -1) {
			switch part[0] {
			case '#':
				c.id = part[1:]
				r.weight += ofID
			case '.':
				c.classes = append(c.classes, part[1:])
				r.weight += ofClass
			default:
				c.name = part
				r.weight += ofName
			}
		}
		r.compounds = append(r.compounds, c)
		isAncestor = true
	}
	return r, r.compounds != nil && len(r.compounds) <= 64
}

func styleIn(text string) style {
	s := style{}
	for declaration := range strings.SplitSeq(comment.ReplaceAllString(text, " "), ";") {
		name, value, found := strings.Cut(declaration, ":")
		if !found {
			continue
		}
		name = strings.ToLower(strings.TrimSpace(name))
		value, _, isImportant := strings.Cut(value, "!")
		if isImportant {
			name += "!"
		}
		s[name] = strings.TrimSpace(value)
	}
	return s
}

func (c compound) matches(e *element) bool {
	if c.name != "" && c.name != e.name || c.id != "" && c.id != e.attributes["id"] {
		return false
	}
	return !slices.ContainsFunc(c.classes, func(class string) bool { return !slices.Contains(e.classes, class) })
}

// selects goes up the tree once, with a bit for each compound that the element at hand may stand for.
func (r rule) selects(e *element) bool {
	for wanted := uint64(1); e != nil && wanted != 0; e = e.parent {
		var above uint64
		for i, c := range r.compounds {
			bit := wanted & (1 << i)
			if bit != 0 && c.matches(e) {
				if i == len(r.compounds)-1 {
					return true
				}
				above |= bit << 1
			}
			if c.isAncestor {
				above |= bit
			}
		}
		wanted = above
	}
	return false
}

// properties looks up those that an element has itself, in lower case.
func (d *document) properties(e *element) func(name string) string {
	all := style{}
	for _, r := range d.rules {
		if r.selects(e) {
			maps.Copy(all, r.style)
		}
	}
	maps.Copy(all, styleIn(e.attributes["style"]))
	return func(name string) string {
		value := cmp.Or(all[name+"!"], all[name], e.attributes[name])
		return strings.TrimSuffix(strings.ToLower(value), "inherit")
	}
}

// paint is that of a fill or of a stroke.
type paint struct{ colour, opacity string }

var (
	zeroForm  = regexp.MustCompile(`^[0.]+%?$`)
	clearForm = regexp.MustCompile(
		`^(none|transparent|#\w{3}0|#\w{6}00|(rgb|hsl)a?\((([^,]*,){3}|.*/)\s*[0.]+%?\s*\))$`)
	whiteForm = regexp.MustCompile(`^(white|#f+|rgba?\(([\s,]*(255|100%)){3}\s*([,/].*)?\))$`)
)

// under is a paint as an element changes it. name is "fill" or "stroke".
func (p paint) under(own func(string) string, name string) paint {
	return paint{cmp.Or(own(name), p.colour), cmp.Or(own(name+"-opacity"), p.opacity)}
}

// look takes the element's colour, which a paint may refer to.
func (p paint) look(current string) (shows, isWhite bool) {
	if p.colour == "currentcolor" {
		p.colour = current
	}
	return !zeroForm.MatchString(p.opacity) && !clearForm.MatchString(p.colour), whiteForm.MatchString(p.colour)
}
