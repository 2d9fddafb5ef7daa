package deflation

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"

	"fhe-assay/kit/assay"
	"fhe-assay/lattigo/wire"
)

// The keys are made by a second process that stands for their owner, so that the one that evaluates
// never holds a secret. It is this program, started with ownerArgument.
const (
	ownerArgument = "--deflation-key-owner"
	widePublicKey = "wide_public_key" // with the limbs of the baselines
	keyFolder     = "evaluation-keys"
)

// A keyOrder tells the owner what to make, and where to put the client's keys.
type keyOrder struct {
	Settings  settings
	Chain     chainPlan
	WideLimbs int
	Rotations map[int]int // that the function needs, each with its highest level
	PK1       []uint64
	Paths     map[string]string
}

func init() {
	if len(os.Args) == 2 && os.Args[1] == ownerArgument {
		var order keyOrder
		if err := json.NewDecoder(os.Stdin).Decode(&order); err != nil {
			log.Fatal(err)
		}
		makeKeys(order)
		os.Exit(0)
	}
}

func (order keyOrder) place() error {
	owner := exec.Command(assay.Must(os.Executable()), ownerArgument)
	owner.Stderr = os.Stderr
	input := assay.Must(owner.StdinPipe())
	if err := owner.Start(); err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(input).Encode(order), input.Close(), owner.Wait()); err != nil {
		return fmt.Errorf("key generation failed (see the log): %w", err)
	}
	return nil
}

// galoisLevels gives each automorphism the highest level that it is applied at: a key of few limbs
// is several times smaller.
func galoisLevels(p bootstrapping.Parameters, rotations map[int]int) map[uint64]int {
	params, levels := p.BootstrappingParameters, map[uint64]int{}
	for _, element := range p.SlotsToCoeffsParameters.GaloisElements(params) {
		levels[element] = p.SlotsToCoeffsParameters.LevelQ
	}
	for step, level := range rotations {
		element := params.GaloisElement(step)
		levels[element] = max(levels[element], level)
	}
	for _, element := range append(p.CoeffsToSlotsParameters.GaloisElements(params), params.GaloisElementForComplexConjugation()) {
		levels[element] = params.MaxLevel()
	}
	return levels
}

func makeKeys(order keyOrder) {
	p := bootstrappingParameters(order.Settings, order.Chain)
	params := p.BootstrappingParameters
	generator := rlwe.NewKeyGenerator(params)
	sk, pk := generator.GenKeyPairNew()
	if order.PK1 != nil {
		fixPK1(params.Parameters, sk, pk, order.PK1)
	}
	f := format{params, order.Settings.LogScale}
	for name, content := range map[string][]byte{
		"secret_key":  f.keyBytes(wire.SecretKey, 1, sk.Value.Q),
		"public_key":  f.keyBytes(wire.PublicKey, 1, pk.Value[0].Q, pk.Value[1].Q),
		widePublicKey: f.keyBytes(wire.PublicKey, order.WideLimbs, pk.Value[0].Q, pk.Value[1].Q),
	} {
		assay.Check(os.WriteFile(order.Paths[name], content, 0o600))
	}

	// Seeded keys take half the space.
	seeded := rlwe.EvaluationKeyParameters{Compressed: true}
	sparseGenerator := rlwe.NewKeyGenerator(sparseParameters(params))
	sparse := sparseGenerator.GenSecretKeyWithHammingWeightNew(p.EphemeralSecretWeight)
	assay.Check(os.MkdirAll(keyFolder, 0o700))
	saveKey("to-sparse", sparseGenerator.GenEvaluationKeyNew(sk, sparse, seeded))
	saveKey("to-dense", generator.GenEvaluationKeyNew(sparse, sk, seeded))
	saveKey("relinearise", generator.GenRelinearizationKeyNew(sk, seeded))
	for element, level := range galoisLevels(p, order.Rotations) {
		seeded.LevelQ = &level
		saveKey(fmt.Sprint(element), generator.GenGaloisKeyNew(element, sk, seeded))
	}
}

// fixPK1 swaps in the client's pk1 at q0 and keeps the error: pk0 gains (old pk1 − new pk1)·s.
func fixPK1(params rlwe.Parameters, sk *rlwe.SecretKey, pk *rlwe.PublicKey, pk1 []uint64) {
	ringQ := params.RingQ().AtLevel(0)
	ringQ.MulCoeffsMontgomeryThenAdd(pk.Value[1].Q, sk.Value.Q, pk.Value[0].Q)
	ringQ.SubRings[0].MForm(pk1, pk.Value[1].Q.Coeffs[0])
	ringQ.MulCoeffsMontgomeryThenSub(pk.Value[1].Q, sk.Value.Q, pk.Value[0].Q)
}

func saveKey(name string, key io.WriterTo) {
	file := assay.Must(os.Create(filepath.Join(keyFolder, name)))
	assay.Must(key.WriteTo(bufio.NewWriterSize(file, 1<<20)))
	assay.Check(file.Close())
}

// keySizes are the bytes of each evaluation key as it was stored.
type keySizes map[string]int64

func loadKeys(p bootstrapping.Parameters, rotations map[int]int) (*bootstrapping.EvaluationKeys, keySizes) {
	params, sizes := p.BootstrappingParameters, keySizes{}
	load := func(name string, whole io.ReaderFrom, key *rlwe.EvaluationKey) {
		file := assay.Must(os.Open(filepath.Join(keyFolder, name)))
		sizes[name] = assay.Must(whole.ReadFrom(bufio.NewReaderSize(file, 1<<20)))
		assay.Check(errors.Join(file.Close(), os.Remove(file.Name()), key.Expand(params, nil)))
	}
	relinearise := new(rlwe.RelinearizationKey)
	keys := &bootstrapping.EvaluationKeys{
		EvkDenseToSparse: new(rlwe.EvaluationKey), EvkSparseToDense: new(rlwe.EvaluationKey),
		MemEvaluationKeySet: rlwe.NewMemEvaluationKeySet(relinearise),
	}
	load("to-sparse", keys.EvkDenseToSparse, keys.EvkDenseToSparse)
	load("to-dense", keys.EvkSparseToDense, keys.EvkSparseToDense)
	load("relinearise", relinearise, &relinearise.EvaluationKey)
	for element := range galoisLevels(p, rotations) {
		key := new(rlwe.GaloisKey)
		load(fmt.Sprint(element), key, &key.EvaluationKey)
		keys.GaloisKeys[element] = key
	}
	return keys, sizes
}
