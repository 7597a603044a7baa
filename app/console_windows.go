package app

import (
	"log"
	"os"

	"golang.org/x/sys/windows"
)

// attachConsole lets scorp.exe, which has none of its own, print to the one that it was started from. What is
// redirected stays so.
func attachConsole() {
	const parent = ^uint32(0)
	isRedirected := map[*os.File]bool{}
	for _, file := range []*os.File{os.Stdout, os.Stderr} {
		kind, _ := windows.GetFileType(windows.Handle(file.Fd()))
		isRedirected[file] = kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE
	}
	attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(uintptr(parent))
	if attached == 0 {
		return
	}
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return
	}
	if !isRedirected[os.Stdout] {
		os.Stdout = console
	}
	if !isRedirected[os.Stderr] {
		os.Stderr = console
		log.SetOutput(console)
	}
}
