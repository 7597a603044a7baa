// Package dxf reads the curves of a DXF file as a sheet, and writes the outlines of one. Import it for that effect.
package dxf

import (
	"fmt"
	"math"

	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/flat"
	"github.com/scorp/scorp/scene"
)

func init() {
	objio.Register(objio.Format{Name: "DXF", Extensions: []string{".dxf"}, Unit: "mm", Read: read, Write: write})
}

// write keeps to release 12, which every laser cutter's program reads.
func write(target *objio.Target, s *scene.Scene) error {
	loops, err := flat.Outlines(target, s)
	if err != nil {
		return err
	}
	fmt.Fprint(target, "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n")
	fmt.Fprint(target, "0\nSECTION\n2\nENTITIES\n")
	for _, loop := range loops {
		fmt.Fprint(target, "0\nPOLYLINE\n8\n0\n66\n1\n10\n0\n20\n0\n30\n0\n70\n1\n")
		for _, segment := range loop {
			fmt.Fprintf(target, "0\nVERTEX\n8\n0\n10\n%.9f\n20\n%.9f\n42\n%.12f\n",
				segment.From[0], segment.From[1], math.Tan(segment.Sweep/4))
		}
		fmt.Fprint(target, "0\nSEQEND\n8\n0\n")
	}
	_, err = fmt.Fprint(target, "0\nENDSEC\n0\nEOF\n")
	return err
}
