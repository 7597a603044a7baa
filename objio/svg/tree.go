package svg

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/charmap"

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
	classes    []string
	parent     *element
	children   []*element
}

type document struct {
	root  *element
	byID  map[string]*element
	rules []rule // the weakest first

	hasUnreadStyles bool
}

const namespace = "http://www.w3.org/2000/svg"

// parse opens no other file.
func parse(r io.Reader) (*document, error) {
	decoder := xml.NewDecoder(textfile.Decode(r))
	decoder.Strict = false // Illustrator names its namespaces by entities
	decoder.CharsetReader = func(name string, from io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(name), "utf") { // which has been decoded
			return from, nil
		}
		return charmap.Windows1252.NewDecoder().Reader(from), nil // any does, since the markup is in ASCII
	}
	entities := strings.NewReplacer()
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
		case xml.Directive:
			entities = entitiesIn(token)
		case xml.StartElement:
			e := elementOf(token, line, entities)
			e.parent = parent
			if id := e.attributes["id"]; d.byID[id] == nil {
				d.byID[id] = e
			}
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
			d.root.parent = nil
			return d, nil
		case err == io.EOF:
			return nil, errors.New("not an SVG file")
		case err != nil:
			return nil, err
		}
	}
}

// elementOf gives one of another namespace no name.
func elementOf(start xml.StartElement, line int, entities *strings.Replacer) *element {
	e := &element{line: line, attributes: map[string]string{}}
	if space := start.Name.Space; space == namespace || space == "" || space == "&ns_svg;" {
		e.name = start.Name.Local
	}
	for _, a := range start.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" {
			e.attributes[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	if text := e.attributes["style"]; strings.Contains(text, "&") && len(text) < 100 { // so that it cannot grow much
		e.attributes["style"] = entities.Replace(text)
	}
	e.classes = strings.Fields(e.attributes["class"])
	return e
}

// entityForm matches those that are short and hold no others, in which Illustrator may keep styles.
var entityForm = regexp.MustCompile(`<!ENTITY\s+(\S+)\s+["']([^"'&<]{0,500})["']\s*>`)

func entitiesIn(directive xml.Directive) *strings.Replacer {
	var pairs []string
	for _, match := range entityForm.FindAllStringSubmatch(string(directive), mostRules) {
		pairs = append(pairs, "&"+match[1]+";", match[2])
	}
	return strings.NewReplacer(pairs...)
}
