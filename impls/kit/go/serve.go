// Package assay is the Go side of the backend protocol (docs/protocol.md). A whole backend:
//
//	func main() {
//		assay.Register("echo", func(setup *assay.Request, reply *assay.Reply) (assay.Runner, error) {
//			// Make keys here.
//			return func(request *assay.Request, reply *assay.Reply) error {
//				values, err := assay.Input[float64](request, "values")
//				if err != nil {
//					return err
//				}
//				return assay.Output(reply, "decrypted", values.Data)
//			}, nil
//		})
//		assay.Serve("no library")
//	}
package assay

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
)

const protocolVersion = 1

// A Setup answers the first request, and returns what answers the later ones.
type Setup func(setup *Request, reply *Reply) (Runner, error)

// A Runner answers one `run` request.
type Runner func(request *Request, reply *Reply) error

// Declined is the error for work that the backend cannot do. The harness records a skip.
type Declined string

func (reason Declined) Error() string { return string(reason) }

var workloads = map[string]Setup{}

// Register offers a workload. Call it from an init function.
func Register(workload string, setup Setup) { workloads[workload] = setup }

// Check is for errors that only a fault in the backend can cause. The reply reports them.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is Check for a call that also returns a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Serve answers requests until the input ends. `library` names the library and its version.
func Serve(library string) {
	// Replies keep the real stdout to themselves, so that a stray print cannot break the protocol.
	replies, err := syscall.Dup(syscall.Stdout)
	if err == nil {
		syscall.CloseOnExec(replies)
		err = syscall.Dup3(syscall.Stderr, syscall.Stdout, 0)
	}
	if err == nil {
		err = serve(os.Stdin, os.NewFile(uintptr(replies), "replies"), library)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func serve(requests io.Reader, replies io.Writer, library string) error {
	var runner Runner
	lines := bufio.NewReader(requests)
	for {
		line, err := lines.ReadBytes('\n')
		if len(line) == 0 {
			if err == io.EOF {
				return nil
			}
			return err
		}
		reply := NewReply()
		var text []byte
		if err = answer(line, &runner, reply); err == nil {
			text, err = reply.encode("ok", "", library)
		}
		if err != nil {
			status := "error"
			if errors.As(err, new(Declined)) {
				status = "declined"
			}
			text = Must(NewReply().encode(status, err.Error(), library))
		}
		if _, err = replies.Write(append(text, '\n')); err != nil {
			return err
		}
	}
}

func answer(line []byte, runner *Runner, reply *Reply) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			debug.PrintStack()
			err = fmt.Errorf("%v", cause)
		}
	}()
	var version struct{ Protocol any }
	if err = json.Unmarshal(line, &version); err != nil {
		return fmt.Errorf("the request is not a JSON object: %w", err)
	}
	if version.Protocol != float64(protocolVersion) {
		return fmt.Errorf("unknown protocol version %v; this backend speaks %d", version.Protocol, protocolVersion)
	}
	request := new(Request)
	if err = json.Unmarshal(line, request); err != nil {
		return fmt.Errorf("the request is malformed: %w", err)
	}
	switch {
	case request.Op == "setup":
		*runner = nil
		setup, offered := workloads[request.Workload]
		if !offered {
			return Declined(fmt.Sprintf("this backend has no workload %q", request.Workload))
		}
		runtime.GOMAXPROCS(request.Threads)
		ready, err := setup(request, reply)
		if err == nil {
			*runner = ready
		}
		return err
	case request.Op != "run":
		return fmt.Errorf("unknown op %q", request.Op)
	case *runner == nil:
		return errors.New("a run request came before any successful setup")
	}
	return (*runner)(request, reply)
}
