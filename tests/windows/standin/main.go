//go:build windows

// Standin plays the other programs on a Windows machine. Its file name, or else its first argument, says which.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/windows"

	"patchbay/backend/desktop"
)

func main() {
	self := must(os.Executable())
	switch filepath.Base(self) {
	case "bash.exe": // prints its label and how it was given its command
		fmt.Printf("%s:%s:%s", beside(self, "label"), strings.Join(os.Args[1:], ","), must(io.ReadAll(os.Stdin)))
	case "git.exe":
		fmt.Printf("%s\n", beside(self, "shell-path"))
	default:
		play(os.Args[1], os.Args[2:])
	}
}

func play(role string, args []string) {
	switch role {
	case "env": // NAME=VALUE... PROGRAM ARG...; Wine would replace PATH and the like with its own
		for ; strings.Contains(args[0], "="); args = args[1:] {
			name, value, _ := strings.Cut(args[0], "=")
			check(os.Setenv(name, value))
		}
		run(0, args)
	case "with-console": // PROGRAM ARG...
		run(windows.CREATE_NO_WINDOW, args)
	case "without-console": // PROGRAM ARG...
		run(windows.DETACHED_PROCESS, args)
	case "from-terminal":
		fmt.Print(desktop.FromTerminal())
	case "read": // FILE DURATION; holds the file open for that long, again and again
		for {
			file := must(os.Open(args[0]))
			fmt.Println("open")
			time.Sleep(must(time.ParseDuration(args[1])))
			check(file.Close())
			time.Sleep(5 * time.Millisecond)
		}
	}
}

func run(flags uint32, args []string) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
	check(cmd.Run())
}

func beside(program, name string) []byte {
	return must(os.ReadFile(filepath.Join(filepath.Dir(program), name)))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
