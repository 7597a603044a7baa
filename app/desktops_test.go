package app

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// desktopVariable runs the window's tests on "openbox", or on "weston" as a Wayland client. That compositor is itself a
// window of Xvfb, since its headless backend takes no input.
const desktopVariable = "SCORP_TEST_DESKTOP"

// windowsVariable holds the path of scorp.exe, to try under Wine.
const windowsVariable = "SCORP_TEST_WINDOWS"

// serve starts a program that lasts as long as the test, and waits for it to make a file.
func (d *desk) serve(ready string, words ...string) {
	d.t.Helper()
	server := exec.Command(words[0], words[1:]...)
	server.Dir = d.dir
	server.Env = append(os.Environ(), d.display, "XDG_RUNTIME_DIR="+d.dir, "XDG_CACHE_HOME="+d.dir, "WAYLAND_DISPLAY=")
	if err := server.Start(); err != nil {
		d.t.Fatalf("%v; tools/test.sh installs what the tests need", err)
	}
	d.t.Cleanup(func() {
		server.Process.Signal(os.Interrupt)
		server.Wait()
	})
	d.eventually(words[0]+" is ready", func() bool { return d.has(ready) })
}

// compile makes a shared library in the desk's folder, and returns its path.
func (d *desk) compile(source, name string) string {
	library := filepath.Join(d.dir, name)
	if out, err := exec.Command("cc", "-shared", "-fPIC", "-o", library, source).CombinedOutput(); err != nil {
		d.t.Fatalf("%v: %s", err, out)
	}
	return library
}

func (d *desk) has(name string) bool {
	_, err := os.Stat(filepath.Join(d.dir, name))
	return err == nil
}

// openboxConfig binds no keys, and draws no frame, so that the window's pixels are the screen's.
const openboxConfig = `<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/>
<theme><keepBorder>no</keepBorder></theme>
<applications><application class="*"><decor>no</decor></application></applications></openbox_config>`

// prepareDesktop starts it, unless an earlier window of the desk has.
func (d *desk) prepareDesktop(args []string) {
	switch {
	case d.desktop == "openbox" && !d.has("managed"):
		config := write(d.t, d.dir, "openbox.xml", openboxConfig)
		d.serve("managed", "openbox", "--config-file", config, "--startup", "touch "+filepath.Join(d.dir, "managed"))
	case d.desktop == "weston":
		size := image.Pt(min(d.size.X, 1280), min(d.size.Y, 800))
		if slices.Contains(args, "--no-panels") {
			size = image.Pt(800, 600)
		}
		if at := slices.Index(args, "--size"); at >= 0 {
			fmt.Sscanf(args[at+1], "%dx%d", &size.X, &size.Y)
		}
		size = image.Pt(max(size.X, 200), max(size.Y, 200)) // the least that Weston takes
		if !d.has("wayland") {
			d.serve("wayland", "weston", "--no-config", "--backend=x11-backend.so", "--use-pixman",
				"--shell=kiosk-shell.so", "--socket=wayland",
				fmt.Sprint("--width=", size.X), fmt.Sprint("--height=", size.Y))
		}
		d.program.Env = append(d.program.Env,
			"WAYLAND_DISPLAY=wayland", "SDL_VIDEODRIVER=wayland", "SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR=0")
	}
}

func (d *desk) placeWindow() {
	which := "--name scorp"
	if d.desktop == "weston" {
		which = "--class weston"
	}
	d.window = strings.Fields(d.do("search --sync --onlyvisible %s", which))[0]
	d.do("windowmove --sync %s 0 0 windowfocus %[1]s", d.window)
	if d.desktop == "weston" { // which gives the keys to a window once that has drawn
		d.eventually("the window shows", func() bool {
			corner := d.screen(image.Pt(9, 9)).RGBAAt(8, 8)
			return corner.R != corner.B
		})
	}
}

// needsX11 skips a test that handles the window as a window manager would, or needs its scale to follow its size.
func (d *desk) needsX11() *desk {
	if d.desktop == "weston" {
		d.t.Skip("the compositor rules a Wayland window's size, scale and focus")
	}
	return d
}

func TestTheFirstSessionOnOtherDesktops(t *testing.T) {
	for _, desktop := range []string{"openbox", "weston"} {
		t.Run(desktop, func(t *testing.T) {
			t.Setenv(desktopVariable, desktop)
			TestTheFirstSession(t)
		})
	}
}

func TestTheWindowDrawsOnAHeadlessWeston(t *testing.T) {
	d := &desk{t: t, dir: t.TempDir(), display: "DISPLAY="}
	d.serve("wayland", "weston", "--no-config", "--backend=headless-backend.so", "--use-pixman", "--socket=wayland",
		"--modules="+d.compile("testdata/seat.c", "seat.so"))
	cmd := scorp(d.dir, "--frames", "20", "--validate")
	cmd.Env = append(cmd.Env, "WAYLAND_DISPLAY=wayland", "SDL_VIDEODRIVER=wayland")
	if got := finish(t, cmd); got.code != 0 || got.stdout != starterReport+"\n" {
		t.Errorf("%+v", got)
	}
}

