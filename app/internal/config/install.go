package config

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/files/safefile"
)

// The limits of a pack.
const (
	mostPackFiles = 2000
	mostPackBytes = 64 << 20
)

// StubsName is where Pyright looks for the names that every file has.
const StubsName = "__builtins__.pyi"

var errNoFolder = errors.New("there is no config folder to keep packs in")

// stage gives a hidden folder beside the packs, from which one can be moved in at a stroke.
func (p Place) stage() (string, error) {
	if p.Path == "" {
		return "", errNoFolder
	}
	if err := os.MkdirAll(p.Packs(), 0o777); err != nil {
		return "", safefile.Explain(p.Packs(), err)
	}
	folder, err := os.MkdirTemp(p.Packs(), ".new-")
	return folder, safefile.Explain(p.Packs(), err)
}

const firstManifest = `name = %q
version = "0.1.0"
doc = "What it is for, in one sentence."
`

const firstScript = `def %[1]s(height=1.0):
    """Raise a point from each selected face."""
    for m in meshes():
        for face in m.selected_faces():
            corners = m.corners(face)
            tip = m.add_vertex(vec(m.centre(face)) + vec(m.normal(face)) * height)
            for a, b in zip(corners, corners[1:] + corners[:1]):
                m.add_face([a, b, tip], like=face)
            m.delete_face(face)

operation(%[1]s, needs="faces", keeps="closed", icon="puzzle", params={"height": {"unit": "length"}})
`

// NewPack starts one among those that are installed, with an operation to change.
func (p Place) NewPack(name string) (Pack, error) {
	if err := checkPackName(name); err != nil {
		return Pack{}, err
	}
	if _, err := os.Lstat(filepath.Join(p.Packs(), name)); err == nil {
		return Pack{}, fmt.Errorf("there is already a pack %q", name)
	}
	stem := strings.ReplaceAll(name, "-", "_")
	files := map[string]string{
		ManifestName:            fmt.Sprintf(firstManifest, name),
		stem + script.Extension: fmt.Sprintf(firstScript, stem+"_spike"),
		StubsName:               script.Stubs(p.Builtin),
	}
	return p.install(name, func(folder string) error {
		for file, text := range files {
			if err := safefile.Put(filepath.Join(folder, file), []byte(text)); err != nil {
				return err
			}
		}
		return nil
	})
}

// AddPack installs a folder, its manifest or a zip, in the place of any pack of its name. A bad one changes nothing.
func (p Place) AddPack(path string) (Pack, error) {
	if filepath.Base(path) == ManifestName {
		path = filepath.Dir(path)
	}
	files, closer, err := openPack(path)
	if err != nil {
		return Pack{}, err
	}
	defer closer.Close()
	return p.install(path, func(folder string) error { return copyPack(path, files, folder) })
}

// openPack finds the manifest, which in a zip is often one folder down.
func openPack(path string) (fs.FS, io.Closer, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, safefile.Explain(path, err)
	}
	var files fs.FS
	var closer io.Closer
	if info.IsDir() {
		root, err := os.OpenRoot(path)
		if err != nil {
			return nil, nil, safefile.Explain(path, err)
		}
		files = root.FS()
		closer = root
	} else {
		archive, err := openZip(path)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		files, closer = archive, archive
	}
	if _, err := fs.Stat(files, ManifestName); err == nil {
		return files, closer, nil
	}
	if below, _ := fs.Glob(files, "*/"+ManifestName); len(below) == 1 {
		files, err = fs.Sub(files, strings.TrimSuffix(below[0], "/"+ManifestName))
		return files, closer, err
	}
	closer.Close()
	return nil, nil, fmt.Errorf("%s is no pack: it has no %s", path, ManifestName)
}

