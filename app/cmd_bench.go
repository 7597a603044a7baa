package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"time"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
)

type benchCommand struct {
	File    string  `arg:"" optional:"" help:"A model or a script; the starter scene if none."`
	Seconds float64 `default:"5" placeholder:"N" help:"How long to run."`
	Size    size    `default:"1280x720" placeholder:"WxH" help:"The size of the picture."`
	JSON    bool    `name:"json" help:"Print JSON."`
}

// spread sums up some times, in milliseconds.
type spread struct {
	Mean   float64 `json:"mean"`
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
	Max    float64 `json:"max"`
}

func spreadOf(times []time.Duration) *spread {
	if len(times) == 0 {
		return nil
	}
	slices.Sort(times)
	var total time.Duration
	for _, t := range times {
		total += t
	}
	ms := func(t time.Duration) float64 { return 1000 * t.Seconds() }
	return &spread{
		Mean:   ms(total) / float64(len(times)),
		Median: ms(times[len(times)/2]),
		P99:    ms(times[len(times)*99/100]),
		Max:    ms(times[len(times)-1]),
	}
}

type benchResult struct {
	Device    string  `json:"device"`
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Triangles int     `json:"triangles"`
	Draws     int     `json:"draws"`
	Frames    int     `json:"frames"`
	Seconds   float64 `json:"seconds"`
	FPS       float64 `json:"fps"`
	Frame     *spread `json:"frame_ms"`
	CPU       *spread `json:"cpu_ms"`
	GPU       *spread `json:"gpu_ms"` // null if the device has no clock
}

func (c *benchCommand) Run(p *program) error {
	const secondsInDay = 24 * 60 * 60
	if !(c.Seconds > 0 && c.Seconds <= secondsInDay) {
		return usageError{errors.New("--seconds must be more than 0, and at most a day")}
	}
	session, host, err := p.headless(image.Point(c.Size))
	if err != nil {
		return err
	}
	defer host.Close()
	session.Output.Report = nil
	var files []string
	if c.File != "" {
		files = []string{c.File}
	}
	if err := open(session.Caller(p.ctx), files); err != nil {
		return err
	}
	host.Snapshot = host.Snapshot.Of(session.Scene())
	host.Frame(host.Box())
	host.Style.Simplify = true
	host.Moving = true
	result, err := c.circle(p.ctx, host)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	result.print()
	return nil
}

func (r benchResult) print() {
	fmt.Printf("%s, %dx%d: up to %d triangles in %d draws\n", r.Device, r.Width, r.Height, r.Triangles, r.Draws)
	fmt.Printf("%d frames in %.2f s: %.1f a second\n", r.Frames, r.Seconds, r.FPS)
	fmt.Printf("%-6s%9s%9s%9s%9s\n", "ms", "mean", "median", "99%", "max")
	r.Frame.printRow("frame")
	r.CPU.printRow("CPU")
	r.GPU.printRow("GPU")
}

func (s *spread) printRow(label string) {
	if s != nil {
		fmt.Printf("%-6s%9.2f%9.2f%9.2f%9.2f\n", label, s.Mean, s.Median, s.P99, s.Max)
	}
}

// circle goes once round the model in the time given, rising and falling. It is offscreen, so no display holds it back.
func (c *benchCommand) circle(ctx context.Context, host *viewport.Offscreen) (benchResult, error) {
	const warmUp = 3 // frames that upload the model and compile the pipelines
	result := benchResult{Width: c.Size.X, Height: c.Size.Y}
	start := host.Camera
	var frames, cpu, gpu []time.Duration
	began := time.Now()
	for i := 0; i <= warmUp || time.Since(began).Seconds() < c.Seconds; i++ {
		if i <= warmUp {
			began = time.Now()
		}
		turn := 2*math.Pi*time.Since(began).Seconds()/c.Seconds + 1e-9*float64(i) // no two frames are the same
		host.Camera.Yaw = start.Yaw + turn
		host.Camera.Pitch = start.Pitch + 0.3*math.Sin(2*turn)
		frameBegan := time.Now()
		stats, err := host.Draw()
		took := time.Since(frameBegan)
		if ctx.Err() != nil {
			return result, command.ErrCancelled
		}
		if err != nil {
			return result, err
		}
		if i < warmUp {
			continue
		}
		frames = append(frames, took)
		cpu = append(cpu, took-stats.Waited)
		if stats.GPU > 0 {
			gpu = append(gpu, stats.GPU)
		}
		result.Triangles = max(result.Triangles, stats.Triangles)
		result.Draws = max(result.Draws, stats.Draws)
	}
	result.Device = host.Device()
	result.Frames = len(frames)
	result.Seconds = time.Since(began).Seconds()
	result.FPS = float64(result.Frames) / result.Seconds
	result.Frame = spreadOf(frames)
	result.CPU = spreadOf(cpu)
	result.GPU = spreadOf(gpu)
	return result, nil
}
