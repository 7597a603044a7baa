package command

// Trait is a fact about an edit that other parts of the program act on. Combine them with |.
type Trait uint8

const (
	Selects   Trait = 1 << iota // it changes only the selection, so repeat passes over it
	Soft                        // it draws nearby vertices along under soft selection
	WorldAxes                   // it takes a direction from the world, so turning the scene changes its outcome
	WritesUVs                   // it replaces UVs, and does not carry them
	Remembers                   // in the window, it starts from the arguments that it last had
)

// Names lists the traits in t.
func (t Trait) Names() []string {
	return namesOfBits(t, "selects", "soft", "world_axes", "writes_uvs", "remembers")
}

// Has reports whether t includes a trait.
func (t Trait) Has(trait Trait) bool { return t&trait != 0 }

// traitsOfGroups keeps working the plugins that were written when a group was the only way to ask for these traits.
var traitsOfGroups = map[string]Trait{"Select": Selects, "Place": Soft, "Surface": WritesUVs}
