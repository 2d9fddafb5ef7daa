package bridging

import (
	"errors"
	"testing"

	"fhe-assay/kit/assay"
)

var rings = []ringLimit{{4096, 106}, {8192, 214}, {16384, 430}}

func TestTheSmallestRingThatHoldsTheDepthIsChosen(t *testing.T) {
	for depth, want := range map[int][2]int{1: {8192, 1}, 3: {8192, 3}, 4: {16384, 4}, 50: {16384, 9}} {
		params := assay.Must(chooseParameters(65537, rings, &depth))
		if got := [2]int{params.N(), params.MaxLevel()}; got != want {
			t.Errorf("depth %d: got degree and levels %v, want %v", depth, got, want)
		}
	}
}

func TestAModulusWithoutBatchingIsDeclined(t *testing.T) {
	if _, err := chooseParameters(2, rings, nil); !errors.As(err, new(assay.Declined)) {
		t.Errorf("got %v", err)
	}
}

func TestACircuitDeeperThanItsRingIsDeclined(t *testing.T) {
	depth, reply := 1, assay.NewReply()
	s := newSession(assay.Must(chooseParameters(65537, rings, &depth)), reply)
	inputs := assay.Array[int64]{Shape: []int{1, 1}, Data: []int64{3}}
	gates := []int64{0, 0, 0, 4, 0, 0, 9, 1, 0, 4, 2, 2, 9, 3, 0}
	results, _, err := s.execute(assay.Must(parse(gates[:9], []int64{2}, 1)), inputs, reply)
	if err != nil || results[0] != 9 {
		t.Fatalf("one square: %v", err)
	}
	if _, _, err = s.execute(assay.Must(parse(gates, []int64{4}, 1)), inputs, reply); err != errNoLevel {
		t.Errorf("two squares: got %v", err)
	}
}

func TestAMalformedCircuitIsRefused(t *testing.T) {
	for _, gate := range [][]int64{{99, 0, 0}, {2, 0, 0}, {0, 0, 1}} {
		if _, err := parse(gate, []int64{0}, 1); err == nil {
			t.Errorf("gate %v was accepted", gate)
		}
	}
}
