// Types, latencies and arithmetic modulo q0 = 2^60 - 2^18 + 1, shared by the whole core.
package bd_pkg;
  localparam int CoeffBits = 60;
  localparam int FoldBits = 18;  // 2^60 = 2^18 - 1 (mod q0)
  typedef logic [CoeffBits-1:0] coeff_t;
  localparam coeff_t Q = 60'hFFF_FFFF_FFFC_0001;

  // Every sampled value lies in [-21, 21].
  typedef logic signed [5:0] noise_t;

  // A Trivium IV in the upper half and its 80-bit key in the lower.
  typedef logic [159:0] seed_t;

  // Cycles from a module's inputs to its outputs.
  localparam int AddLatency = 2;
  localparam int MulLatency = 13;
  localparam int TwiddleLatency = 3 + MulLatency;
  localparam int PairReadLatency = 3;
  localparam int WordReadLatency = PairReadLatency + 1;
  localparam int CoreTwiddleLag = 1 + AddLatency;
  localparam int CoreLatency = CoreTwiddleLag + MulLatency + AddLatency + 1;
  localparam int NoiseLatency = 2;
  localparam int ScaleUpLatency = NoiseLatency + 2;
  localparam int ScaleDownLatency = 3;

  typedef enum logic [1:0] {
    OpSeed,
    OpEncrypt,
    OpDecrypt
  } op_e;

  typedef enum logic [3:0] {
    Idle,
    LoadMessage,
    Ntt,
    EmitC0,
    EmitC1,
    LoadKey,
    LoadC0,
    LoadC1,
    Intt,
    EmitMessage
  } phase_e;

  typedef struct packed {
    logic command;  // unknown operation, shift over 58, or encryption before any seed
    logic framing;  // tlast was not on the last word of a polynomial, and only there
    logic range;    // a coefficient of q0 or more, or a scaled value outside [-2^58, 2^58)
  } error_t;

  // Compares with q0 by its bit pattern, which costs no carry chain.
  function automatic logic at_least_q(coeff_t x);
    at_least_q = &x[CoeffBits-1:FoldBits] && |x[FoldBits-1:0];
  endfunction

  // Maps [0, 2 q0) to [0, q0).
  function automatic coeff_t subtract_q_once(logic [CoeffBits:0] x);
    subtract_q_once = x[CoeffBits-1:0]
        + CoeffBits'({FoldBits{x[CoeffBits] || at_least_q(x[CoeffBits-1:0])}});
  endfunction

  // Maps a two's complement value in (-q0, q0) to [0, q0).
  function automatic coeff_t add_q_once(logic [CoeffBits:0] x);
    add_q_once = x[CoeffBits-1:0] + (Q & {CoeffBits{x[CoeffBits]}});
  endfunction

  // The two functions below make constants during elaboration; they are never hardware.
  function automatic coeff_t constant_mul(coeff_t a, coeff_t b);
    constant_mul = CoeffBits'((120'(a) * 120'(b)) % 120'(Q));
  endfunction

  // base^(2^squarings)
  function automatic coeff_t constant_square(coeff_t base, int squarings);
    constant_square = base;
    for (int i = 0; i < squarings; i++) begin
      constant_square = constant_mul(constant_square, constant_square);
    end
  endfunction
endpackage
