// Package primitives offers the workload `operation`; docs/primitives.md gives its contract.
package primitives

import (
	"errors"
	"runtime"
	"sync"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
)

func init() { assay.Register("operation", setUp) }

type workload struct {
	*scheme
	threads int
}

func setUp(setup *assay.Request, reply *assay.Reply) (assay.Runner, error) {
	var given settings
	if err := errors.Join(setup.DecodeParams(&given), setup.DecodeArgs(&given)); err != nil {
		return nil, err
	}
	s, err := newScheme(given, setup.Variants, reply)
	reply.Details["steps"] = []string{"chain"}
	return workload{s, setup.Threads}.run, err
}

func (w workload) run(request *assay.Request, reply *assay.Reply) error {
	var args struct{ Repeats int }
	first, errFirst := assay.Input[float64](request, "a")
	second, errSecond := assay.Input[float64](request, "b")
	if err := errors.Join(errFirst, errSecond, request.DecodeArgs(&args)); err != nil {
		return err
	}
	var a, result *rlwe.Ciphertext
	reply.Time("encrypt", func() { a = w.encrypt(first.Data) })
	reply.Metrics["upload_bytes"] = float64(a.BinarySize())
	if w.bootstrapper != nil {
		a.Resize(a.Degree(), 0)
	}
	if request.Step == "chain" {
		return assay.Output(reply, "result", w.decrypt(w.chain(a, w.encrypt(second.Data))))
	}
	apply, err := w.newOperation(request.Variant, a, second.Data)
	if err != nil {
		return err
	}
	runtime.GC() // The garbage of encryption is not the operation's.
	if w.bootstrapper == nil {
		// An untimed call refills the pools that the collector empties. A sum then starts anew.
		if warm := apply(); request.Variant == "add" {
			warm.Copy(a)
		}
	}
	reply.Time("evaluate", func() { result = repeat(apply, args.Repeats) })
	var values []float64
	reply.Time("decrypt", func() { values = w.decrypt(result) })
	reply.Metrics["download_bytes"] = float64(result.BinarySize())
	reply.Details["polynomials"] = result.Degree() + 1
	reply.Details["levels_used"] = a.Level() - result.Level()
	// Several bootstraps at once would need more memory than was forecast.
	if w.threads > 1 && w.bootstrapper == nil {
		streams := make([]operation, w.threads)
		for i := range streams {
			streams[i] = assay.Must(w.newOperation(request.Variant, a, second.Data))
		}
		err = w.inParallel(streams, args.Repeats, reply)
	}
	return errors.Join(err, assay.Output(reply, "result", values))
}

// inParallel gives each thread ciphertexts of its own, since one operation never takes a second.
func (w workload) inParallel(streams []operation, repeats int, reply *assay.Reply) error {
	results := make([]*rlwe.Ciphertext, len(streams))
	runtime.GC()
	reply.Time("parallel", func() {
		var running sync.WaitGroup
		for i, apply := range streams {
			running.Add(1)
			go func() {
				defer running.Done()
				results[i] = repeat(apply, repeats)
			}()
		}
		running.Wait()
	})
	var rows []float64
	for _, result := range results {
		rows = append(rows, w.decrypt(result)...)
	}
	return assay.Output(reply, "parallel", rows, len(results), len(rows)/len(results))
}

func repeat(apply operation, times int) (result *rlwe.Ciphertext) {
	for range times {
		result = apply()
	}
	return result
}