func TestKeysWorkOnEveryLayout(t *testing.T) {
	// These are X key codes, which stand for places.
	const (
		shift, altGr, enter     = "50", "108", "36"
		one, two, five, eight   = "10", "11", "14", "17"
		q, y, f, g, z, usSquare = "24", "29", "41", "42", "52", "34"
	)
	for _, c := range []struct{ layout, z, two, square, q string }{
		{"us", z, two, usSquare, q},
		{"de", y, two, altGr + "+" + eight, q},
		{"fr", "25", shift + "+" + two, altGr + "+" + five, "38"},
		{"cz", y, shift + "+" + two, altGr + "+" + f, q},
		{"ru", z, two, usSquare, q},
		{"gr", z, two, usSquare, q},
		{"il", z, two, usSquare, q},
	} {
		t.Run(c.layout, func(t *testing.T) {
			d := newDesk(t, 800, 600)
			d.needsX11()
			d.run("setxkbmap", c.layout)
			config := write(t, d.dir, "config.toml", "[keys.model]\nq = 'print(\"z\", selection_centre()[2])'\n")
			d.start(starterReport, "--no-panels", "--config", config).away()
			d.keys(one + " " + c.square)
			d.expect("added cube4 …", "scaled cube4 12 triangles 8 vertices volume 0.5120")
			d.keys(strings.Join([]string{g, c.z, c.two, enter}, " "))
			d.expect("moved cube4 …")
			d.keys(c.q)
			d.expect("z 2.0")
		})
	}
}

func TestTheScaleFollowsTheDesktop(t *testing.T) {
	d := newDesk(t, 1600, 1000)
	d.needsX11()
	setDPI := func(dpi int) {
		d.run("xrdb", "-nocpp", "-merge", write(t, d.dir, "resources", fmt.Sprintf("Xft.dpi: %d\n", dpi)))
	}
	setDPI(120)
	d.start(starterReport)
	if height := d.find("menu").Dy(); height != 50 {
		t.Errorf("at 120 dpi the menu is %d pixels high, want 50", height)
	}
	setDPI(144)
	d.do("windowmove --sync %s 1 0", d.window)
	d.eventually("a move takes up 144 dpi", func() bool { return d.controls()["menu"].Dy() == 60 })
}

func TestRelativeXDGFoldersAreIgnored(t *testing.T) {
	dir := t.TempDir()
	for _, folder := range []string{"here/scorp", ".config/scorp"} {
		os.MkdirAll(filepath.Join(dir, folder), 0o700)
		write(t, dir, folder+"/config.toml", fmt.Sprintf("[keys.model]\nq = 'print(%q)'\n", folder))
	}
	cmd := scorp(dir, "keys")
	cmd.Env = append(cmd.Env, "HOME="+dir, "XDG_CONFIG_HOME=here")
	if got := finish(t, cmd); !strings.Contains(got.stdout, `print(".config/scorp")`) {
		t.Errorf("%+v", got)
	}
}

func TestAFatalErrorShowsInABox(t *testing.T) {
	d := newDesk(t, 800, 600)
	cmd := scorp(d.dir, "--error-box")
	cmd.Env = append(cmd.Env, d.display, "VK_ICD_FILENAMES=/absent.json")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Process.Kill()
	d.eventually("a box shows", func() bool { return d.screen(d.size).RGBAAt(400, 250).R > 0 })
	d.do("mousemove 400 250 key Return")
	cmd.Wait()
	if cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("it exits with %v", cmd.ProcessState)
	}
}

func TestTheWindowsProgramUnderWine(t *testing.T) {
	program := os.Getenv(windowsVariable)
	if program == "" {
		t.Skip("tools/windows.sh try runs this")
	}
	d := newDesk(t, 1280, 800)
	d.killed = true
	d.desktop = "openbox" // Wine takes its focus and its place from a window manager
	const withoutValidation = "#!/bin/bash\nset -- \"${@/--validate/--gpu=}\"\nexec wine '%s' \"$@\"\n"
	d.executable = write(t, d.dir, "windows", fmt.Sprintf(withoutValidation, program))
	os.Chmod(d.executable, 0o700)
	windows := func(args ...string) outcome {
		cmd := scorp(d.dir, args...)
		cmd.Path = d.executable
		return finish(t, cmd)
	}
	for windows("recover", "--discard").code == 0 { // that of earlier runs
	}
	write(t, d.dir, "nastavení.toml", "[keys.model]\nq = 'save(\"dřevo-木.scorp\")'\n")
	d.start(starterReport, "--no-panels", "--config", "nastavení.toml").press(bareCubeTop)
	d.keys("e e")
	d.press(bareSphere)
	d.keys("d bracketright 2 w")
	d.skipTo("read model.obj: 298 vertices, 580 triangles, volume 4.7310 ok")
	d.keys("q")
	d.skipTo("saved dřevo-木.scorp")
	d.keys("1")
	d.skipTo("added cube5")

	time.Sleep(time.Second)
	d.kill()
	d.eventually("the work is offered", func() bool {
		return strings.Contains(windows("recover", "--list").stdout, "5 objects")
	})
	if got := windows("recover", "-o", "zpět.scorp"); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	if got := finish(t, scorp(d.dir, "info", "zpět.scorp")); !strings.Contains(got.stdout, "592") {
		t.Errorf("the recovered file does not have 592 triangles: %+v", got)
	}
}
