package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/scorp/scorp/internal/files/textfile"
)

// ManifestName is that of the file which makes a folder a pack.
const ManifestName = "pack.toml"

// Pack is a folder of plugins that goes from one user to another.
type Pack struct {
	Name, Version, Doc, Author string
	Folder                     string
	// Offers names its operations, checks and formats.
	Offers []string
	// Fault is the first thing that is wrong with it, or nil.
	Fault error
}

// Summary is its name, its version and what it offers.
func (p Pack) Summary() string { return p.Name + " " + p.Version + ": " + strings.Join(p.Offers, ", ") }

// Packs is the folder that holds them.
func (p Place) Packs() string { return filepath.Join(filepath.Dir(p.Path), "packs") }

var packName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,63}$`)

func checkPackName(name string) error {
	if !packName.MatchString(name) {
		return fmt.Errorf("%q cannot name a pack: use small letters, digits, - and _, and start with a letter", name)
	}
	return nil
}

// readPack reads a manifest. With an error, the pack has the name of its folder.
func readPack(folder string) (Pack, error) {
	unread := Pack{Name: filepath.Base(folder), Folder: folder}
	path := filepath.Join(folder, ManifestName)
	text, err := textfile.Read(path)
	if err != nil {
		return unread, err
	}
	root, err := parse(path, text)
	if err != nil {
		return unread, err
	}
	pack := Pack{Folder: folder}
	err = root.fields(
		field{"name", func(n *node) error { return cmp.Or(line(&pack.Name)(n), n.fault(checkPackName(n.text))) }},
		field{"version", line(&pack.Version)},
		field{"doc", line(&pack.Doc)},
		field{"author", line(&pack.Author)},
		field{"licence", line(new(string))},
		field{"home", line(new(string))},
	)
	if err == nil && (pack.Name == "" || pack.Version == "") {
		err = root.fault(errors.New("a pack needs a name and a version"))
	}
	if err != nil {
		return unread, err
	}
	return pack, nil
}

// line reads text, and joins its lines.
func line(into *string) func(*node) error {
	return func(n *node) error {
		if n.kind != unstable.String {
			return n.mustBe("text in quotes")
		}
		*into = strings.Join(strings.Fields(n.text), " ")
		return nil
	}
}

// packFolders lists those that are installed.
func (p Place) packFolders() (folders []string) {
	entries, _ := os.ReadDir(p.Packs()) // there need be no such folder
	for _, entry := range entries {
		path := filepath.Join(p.Packs(), entry.Name())
		if info, err := os.Stat(path); err == nil && info.IsDir() && !isHidden(entry.Name()) {
			folders = append(folders, path)
		}
	}
	return folders
}

// isHidden reports the names that editors and archivers leave.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// loadPack declares all that a pack has. With a bad manifest, all of that fails.
func (c *Config) loadPack(folder string) {
	pack, err := readPack(folder)
	faults := len(c.PluginFaults)
	if err != nil {
		c.PluginFaults = append(c.PluginFaults, err)
	}
	for _, file := range scriptsIn(folder, folder) {
		if err != nil {
			c.standInFor(file, err)
		} else {
			pack.Offers = append(pack.Offers, c.loadPlugin(file)...)
		}
	}
	if len(c.PluginFaults) > faults {
		pack.Fault = c.PluginFaults[faults]
	}
	c.Packs = append(c.Packs, pack)
	c.read = append(c.read, fmt.Sprint(pack))
}
