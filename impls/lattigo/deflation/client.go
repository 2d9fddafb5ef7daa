package deflation

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	"github.com/tuneinsight/lattigo/v6/utils"
	"github.com/tuneinsight/lattigo/v6/utils/sampling"

	"fhe-assay/kit/assay"
	"fhe-assay/lattigo/wire"
)

// A client encrypts with Lattigo's own encoder and encryptor. It has no special primes, which would
// double the time of the baselines, and it reuses its buffers.
type client struct {
	publicKey wire.Part
	secretKey *rlwe.SecretKey
	byLimbs   map[int]*codec
	upload    []byte
}

// A codec holds what encryption and decryption need at one number of limbs.
type codec struct {
	format
	encoder    *ckks.Encoder
	encryptor  *rlwe.Encryptor
	plaintext  *rlwe.Plaintext
	ciphertext *rlwe.Ciphertext
	reals      []float64
	slots      []complex128
}

type fixedPoint struct {
	FractionBits int `json:"fraction_bits"`
	Reorder      bool
}

// setUpLoneClient makes its own keys, on the paper's chain of 60-bit primes.
func setUpLoneClient(setup *assay.Request, reply *assay.Reply) (assay.Runner, error) {
	s, err := readSettings(setup)
	if err != nil {
		return nil, err
	}
	limbs := 1
	for _, variant := range setup.Variants {
		if t, err := findTechnique(variant, s.Limbs); err == nil {
			limbs = max(limbs, t.limbs)
		}
	}
	chain := newChain(s.logN())
	chain.add(limbs-1, 60)
	f := format{assay.Must(newParameters(s.logN(), chain.taken, nil)), s.LogScale}
	var secret, public []byte
	reply.Time("keygen", func() {
		sk, pk := rlwe.NewKeyGenerator(f.params).GenKeyPairNew()
		secret = f.keyBytes(wire.SecretKey, 1, sk.Value.Q)
		public = f.keyBytes(wire.PublicKey, len(chain.taken), pk.Value[0].Q, pk.Value[1].Q)
	})
	reply.Key(describeKey(f.params))
	c := new(client)
	return c.run, errors.Join(c.loadKeys(secret, public), writeOutput(reply, "secret_key", secret))
}

func (c *client) run(request *assay.Request, reply *assay.Reply) error {
	if request.Step == "keys" {
		name := "public_key"
		if _, given := request.Inputs[widePublicKey]; given {
			name = widePublicKey
		}
		secret, secretErr := readInput(request, "secret_key")
		public, publicErr := readInput(request, name)
		if err := errors.Join(secretErr, publicErr); err != nil {
			return err
		}
		return c.loadKeys(secret, public)
	}
	if c.secretKey == nil {
		return fmt.Errorf("the step %q came before the keys", request.Step)
	}
	var layout fixedPoint
	t, err := findTechnique(request.Variant, len(c.publicKey.Moduli))
	if err = errors.Join(err, request.DecodeArgs(&layout)); err != nil {
		return err
	}
	switch request.Step {
	case "encrypt":
		values, err := assay.Input[int64](request, "values")
		if err != nil {
			return err
		}
		codec := c.codec(t.limbs)
		reply.Time("encrypt", func() { c.upload = codec.encrypt(c.upload[:0], c.secretKey, values.Data, t, layout) })
		reply.Time("ntt", func() { codec.params.RingQ().AtLevel(0).NTT(codec.plaintext.Value, codec.plaintext.Value) })
		return writeOutput(reply, "upload", c.upload)
	case "decrypt":
		download, err := readInput(request, "download")
		if err != nil {
			return err
		}
		var values []int64
		codec := c.codec(1)
		decryptor := rlwe.NewDecryptor(codec.params, c.secretKey)
		reply.Time("decrypt", func() {
			var cts []*rlwe.Ciphertext
			var count int
			if reply.Time("unpack", func() { cts, count, err = codec.message(download, technique{inSlots: t.inSlots, limbs: 1}) }); err == nil {
				values = codec.decrypt(decryptor, cts, t, layout)[:count]
			}
		})
		if err != nil {
			return err
		}
		return assay.Output(reply, "decrypted", values)
	}
	return fmt.Errorf("a client has no step %q", request.Step)
}

func (c *client) loadKeys(secretFile, publicFile []byte) error {
	secret, secretErr := wire.Read(secretFile, wire.SecretKey)
	public, publicErr := wire.Read(publicFile, wire.PublicKey)
	if err := errors.Join(secretErr, publicErr); err != nil {
		return fmt.Errorf("a key is refused: %w", err)
	}
	c.publicKey, c.byLimbs = public[0], map[int]*codec{}
	f := c.codec(1).format
	if c.publicKey.Psi != f.psi() {
		return assay.Declined(fmt.Sprintf("Lattigo's NTT cannot use the server's root %d", c.publicKey.Psi))
	}
	if err := f.check(secret[0], 1); err != nil {
		return fmt.Errorf("the secret key does not match the public key: %w", err)
	}
	c.secretKey = rlwe.NewSecretKey(f.params)
	f.params.RingQ().MForm(secret[0].Polynomials[0], c.secretKey.Value.Q)
	return nil
}