func openZip(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, errors.New("a pack is a folder or a zip, and this is neither")
	}
	for _, file := range archive.File {
		if !filepath.IsLocal(strings.ReplaceAll(file.Name, `\`, "/")) {
			archive.Close()
			return nil, fmt.Errorf("the name %q leads out of the pack", file.Name)
		}
	}
	return archive, nil
}

func copyPack(from string, files fs.FS, to string) error {
	count := 0
	room := int64(mostPackBytes)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(to, filepath.FromSlash(name))
		count++
		switch {
		case err != nil, name == ".":
		case isHidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isHidden(entry.Name()):
		case count > mostPackFiles:
			err = fmt.Errorf("the pack has more than the limit of %d files", mostPackFiles)
		case entry.IsDir():
			err = os.Mkdir(target, 0o777)
		case !entry.Type().IsRegular():
			err = errors.New("a pack may hold only files and folders, and no links")
		default:
			err = copyFile(files, name, target, &room)
		}
		return safefile.Explain(filepath.Join(from, name), err)
	})
}

func copyFile(files fs.FS, name, target string, room *int64) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, *room+1))
	if err != nil {
		return err
	}
	*room -= int64(len(data))
	if *room < 0 {
		return fmt.Errorf("the pack is larger than the limit of %d MB", mostPackBytes>>20)
	}
	return os.WriteFile(target, data, 0o666)
}

// install has fill write a pack, tries it, and moves it in. Faults name its files as if they were under source.
func (p Place) install(source string, fill func(folder string) error) (Pack, error) {
	staged, err := p.stage()
	if err != nil {
		return Pack{}, err
	}
	defer os.RemoveAll(staged)
	if err := fill(staged); err != nil {
		return Pack{}, err
	}
	pack, err := p.tryPack(staged)
	if err != nil {
		return Pack{}, errors.New("the pack is refused: " + strings.ReplaceAll(err.Error(), staged, source))
	}
	pack.Folder = filepath.Join(p.Packs(), pack.Name)
	if _, err := p.retire(pack.Folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Pack{}, err
	}
	return pack, safefile.Explain(pack.Folder, os.Rename(staged, pack.Folder))
}

// tryPack loads the config with a pack and without it. Whatever is wrong only with it is its fault.
func (p Place) tryPack(folder string) (Pack, error) {
	pack, err := readPack(folder)
	if err != nil {
		return pack, err
	}
	others := slices.DeleteFunc(p.packFolders(), func(each string) bool { return filepath.Base(each) == pack.Name })
	text, _ := p.text()
	before, beforeErr := p.parse(text, p.pluginFiles(), others)
	after, err := p.parse(text, p.pluginFiles(), append(others, folder))
	if err != nil && beforeErr != nil { // the config is broken either way, so the pack is tried without it
		before, _ = p.parse("", p.pluginFiles(), others)
		after, err = p.parse("", p.pluginFiles(), append(others, folder))
	}
	if err != nil {
		return pack, err
	}
	for _, fault := range after.PluginFaults {
		isSame := func(old error) bool { return old.Error() == fault.Error() }
		isOld := before != nil && slices.ContainsFunc(before.PluginFaults, isSame)
		if !isOld && (before != nil || strings.Contains(fault.Error(), folder)) {
			return pack, fault
		}
	}
	pack = after.Packs[len(after.Packs)-1]
	if len(pack.Offers) == 0 {
		return pack, fmt.Errorf("%s has no %s file that declares anything", folder, script.Extension)
	}
	return pack, nil
}

// RemovePack gives the folder in which it is kept until another of its name is removed.
func (p Place) RemovePack(name string) (kept string, err error) {
	var names []string
	for _, folder := range p.packFolders() {
		pack, _ := readPack(folder)
		if pack.Name == name || filepath.Base(folder) == name {
			return p.retire(folder)
		}
		names = append(names, pack.Name)
	}
	return "", fmt.Errorf("there is no pack %q; there are: %s", name, cmp.Or(strings.Join(names, ", "), "none"))
}

// retire does not delete, since the folder may be the only copy of its author's work.
func (p Place) retire(folder string) (kept string, err error) {
	if _, err := os.Lstat(folder); err != nil {
		return "", err
	}
	kept = filepath.Join(p.Packs(), ".removed", filepath.Base(folder))
	err = errors.Join(os.MkdirAll(filepath.Dir(kept), 0o777), os.RemoveAll(kept))
	return kept, safefile.Explain(folder, cmp.Or(err, os.Rename(folder, kept)))
}
