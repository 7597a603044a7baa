package svg

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/objio"
)

// The limits of a file. Each element counts as often as it is used.
const (
	mostElements = 500_000
	deepest      = 200
	mostRules    = 5000
)

type element struct {
	name       string
	line       int
	attributes map[string]string
	children   []*element
}

// rule is one of a style sheet, with a selector of a name, a class or an id.
type rule struct {
	selector string
	style    map[string]string
}

type document struct {
	root  *element
	byID  map[string]*element
	rules []rule // the weakest first
}

const namespace = "http://www.w3.org/2000/svg"

// parse expands no entity and opens no other file.
func parse(r io.Reader) (*document, error) {
	decoder := xml.NewDecoder(textfile.Decode(r))
	decoder.Strict = false // Illustrator names its namespaces by entities
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	d := &document{byID: map[string]*element{}}
	open := []*element{{}}
	for count := 0; ; count++ {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		parent := open[len(open)-1]
		if syntax, is := errors.AsType[*xml.SyntaxError](err); is {
			return nil, &objio.LineError{Line: syntax.Line, Cause: syntax.Msg}
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := elementOf(token, line)
			d.byID[e.attributes["id"]] = e
			parent.children = append(parent.children, e)
			open = append(open, e)
		case xml.EndElement:
			open = open[:max(1, len(open)-1)]
		case xml.CharData:
			if parent.name == "style" {
				d.addRules(string(token))
			}
		}
		switch {
		case len(open) > deepest || count > 4*mostElements || len(d.rules) > mostRules:
			return nil, &objio.LineError{Line: line, Cause: "it passes the limit of elements, their depth, or styles"}
		case err == io.EOF && len(parent.children) > 0 && parent.children[0].name == "svg":
			d.root = parent.children[0]
			return d, nil
		case err == io.EOF:
			return nil, errors.New("not an SVG file")
		case err != nil:
			return nil, err
		}
	}
}

// elementOf gives one of another namespace no name.
func elementOf(start xml.StartElement, line int) *element {
	e := &element{line: line, attributes: map[string]string{}}
	if space := start.Name.Space; space == namespace || space == "" || space == "&ns_svg;" {
		e.name = start.Name.Local
	}
	for _, a := range start.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" {
			e.attributes[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	return e
}

var (
	comment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	ruleSet = regexp.MustCompile(`([^{}]+)\{([^{}]*)\}`)
)

func (d *document) addRules(sheet string) {
	for _, match := range ruleSet.FindAllStringSubmatch(comment.ReplaceAllString(sheet, ""), mostRules+1) {
		style := styleIn(match[2])
		for selector := range strings.SplitSeq(match[1], ",") {
			d.rules = append(d.rules, rule{strings.TrimSpace(selector), style})
		}
	}
	weight := func(r rule) int { return 2*strings.Count(r.selector, "#") + strings.Count(r.selector, ".") }
	slices.SortStableFunc(d.rules, func(a, b rule) int { return weight(a) - weight(b) })
}

func styleIn(text string) map[string]string {
	style := map[string]string{}
	for declaration := range strings.SplitSeq(text, ";") {
		if name, value, found := strings.Cut(declaration, ":"); found {
			value, _, _ = strings.Cut(value, "!important")
			style[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	return style
}

func (r rule) selects(e *element) bool {
	name, class, hasClass := strings.Cut(r.selector, ".")
	if hasClass && !slices.Contains(strings.Fields(e.attributes["class"]), class) {
		return false
	}
	return name == e.name || name == "*" || name == "" && hasClass || name == "#"+e.attributes["id"]
}

// properties looks up those that an element has itself, in lower case.
func (d *document) properties(e *element) func(name string) string {
	styles := []map[string]string{e.attributes}
	for _, r := range d.rules {
		if r.selects(e) {
			styles = append(styles, r.style)
		}
	}
	styles = append(styles, styleIn(e.attributes["style"]))
	return func(name string) (value string) {
		for _, style := range styles {
			value = cmp.Or(style[name], value)
		}
		return strings.TrimSuffix(strings.ToLower(value), "inherit")
	}
}
