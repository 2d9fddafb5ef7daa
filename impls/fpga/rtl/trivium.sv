// The Trivium stream cipher, 64 * Words bits a cycle, the earliest in bit 0. Its key has 80 bits.
// Key, IV and stream have the little-endian bit order of the eSTREAM test vectors.
module trivium
  import bd_pkg::*;
#(
    parameter int Words = 1  // 1 or 2
) (
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                load_i,
    input  seed_t               seed_i,
    output logic                valid_o,  // low from reset until a seed is loaded and mixed
    input  logic                advance_i,
    output logic [64*Words-1:0] stream_o
);
  localparam int WarmupCycles = 4 * 288 / (64 * Words);

  // The oldest bit of each register is bit 0. No tap is among the newest 64 bits, so 64 steps are
  // one word operation.
  logic [92:0] a_q, a_d;
  logic [83:0] b_q, b_d;
  logic [110:0] c_q, c_d;
  logic [63:0] t1, t2, t3;
  logic [4:0] warmup_q;

  always_comb begin
    {a_d, b_d, c_d} = {a_q, b_q, c_q};
    for (int word = 0; word < Words; word++) begin
      t1 = a_d[27+:64] ^ a_d[0+:64];
      t2 = b_d[15+:64] ^ b_d[0+:64];
      t3 = c_d[45+:64] ^ c_d[0+:64];
      stream_o[64*word+:64] = t1 ^ t2 ^ t3;
      t1 = t1 ^ (a_d[2+:64] & a_d[1+:64]) ^ b_d[6+:64];
      t2 = t2 ^ (b_d[2+:64] & b_d[1+:64]) ^ c_d[24+:64];
      t3 = t3 ^ (c_d[2+:64] & c_d[1+:64]) ^ a_d[24+:64];
      a_d = {t3, a_d[92:64]};
      b_d = {t1, b_d[83:64]};
      c_d = {t2, c_d[110:64]};
    end
  end

  always_ff @(posedge clk_i) begin
    if (load_i) {a_q, b_q, c_q} <= {seed_i[79:0], 13'd0, seed_i[159:80], 4'd0, 111'd7};
    else if (advance_i || warmup_q != 0) {a_q, b_q, c_q} <= {a_d, b_d, c_d};

    if (!rst_ni || load_i) begin
      valid_o  <= 1'b0;
      warmup_q <= rst_ni ? 5'(WarmupCycles) : '0;
    end else if (warmup_q != 0) begin
      valid_o  <= warmup_q == 1;
      warmup_q <= warmup_q - 1'b1;
    end
  end
endmodule
