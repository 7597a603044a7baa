package app

import (
	"fmt"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/verify/conform"
)

// checkOperations runs the conformance test on every operation that is not built in.
func (p *program) checkOperations() error {
	session, host, err := p.headless(viewport.DefaultSize)
	if err != nil {
		return err
	}
	defer host.Close()
	suite, err := conform.NewSuite(session)
	if err != nil {
		return err
	}
	checked, failed := 0, 0
	for _, c := range session.Registry.All() {
		if c.IsBuiltin() || c.Fault != nil || !conform.Applies(c) {
			continue
		}
		checked++
		if !p.conforms(suite, c) {
			failed++
		}
	}
	if faults := p.settings.PluginFaults; faults != nil {
		return fmt.Errorf("%d of your plugin files cannot be used", len(faults))
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d operations failed", failed, checked)
	}
	if checked == 0 {
		fmt.Println("there are no operations of your own in", p.place.Path, "or", p.place.Plugins())
	}
	return p.ctx.Err()
}

// conforms tries one operation, and prints how it did.
func (p *program) conforms(suite *conform.Suite, c *command.Command) bool {
	plan := conform.Plan{Rounds: 3}
	if c.Needs == 0 {
		plan.Rounds = 1
	}
	r := suite.Try(p.ctx, c, plan)
	if r.Refused == r.Tried && r.Faults == nil { // it may take two objects
		plan.Paired = true
		r = suite.Try(p.ctx, c, plan)
	}
	if r.Refused == r.Tried && r.Faults == nil {
		r.Faults = []string{fmt.Sprint("it never succeeds: ", r.Refusal)}
	}
	if r.Faults != nil {
		fmt.Printf("%s: FAILED (%s)\n    %s\n", c.Name, c.Origin, r.Faults[0])
		return false
	}
	fmt.Printf("%s: ok; it refused %d of %d tries\n", c.Name, r.Refused, r.Tried)
	if r.Lost != nil {
		fmt.Println("    note: some faces lose their material, UVs, colours or weights")
	}
	if r.Unmapped != nil {
		fmt.Println("    note: some new faces have UVs with no area, so a texture will smear over them")
	}
	r.Unlike = append(r.Unlike, r.Recut...)
	if r.Unlike != nil {
		fmt.Println("    note: its outcome depends on where the mesh is, how it is turned, or its size")
	}
	return true
}
