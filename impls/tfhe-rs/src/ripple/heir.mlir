// What the variant `heir` gives to HEIR. build.rs fills in the names that start with a dollar.
//
// Each function is one term of a sum, since HEIR's integer mode fails on a loop over a tensor.

func.func @add_square(%sum: $WORD {secret.secret}, %u: $WORD {secret.secret}, %v: $WORD) -> $WORD {
  %gap = arith.subi %u, %v : $WORD
  %square = arith.muli %gap, %gap : $WORD
  %result = arith.addi %sum, %square : $WORD
  return %result : $WORD
}

// A negative weight is subtracted by its magnitude, whose leading zeros cost nothing.
func.func @add_product(%sum: $WORD {secret.secret}, %x: $WORD {secret.secret}, %w: $WORD) -> $WORD {
  %product = arith.muli %x, %w : $WORD
  %result = arith.addi %sum, %product : $WORD
  return %result : $WORD
}

func.func @sub_product(%sum: $WORD {secret.secret}, %x: $WORD {secret.secret}, %w: $WORD) -> $WORD {
  %product = arith.muli %x, %w : $WORD
  %result = arith.subi %sum, %product : $WORD
  return %result : $WORD
}

// An odd cubic about the middle of the word. `Cubic` in the harness has the same bits.
func.func @cubic(%sum: $WORD {secret.secret}, %first: $WORD, %third: $WORD) -> $WORD {
  %half_bits = arith.constant $HALF_BITS : $WORD
  %shift = arith.constant $PRODUCT_SHIFT : $WORD
  %middle = arith.constant $HALF_MIDDLE : $WORD
  %quarter = arith.constant $QUARTER : $WORD
  %top = arith.shrui %sum, %half_bits : $WORD
  %t = arith.subi %top, %middle : $WORD
  %wide_square = arith.muli %t, %t : $WORD
  %square = arith.shrui %wide_square, %shift : $WORD
  %wide_bend = arith.muli %square, %third : $WORD
  %bend = arith.shrui %wide_bend, %shift : $WORD
  %gradient = arith.subi %first, %bend : $WORD
  %rise = arith.muli %t, %gradient : $WORD
  %result = arith.addi %rise, %quarter : $WORD
  return %result : $WORD
}
