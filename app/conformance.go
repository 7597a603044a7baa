package app

import (
	"fmt"

	"github.com/scorp/scorp/app/internal/viewport"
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
		if c.Origin == "" || !conform.Applies(c) {
			continue
		}
		each := 3
		if c.Needs == 0 {
			each = 1
		}
		r := suite.Try(p.ctx, c, each)
		if r.Refused == r.Tried && r.Faults == nil {
			r.Faults = []string{fmt.Sprint("it never succeeds: ", r.Refusal)}
		}
		checked++
		if r.Faults != nil {
			failed++
			fmt.Printf("%s: FAILED (%s)\n    %s\n", c.Name, c.Origin, r.Faults[0])
			continue
		}
		fmt.Printf("%s: ok; it refused %d of %d tries\n", c.Name, r.Refused, r.Tried)
		if r.Lost != nil {
			fmt.Println("    note: some faces lose their material, UVs, colours or weights")
		}
		if r.Unlike != nil {
			fmt.Println("    note: its outcome depends on where the mesh is, how it is turned, or its size")
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d operations failed", failed, checked)
	} else if checked == 0 {
		fmt.Println("there are no operations of your own in", p.place.Path, "or", p.place.Plugins())
	}
	return p.ctx.Err()
}
