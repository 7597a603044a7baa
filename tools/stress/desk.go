package main

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"
)

//go:embed config.toml
var config []byte

// models writes what the keys of the config open. The dense one is drawn simplified, and the crowd as instances.
const models = `
add_cube(); subdivide(2); set_material("red", colour=(1, 0, 0)); assign_material("red")
export("part.obj"); export("given.glb")
new_scene(); add_torus(rings=256, sides=132); export("dense.ply")
new_scene(); add_cube(0.1); array(100, (0.15, 0, 0)); save("crowd.scorp")
new_scene(); add_cube((2, 0.4, 1.2)); drill((0, 0.2, 0), 0.3, more=[(0.6, 0.2, 0)]); export("plate.stl")
`

// The window may take until hung to answer. After patience, whatever it is doing is cancelled.
const patience, hung = 10 * time.Second, time.Minute

var (
	errQuit = errors.New("the window was told to quit")
	alarm   = regexp.MustCompile(`validation|crashed|panic|fatal error|Assertion|device was lost`)
)

// mark is a line that the window prints when asked, by one of two keys in turn.
type mark struct{ turn, triangles int }

// desk is the real window on an X server of its own.
type desk struct {
	top, home string
	env       []string
	server    *exec.Cmd
	program   *exec.Cmd
	marks     chan mark
	exited    chan struct{}
	turn      int // the mark that is next

	mu                sync.Mutex
	log               *os.File
	reports, refusals int
	faults            []string
}

// newDesk makes a home with models in it, and starts the X server. given is another model's path, or empty.
func newDesk(given string) (d *desk, err error) {
	d = new(desk)
	if d.top, err = os.MkdirTemp("", "scorp-stress"); err != nil {
		return nil, err
	}
	// The home is so deep that no run of clicks on the file browser's Up button leaves the folder.
	d.home = filepath.Join(d.top, strings.Repeat("d/", 64))
	if err := os.MkdirAll(d.home, 0o700); err != nil {
		return nil, err
	}
	if d.log, err = os.Create(filepath.Join(d.top, "log")); err != nil {
		return nil, err
	}
	d.env = append(os.Environ(), asProgram+"=1", "WAYLAND_DISPLAY=absent", "SDL_VIDEODRIVER=x11")
	for _, name := range homeVariables {
		d.env = append(d.env, name+"="+d.home)
	}

	if err := d.runScript(models); err != nil {
		return nil, err
	}
	if given != "" {
		given, _ = filepath.Abs(given)
		if err := d.runScript(fmt.Sprintf(`import_file(%q); export("given.glb")`, given)); err != nil {
			return nil, err
		}
	}
	if err := d.startServer(); err != nil {
		return nil, err
	}
	return d, nil
}

var homeVariables = []string{
	"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR",
}

func (d *desk) runScript(code string) error {
	if out, err := d.scorp("run", "-c", code).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

// commands lists the names of all but the one that would end the run.
func (d *desk) commands() (names []string, err error) {
	printed, err := d.scorp("ops", "--json").Output()
	if err != nil {
		return nil, err
	}
	var all []struct{ Name string }
	err = json.Unmarshal(printed, &all)
	for _, c := range all {
		if c.Name != "quit" {
			names = append(names, c.Name)
		}
	}
	return names, err
}

func (d *desk) startServer() error {
	geometry := fmt.Sprintf("%dx%dx24", screen.X, screen.Y)
	d.server = exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", geometry, "-nolisten", "tcp", "-noreset")
	announced, _ := d.server.StdoutPipe()
	if err := d.server.Start(); err != nil {
		return fmt.Errorf("%w; tools/test.sh installs what the tests need", err)
	}
	number, _ := bufio.NewReader(announced).ReadString('\n')
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(number))
	return nil
}

// close lets the window tidy up, since validation then tells of whatever was not freed.
func (d *desk) close() (err error) {
	if d.program != nil {
		d.program.Process.Signal(os.Interrupt)
		killer := time.AfterFunc(hung, func() { d.program.Process.Kill() })
		<-d.exited
		killer.Stop()
		err = d.ending()
	}
	d.server.Process.Signal(os.Interrupt)
	d.server.Wait()
	d.log.Close()
	return err
}

// ending is nil for a window that has exited well.
func (d *desk) ending() error {
	if d.program.ProcessState.Success() {
		return nil
	}
	return fmt.Errorf("the window ended with %v", d.program.ProcessState)
}

