package desktop

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	attachConsole         = kernel32.NewProc("AttachConsole")
	freeConsole           = kernel32.NewProc("FreeConsole")
	getConsoleProcessList = kernel32.NewProc("GetConsoleProcessList")
)

// fromTerminal also looks for a console, because cmd and PowerShell set no TERM.
func fromTerminal(hasTerm bool) bool { return hasTerm || sharesConsole() || parentHasConsole() }

// sharesConsole answers for a console program. One that Explorer starts has its console to itself.
func sharesConsole() bool {
	var first uint32
	processes, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&first)), 1)
	return processes > 1
}

// parentHasConsole answers for a windowed program, which gets no console. It leaves the parent's console at once, so
// that closing the terminal does not close the window.
func parentHasConsole() bool {
	const attachParentProcess = 0xffffffff
	if attached, _, _ := attachConsole.Call(attachParentProcess); attached == 0 {
		return false
	}
	_, _, _ = freeConsole.Call()
	return true
}
