// Package ripple evaluates the harness's Chebyshev series on CKKS: the variant `polynomial`.
// docs/ripple.md has the steps.
package ripple

import (
	"fmt"
	"math/bits"

	"fhe-assay/kit/assay"
)

// Relinearisation comes before rescaling, which divides its noise away, so this prime can be small.
const specialBits = 30

func init() {
	for _, workload := range []string{"lookup", "distance", "logistic"} {
		assay.Register(workload, setup)
	}
}

func setup(*assay.Request, *assay.Reply) (assay.Runner, error) {
	var loaded *scheme
	return func(request *assay.Request, reply *assay.Reply) (err error) {
		switch {
		case request.Step == "plan":
			return plan(request, reply)
		case request.Step == "load":
			loaded, err = load(request, reply)
			return err
		case loaded == nil:
			return fmt.Errorf("step %q needs a loaded polynomial", request.Step)
		}
		return loaded.answer(request, reply)
	}, nil
}

func plan(request *assay.Request, reply *assay.Reply) error {
	var args struct{ Degree uint }
	if err := request.DecodeArgs(&args); err != nil {
		return err
	}
	reply.Details["levels"], reply.Details["special_bits"] = bits.Len(args.Degree), specialBits
	return nil
}

func (s *scheme) answer(request *assay.Request, reply *assay.Reply) error {
	values := assay.Must(assay.Input[float64](request, "values"))
	slots := s.params.MaxSlots()
	if len(values.Shape) != 2 || values.Shape[1] != slots {
		return fmt.Errorf("the values must be rows of %d, not of the shape %v", slots, values.Shape)
	}
	row := func(index int) []float64 { return values.Data[index*slots:][:slots] }
	var results []float64
	if request.Step == "run" {
		for index := range values.Shape[0] {
			results = append(results, s.apply(s.encrypt(row(index), reply), reply)...)
		}
	} else {
		sum, err := s.addUp(request, values.Shape[0], row, reply)
		if err != nil {
			return err
		}
		results = s.apply(sum, reply)
	}
	return assay.Output(reply, "results", results)
}