func (d *desk) scorp(args ...string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(self, args...)
	cmd.Dir, cmd.Env = d.home, d.env
	return cmd
}

// configure also takes back the keys that random input has bound.
func (d *desk) configure() error {
	path := filepath.Join(d.home, "config.toml")
	if now, _ := os.ReadFile(path); string(now) == string(config) {
		return nil
	}
	return os.WriteFile(path, config, 0o600)
}

// start opens the window, and gives it to h.
func (d *desk) start(h *hand) (err error) {
	if err := d.configure(); err != nil {
		return err
	}
	program := d.scorp("--validate", "--config", "config.toml", "--size", fmt.Sprintf("%dx%d", screen.X, screen.Y))
	stdout, _ := program.StdoutPipe()
	stderr, _ := program.StderrPipe()
	if err := program.Start(); err != nil {
		return err
	}
	d.program = program
	d.marks = make(chan mark, 1<<12)
	d.exited = make(chan struct{})
	go func() {
		var readers sync.WaitGroup
		readers.Go(func() { d.read(stdout, &d.reports) })
		readers.Go(func() { d.read(stderr, &d.refusals) })
		readers.Wait()
		program.Wait()
		close(d.exited)
	}()
	if h.window, err = d.xdotool("search", "--sync", "--onlyvisible", "--name", "scorp"); err != nil {
		return err
	}
	if h.root, err = d.xdotool("search", "--maxdepth", "0", "--name", "^$"); err != nil {
		return err
	}
	h.size = screen
	// The window before may have quit in a drag.
	const letGo = "keyup shift ctrl alt w r Left Up mouseup 1 mouseup 2 mouseup 3"
	_, err = d.xdotool(strings.Fields(fmt.Sprintf("%s windowmove %s 0 0 windowfocus %[2]s", letGo, h.window))...)
	return err
}

// read logs what the window prints. It passes the marks on, and counts the other lines.
func (d *desk) read(from io.Reader, count *int) {
	lines := bufio.NewReader(from)
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		d.mu.Lock()
		d.log.WriteString(line)
		var m mark
		if n, _ := fmt.Sscanf(line, "mark %d %d", &m.turn, &m.triangles); n == 2 {
			d.marks <- m
		} else {
			*count++
			if alarm.MatchString(line) {
				d.faults = append(d.faults, strings.TrimSpace(line))
			}
		}
		d.mu.Unlock()
	}
}

func (d *desk) addFault(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.faults = append(d.faults, err.Error())
}

func (d *desk) xdotool(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), hung)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xdotool", args...)
	cmd.Env = d.env
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("xdotool: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
}

// send returns once the window has taken some input, closed any dialog and finished its commands, with the number of
// triangles that it then has. Its keys are read in order, so the mark that the last one prints vouches for the rest.
func (d *desk) send(args []string) (triangles int, err error) {
	d.mu.Lock()
	fmt.Fprintln(d.log, "xdotool", strings.Join(args, " "))
	d.mu.Unlock()
	d.turn = 1 - d.turn
	ask := []string{"key", "--delay", "0", "Escape", "Escape", fmt.Sprint("super+F", 1+d.turn)}
	_, err = d.xdotool(append(args, ask...)...)
	began := time.Now()
	wait := 400 * time.Millisecond
	for time.Since(began) < hung {
		select {
		case m := <-d.marks:
			if m.turn == d.turn {
				return m.triangles, err
			}
		case <-d.exited:
			if err := d.ending(); err != nil {
				return 0, err
			}
			return 0, errQuit
		case <-time.After(wait): // a dialog may have opened late, and swallowed the key
			if d.memory() > mostMemory {
				return 0, errors.New("the window has taken too much memory")
			}
			if time.Since(began) > patience { // a long job is no fault, so long as it can be cancelled
				d.xdotool("key", "--delay", "0", slowJobKey, cancelKey, "Escape")
			}
			wait += wait / 4
			d.xdotool(ask...)
		}
	}
	d.program.Process.Signal(syscall.SIGQUIT) // for its stacks
	select {
	case <-d.exited:
	case <-time.After(5 * time.Second):
	}
	return 0, fmt.Errorf("the window gave no answer for %v", hung)
}

// memory is the window's resident size in megabytes, or zero on a system with no /proc.
func (d *desk) memory() int {
	var whole, resident int
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", d.program.Process.Pid))
	fmt.Sscan(string(statm), &whole, &resident)
	return resident * os.Getpagesize() >> 20
}
