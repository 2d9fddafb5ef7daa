package bridging

import "fmt"

// The circuit format of docs/circuits.md.
const formatVersion = 1

type op int64

const (
	input op = iota
	constant
	add
	sub
	mul
	addConst
	constSub
	mulConst
	mulPlain
	relinearise
	switchDown
)

// Gate number i defines wire i. `a` is a wire; `b` is a wire, a number or a row of the inputs.
type gate struct {
	op   op
	a, b int64
}

func (g gate) operands() []int64 {
	switch g.op {
	case input, constant:
		return nil
	case add, sub, mul:
		return []int64{g.a, g.b}
	}
	return []int64{g.a}
}

type circuit struct {
	gates   []gate
	outputs []int64
	// lastUse is the last gate that reads each wire; outputs outlive all gates.
	lastUse []int
}

func parse(triples, outputs []int64, inputRows int) (circuit, error) {
	c := circuit{outputs: outputs, lastUse: make([]int, len(triples)/3)}
	for wire := range c.lastUse {
		g := gate{op(triples[3*wire]), triples[3*wire+1], triples[3*wire+2]}
		if g.op < input || g.op > switchDown {
			return c, fmt.Errorf("gate %d is unknown", wire)
		}
		if (g.op == input || g.op == mulPlain) && (g.b < 0 || g.b >= int64(inputRows)) {
			return c, fmt.Errorf("gate %d reads a missing input row", wire)
		}
		for _, operand := range g.operands() {
			if operand < 0 || operand >= int64(wire) {
				return c, fmt.Errorf("gate %d reads a wire that is not yet defined", wire)
			}
			c.lastUse[operand] = wire
		}
		c.gates = append(c.gates, g)
	}
	for number, wire := range outputs {
		if wire < 0 || wire >= int64(len(c.gates)) {
			return c, fmt.Errorf("output %d is not a wire", number)
		}
		c.lastUse[wire] = len(c.gates)
	}
	return c, nil
}
