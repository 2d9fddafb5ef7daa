package deflation

import (
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"

	"fhe-assay/kit/assay"
	"fhe-assay/lattigo/wire"
)

// A server holds public keys only.
type server struct {
	engine
	order    keyOrder
	keySizes keySizes
	network  *network // of `inference`
}

func setUpServer(setup *assay.Request, reply *assay.Reply) (assay.Runner, error) {
	s, err := readSettings(setup)
	if err != nil {
		return nil, err
	}
	if s.Limbs != 0 {
		return nil, assay.Declined("Lattigo's server has only its bootstrapping chain, and takes no `limbs`")
	}
	server := &server{order: keyOrder{Settings: s, Paths: map[string]string{}}}
	if err = server.plan(setup); err != nil {
		return nil, err
	}
	order := &server.order
	if order.PK1, err = readPK1(setup, s.RingDegree); err != nil {
		return nil, err
	}
	for _, name := range []string{"secret_key", "public_key", widePublicKey} {
		order.Paths[name] = reply.OutputPath(name, ".bd")
	}
	if reply.Time("keygen", func() { err = order.place() }); err != nil {
		return nil, err
	}

	p := bootstrappingParameters(s, order.Chain)
	if s.logN() >= 15 {
		// By default the heap may reach twice what is live, and the keys alone are gigabytes.
		debug.SetGCPercent(20)
	}
	reply.Time("setup", func() {
		var keys *bootstrapping.EvaluationKeys
		keys, server.keySizes = loadKeys(p, order.Rotations)
		server.engine = engine{format: format{p.BootstrappingParameters, s.LogScale}, Evaluator: assay.Must(bootstrapping.NewEvaluator(p, keys))}
		debug.FreeOSMemory()
	})
	sparse := describeKey(sparseParameters(server.params))
	sparse.Label, sparse.Secret, sparse.HammingWeight = "key of the modulus raise", "sparse", p.EphemeralSecretWeight
	reply.Key(describeKey(server.params))
	reply.Key(sparse)
	reply.Metrics["chain_limbs"] = float64(server.params.QCount())
	reply.Metrics["levels_after_bootstrap"] = float64(order.Chain.FreshLevel - decodeLevels)
	reply.Metrics["encode_levels"], reply.Metrics["decode_levels"] = encodeLevels, decodeLevels
	return server.run, nil
}

// plan chooses the workload's chain and rotations. A network's `plain` upload has the limbs that a
// bootstrap leaves, and the others have them all.
func (s *server) plan(setup *assay.Request) (err error) {
	order, scale := &s.order, s.order.Settings.LogScale
	if setup.Workload == "inference" {
		if s.network, err = readNetwork(setup); err == nil {
			order.Chain, order.Rotations = s.network.chain(), s.network.rotations()
			order.WideLimbs = order.Chain.FreshLevel + 1
		}
		return err
	}
	if scale < minLogScale || scale > maxLogScale {
		return assay.Declined(fmt.Sprintf("log_scale must be from %d to %d to bootstrap, not %d", minLogScale, maxLogScale, scale))
	}
	order.Chain, order.Rotations = preciseChain(order.Settings), map[int]int{1: freshLevel}
	order.WideLimbs = bootstrappingParameters(order.Settings, order.Chain).BootstrappingParameters.QCount()
	if setup.Workload == "training" {
		order.Rotations = trainingRotations(order.Settings.RingDegree / 2)
	}
	return nil
}

func readPK1(setup *assay.Request, ringDegree int) ([]uint64, error) {
	if _, given := setup.Inputs["pk1"]; !given {
		return nil, nil
	}
	pk1, err := assay.Input[uint64](setup, "pk1")
	if err == nil && (len(pk1.Data) != ringDegree || slices.Max(pk1.Data) >= wire.Q0) {
		err = fmt.Errorf("pk1 must be %d residues below q0, and its shape is %v", ringDegree, pk1.Shape)
	}
	return pk1.Data, err
}

func (s *server) run(request *assay.Request, reply *assay.Reply) error {
	t, techniqueErr := findTechnique(request.Variant, s.order.WideLimbs)
	upload, err := readInput(request, "upload")
	if err = errors.Join(techniqueErr, err); err != nil {
		return err
	}
	cts, values, err := s.message(upload, t)
	if err != nil {
		return err
	}
	s.reply, s.prescale = reply, 1
	var answers []*rlwe.Ciphertext
	switch request.Step {
	case "evaluate":
		var f function
		if err = errors.Join(request.DecodeArgs(&f), f.check()); err != nil {
			return err
		}
		s.prescale = max(1, f.Prescale)
		for _, ct := range cts {
			reply.Time("evaluate", func() { answers = append(answers, s.offload(f, ct, t)) })
		}
	case "train":
		var d descent
		if err = errors.Join(request.DecodeArgs(&d), d.check(len(cts))); err != nil {
			return err
		}
		reply.Time("evaluate", func() { answers, values = append(answers, s.train(d, cts, t)), s.params.N() })
	case "infer":
		if s.network == nil || len(cts) != 1 {
			return fmt.Errorf("`infer` needs a network's set-up and one ciphertext, and has %d", len(cts))
		}
		reply.Time("evaluate", func() { answers = append(answers, s.infer(s.network, cts[0], t)) })
	default:
		return fmt.Errorf("a server has no step %q", request.Step)
	}
	var download []byte
	for i, ct := range answers {
		download = s.appendCiphertext(download, ct, t.inSlots, values-i*s.params.N())
	}
	reply.Metrics["key_bytes"] = float64(s.neededKeyBytes(t))
	return writeOutput(reply, "download", download)
}

func (e engine) offload(f function, ct *rlwe.Ciphertext, t technique) *rlwe.Ciphertext {
	x := e.receive(ct, t)
	e.reply.Time("function", func() {
		for i := range x {
			x[i] = e.apply(f, x[i], e.answerScale(t))
		}
	})
	return e.answer(x, t)
}

// neededKeyBytes counts the evaluation keys that this technique needs.
func (s *server) neededKeyBytes(t technique) (total int64) {
	unused := map[string]bool{}
	if t.limbs == s.params.QCount() {
		unused["to-sparse"], unused["to-dense"] = true, true
		if t.inSlots {
			for _, element := range s.GaloisElements(s.params) {
				own := element == s.params.GaloisElementForComplexConjugation() ||
					slices.Contains(s.params.GaloisElements(slices.Collect(maps.Keys(s.order.Rotations))), element)
				unused[fmt.Sprint(element)] = !own
			}
		}
	}
	for name, size := range s.keySizes {
		if !unused[name] {
			total += size
		}
	}
	return total
}
