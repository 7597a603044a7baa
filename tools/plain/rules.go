package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	widestLine = 120
	tabWidth   = 4
)

const (
	tooWide     = "the line passes 120 columns"
	hiddenInIf  = "the statement before the condition is an action of its own"
	manyActions = "the assignment does several things"
)

type fault struct {
	line  int
	cause string
}

func faultsOf(name string, source []byte) ([]fault, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var faults []fault
	tagged := map[int]bool{} // a struct tag cannot be broken over lines
	for node := range ast.Preorder(file) {
		line := files.Position(node.Pos()).Line
		switch node := node.(type) {
		case *ast.Field:
			tagged[line] = tagged[line] || node.Tag != nil
		case *ast.IfStmt:
			if node.Init != nil && !feeds(node.Init, node.Cond) {
				faults = append(faults, fault{line, hiddenInIf})
			}
		case *ast.SwitchStmt:
			if node.Init != nil && !feeds(node.Init, node) {
				faults = append(faults, fault{line, hiddenInIf})
			}
		case *ast.AssignStmt:
			if !isOneAction(node) {
				faults = append(faults, fault{line, manyActions})
			}
		}
	}
	for i, text := range strings.Split(string(source), "\n") {
		width := utf8.RuneCountInString(text) + (tabWidth-1)*strings.Count(text, "\t")
		if width > widestLine && !tagged[i+1] {
			faults = append(faults, fault{i + 1, tooWide})
		}
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return a.line - b.line })
	return faults, nil
}

// feeds reports whether a statement only fetches what a test then looks at: it declares variables for the test, or
// assigns the err or ok of one call.
func feeds(statement ast.Stmt, test ast.Node) bool {
	assignment, assigns := statement.(*ast.AssignStmt)
	if !assigns {
		return false
	}
	if assignment.Tok == token.DEFINE {
		return slices.ContainsFunc(assignment.Lhs, func(e ast.Expr) bool { return reads(test, e, statement) })
	}
	last := assignment.Lhs[len(assignment.Lhs)-1]
	isOutcome := slices.Contains([]string{"err", "ok"}, types.ExprString(last))
	return len(assignment.Rhs) == 1 && isOutcome && reads(test, last, statement)
}

// reads reports whether a variable is named in a node, other than in one part of it.
func reads(node ast.Node, variable ast.Expr, but ast.Node) bool {
	found := false
	ast.Inspect(node, func(n ast.Node) bool {
		if name, isName := n.(*ast.Ident); isName && name.Name == types.ExprString(variable) {
			found = true
		}
		return n != but
	})
	return found
}

// isOneAction lets an assignment of several values pass if they are plain, as in a swap, or if they all come from the
// same function, as the two ends of an edge do.
func isOneAction(a *ast.AssignStmt) bool {
	if len(a.Rhs) == 1 || !slices.ContainsFunc(a.Rhs, doesWork) {
		return true
	}
	first := callee(a.Rhs[0])
	for _, value := range a.Rhs {
		if first == "" || callee(value) != first {
			return false
		}
	}
	return true
}

func doesWork(value ast.Expr) bool {
	for node := range ast.Preorder(value) {
		switch node.(type) {
		case *ast.CallExpr, *ast.FuncLit, *ast.CompositeLit:
			return callee(value) != "len"
		}
	}
	return false
}

// callee is the name of the function or method that a value is the result of, or else empty.
func callee(value ast.Expr) string {
	call, isCall := value.(*ast.CallExpr)
	if !isCall {
		return ""
	}
	if method, isMethod := call.Fun.(*ast.SelectorExpr); isMethod {
		return method.Sel.Name
	}
	name := types.ExprString(call.Fun)
	if name == "max" { // the two ends of a range
		return "min"
	}
	return name
}