func (c *client) codec(limbs int) *codec {
	if c.byLimbs[limbs] == nil {
		params := assay.Must(newParameters(c.publicKey.LogN, c.publicKey.Moduli[:limbs], nil))
		pk := rlwe.NewPublicKey(params)
		for i, polynomial := range c.publicKey.Polynomials {
			params.RingQ().MForm(polynomial, pk.Value[i].Q)
		}
		c.byLimbs[limbs] = &codec{
			format{params, c.publicKey.LogScale}, ckks.NewEncoder(params), rlwe.NewEncryptor(params, pk),
			ckks.NewPlaintext(params, limbs-1), ckks.NewCiphertext(params, 1, limbs-1),
			make([]float64, params.N()), make([]complex128, params.MaxSlots()),
		}
	}
	return c.byLimbs[limbs]
}

func (c *codec) encrypt(file []byte, sk *rlwe.SecretKey, values []int64, t technique, layout fixedPoint) []byte {
	unit := math.Exp2(-float64(layout.FractionBits))
	c.plaintext.MetaData = c.metaData(t.inSlots)
	c.plaintext.IsNTT = !t.seeded // It then shares the error's NTT.
	for start := 0; start == 0 || start < len(values); start += len(c.reals) {
		chunk := values[start:min(start+len(c.reals), len(values))]
		for i, value := range chunk {
			c.reals[i] = float64(value) * unit
		}
		clear(c.reals[len(chunk):])
		if t.inSlots {
			for i := range c.slots {
				c.slots[i] = complex(c.reals[i], c.reals[len(c.slots)+i])
			}
			assay.Check(c.encoder.Encode(c.slots, c.plaintext))
		} else {
			c.reorder(layout)
			assay.Check(c.encoder.Encode(c.reals, c.plaintext))
		}
		if t.seeded {
			file = c.appendSeeded(file, sk, len(values)-start)
			continue
		}
		assay.Check(c.encryptor.Encrypt(c.plaintext, c.ciphertext))
		file = c.appendCiphertext(file, c.ciphertext, t.inSlots, len(values)-start)
	}
	return file
}

// appendSeeded is Lattigo's secret-key encryption, but with c1 expanded as the wire format says.
func (c *codec) appendSeeded(file []byte, sk *rlwe.SecretKey, values int) []byte {
	ringQ, part := c.params.RingQ(), c.part(wire.Ciphertext, c.ciphertext.Value...)
	c0, c1 := part.Polynomials[0], part.Polynomials[1]
	part.Seed, part.Values = make([]byte, wire.SeedBytes), values
	assay.Must(rand.Read(part.Seed))
	wire.Expand(part.Seed, c1.Coeffs[0])
	assay.Must(ring.NewSampler(assay.Must(sampling.NewPRNG()), ringQ, c.params.Xe(), false)).Read(c0)
	ringQ.Add(c0, c.plaintext.Value, c0)
	ringQ.NTT(c0, c0)
	ringQ.MulCoeffsMontgomeryThenSub(c1, sk.Value.Q, c0)
	return part.Append(file)
}

func (c *codec) decrypt(decryptor *rlwe.Decryptor, cts []*rlwe.Ciphertext, t technique, layout fixedPoint) []int64 {
	one := math.Exp2(float64(layout.FractionBits))
	values := make([]int64, 0, len(cts)*len(c.reals))
	for _, ct := range cts {
		ct.IsBatched = t.inSlots
		decryptor.Decrypt(ct, c.plaintext)
		if t.inSlots {
			assay.Check(c.encoder.Decode(c.plaintext, c.slots))
			for i, slot := range c.slots {
				c.reals[i], c.reals[len(c.slots)+i] = real(slot), imag(slot)
			}
		} else {
			assay.Check(c.encoder.Decode(c.plaintext, c.reals))
			c.reorder(layout)
		}
		for _, value := range c.reals {
			values = append(values, int64(math.RoundToEven(value*one)))
		}
	}
	return values
}

// reorder undoes, in advance, the bit reversal that the server's transforms leave in each row.
func (c *codec) reorder(layout fixedPoint) {
	if half := len(c.slots); layout.Reorder {
		utils.BitReverseInPlaceSlice(c.reals[:half], half)
		utils.BitReverseInPlaceSlice(c.reals[half:], half)
	}
}
