// Package bridging executes the harness's traced circuits on batched BGV, on one thread.
package bridging

import (
	"fmt"
	"syscall"
	"time"

	"fhe-assay/kit/assay"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"
)

func init() {
	// These workloads differ only in the circuits that the harness sends.
	for _, workload := range []string{"circuit", "conversion", "denylist", "imputation"} {
		assay.Register(workload, setup)
	}
}

type session struct {
	evaluator
	encryptor *rlwe.Encryptor
	decryptor *rlwe.Decryptor
}

func setup(request *assay.Request, reply *assay.Reply) (assay.Runner, error) {
	var args struct {
		Format       int
		PlainModulus uint64 `json:"plain_modulus"`
		Rings        []ringLimit
		Depth        *int
	}
	if err := request.DecodeArgs(&args); err != nil {
		return nil, err
	}
	if args.Format != formatVersion {
		return nil, fmt.Errorf("unknown circuit format %d", args.Format)
	}
	params, err := chooseParameters(args.PlainModulus, args.Rings, args.Depth)
	if err != nil {
		return nil, err
	}
	return newSession(params, reply).run, nil
}

func newSession(params bgv.Parameters, reply *assay.Reply) session {
	var secret *rlwe.SecretKey
	var public *rlwe.PublicKey
	var relin *rlwe.RelinearizationKey
	reply.Time("keygen", func() {
		generator := rlwe.NewKeyGenerator(params)
		secret, public = generator.GenKeyPairNew()
		relin = generator.GenRelinearizationKeyNew(secret)
	})
	reply.Key(assay.RLWEKey{
		Label: "secret key", RingDegree: params.N(), ModulusBits: params.LogQP(),
		Secret: "ternary", ErrorStddev: params.NoiseFreshSK(),
	})
	reply.Metrics["key_bytes"] = float64(public.BinarySize() + relin.BinarySize())
	reply.Details["slots"], reply.Details["max_depth"] = params.MaxSlots(), params.MaxLevel()
	return session{newEvaluator(params, relin), rlwe.NewEncryptor(params, public), rlwe.NewDecryptor(params, secret)}
}

func (s session) run(request *assay.Request, reply *assay.Reply) error {
	inputs := assay.Must(assay.Input[int64](request, "inputs"))
	if len(inputs.Shape) != 2 || inputs.Shape[1] == 0 {
		return fmt.Errorf("the inputs must have rows and at least one column, not the shape %v", inputs.Shape)
	}
	gates, outputs := assay.Must(assay.Input[int64](request, "gates")), assay.Must(assay.Input[int64](request, "outputs"))
	c, err := parse(gates.Data, outputs.Data, inputs.Shape[0])
	if err != nil {
		return err
	}
	results, seconds, err := s.execute(c, inputs, reply)
	if err != nil {
		return err
	}
	assay.Check(assay.Output(reply, "gate_seconds", seconds))
	return assay.Output(reply, "results", results, len(c.outputs), s.params.MaxSlots())
}

func (s session) execute(c circuit, inputs assay.Array[int64], reply *assay.Reply) (results []int64, seconds []float64, err error) {
	defer func() {
		if cause := recover(); cause == errNoLevel {
			err = errNoLevel
		} else if cause != nil {
			panic(cause)
		}
	}()
	wires := s.encrypt(c, inputs, reply)
	seconds = make([]float64, len(c.gates))
	reply.Time("evaluate", func() {
		for wire, g := range c.gates {
			if wires[wire] == nil {
				start := cpuTime()
				wires[wire] = s.apply(g, wires, inputs)
				seconds[wire] = (cpuTime() - start).Seconds()
			}
			for _, operand := range g.operands() {
				if c.lastUse[operand] == wire {
					wires[operand] = nil
				}
			}
		}
	})
	for _, wire := range c.outputs {
		slots := make([]uint64, s.params.MaxSlots())
		reply.Time("decrypt", func() { assay.Check(s.Decode(s.decryptor.DecryptNew(wires[wire].ct), slots)) })
		for _, slot := range slots {
			results = append(results, int64(slot))
		}
		reply.Metrics["download_bytes"] += float64(wires[wire].ct.BinarySize())
	}
	return results, seconds, nil
}

func (s session) encrypt(c circuit, inputs assay.Array[int64], reply *assay.Reply) []*value {
	wires := make([]*value, len(c.gates))
	for wire, g := range c.gates {
		if g.op != input && g.op != constant {
			continue
		}
		reply.Time("encrypt", func() {
			plain := bgv.NewPlaintext(s.params, s.params.MaxLevel())
			assay.Check(s.Encode(s.slots(g, inputs), plain))
			wires[wire] = &value{ct: assay.Must(s.encryptor.EncryptNew(plain)), noise: 1}
		})
		reply.Metrics["upload_bytes"] += float64(wires[wire].ct.BinarySize())
	}
	return wires
}

func (s session) apply(g gate, wires []*value, inputs assay.Array[int64]) *value {
	x := wires[g.a]
	switch g.op {
	case add:
		return s.add(x, wires[g.b])
	case sub:
		return s.sub(x, wires[g.b])
	case mul:
		return s.mul(x, wires[g.b])
	case addConst:
		return s.shifted(x, uint64(g.b))
	case constSub:
		return s.shifted(s.scaled(x, -1), uint64(g.b))
	case mulConst:
		return s.scaled(x, g.b)
	case mulPlain:
		return s.mulPlain(x, s.slots(g, inputs))
	case relinearise:
		return s.settled(x)
	}
	// BGV must shed a prime with each product, so the switches planned for BFV do not apply.
	return x
}

// slots repeats a gate's constant, or its row of the inputs, until the plaintext is full.
func (s session) slots(g gate, inputs assay.Array[int64]) []uint64 {
	row := []int64{g.b}
	if columns := int64(inputs.Shape[1]); g.op != constant {
		row = inputs.Data[g.b*columns:][:columns]
	}
	slots := make([]uint64, s.params.MaxSlots())
	for slot := range slots {
		slots[slot] = uint64(row[slot%len(row)])
	}
	return slots
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	assay.Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
