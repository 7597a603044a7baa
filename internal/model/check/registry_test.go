package check

import (
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/base/override"
)

// entry is a check to register: a user's if it has an origin.
type entry struct {
	order        int
	name, origin string
}

func registryOf(t *testing.T, entries ...entry) *registry {
	t.Helper()
	r := new(registry)
	for _, e := range entries {
		if err := r.add(e.order, Check{Name: e.name, Origin: e.origin}); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func listed(checks []*Check) string {
	var words []string
	for _, c := range checks {
		words = append(words, c.Name+"@"+c.declarer())
	}
	return strings.Join(words, " ")
}

func TestUsersCheckTakesThePlaceOfABuiltIn(t *testing.T) {
	first := entry{order: 1, name: "first"}
	walls := entry{order: 2, name: "walls"}
	last := entry{order: 3, name: "last"}
	extra := entry{order: addedOrder, name: "extra", origin: "b.go:2"}
	usersWalls := entry{order: addedOrder, name: "walls", origin: "a.go:1"}
	cases := []struct {
		name    string
		entries []entry
	}{
		{name: "built-in first", entries: []entry{first, walls, last, extra, usersWalls}},
		{name: "user's first", entries: []entry{extra, usersWalls, last, walls, first}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			r := registryOf(t, c.entries...)
			const inOrder = "first@scorp walls@a.go:1 last@scorp extra@b.go:2"
			if got := listed(r.active); got != inOrder {
				t.Errorf("the checks are %s, want %s", got, inOrder)
			}
			for name, want := range map[string]string{
				"walls":         "walls@a.go:1",
				"builtin.walls": "walls@scorp",
				"builtin.first": "first@scorp",
			} {
				found, err := r.named(name)
				if err != nil {
					t.Fatal(err)
				}
				if got := listed([]*Check{found}); got != want {
					t.Errorf("%s is %s, want %s", name, got, want)
				}
			}
			want := override.Note("a.go:1", "check walls", `ask for that as "builtin.walls"`)
			if notes := r.notes; !slices.Equal(notes, []string{want}) {
				t.Errorf("the notes are %q, want only %q", notes, want)
			}
		})
	}
}

func TestRefusedNames(t *testing.T) {
	builtin := entry{name: "walls"}
	users := entry{name: "walls", origin: "a.go:1"}
	cases := []struct {
		name   string
		before []entry
		added  Check
		want   string
	}{
		{
			name: "two users' checks", before: []entry{users}, added: Check{Name: "walls", Origin: "b.go:2"},
			want: "b.go:2: the check walls is already declared, by a.go:1",
		},
		{
			name: "two users' checks over a built-in", before: []entry{builtin, users},
			added: Check{Name: "walls", Origin: "b.go:2"},
			want:  "b.go:2: the check walls is already declared, by a.go:1",
		},
		{
			name: "two built-ins under a user's", before: []entry{builtin, users}, added: Check{Name: "walls"},
			want: "scorp: the check walls is already declared, by scorp",
		},
		{
			name: "the prefix of built-ins", added: Check{Name: "builtin.walls", Origin: "a.go:1"},
			want: `a.go:1: the name of a check cannot start with "builtin."`,
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			r := registryOf(t, c.before...)
			before := listed(r.active)
			if err := r.add(addedOrder, c.added); err == nil || err.Error() != c.want {
				t.Errorf("the error is %v, want %s", err, c.want)
			}
			if after := listed(r.active); after != before {
				t.Errorf("the checks went from %s to %s", before, after)
			}
		})
	}
}

func TestUnknownNames(t *testing.T) {
	r := registryOf(t, entry{name: "walls"}, entry{name: "ngons", origin: "a.go:1"})
	cases := []struct{ name, asked, hint string }{
		{name: "misspelt", asked: "wals", hint: "walls"},
		{name: "misspelt built-in", asked: "builtin.wals", hint: "builtin.walls"},
		{name: "user's check as a built-in", asked: "builtin.ngons", hint: "there is no check"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if _, err := r.named(c.asked); err == nil || !strings.Contains(err.Error(), c.hint) {
				t.Errorf("the error is %v, want one with %q", err, c.hint)
			}
		})
	}
}

func TestAddOverARealBuiltIn(t *testing.T) {
	saved := registry{active: slices.Clone(registered.active), builtins: slices.Clone(registered.builtins)}
	t.Cleanup(func() { registered = saved })
	builtin := find(All(), "overhangs")
	at := slices.Index(All(), builtin)

	if err := Add(Check{Name: "overhangs", Origin: "a.go:1"}); err != nil {
		t.Fatal(err)
	}
	users, _ := Named("overhangs")
	if len(All()) != len(saved.active) || All()[at] != users || users.Origin != "a.go:1" {
		t.Errorf("the checks are %s", listed(All()))
	}
	if found, err := Named("builtin.overhangs"); found != builtin {
		t.Errorf("the built-in is now %v, %v", found, err)
	}
}
