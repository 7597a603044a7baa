// Console is scorp.com, which Windows runs in the place of scorp.exe when "scorp" is typed. A shell does not wait for
// a program that has a window, or learn its exit status; it does for this one.
package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	self, err := os.Executable()
	if err != nil {
		log.Fatal(err)
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // scorp.exe gets it too, and decides
	program := exec.Command(filepath.Join(filepath.Dir(self), "scorp.exe"), os.Args[1:]...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = program.Run()
	if exit, ran := errors.AsType[*exec.ExitError](err); ran {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		log.Fatal(err)
	}
}
