// Peerbench runs scorp and its peers on the same generated meshes, in one run, and prints the ratios.
// docs/performance.md has the commands.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"
)

// folderFlag declares a flag whose value stays right when the working folder changes.
func folderFlag(name, help string) *string {
	folder := new(string)
	flag.Func(name, help, func(given string) (err error) {
		*folder, err = filepath.Abs(given)
		return err
	})
	return folder
}

func main() {
	log.SetFlags(0)
	blender := flag.String("blender", "blender", "the Blender to run")
	solids := folderFlag("solids", "time solids, beside the Manifold whose include and lib are in this folder")
	props := folderFlag("props", "time a prop, beside Blender and the xatlas whose include and lib are in this folder")
	bulk := folderFlag("bulk", "time large meshes, beside Blender and this conda environment's VTK and meshoptimizer")
	growth := flag.String("growth", "", "run the jobs that this pattern matches, at two sizes that are ten times apart")
	one := flag.String("job", "", "time just this job, in scorp, and print its figures")
	scale := flag.Float64("scale", 1, "with -job: how many times the usual number of faces")
	profile := flag.String("profile", "", "with -job: write a CPU profile here")
	flag.Parse()
	folder, err := os.MkdirTemp("", "peerbench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{folder: folder, blender: *blender}
	switch {
	case *one != "":
		err = b.timeJob(*one, *scale, *profile)
	case *solids != "":
		err = b.printSolids(*solids)
	case *props != "":
		err = b.printProps(*props)
	case *bulk != "":
		err = b.printBulk(*bulk)
	case *growth != "":
		err = b.printGrowth(*growth)
	default:
		err = b.printEditing()
	}
	if err = errors.Join(err, os.RemoveAll(folder)); err != nil {
		log.Fatal(err)
	}
}
