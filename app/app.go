// Package app is the scorp program: its command line, config and window.
package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/app/internal/window"
	_ "github.com/scorp/scorp/examples"
	"github.com/scorp/scorp/internal/base/unfinished"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/view"
	_ "github.com/scorp/scorp/internal/files/draco/native"
	"github.com/scorp/scorp/internal/files/safefile"
	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"
)

type commandLine struct {
	Config     string           `placeholder:"FILE" help:"Use this config in place of your own."`
	GPU        string           `name:"gpu" placeholder:"NAME" help:"Use the graphics device whose name contains this."`
	Validate   bool             `help:"Turn on Vulkan's validation, and fail if it reports anything."`
	CPUProfile string           `name:"cpuprofile" placeholder:"FILE" help:"Write a Go CPU profile."`
	Version    kong.VersionFlag `help:"Print the version."`

	Window  windowCommand  `cmd:"" default:"withargs" help:"Open the window. This is what plain scorp [FILE...] does."`
	Run     runCommand     `cmd:"" help:"Run a Starlark script on an empty scene."`
	Info    infoCommand    `cmd:"" help:"Measure a model file."`
	Check   checkCommand   `cmd:"" help:"List what would spoil a 3D print, and fail if anything would."`
	Convert convertCommand `cmd:"" help:"Write a model in another format, read it back and compare."`
	Render  renderCommand  `cmd:"" help:"Draw a framed picture, with no display."`
	Recover recoverCommand `cmd:"" help:"Write out the unsaved work that a crash left."`
	Ops     opsCommand     `cmd:"" help:"List the commands, or check your own."`
	Bench   benchCommand   `cmd:"" help:"Time the renderer along a fixed camera path."`
	Plugin  pluginCommand  `cmd:"" help:"Make, add, list and remove packs of plugins."`
	Keys    keysCommand    `cmd:"" help:"List the bindings in force."`
}

// program is what the subcommands share.
type program struct {
	*commandLine
	ctx         context.Context
	subcommands []string
	place       config.Place
	settings    *config.Config // once a session has been started
	window      window.Window
	terminal    terminal
	complaints  atomic.Int64 // from validation
}

// usageError is a mistake on the command line.
type usageError struct{ error }

// Main runs scorp and exits: with 0, with 1 for a failure, or with 2 for wrong usage. Call it from main. A program that
// also imports packages which register operations or formats has those built in.
func Main() {
	attachConsole()
	dropRelativeFolders()
	exit(run(os.Args[1:]))
}

// exit does not wait for work that is still under way, and removes the files that it has not finished.
func exit(err error) {
	unfinished.RemoveAll()
	if err == nil {
		os.Exit(0)
	}
	for _, line := range slices.Backward(script.Traceback(err)) {
		fmt.Fprintln(os.Stderr, " ", line)
	}
	fmt.Fprintln(os.Stderr, "scorp:", err)
	if _, wrong := errors.AsType[usageError](err); wrong {
		fmt.Fprintln(os.Stderr, `See "scorp --help".`)
		os.Exit(2)
	}
	os.Exit(1)
}

func (c *commandLine) parser() *kong.Kong {
	return kong.Must(c, kong.Name("scorp"), kong.Description("A polygon modeller."),
		kong.Vars{"version": "scorp " + version()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
}

func run(args []string) error {
	p := &program{commandLine: new(commandLine), terminal: newTerminal()}
	parser := p.parser()
	for _, sub := range parser.Model.Children {
		p.subcommands = append(p.subcommands, sub.Name)
	}
	chosen, err := parser.Parse(args)
	if err != nil {
		return usageError{err}
	}
	if p.CPUProfile != "" {
		file, err := os.Create(p.CPUProfile)
		if err != nil {
			return safefile.Explain(p.CPUProfile, err)
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	var stop context.CancelFunc
	p.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(p.ctx, stop) // a second signal ends the program at once
	defer stop()
	defer p.terminal.clear()
	if chosen.Selected().Name != "window" { // that abandons its own job, and has unsaved work to keep
		defer context.AfterFunc(p.ctx, p.abandon)()
	}
	if err := chosen.Run(p); err != nil {
		return err
	}
	if n := p.complaints.Load(); n > 0 {
		return fmt.Errorf("validation reported %d problems", n)
	}
	return nil
}

// abandon gives a cancelled command a moment to stop by itself, and then ends the program without it.
func (p *program) abandon() {
	const patience = 150 * time.Millisecond
	time.Sleep(patience)
	pprof.StopCPUProfile()
	if p.terminal.interactive {
		fmt.Fprintln(os.Stderr) // past any progress bar
	}
	exit(command.ErrCancelled)
}

func version() string {
	const module = "github.com/scorp/scorp"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "0.2.0"
}

func (p *program) gpuOptions() view.DeviceOptions {
	options := view.DeviceOptions{Name: p.GPU}
	if p.Validate {
		options.OnValidation = func(message string) {
			p.complaints.Add(1)
			fmt.Fprintln(os.Stderr, "scorp: validation:", message)
		}
	}
	return options
}

// configure registers every command, and reads the config.
func (p *program) configure(host viewport.Host) (*config.Config, error) {
	p.register(host)
	return p.place.Load()
}

// register makes host the owner of the viewport.
func (p *program) register(host viewport.Host) {
	registry := command.Builtin.Clone()
	viewport.Register(registry, host)
	p.window.Register(registry)
	p.place = config.PlaceOf(registry, p.Config)
	config.Register(registry, &p.place, p.window.Bench.Reconfigured)
}

// headless starts a session on an empty scene, with no window. Close the host when done.
func (p *program) headless(size image.Point) (*command.Session, *viewport.Offscreen, error) {
	host := &viewport.Offscreen{GPU: p.gpuOptions()}
	settings, err := p.configureAndTell(host)
	if err != nil {
		return nil, nil, err
	}
	p.settings = settings
	host.Viewport = viewport.New(settings.Lightings, size)
	session := settings.NewSession()
	session.Output = p.terminal.output()
	session.Viewer = host
	return session, host, nil
}

// configureAndTell is configure, and prints what the user should know of a config that is in force.
func (p *program) configureAndTell(host viewport.Host) (*config.Config, error) {
	settings, err := p.configure(host)
	if err != nil {
		return nil, err
	}
	for _, note := range settings.Notes() {
		fmt.Fprintln(os.Stderr, "scorp: note:", note)
	}
	for _, fault := range settings.PluginFaults {
		fmt.Fprintln(os.Stderr, "scorp: warning:", fault)
	}
	return settings, nil
}
