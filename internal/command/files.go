package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/motion/rig"
)

// Viewer is whatever shows a session's document.
type Viewer interface {
	// Look returns the view to save, or nil.
	Look(*Call) (*document.View, error)
	// Show turns to a document that has just been opened. Its view may be nil.
	Show(*Call, *document.View) error
	// Moment is the pose on show. It may be called from any goroutine.
	Moment() rig.Moment
}

// Moment is the pose on show. An edit never sees one, so that its outcome is the same when it is run again.
func (s *Session) Moment() rig.Moment {
	if s.Viewer == nil || s.InsideEdit() {
		return rig.Moment{}
	}
	return s.Viewer.Moment()
}

// Person is someone at a window.
type Person interface {
	// AskToSave reports whether to save before unsaved work goes.
	AskToSave(*Call) (bool, error)
	// AskPath asks where to save. reason may be empty.
	AskPath(call *Call, reason string) (string, error)
	// AskToReplace fails unless some files may be written, whose names the person has not typed.
	AskToReplace(call *Call, paths []string) error
	// Exported is told of the files that an export wrote, and of the arguments that would write them again.
	Exported(call *Call, again Args, paths []string) error
	// Saving is told of each save, and finishes it: it may return before write has.
	Saving(call *Call, path string, write func() error) error
}

// Unsaved reports whether the objects differ from those last read or written.
func (s *Session) Unsaved() bool { return s.File.Unsaved(s.History.Current().Scene) }

// Save writes the document to path. With none it goes to its own file, unless ask is set.
func (c *Call) Save(path string, withHistory, ask bool) (err error) {
	s := c.Session
	if s.InsideEdit() {
		return errInsideEdit
	}
	if path == "" {
		if path, err = c.pathToSave(ask); err != nil {
			return err
		}
	}
	if filepath.Ext(path) == "" {
		path += document.Extension
	} else if !document.IsNative(path) {
		return fmt.Errorf("%s: the name must end in %s; export writes the other formats", path, document.Extension)
	}
	d := document.Document{History: s.History}
	if s.Viewer != nil {
		if d.View, err = s.Viewer.Look(c); err != nil {
			return err
		}
	}
	write := s.File.Save(path, d, withHistory)
	if s.Person != nil {
		return s.Person.Saving(c, path, write)
	}
	c.Report(SavedReport(path))
	return write()
}

// SavedReport tells of a save that is done.
func SavedReport(path string) string { return "saved " + Short(path) }

// Short names a file in the working directory by its name alone.
func Short(path string) string {
	if here, err := os.Getwd(); err == nil && filepath.Dir(path) == here {
		return filepath.Base(path)
	}
	return path
}

func (c *Call) pathToSave(ask bool) (string, error) {
	s := c.Session
	reason := ""
	switch {
	case ask:
	case s.File.Ours():
		return s.File.Path(), nil
	case s.File.Named():
		reason = Short(s.File.Path()) + " has been changed by something else"
	}
	if s.Person == nil {
		return "", errors.New(cmp.Or(reason, "the document has no file yet") + ", so give a path")
	}
	return s.Person.AskPath(c, reason)
}

// Replace puts the document that load gives in the place of the session's, once the user has agreed.
func (c *Call) Replace(load func() (document.Document, *document.File, error)) error {
	s := c.Session
	if s.InsideEdit() {
		return errInsideEdit
	}
	if err := c.offerToSave(); err != nil {
		return err
	}
	d, file, err := load()
	if err != nil {
		return err
	}
	if s.Viewer != nil {
		c.Before = d.History.Current().Scene
		if err := s.Viewer.Show(c, d.View); err != nil {
			return err
		}
	}
	s.History = s.History.Adopt(d.History)
	s.File = file
	return nil
}

func (c *Call) offerToSave() error {
	s := c.Session
	s.File.Wait()
	if s.Person == nil || c.isPreparing() || !s.Unsaved() {
		return nil
	}
	save, err := s.Person.AskToSave(c)
	if err != nil || !save {
		return err
	}
	c.SaveInBackground = false // the save must be over before the work goes
	return c.Save("", true, false)
}
