package file

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// slicers are the names that they are installed under, by a distribution or by Flatpak.
var slicers = []string{
	"prusa-slicer", "PrusaSlicer", "com.prusa3d.PrusaSlicer",
	"orca-slicer", "OrcaSlicer", "com.orcaslicer.OrcaSlicer", "io.github.softfever.OrcaSlicer",
	"bambu-studio", "BambuStudio", "com.bambulab.BambuStudio",
	"superslicer", "cura", "UltiMaker-Cura", "com.ultimaker.cura",
}

type slicerParams struct {
	Only string `default:"visible" choices:"all,visible,selected" help:"which objects to hand over"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:       "open_in_slicer",
		Doc:        "Hand the visible parts to your slicer, as a 3MF.",
		Group:      "File",
		Icon:       "layers",
		Aliases:    []string{"slice", "print", "prusaslicer", "orcaslicer", "bambu studio", "cura"},
		Fits:       command.Fits{command.OnNothing: 6, command.OnObject: 4, command.OnObjects: 4},
		Workspaces: command.Print,
		Pinned:     true,
		Kind:       command.Host,
		Params:     command.ParamsOf[slicerParams](),
		Run:        openInSlicer,
	})
}

func openInSlicer(call *command.Call) (starlark.Value, error) {
	program, err := findSlicer(call.Session.Printer.Slicer)
	if err != nil {
		return nil, err
	}
	path, err := pathForSlicer(call.Session.File.Path())
	if err != nil {
		return nil, err
	}
	p := exportParams{Path: path, Builtin: true, Only: command.Decode[slicerParams](call.Args).Only}
	files, err := filesOf(call, p)
	if err != nil {
		return nil, err
	}
	if _, err := write(call, files, p); err != nil {
		return nil, err
	}
	slicer := exec.Command(program, path)
	if err := slicer.Start(); err != nil {
		return nil, err
	}
	go slicer.Wait()
	call.Report("opened " + filepath.Base(path) + " in " + filepath.Base(program))
	return starlark.String(path), nil
}

func findSlicer(chosen string) (string, error) {
	if chosen != "" {
		program, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("the config's slicer, %q, is not a program", chosen)
		}
		return program, nil
	}
	home, _ := os.UserHomeDir()
	folders := []string{"", "/var/lib/flatpak/exports/bin", filepath.Join(home, ".local/share/flatpak/exports/bin")}
	if programs := os.Getenv("ProgramFiles"); programs != "" {
		for _, maker := range []string{"Prusa3D/PrusaSlicer", "OrcaSlicer", "Bambu Studio", "UltiMaker Cura*"} {
			found, _ := filepath.Glob(filepath.Join(programs, maker))
			folders = append(folders, found...)
		}
	}
	for _, name := range slicers {
		for _, folder := range folders {
			if program, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
				return program, nil
			}
		}
	}
	return "", errors.New("no slicer was found; install PrusaSlicer, OrcaSlicer, Bambu Studio or Cura, " +
		"or give the path of yours as slicer in the config's [printer]")
}

// pathForSlicer is the same each time for a document, so that the slicer can load it again. It is absolute, so that it
// cannot be taken for an option.
func pathForSlicer(of string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	whole, _ := filepath.Abs(of)
	folder := filepath.Join(cache, "scorp", "slicer", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(whole))))
	name := document.Name(of)
	name = strings.TrimSuffix(name, filepath.Ext(name)) + ".3mf"
	return filepath.Join(folder, name), os.MkdirAll(folder, 0o700)
}
