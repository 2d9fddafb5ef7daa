// Package deflation is the client and the server of "Privacy at your Fingertips" (Boosted-Deflation).
// docs/wire-format.md gives their steps.
package deflation

import (
	"fmt"
	"math/bits"

	"fhe-assay/kit/assay"
)

func init() {
	assay.Register("client", setUpLoneClient)
	assay.Register("video", setUpLoneClient)
	assay.Register("offload", setUpParty)
	assay.Register("training", setUpParty)
	assay.Register("inference", setUpParty)
}

func setUpParty(setup *assay.Request, reply *assay.Reply) (assay.Runner, error) {
	if setup.Role == "server" {
		return setUpServer(setup, reply)
	}
	return new(client).run, nil
}

// A technique is a row of Table 3, as what the client sends.
type technique struct {
	inSlots bool // the client encodes; otherwise the server does (Deflate)
	limbs   int  // 0 stands for the whole chain; with fewer the server bootstraps (Boost)
	seeded  bool // under the secret key, with a seed for c1
}

var unencoded = technique{limbs: 1}

var techniques = map[string]technique{
	"plain":             {inSlots: true},
	"deflate":           {},
	"boost":             {inSlots: true, limbs: 1},
	"naive":             {limbs: 1 + encodeLevels},
	"boosted-deflation": unencoded,
	"seeded":            {limbs: 1, seeded: true},
}

func findTechnique(variant string, chainLimbs int) (technique, error) {
	t, known := techniques[variant]
	if t.limbs == 0 {
		t.limbs = chainLimbs
	}
	if !known {
		return t, assay.Declined(fmt.Sprintf("there is no variant %q", variant))
	}
	if t.limbs > chainLimbs {
		return t, assay.Declined(fmt.Sprintf("`%s` needs `limbs` of %d or more", variant, t.limbs))
	}
	return t, nil
}

// settings are the parameters of a case that matter here.
type settings struct {
	RingDegree int `json:"ring_degree"`
	LogScale   int `json:"log_scale"`
	Limbs      int `json:"limbs"`
}

func readSettings(setup *assay.Request) (s settings, err error) {
	if err = setup.DecodeParams(&s); err == nil && (s.RingDegree != 1<<s.logN() || s.logN() < 8 || s.logN() > 16) {
		err = fmt.Errorf("ring_degree must be a power of two from 2^8 to 2^16, not %d", s.RingDegree)
	}
	return s, err
}

func (s settings) logN() int { return bits.Len(uint(s.RingDegree) / 2) }
