package app

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/scorp/scorp/app/internal/panels"
)

// The test binary stands in for scorp when this is set.
const asProgram = "SCORP_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		Main()
	}
	os.Exit(m.Run())
}

// scorp prepares to run in dir, with no display and none of the user's files.
func scorp(dir string, args ...string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(self, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), asProgram+"=1", "DISPLAY=", "WAYLAND_DISPLAY=absent",
		"XDG_CONFIG_HOME="+dir, "XDG_STATE_HOME="+dir, "XDG_RUNTIME_DIR="+dir)
	return cmd
}

type outcome struct {
	stdout, stderr string
	code           int
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func readPNG(t *testing.T, path string) *image.RGBA {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

// generous bounds every wait, so that a fault fails the test and does not hang it.
const generous = 40 * time.Second

// desk is the real window on an X server of its own, with validation on.
type desk struct {
	t       *testing.T
	dir     string
	display string
	env     []string
	killed  bool        // on purpose
	size    image.Point // of the screen
	program *exec.Cmd
	window  string
	lines   chan string
	exited  chan struct{}

	desktop      string // see desktopVariable
	executable   string // if not scorp itself
	controlsFile string
	viewport     image.Rectangle // as the window opened, unless a test has looked again

	mu     sync.Mutex
	stderr bytes.Buffer
}

func (d *desk) Write(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.stderr.Write(p)
}

func (d *desk) errors() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.stderr.String()
}

func newDesk(t *testing.T, width, height int) *desk {
	d := &desk{t: t, dir: t.TempDir(), size: image.Pt(width, height)}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height),
		"-fbdir", d.dir, "-nolisten", "tcp", "-noreset", "-nocursor")
	announced, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatalf("%v; tools/test.sh installs what the tests need", err)
	}
	t.Cleanup(func() {
		server.Process.Signal(os.Interrupt)
		server.Wait()
	})
	number, _ := bufio.NewReader(announced).ReadString('\n')
	d.display = "DISPLAY=:" + strings.TrimSpace(number)
	d.desktop = os.Getenv(desktopVariable)
	return d
}

// start opens the window, and waits for the report of what it opens with.
func (d *desk) start(opening string, args ...string) *desk {
	d.t.Helper()
	d.program = scorp(d.dir, append(args, "--validate")...)
	d.program.Path = cmp.Or(d.executable, d.program.Path)
	d.lines = make(chan string, 1000)
	d.exited = make(chan struct{})
	d.controlsFile = filepath.Join(d.t.TempDir(), "controls.json")
	d.program.Env = append(d.program.Env, d.display, panels.ControlsVariable+"="+d.controlsFile)
	d.program.Env = append(d.program.Env, d.env...)
	d.prepareDesktop(args)
	d.program.Stderr = d
	stdout, _ := d.program.StdoutPipe()
	if err := d.program.Start(); err != nil {
		d.t.Fatal(err)
	}
	go func() {
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			d.lines <- lines.Text()
		}
		close(d.lines)
		d.program.Wait()
		close(d.exited)
	}()
	d.t.Cleanup(func() {
		d.program.Process.Signal(os.Interrupt)
		code := d.exitCode()
		complained := strings.Contains(d.errors(), "validation") || strings.Contains(d.errors(), "crashed")
		if code != 0 && !d.killed || complained {
			d.t.Errorf("scorp exits with %d:\n%s", code, d.errors())
		}
	})
	d.expect(strings.Split(opening, "\n")...)
	d.placeWindow()
	d.viewport = d.await("viewport")
	return d
}

const starterReport = `added cube1 12 triangles 8 vertices volume 1.0000
added prism2 20 triangles 12 vertices volume 0.8660
added sphere3 128 triangles 66 vertices volume 0.4772`

func (d *desk) exitCode() int {
	select {
	case <-d.exited:
	case <-time.After(generous):
		d.program.Process.Kill()
		<-d.exited
	}
	return d.program.ProcessState.ExitCode()
}

// do runs xdotool.
func (d *desk) do(format string, args ...any) string {
	d.t.Helper()
	return d.xdotool(strings.Fields(fmt.Sprintf(format, args...))...)
}

func (d *desk) xdotool(args ...string) string {
	d.t.Helper()
	return d.run("xdotool", args...)
}

// run runs a program on the desk's display.
func (d *desk) run(program string, args ...string) string {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), generous)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), d.display)
	out, err := cmd.CombinedOutput()
	if err != nil {
		d.t.Fatalf("%v: %v: %s\n%s", cmd.Args, err, out, d.errors())
	}
	return string(out)
}

func (d *desk) keys(keys string) { d.do("key %s", keys) }
func (d *desk) click(x, y int)   { d.do("mousemove %d %d click 1", x, y) }

func (d *desk) drag(button, x, y, toX, toY int) {
	d.do("mousemove %d %d mousedown %d mousemove %d %d mousemove %d %d mouseup %[3]d",
		x, y, button, (x+toX)/2, (y+toY)/2, toX, toY)
}

func (d *desk) next() string {
	d.t.Helper()
	select {
	case line := <-d.lines:
		return line
	case <-time.After(generous):
		d.t.Fatalf("nothing more was printed; the screen is in %s\n%s", d.keepScreen(), d.errors())
		return ""
	}
}

// expect takes the next lines of standard output. … stands for the rest of a line.
func (d *desk) expect(lines ...string) {
	d.t.Helper()
	for _, want := range lines {
		got := d.next()
		if start, _, open := strings.Cut(want, "…"); got != want && !(open && strings.HasPrefix(got, start)) {
			d.t.Fatalf("printed %q, want %q\n%s", got, want, d.errors())
		}
	}
}

func (d *desk) eventually(what string, holds func() bool) {
	d.t.Helper()
	deadline := time.Now().Add(generous)
	for !holds() {
		if time.Now().After(deadline) {
			d.t.Fatalf("never saw that %s; the screen is in %s\n%s", what, d.keepScreen(), d.errors())
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (d *desk) expectError(text string) {
	d.t.Helper()
	d.eventually("it says "+text, func() bool { return strings.Contains(d.errors(), text) })
}

// shot presses P.
func (d *desk) shot() *image.RGBA {
	d.t.Helper()
	d.keys("p")
	name, _, _ := strings.Cut(strings.TrimPrefix(d.next(), "wrote "), ":")
	return readPNG(d.t, filepath.Join(d.dir, name))
}

// screen reads the top left of the X server's own frame buffer, which is an XWD file.
func (d *desk) screen(size image.Point) *image.RGBA {
	xwd, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatal(err)
	}
	header := func(field int) int { return int(binary.BigEndian.Uint32(xwd[4*field:])) }
	const (
		headerSize, bytesPerLine, colourCount = 0, 12, 19 // fields of the header
		bytesPerColour                        = 12
	)
	pixels := xwd[header(headerSize)+bytesPerColour*header(colourCount):]
	stride := header(bytesPerLine)
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			bgr := pixels[y*stride+4*x:]
			copy(picture.Pix[picture.PixOffset(x, y):], []byte{bgr[2], bgr[1], bgr[0], 255})
		}
	}
	return picture
}

// keepScreen writes the whole screen to a file that outlasts the test.
func (d *desk) keepScreen() string {
	file, err := os.CreateTemp("", "scorp-screen-*.png")
	if err != nil {
		return err.Error()
	}
	defer file.Close()
	png.Encode(file, d.screen(d.size))
	return file.Name()
}

func same(a, b *image.RGBA) bool { return a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix) }
