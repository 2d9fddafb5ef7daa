package assay

import (
	"encoding/json"
	"fmt"
	"runtime"
	"syscall"
	"time"
)

// A Request is one line from the harness. Variant and Step belong to `run`; Workload, Role,
// Variants, Threads and Params to `setup`.
type Request struct {
	Op             string
	Workload, Role string
	Variants       []string
	Threads        int
	Params         json.RawMessage
	Variant, Step  string
	Args           json.RawMessage
	Inputs         map[string]string
}

// DecodeParams fills a struct with the parameters that its `json` tags name.
func (r *Request) DecodeParams(into any) error { return decode("parameters", r.Params, into) }

// DecodeArgs does the same for the arguments.
func (r *Request) DecodeArgs(into any) error { return decode("arguments", r.Args, into) }

func decode(what string, text json.RawMessage, into any) error {
	if len(text) == 0 {
		return nil
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("the request's %s: %w", what, err)
	}
	return nil
}

// InputPath is the file of an input.
func (r *Request) InputPath(name string) (string, error) {
	path, given := r.Inputs[name]
	if !given {
		return "", fmt.Errorf("the request has no input %q", name)
	}
	return path, nil
}

// Seconds is the CPU time of all threads and finished children, and the wall time.
type Seconds struct {
	CPU  float64 `json:"cpu"`
	Wall float64 `json:"wall"`
}

// An RLWEKey describes a key that was really used; the security verdict comes from these.
type RLWEKey struct {
	Label         string  `json:"label"`
	RingDegree    int     `json:"ring_degree"`
	ModulusBits   float64 `json:"modulus_bits"` // key-switching primes included
	Secret        string  `json:"secret"`       // ternary, gaussian or sparse
	HammingWeight int     `json:"hamming_weight,omitempty"`
	ErrorStddev   float64 `json:"error_stddev"`
}

// A Reply collects what one request produced.
type Reply struct {
	Stages  map[string]Seconds `json:"stages"`
	Metrics map[string]float64 `json:"metrics"`
	Details map[string]any     `json:"details"`
	Outputs map[string]string  `json:"outputs"`
	keys    []any
}

// NewReply is for tests: Serve makes one for each request.
func NewReply() *Reply {
	return &Reply{map[string]Seconds{}, map[string]float64{}, map[string]any{}, map[string]string{}, []any{}}
}

// Key reports a key.
func (r *Reply) Key(key RLWEKey) {
	r.keys = append(r.keys, struct {
		Kind string `json:"kind"`
		RLWEKey
	}{"rlwe", key})
}

// Time runs `work` and adds its time to the stage. Calls may nest.
func (r *Reply) Time(stage string, work func()) {
	wall, cpu := time.Now(), cpuTime()
	work()
	spent := Seconds{(cpuTime() - cpu).Seconds(), time.Since(wall).Seconds()}
	r.Stages[stage] = Seconds{r.Stages[stage].CPU + spent.CPU, r.Stages[stage].Wall + spent.Wall}
}

func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		Check(syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

var outputSerial int

// OutputPath names a new file in the scratch folder, for the caller to write, and lists it.
func (r *Reply) OutputPath(name, suffix string) string {
	outputSerial++
	r.Outputs[name] = fmt.Sprintf("out-%d-%s%s", outputSerial, name, suffix)
	return r.Outputs[name]
}

func (r *Reply) encode(status, reason, library string) ([]byte, error) {
	return json.Marshal(struct {
		*Reply
		Protocol    int    `json:"protocol"`
		Status      string `json:"status"`
		Reason      string `json:"reason"`
		Keys        []any  `json:"keys"`
		Build       string `json:"build"`
		Unoptimised bool   `json:"unoptimised"`
	}{r, protocolVersion, status, reason, r.keys, library + ", " + runtime.Version(), unoptimised})
}
